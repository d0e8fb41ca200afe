//! `cargo xtask release yank`.

use anyhow::{Context, Result, bail};
use semver::Version;

use super::registry::{Holding, Registry};
use crate::process::Run;
use crate::terminal;
use crate::workspace::Workspace;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The skill or package, and its version
    #[arg(value_name = "NAME@VERSION", value_parser = name_and_version)]
    release: (String, Version),
    /// The Cargo registry that holds it
    #[arg(long, value_name = "NAME")]
    registry: String,
    /// Offer a yanked version again
    #[arg(long)]
    undo: bool,
    /// Do it, instead of only asking the registry
    #[arg(long)]
    execute: bool,
}

fn name_and_version(text: &str) -> Result<(String, Version)> {
    let (name, version) = text.split_once('@').context("write it like `count-words@1.2.0`")?;
    Ok((name.to_owned(), version.parse()?))
}

impl Args {
    pub(super) fn run(self, workspace: &Workspace) -> Result<()> {
        let (name, version) = &self.release;
        // A skill that was removed is no member, and is named by its package.
        let is_package = workspace.package(name).is_some() || name.starts_with("skill-");
        let package = if is_package { name } else { &workspace.resolve(name)?.package };
        let registry = Registry { name: &self.registry, workspace };
        let (verb, state) = if self.undo { ("restore", "offered") } else { ("yank", "yanked") };
        match (registry.holding(package, version)?, self.undo) {
            (Holding::Missing, _) => {
                bail!("the registry `{}` has no {package} {version}", self.registry)
            }
            (Holding::Yanked, false) | (Holding::Held { .. }, true) => {
                return Ok(terminal::print(format_args!(
                    "{package} {version} is {state} already."
                ))?);
            }
            _ => terminal::print(format_args!("{package} {version}: {verb}"))?,
        }
        if !self.execute {
            super::end_dry_run();
            return Ok(());
        }
        let mut yank = registry.cargo("yank");
        yank.arg(format!("{package}@{version}")).args(self.undo.then_some("--undo")).run()?;
        if !self.undo {
            terminal::status("Next", "release a fix: a Cargo.lock that has this version keeps it");
        }
        Ok(())
    }
}
