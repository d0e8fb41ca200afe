//! The command line.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::workspace::Workspace;
use crate::{bench, check, ci, gate, graph, init, plan, release, scaffold, sync, terminal, test};

/// Scaffolds, checks, tests and releases the skills of the workspace that holds the current
/// directory.
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version)]
enum Command {
    /// Add a skill that builds and passes its tests
    New(scaffold::new::Args),
    /// Move a skill to another domain, or rename it
    Mv(scaffold::mv::Args),
    /// Remove a skill
    Rm(scaffold::rm::Args),
    /// Rewrite every generated file, also after a merge
    Sync(sync::Args),
    /// Run the contract tests, or record their effects
    Test(test::Args),
    /// Check the repository's rules
    Check(check::Args),
    /// Show the skills, and which calls which
    Graph(graph::Args),
    /// Run every linter and every test
    Ci(ci::Args),
    /// Run the benchmarks in bench/
    Bench(bench::Args),
    /// Make a new skills workspace, with all of these commands
    Init(init::Args),
    /// Give the verdict on a pull request
    Gate(gate::Args),
    /// Show each package's next version, and why
    Plan(plan::Args),
    /// Prepare, publish or withdraw versions
    #[command(subcommand)]
    Release(release::Command),
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::New(args) => scaffold::new::run(args, &Workspace::current()?),
            Self::Mv(args) => scaffold::mv::run(&args, &Workspace::current()?),
            Self::Rm(args) => scaffold::rm::run(&args, &Workspace::current()?),
            Self::Sync(args) => sync::run(&args),
            Self::Test(args) => test::run(&args, &Workspace::current()?),
            Self::Check(args) => check::run(&args, &Workspace::current()?),
            Self::Ci(args) => ci::run(&args, &Workspace::current()?),
            Self::Bench(args) => bench::run(&args, &Workspace::current()?),
            Self::Init(args) => init::run(&args),
            Self::Graph(args) => graph::run(&args, &Workspace::current()?),
            Self::Gate(args) => gate::run(&args, &Workspace::current()?),
            Self::Plan(args) => args.run(&Workspace::current()?),
            Self::Release(command) => command.run(&Workspace::current()?),
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    match Command::parse().run() {
        Ok(code) => code,
        Err(error) => {
            terminal::error(&error);
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_well_defined() {
        super::Command::command().debug_assert();
    }
}
