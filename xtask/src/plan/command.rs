//! `cargo xtask plan`.

use std::fmt::Write;
use std::process::ExitCode;

use agent_skills_compat::Bump;
use anstyle::Style;
use anyhow::Result;
use serde_json::{Value, json};

use super::{Channel, Options, Plan, Reason, Standing};
use crate::terminal;
use crate::workspace::Workspace;

const BOLD: Style = Style::new().bold();

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Print `[{"package", "current", "next", "bump", "reasons"}]`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    channel: Channel,
}

impl Args {
    pub(crate) fn run(self, workspace: &Workspace) -> Result<ExitCode> {
        let plan = Plan::new(workspace, &Options { channel: self.channel, ..Options::default() })?;
        if self.json {
            terminal::print(format_args!(
                "{:#}",
                plan.due().map(|(s, _)| row(s)).collect::<Value>()
            ))?;
        } else {
            terminal::print(describe(&plan))?;
        }
        let waiting = plan.packages.iter().map(|standing| standing.lineage.prepared.len()).sum();
        if waiting > 0 {
            let versions = terminal::count(waiting, "prepared version");
            terminal::status(
                "Waiting",
                format_args!("{versions} for `cargo xtask release publish`"),
            );
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn row(standing: &Standing) -> Value {
    let reasons: Vec<_> = standing.explain().into_iter().map(|reason| reason.text).collect();
    json!({
        "package": standing.name,
        "current": standing.current,
        "next": standing.next,
        "bump": standing.bump(),
        "reasons": reasons,
    })
}

/// Each package that is due, with its reasons.
pub(crate) fn describe(plan: &Plan) -> String {
    let mut text = String::new();
    for (standing, next) in plan.due() {
        let from = standing.lineage.last().map(|last| format!("{} -> ", last.version));
        let _ =
            writeln!(text, "{BOLD}{}{BOLD:#} {}{next}", standing.name, from.unwrap_or_default());
        for Reason { bump, text: reason } in standing.explain() {
            let bump = if bump == Bump::None { String::new() } else { bump.to_string() };
            let _ = writeln!(text, "  {bump:5}  {}", reason.replace('\n', " "));
        }
    }
    if text.is_empty() { "Nothing is due.".to_owned() } else { text.trim_end().to_owned() }
}
