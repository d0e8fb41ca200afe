//! The Cargo tools that the xtask drives, at pinned versions.
//!
//! Each takes minutes to build, so it is installed once per user and not once per checkout.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use crate::process::{self, Run};
use crate::terminal;

/// A crate whose binary has the same name.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tool {
    pub(crate) name: &'static str,
    pub(crate) version: &'static str,
    install_flags: &'static [&'static str],
}

pub(crate) const CARGO_DENY: Tool = Tool::new("cargo-deny", "0.19.0", &[]);
pub(crate) const CARGO_RELEASE: Tool = Tool::new("cargo-release", "1.1.6", &[]);
pub(crate) const CARGO_SEMVER_CHECKS: Tool = Tool::new("cargo-semver-checks", "0.51.0", &[]);
pub(crate) const GIT_CLIFF: Tool = Tool::new("git-cliff", "2.14.2", &["--no-default-features"]);

impl Tool {
    const fn new(
        name: &'static str,
        version: &'static str,
        install_flags: &'static [&'static str],
    ) -> Self {
        Self { name, version, install_flags }
    }

    /// The tool, to run in `dir`. A Cargo plugin already has its subcommand: `cargo-release release`.
    pub(crate) fn command(self, dir: impl AsRef<Path>) -> Result<Command> {
        let mut command = process::command(self.ensure()?, dir);
        command.args(self.name.strip_prefix("cargo-"));
        Ok(command)
    }

    /// The binary: from the cache, or from `PATH` if that has this very version, or newly installed.
    pub(crate) fn ensure(self) -> Result<PathBuf> {
        let root = cache()?.join(format!("{}-{}", self.name, self.version));
        let binary = root.join("bin").join(format!("{}{}", self.name, env::consts::EXE_SUFFIX));
        if binary.is_file() {
            return Ok(binary);
        }
        if let Some(found) = process::find(self.name).filter(|found| self.is_version_of(found)) {
            return Ok(found);
        }
        self.install(&root).with_context(|| format!("cannot install {}", self.name))?;
        Ok(binary)
    }

    fn is_version_of(self, binary: &Path) -> bool {
        let answer = Command::new(binary).args(self.name.strip_prefix("cargo-")).arg("-V").read();
        answer.is_ok_and(|answer| answer.split_whitespace().any(|word| word == self.version))
    }

    fn install(self, root: &Path) -> Result<()> {
        let package = format!("{}@{}", self.name, self.version);
        terminal::status("Installing", format_args!("{package} in {}, once", root.display()));
        fs_err::create_dir_all(root)?;
        let mut cargo = process::cargo(root);
        // Unoptimized, they build in a fraction of the time, and mostly wait for git and rustc.
        cargo.args(["install", "--locked", "--debug", "--root"]).arg(root).arg(package);
        cargo.args(self.install_flags).env("CARGO_PROFILE_DEV_DEBUG", "false");
        if Command::new("pkg-config").args(["--exists", "openssl"]).read().is_ok() {
            cargo.env("OPENSSL_NO_VENDOR", "1");
        }
        cargo.env_remove("CARGO_TARGET_DIR").run()
    }
}

/// `~/.cache/agent-skills/tools`, or the same under `XDG_CACHE_HOME`.
pub(crate) fn cache() -> Result<PathBuf> {
    Ok(etcetera::choose_base_strategy()?.cache_dir().join("agent-skills").join("tools"))
}
