//! A folder in which any version of the workspace can be built.
//!
//! Versions take turns at one path, and git rewrites only the files that differ. So they share one
//! build of their dependencies, which the next run finds warm.

use std::fs::File;
use std::process::Command;

use anyhow::{Context, Result};
use camino::Utf8PathBuf;

use crate::git::Git;
use crate::process::{self, Run};
use crate::workspace::Workspace;

pub(super) struct Stage {
    git: Git,
    git_dir: String,
    /// Where the workspace lies within its repository.
    prefix: String,
    pub(super) dir: Utf8PathBuf,
    _turn: File,
}

impl Stage {
    /// Waits until no other run uses it.
    pub(super) fn open(workspace: &Workspace) -> Result<Self> {
        let (git, dir) = (workspace.git(), workspace.target_dir.join("gate"));
        fs_err::create_dir_all(dir.join("tree"))?;
        let (turn, _) = fs_err::File::create(dir.join("lock"))?.into_parts();
        turn.lock()?;
        let git_dir = git.read(["rev-parse", "--absolute-git-dir"])?;
        let prefix = git.read(["rev-parse", "--show-prefix"])?;
        Ok(Self { git, git_dir, prefix, dir, _turn: turn })
    }

    /// The working tree as a git tree, edits and new files included. The user's index is only read.
    pub(super) fn snapshot(&self) -> Result<String> {
        let index = self.dir.join("snapshot");
        fs_err::copy(format!("{}/index", self.git_dir), &index)?;
        let git = |args: &[&str]| self.git.command(args).env("GIT_INDEX_FILE", &index).read();
        git(&["add", "--all", "--", "."])?;
        Ok(git(&["write-tree"])?.trim().to_owned())
    }

    /// Puts a commit or a tree on the stage, and gives the Cargo that builds it.
    pub(super) fn cargo_at(&self, revision: &str) -> Result<Command> {
        let tree = self.dir.join("tree");
        Git::new(&tree)
            .command(["-c", "core.sparseCheckout=false", "read-tree", "--reset", "-u", revision])
            .envs([("GIT_DIR", &*self.git_dir), ("GIT_WORK_TREE", tree.as_str())])
            .env("GIT_INDEX_FILE", self.dir.join("index"))
            .read()
            .with_context(|| format!("cannot check out {revision}; remove {}", self.dir))?;
        let mut cargo = process::cargo(tree.join(&self.prefix));
        cargo.env("CARGO_TARGET_DIR", self.dir.join("target"));
        Ok(cargo)
    }
}
