//! A Cargo registry, reached only through Cargo, so its settings and credentials are the user's.

use std::process::Command;

use anyhow::{Context, Result, bail};
use semver::Version;
use tempfile::TempDir;

use crate::process::Run;
use crate::workspace::Workspace;

pub(super) struct Registry<'w> {
    pub(super) name: &'w str,
    pub(super) workspace: &'w Workspace,
}

/// What a registry's index says of one version.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Missing,
    Yanked,
    Held { checksum: String },
}

impl Registry<'_> {
    /// `cargo SUBCOMMAND --registry NAME`.
    pub(super) fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = self.workspace.cargo();
        cargo.args([subcommand, "--registry", self.name]);
        cargo
    }

    /// Asks the index, by locking a package that requires just this version.
    pub(super) fn holding(&self, package: &str, version: &Version) -> Result<Holding> {
        let (dir, name) = (TempDir::new()?, self.name);
        let requirement = format!("={version}");
        let mut manifest = toml::toml! {
            [workspace]
            [package]
            name = "probe"
            edition = "2024"
            [lib]
            path = "Cargo.toml"
        };
        let wanted = toml::toml! { package = package version = (&*requirement) registry = name };
        manifest.insert("dependencies".into(), toml::toml! { wanted = wanted }.into());
        let path = dir.path().join("Cargo.toml");
        fs_err::write(&path, manifest.to_string())?;

        let mut cargo = self.workspace.cargo();
        cargo.args(["generate-lockfile", "--color=never", "--manifest-path"]).arg(path);
        let output = cargo.capture()?;
        if output.status.success() {
            let lock = fs_err::read_to_string(dir.path().join("Cargo.lock"))?;
            let checksum = checksum(&lock.parse()?, package, version);
            return Ok(Holding::Held {
                checksum: checksum.context("the index gives no checksum")?,
            });
        }
        let said = String::from_utf8_lossy(&output.stderr);
        // A complaint about something that it depends on would name it as the one that requires.
        let about_it = said.contains("required by package `probe ");
        if about_it && said.contains(&format!("version {version} is yanked")) {
            Ok(Holding::Yanked)
        } else if about_it
            && (said.contains("no matching package") || said.contains("failed to select a version"))
        {
            Ok(Holding::Missing)
        } else if said.contains("registry index was not found") {
            let variable = name.to_uppercase().replace('-', "_");
            bail!(
                "Cargo knows no registry `{name}`\n\
                 help: give it an `index` under [registries.{name}] in .cargo/config.toml, \
                 or set CARGO_REGISTRIES_{variable}_INDEX"
            )
        } else {
            bail!("cannot ask the registry `{name}` for {package} {version}\n{}", said.trim_end())
        }
    }
}

fn checksum(lock: &toml::Table, package: &str, version: &Version) -> Option<String> {
    let text = |entry: &toml::Value, key: &str| Some(entry.get(key)?.as_str()?.to_owned());
    let is_it = |entry: &&toml::Value| {
        text(entry, "name").as_deref() == Some(package)
            && text(entry, "version") == Some(version.to_string())
    };
    text(lock.get("package")?.as_array()?.iter().find(is_it)?, "checksum")
}
