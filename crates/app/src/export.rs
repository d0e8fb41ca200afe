//! `export`

use std::process::ExitCode;

use agent_skills_runtime::Registry;
use agent_skills_runtime::tools::{self, Format};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Export {
    /// The API whose `tools` parameter to print
    #[arg(ignore_case = true, value_parser = format_parser())]
    format: Format,
    /// The skills to include [default: all]
    #[arg(value_name = "NAME[@REQ]")]
    skills: Vec<String>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.as_str()))
        .try_map(|name| name.parse())
}

impl Export {
    pub(crate) fn run(self, registry: &Registry) -> Result<ExitCode> {
        let named = self.skills.iter().map(|name| Ok(registry.resolve(name)?.name()));
        let named = named.collect::<Result<Vec<_>>>()?;
        let entries =
            registry.entries().filter(|entry| named.is_empty() || named.contains(&entry.name()));
        terminal::print_json(&tools::definitions(entries, self.format))
    }
}
