//! `show`

use std::process::ExitCode;

use agent_skills_core::Example;
use agent_skills_runtime::{Contract, Field, Registry, fields};
use agent_skills_server::details;
use anyhow::Result;
use serde_json::Value;

use crate::cli::Program;
use crate::list::heading;
use crate::terminal::{self, BOLD, CYAN, DIM, inert, paragraph};

#[derive(clap::Args)]
pub(crate) struct Show {
    /// The skill
    #[arg(value_name = "NAME[@REQ]")]
    skill: String,
    /// Print its whole contract as JSON
    #[arg(long)]
    json: bool,
}

impl Show {
    pub(crate) fn run(self, registry: &Registry, program: &Program) -> Result<ExitCode> {
        let entry = match registry.resolve(&self.skill) {
            Err(error) if self.json => {
                return terminal::print_json(&error.to_json())
                    .and(Ok(error.kind.exit_code().into()));
            }
            entry => entry?,
        };
        if self.json {
            return terminal::print_json(&details(entry));
        }
        let contract = entry.contract();
        let mut text = heading(entry) + &paragraph("", &contract.description);
        for (title, body) in sections(contract, program) {
            if !body.is_empty() {
                text += &format!("\n{CYAN}{title}{CYAN:#}\n{body}");
            }
        }
        terminal::print(text)
    }
}

fn sections(contract: &Contract, program: &Program) -> [(String, String); 9] {
    let bullets = |lines: &[String]| lines.iter().map(|line| paragraph("  - ", line)).collect();
    let table = |schema: &Value, sent| fields(schema).iter().map(|one| field(one, sent)).collect();
    let errors = contract
        .errors
        .iter()
        .map(|error| item(&error.code, &error.kind.action().to_string(), &error.description));
    let examples = contract.examples.iter().take(1).map(|one| example(one, contract, program));
    let settings = contract.settings.as_ref().map(|schema| table(schema, true));
    [
        ("Use when".into(), bullets(&contract.use_when)),
        ("Do not use when".into(), bullets(&contract.do_not_use_when)),
        ("Success".into(), paragraph("  ", &contract.success)),
        ("Input".into(), table(&contract.input, true)),
        ("Output".into(), table(&contract.output, false)),
        ("Errors".into(), errors.collect()),
        (format!("Settings, under [skills.{}]", contract.name), settings.unwrap_or_default()),
        ("Contract".into(), terms(contract)),
        ("Example".into(), examples.collect()),
    ]
}

fn item(name: &str, facts: &str, description: &str) -> String {
    format!("  {BOLD}{name}{BOLD:#}  {DIM}{facts}{DIM:#}\n{}", paragraph("      ", description))
}

fn field(field: &Field, is_sent: bool) -> String {
    let need = is_sent.then(|| match field.default {
        _ if field.required => "required".to_owned(),
        Some(default) if !default.is_null() && !default.is_object() => format!("default {default}"),
        _ => "optional".to_owned(),
    });
    let facts = [&field.kind].into_iter().chain(&field.bounds).chain(&need);
    item(&field.path, &facts.cloned().collect::<Vec<_>>().join(", "), &field.description)
}

fn terms(contract: &Contract) -> String {
    let capabilities = contract.capabilities.iter().map(ToString::to_string);
    let calls = contract.calls.iter().map(|(name, call)| format!("{name}@{}", call.version));
    let rows = [
        ("owner", vec![contract.owner.clone()]),
        ("timeout", vec![format!("{:?}", contract.timeout())]),
        ("capabilities", capabilities.collect()),
        ("calls", calls.collect()),
        ("exports", contract.exports.clone()),
    ];
    let rows = rows.iter().filter(|(_, values)| !values.is_empty());
    rows.map(|(name, values)| paragraph(&format!("  {name:14}"), &values.join(", "))).collect()
}

/// A command to paste into a shell.
fn example(example: &Example, contract: &Contract, program: &Program) -> String {
    let input = example.input.to_string().replace('\'', r"\u0027");
    format!("  {} call {} --input '{}'\n", program.name, contract.name, inert(&input))
}
