//! The command line.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::terminal;
use crate::workspace::Workspace;

/// Scaffolds, checks, tests and releases the skills of the workspace that holds the current
/// directory.
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version)]
enum Command {
    /// Check the repository's rules
    Check,
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Check => Workspace::current().map(|_| ExitCode::SUCCESS),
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
