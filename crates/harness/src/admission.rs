//! What a skill must have before it joins the catalog. `guide` checks the texts of SKILL.md.

use agent_skills_core::{Capability, Contract};
use agent_skills_runtime::{Field, fields, nearest};

use crate::Problem;
use crate::cases::{self, Case, Kind};

const MANIFEST: &str = "Cargo.toml";
const SOURCE: &str = "src/lib.rs";
const FEWEST_CASES: usize = 5;
/// What a scaffold has where its author must write.
pub(crate) const PLACEHOLDER: &str = "TODO";

pub(crate) fn of_contract(contract: &Contract) -> Vec<Problem> {
    let input = fields(&contract.input);
    let output = fields(&contract.output);
    let settings = contract.settings.as_ref().map(fields).unwrap_or_default();
    let mut problems = Vec::from_iter(owner(&contract.owner));
    for (part, fields) in [("input", &input), ("output", &output), ("settings", &settings)] {
        problems.extend(fields.iter().filter_map(|field| undescribed(part, field)));
    }
    problems.extend(input.iter().find(|field| field.in_open_object).map(|field| {
        let message =
            format!("the object that holds the input `{}` ignores misspelt fields", field.path);
        Problem::new("open-input", SOURCE, message, "write `#[contract(input)]` on its type")
    }));
    problems.extend(input.iter().chain(&output).filter(|field| field.is_secret).map(|field| {
        let message =
            format!("`{}` is a secret, and callers and logs see inputs and outputs", field.path);
        Problem::new("misplaced-secret", SOURCE, message, "move it to the skill's settings")
    }));
    if settings.iter().any(|field| field.is_secret) && !contract.has(Capability::Secrets) {
        let message = "the settings have a secret that the skill may not send";
        problems.push(Problem::new(
            "misplaced-secret",
            MANIFEST,
            message,
            r#"add "secrets" to `capabilities`"#,
        ));
    }
    for error in contract.errors.iter().filter(|error| {
        [&error.description, &error.hint].iter().any(|text| text.contains(PLACEHOLDER))
    }) {
        let message = format!("the error {} still has a placeholder", error.code);
        problems.push(Problem::new(
            "placeholder",
            SOURCE,
            message,
            "say when it happens, and what the caller can do",
        ));
    }
    problems.extend(exports(contract, &output));
    problems
}

fn owner(owner: &str) -> Option<Problem> {
    let is_handle = |word: &str| word.split_once('@').is_some_and(|(_, rest)| !rest.is_empty());
    let is_named = !owner.trim().is_empty()
        && owner.split_whitespace().all(is_handle)
        && !owner.contains(PLACEHOLDER);
    (!is_named).then(|| {
        let help = r#"name who reviews its changes, as CODEOWNERS does: owner = "@org/team""#;
        Problem::new("missing-owner", MANIFEST, format!("{owner:?} is not an owner"), help)
    })
}

fn undescribed(part: &str, field: &Field) -> Option<Problem> {
    (field.description.is_empty() || field.description.contains(PLACEHOLDER)).then(|| {
        let message = format!("the {part} field `{}` is not described", field.path);
        Problem::new(
            "undescribed-field",
            SOURCE,
            message,
            "give it a doc comment: that is what a model reads",
        )
    })
}

fn exports(contract: &Contract, output: &[Field]) -> Vec<Problem> {
    let names: Vec<_> =
        output.iter().map(|field| field.path.as_str()).filter(|path| !path.contains('.')).collect();
    if contract.exports.is_empty() && !names.is_empty() {
        let help =
            format!("list the output fields that other skills may build on: exports = {names:?}");
        return vec![Problem::new("missing-exports", MANIFEST, "the skill exports nothing", help)];
    }
    let unknown = contract.exports.iter().filter(|export| !names.contains(&export.as_str()));
    let problem = |export: &String| {
        let help = match nearest(export, names.iter().copied()) {
            Some(name) => format!("write {name:?}"),
            None => format!("choose from {names:?}"),
        };
        Problem::new(
            "unknown-export",
            MANIFEST,
            format!("the output has no field `{export}` to export"),
            help,
        )
    };
    unknown.map(problem).collect()
}

pub(crate) fn of_cases(cases: &[Case]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut lacks =
        |rule, message: String, help| problems.push(Problem::new(rule, cases::FILE, message, help));
    if cases.len() < FEWEST_CASES {
        lacks(
            "too-few-cases",
            format!("a skill needs {FEWEST_CASES} cases, and this one has {}", cases.len()),
            "add more",
        );
    }
    for (kind, word, help) in [
        (Kind::Normal, "normal", "add one for the call that most callers make"),
        (Kind::Boundary, "boundary", "add one at the edge of what the skill accepts"),
        (Kind::Error, "error", "add one that expects an error code, such as INVALID_INPUT"),
    ] {
        if cases.iter().all(|case| case.kind != kind) {
            lacks("too-few-cases", format!("no case is of kind {word}"), help);
        }
    }
    if cases.iter().all(|case| !case.example) {
        lacks(
            "missing-example",
            "no case is an example".to_owned(),
            "put `example: true` on a typical one",
        );
    }
    for case in cases
        .iter()
        .filter(|case| case.output.as_ref().is_some_and(|output| *output == serde_json::json!({})))
    {
        let message = format!("`{}` expects nothing of the output", case.name);
        problems.push(
            Problem::new("empty-case", cases::FILE, message, "list the fields that it is about")
                .on_line(case.line),
        );
    }
    problems
}

/// The lines where a scaffold's placeholder still stands: `TODO:`, or the word alone at the end.
pub(crate) fn placeholders(file: &'static str, text: &str) -> Vec<Problem> {
    let is_placeholder = |line: &str| {
        line.contains(&format!("{PLACEHOLDER}:")) || line.trim_end().ends_with(PLACEHOLDER)
    };
    let problem = |(index, line): (usize, &str)| {
        let message = format!("a placeholder is left: {}", line.trim());
        Problem::new("placeholder", file, message, "write the real text").on_line(index + 1)
    };
    text.lines().enumerate().filter(|(_, line)| is_placeholder(line)).map(problem).collect()
}
