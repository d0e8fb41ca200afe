//! `diff`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agent_skills_compat::{Bump, Finding, Subset, Which, check_schema, diff_documents, subset};
use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use crate::source;
use crate::terminal::{self, BOLD, CYAN, RED, YELLOW, inert};

const MOST_BYTES: usize = 64 << 20;
/// As with diff(1), 1 is a verdict and 2 is trouble.
const TROUBLE: u8 = 2;

#[derive(clap::Args)]
pub(crate) struct Diff {
    /// A contract.json, or the result of an MCP server's tools/list; - for stdin
    old: PathBuf,
    /// The same, after the change
    new: PathBuf,
    /// Take two plain JSON Schemas, and tell whether NEW accepts every value that OLD does
    #[arg(long)]
    schemas: bool,
    /// Exit with 1 if the change needs this bump or more. With --schemas, anything but a yes is major
    #[arg(long, value_name = "BUMP", ignore_case = true, value_parser = bump_parser())]
    fail_on: Option<Bump>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn bump_parser() -> impl TypedValueParser<Value = Bump> {
    PossibleValuesParser::new(["major", "minor", "patch"])
        .try_map(|name| name.to_lowercase().parse())
}

struct Verdict {
    bump: Bump,
    json: Value,
    text: String,
}

impl Diff {
    pub(crate) fn run(self) -> ExitCode {
        let told = self.compare().and_then(|Verdict { bump, json, text }| {
            if self.json { terminal::print_json(&json) } else { terminal::print(text) }?;
            Ok(u8::from(self.fail_on.is_some_and(|limit| bump >= limit)))
        });
        ExitCode::from(told.unwrap_or_else(|error| {
            terminal::fail(&error);
            TROUBLE
        }))
    }

    fn compare(&self) -> Result<Verdict> {
        let stdin = Path::new("-");
        ensure!(self.old != stdin || self.new != stdin, "only one of the two can be stdin");
        let (old, new) = (read(&self.old)?, read(&self.new)?);
        if self.schemas {
            for (schema, path) in [(&old, &self.old), (&new, &self.new)] {
                check_schema(schema).with_context(|| format!("cannot use {}", path.display()))?;
            }
            return Ok(self.of_schemas(subset(&old, &new)));
        }
        let report = diff_documents(&old, &new).map_err(|error| {
            let path = if error.which == Which::Old { &self.old } else { &self.new };
            anyhow!("{} {}", path.display(), error.problem)
        })?;
        let verdict = match report.bump {
            Bump::None => "Nothing changed that needs a release.\n".to_owned(),
            bump => format!("This change needs a {BOLD}{bump}{BOLD:#} release.\n"),
        };
        let text = report.findings.iter().map(explain).chain([verdict]).collect();
        Ok(Verdict { bump: report.bump, json: json!(report), text })
    }

    fn of_schemas(&self, answer: Subset) -> Verdict {
        let (old, new) = (self.old.display(), self.new.display());
        let (bump, text) = match &answer {
            Subset::Yes => (Bump::None, format!("yes: {new} accepts every value that {old} does")),
            Subset::No { witness: Some(witness) } => {
                (Bump::Major, format!("no: {old} accepts this, and {new} refuses it: {witness}"))
            }
            Subset::No { witness: None } => {
                (Bump::Major, format!("no: {old} accepts values that {new} refuses"))
            }
            Subset::Undecided => {
                (Bump::Major, "undecided: there is neither a proof nor a counterexample".to_owned())
            }
        };
        Verdict { bump, json: json!(answer), text: format!("{}\n", inert(&text)) }
    }
}

fn read(path: &Path) -> Result<Value> {
    let text = source::read(path, MOST_BYTES);
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    serde_json::from_str(&text)
        .with_context(|| format!("{} is not one JSON document", path.display()))
}

fn explain(finding: &Finding) -> String {
    let Finding { skill, rule, bump, message, .. } = finding;
    let style = match bump {
        Bump::Major => RED,
        Bump::Minor => YELLOW,
        _ => CYAN,
    };
    let (skill, message) = (inert(skill), inert(message));
    let mut text = format!("{style}{bump}[{rule}]{style:#}: {BOLD}{skill}: {message}{BOLD:#}\n");
    if let Some(witness) = &finding.witness {
        text += &format!("   = for example: {}\n", inert(&witness.to_string()));
    }
    text + "\n"
}
