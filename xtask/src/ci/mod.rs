//! `cargo xtask ci`: everything that a change must pass, here as in CI.

mod linters;
mod needs;
mod tests;

use std::env;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use camino::Utf8PathBuf;
use clap::ValueEnum;

use self::needs::NotRun;
pub(crate) use self::needs::{DATA, data_dir};
use crate::diagnostic::{Format, Report};
use crate::process::Run;
use crate::workspace::Workspace;
use crate::{check, terminal, tools};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The steps to run [default: all]
    #[arg(value_enum, value_name = "STEP")]
    steps: Vec<Step>,
    /// The folder of public data sets that some tests read [default: $AGENT_SKILLS_DATA]
    #[arg(long, value_name = "DIR")]
    data: Option<Utf8PathBuf>,
    /// Leave out the tests that read it, even with CI=true
    #[arg(long, conflicts_with = "data")]
    no_data: bool,
}

/// The quickest come first.
#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
enum Step {
    /// rustfmt
    Fmt,
    /// ruff and mypy for Python, oxlint for JavaScript, shellcheck for shell
    Scripts,
    /// cargo-deny: licences, sources and bans
    Deny,
    /// Clippy on all targets, with warnings as errors
    Clippy,
    /// rustdoc, with warnings as errors
    Docs,
    /// `cargo xtask check`
    Check,
    /// Every test
    Test,
}

/// Runs every step, even after one has failed, so that one run tells all there is to mend.
pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let data = if args.no_data { None } else { data_dir(args.data.as_deref())? };
    let is_wanted = |step: &&Step| args.steps.is_empty() || args.steps.contains(step);
    let mut not_run = Vec::new();
    let mut failed = Vec::new();
    for step in Step::value_variants().iter().filter(is_wanted) {
        let name = format!("{step:?}").to_lowercase();
        terminal::status("Step", &name);
        let started = Instant::now();
        let outcome = match step {
            Step::Fmt => workspace.cargo().args(["fmt", "--all", "--check"]).run(),
            Step::Scripts => linters::run(workspace, &mut not_run),
            Step::Deny => deny(workspace),
            Step::Clippy => clippy(workspace),
            Step::Docs => docs(workspace),
            Step::Check => rules(workspace),
            Step::Test => tests::run(workspace, data.as_deref(), &mut not_run),
        };
        match outcome {
            Ok(()) => terminal::status("Done", format!("{name} in {:.1?}", started.elapsed())),
            Err(error) => {
                terminal::error(&error);
                failed.push(name);
            }
        }
    }

    let is_strict = env::var("CI").is_ok_and(|value| value == "true");
    let judge = |left: &NotRun| left.report(is_strict && !(args.no_data && left.missing.is_data()));
    let report = Report::from(not_run.iter().map(judge).collect::<Vec<_>>());
    let verdict = if not_run.is_empty() { "ci" } else { "ci, apart from what was not run" };
    if failed.is_empty() && report.passed() {
        return report.finish(verdict, Format::Text, &workspace.root);
    }
    terminal::print(report.render(Format::Text, &workspace.root))?;
    ensure!(
        failed.is_empty(),
        "to see what failed again, run `cargo xtask ci {}`",
        failed.join(" ")
    );
    anyhow::bail!("with CI=true, everything must run")
}

/// Advisories need the internet and change by the day, so the GitHub workflow checks them apart.
fn deny(workspace: &Workspace) -> Result<()> {
    let mut deny = tools::CARGO_DENY.command(&workspace.root)?;
    deny.args(["--locked", "check", "--hide-inclusion-graph", "bans", "licenses", "sources"]).run()
}

/// What `clippy`, `doc` and `test` build.
const EVERYTHING: [&str; 3] = ["--workspace", "--all-features", "--locked"];

fn clippy(workspace: &Workspace) -> Result<()> {
    let flags = ["--all-targets", "--keep-going", "--", "--deny=warnings"];
    workspace.cargo().arg("clippy").args(EVERYTHING).args(flags).run()
}

fn docs(workspace: &Workspace) -> Result<()> {
    let mut cargo = workspace.cargo();
    cargo.arg("doc").args(EVERYTHING).args(["--no-deps", "--lib"]);
    cargo.env("RUSTDOCFLAGS", "--deny=warnings").run()
}

fn rules(workspace: &Workspace) -> Result<()> {
    let report = Report::from(check::all(workspace, &workspace.select(&[])?)?);
    report.finish("check", Format::Text, &workspace.root).map(drop)
}
