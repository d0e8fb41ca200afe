//! `cargo xtask test`: the contract tests.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use crate::harness::Harness;
use crate::sync::catalog;
use crate::terminal;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The skills to test [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Run or record only the case with this name
    #[arg(long, requires = "names")]
    case: Option<String>,
    /// Perform the cases' effects for real, and write them into cases.yaml
    #[arg(long, requires = "names")]
    record: bool,
    /// Do not ask before recording a real write or send
    #[arg(long, requires = "record")]
    yes: bool,
}

pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let skills = workspace.select(&args.names)?;
    if skills.is_empty() {
        terminal::status("Skipped", "there is no skill yet; `cargo xtask new` makes one");
        return Ok(ExitCode::SUCCESS);
    }
    // A call that was just added to a manifest needs its feature.
    for file in catalog::files(&workspace.skills) {
        file.write(&workspace.root)?;
    }
    let harness = Harness::build_with(workspace, &skills, args.record.then_some("record"))?;
    if args.record {
        for skill in &skills {
            let mut record = harness.command();
            record.args(["record", &skill.name]).args(args.yes.then_some("--yes"));
            record.args(args.case.iter().flat_map(|case| ["--case", case]));
            ensure!(record.status()?.success(), "{} was not recorded", skill.name);
        }
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(harness.tests(args.case.as_deref())?.status()?.success(), "contract tests failed");
    Ok(ExitCode::SUCCESS)
}
