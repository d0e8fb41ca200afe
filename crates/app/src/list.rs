//! `list`

use std::process::ExitCode;

use agent_skills_runtime::{Entry, Registry};
use agent_skills_server::summary;
use anyhow::Result;

use crate::terminal::{self, BOLD, DIM, YELLOW, paragraph};

#[derive(clap::Args)]
pub(crate) struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub(crate) fn run(self, registry: &Registry) -> Result<ExitCode> {
        if self.json {
            return terminal::print_json(&registry.entries().map(summary).collect());
        }
        let describe = |entry| heading(entry) + &paragraph("    ", &entry.contract().description);
        terminal::print(registry.entries().map(describe).collect::<Vec<_>>().join("\n"))
    }
}

/// One line: the name, the version, and whether it is ready.
pub(crate) fn heading(entry: &Entry) -> String {
    let (name, version, contract) = (entry.name(), entry.version(), entry.contract());
    let needs = match entry.missing_settings() {
        [] => String::new(),
        missing => format!("  {YELLOW}needs set-up:{YELLOW:#} {}", missing.join(", ")),
    };
    let (domain, effect) = (&contract.domain, contract.effect);
    format!("{BOLD}{name}{BOLD:#} {version}  {DIM}{domain}, {effect}{DIM:#}{needs}\n")
}
