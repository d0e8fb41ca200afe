//! The generated block of `SKILL.md`.

use agent_skills_core::Contract;
use agent_skills_runtime::{Field, fields};
use serde_json::Value;

pub(super) fn render(contract: &Contract) -> String {
    let mut parts = vec![
        ("Input", field_table(&contract.input, true) + &exclusive_fields(&contract.input)),
        ("Output", field_table(&contract.output, false)),
    ];
    if !contract.errors.is_empty() {
        let rows = contract.errors.iter().map(|error| {
            vec![
                code(&error.code),
                code(&error.kind.action().to_string()),
                error.description.clone(),
                error.hint.clone(),
            ]
        });
        parts.push(("Errors", table(&["Code", "Action", "When", "Hint"], rows)));
    }
    if !contract.examples.is_empty() {
        let example = |example: &agent_skills_core::Example| {
            format!(
                "{}:\n\n```json\n{}\n```\n\n```json\n{}\n```\n",
                one_line(&example.name),
                example.input,
                example.output
            )
        };
        parts.push((
            "Examples",
            contract.examples.iter().map(example).collect::<Vec<_>>().join("\n"),
        ));
    }
    if let Some(settings) = &contract.settings {
        let place = format!("The operator sets these under `[skills.{}]`.\n\n", contract.name);
        parts.push(("Settings", place + &field_table(settings, true)));
    }
    parts.push(("Contract", facts(contract)));
    parts.into_iter().map(|(title, text)| format!("\n## {title}\n\n{text}")).collect()
}

fn field_table(schema: &Value, is_written: bool) -> String {
    let fields = fields(schema);
    if fields.is_empty() {
        return "There are no fields.\n".to_owned();
    }
    let row = |field: Field| {
        // Whoever writes a value may leave it out, so null is not worth a mention there.
        let kind = if is_written { field.kind.trim_end_matches(" or null") } else { &field.kind };
        let kind = [kind.to_owned()].into_iter().chain(field.bounds).collect::<Vec<_>>().join(", ");
        let default = match (field.default, field.required) {
            (_, true) => "required".to_owned(),
            (Some(default), _) if !default.is_object() => code(&default.to_string()),
            _ => "optional".to_owned(),
        };
        let default = is_written.then_some(default);
        [Some(code(&field.path)), Some(escape(&kind)), default, Some(field.description)]
            .into_iter()
            .flatten()
            .collect()
    };
    let heads: &[_] = if is_written {
        &["Field", "Type", "Default", "Description"]
    } else {
        &["Field", "Type", "Description"]
    };
    table(heads, fields.into_iter().map(row))
}

fn exclusive_fields(input: &Value) -> String {
    let branches = input["oneOf"].as_array().into_iter().flatten();
    let names: Vec<_> =
        branches.filter_map(|branch| branch["required"][0].as_str()).map(code).collect();
    if names.is_empty() {
        String::new()
    } else {
        format!("\nGive exactly one of {}.\n", names.join(", "))
    }
}

fn facts(contract: &Contract) -> String {
    let list =
        |items: Vec<String>| if items.is_empty() { "none".to_owned() } else { items.join(", ") };
    let calls = contract.calls.iter().map(|(name, call)| code(&format!("{name}@{}", call.version)));
    let facts = vec![
        contract.effect.to_string(),
        format!("{:?}", contract.timeout()),
        list(contract.capabilities.iter().map(ToString::to_string).collect()),
        list(calls.collect()),
        list(contract.exports.iter().map(|export| code(export)).collect()),
    ];
    let table = table(&["Effect", "Timeout", "Capabilities", "Calls", "Exports"], [facts]);
    let mut schema = contract.input.clone();
    drop_rust_types(&mut schema);
    format!(
        "{table}\nThe input's JSON Schema; [contract.json](contract.json) has the rest:\n\n```json\n{schema}\n```\n"
    )
}

fn drop_rust_types(schema: &mut Value) {
    match schema {
        Value::Object(keywords) => {
            keywords.retain(|keyword, _| !keyword.starts_with("x-rust-"));
            keywords.values_mut().for_each(drop_rust_types);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_rust_types),
        _ => {}
    }
}

/// Cells are Markdown already, as doc comments are; they must only stay within their cell.
fn table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let row = |cells: Vec<String>| {
        line(cells.iter().map(|cell| one_line(cell).replace('|', "\\|")).collect())
    };
    let rows: String = rows.into_iter().map(row).collect();
    format!("| {} |\n|{}\n{rows}", heads.join(" | "), "---|".repeat(heads.len()))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// Plain text, such as a pattern, as Markdown. Models read the source, so an underscore that only
/// joins two words, and so marks nothing, is left alone.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let joins_words = c == '_'
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric);
        if "\\`*_[]<>&~".contains(c) && !joins_words {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
