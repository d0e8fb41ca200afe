//! Running git.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

use crate::process::{self, Run};

/// Git, run in one directory.
#[derive(Debug, Clone)]
pub(crate) struct Git {
    dir: Utf8PathBuf,
}

impl Git {
    pub(crate) fn new(dir: impl Into<Utf8PathBuf>) -> Self {
        Self { dir: dir.into() }
    }

    /// `git ARGS`, with the user's settings that would change its output turned off.
    pub(crate) fn command(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut git = process::command("git", &self.dir);
        for setting in ["color.ui=false", "core.quotePath=false", "log.showSignature=false"] {
            git.args(["-c", setting]);
        }
        git.args(args);
        git
    }

    /// The output of `git ARGS`, without its last newline.
    pub(crate) fn read(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<String> {
        Ok(self.command(args).read()?.trim_end_matches('\n').to_owned())
    }

    /// Whether `git ARGS` succeeds. It prints nothing.
    pub(crate) fn succeeds(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<bool> {
        Ok(self.command(args).capture()?.status.success())
    }

    /// The text of a file at a revision, if it is there. `path` starts from this directory.
    pub(crate) fn show(&self, revision: &str, path: &Utf8Path) -> Result<Option<String>> {
        let object = format!("{revision}:./{path}");
        let output = self.command(["cat-file", "blob", "--end-of-options", &object]).capture()?;
        Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
    }
}
