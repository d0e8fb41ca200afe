//! `cargo xtask release`: a commit that a pull request can carry, then uploads and tags.

pub(crate) mod callers;
pub(crate) mod changelog;
mod checkout;
mod notes;
mod notice;
mod prepare;
mod publish;
mod registry;
mod remote;
mod yank;

use std::fs::{File, TryLockError};
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::terminal;
use crate::workspace::Workspace;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Make one commit with the new versions and changelogs
    Prepare(prepare::Args),
    /// Upload the prepared versions that the registry lacks, then tag them
    Publish(publish::Args),
    /// Withdraw a bad version from the registry
    Yank(yank::Args),
}

impl Command {
    pub(crate) fn run(self, workspace: &Workspace) -> Result<ExitCode> {
        let _turn = turn(workspace)?;
        match self {
            Self::Prepare(args) => args.run(workspace)?,
            Self::Publish(args) => args.run(workspace)?,
            Self::Yank(args) => args.run(workspace)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Keeps other releases out of this repository. The system lets go of it however the process ends.
fn turn(workspace: &Workspace) -> Result<File> {
    let git_dir = workspace.root.join(workspace.git().read(["rev-parse", "--git-common-dir"])?);
    let (lock, _) = fs_err::File::create(git_dir.join("xtask-release.lock"))?.into_parts();
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => {
            bail!("another release is running in this repository; run this again when it ends")
        }
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn end_dry_run() {
    terminal::status("Dry run", "nothing has changed; add `--execute` to do it");
}
