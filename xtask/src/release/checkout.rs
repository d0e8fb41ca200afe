//! A release commit, checked out apart from the user's files.

use std::process::Command;

use anyhow::{Context, Result, bail};
use camino::Utf8PathBuf;
use cargo_metadata::{Metadata, Package};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use toml_edit::{DocumentMut, Item, value};

use super::registry::Registry;
use crate::git::Git;
use crate::process::Run;
use crate::toml_file::TomlFile;
use crate::tools::CARGO_RELEASE;

pub(super) struct Checkout<'r> {
    registry: &'r Registry<'r>,
    /// The workspace's root in it.
    root: Utf8PathBuf,
    folder: TempDir,
    /// An empty folder, through which the target directory gets a path that is new to Cargo.
    ///
    /// Cargo keeps by that path what it unpacks of unpublished siblings, and would otherwise build
    /// against an earlier attempt at the same version.
    detour: TempDir,
}

impl<'r> Checkout<'r> {
    pub(super) fn of(registry: &'r Registry<'r>, commit: &str) -> Result<Self> {
        let git = registry.workspace.git();
        let folder = TempDir::with_prefix("release-")?;
        fs_err::create_dir_all(&registry.workspace.target_dir)?;
        let detour = TempDir::with_prefix_in("release-", &registry.workspace.target_dir)?;
        let mut add = git.command(["-c", "core.autocrlf=false", "worktree", "add", "--detach"]);
        add.arg(folder.path()).arg(commit).read()?;
        let root = Utf8PathBuf::try_from(folder.path().canonicalize()?)?;
        let root = root.join(git.read(["rev-parse", "--show-prefix"])?);
        Ok(Self { registry, root, folder, detour })
    }

    /// Names the registry in the root manifest, and gives the members.
    ///
    /// Without the name, a sibling would be published as a dependency on the public registry. With
    /// it committed, `cargo install --git` would fail.
    pub(super) fn aim(&self) -> Result<Vec<Package>> {
        let mut relock = false;
        TomlFile::read(&self.root, "Cargo.toml")?.edit(&self.root, |manifest| {
            relock = name_registry(manifest, self.registry.name);
        })?;
        if relock {
            self.here(self.registry.workspace.cargo().args(["update", "--workspace"])).read()?;
        }
        let mut cargo = self.registry.workspace.cargo();
        let json = self.here(cargo.args(["metadata", "--no-deps", "--format-version=1"])).read()?;
        Ok(serde_json::from_str::<Metadata>(&json)?.packages)
    }

    /// Packages these, and builds each from its package as a downstream team would.
    pub(super) fn build(&self, packages: &[&Package]) -> Result<()> {
        for package in packages {
            let public = package.dependencies.iter().find(|dependency| {
                dependency.path.is_some()
                    && dependency.registry.is_none()
                    && dependency.req.to_string() != "*"
            });
            if let Some(dependency) = public.filter(|_| self.registry.name != "crates-io") {
                bail!(
                    "{} would be published as needing `{name}` from the public registry\n\
                     help: list `{name}` under [workspace.dependencies], and inherit it",
                    package.name,
                    name = dependency.name,
                );
            }
        }
        self.cargo("package", packages).run().context(
            "a package does not build; `git revert` the release commit, mend it, and prepare again",
        )
    }

    /// The checksum that a package has when it is uploaded from here.
    pub(super) fn checksum(&self, package: &Package) -> Result<String> {
        self.cargo("package", &[package]).arg("--no-verify").read()?;
        let file = format!("package/{}-{}.crate", package.name, package.version);
        let bytes = fs_err::read(self.registry.workspace.target_dir.join(file))?;
        Ok(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Cargo uploads each after its dependencies, and waits until the index has it.
    pub(super) fn upload(&self, packages: &[&Package]) -> Result<()> {
        self.cargo("publish", packages).arg("--no-verify").run()
    }

    /// Tags the commit for these packages, in the user's repository.
    pub(super) fn tag(&self, packages: &[&str]) -> Result<()> {
        Git::new(&self.root).read(["reset", "--hard", "--quiet"])?;
        let mut release = CARGO_RELEASE.command(&self.registry.workspace.root)?;
        self.here(release.args(["tag", "--execute", "--no-confirm"]));
        release.args(packages.iter().flat_map(|package| ["--package", package])).read().map(drop)
    }

    fn cargo(&self, subcommand: &str, packages: &[&Package]) -> Command {
        let mut cargo = self.registry.cargo(subcommand);
        self.here(&mut cargo).args(["--locked", "--allow-dirty", "--target-dir"]);
        cargo.arg(self.detour.path().join(".."));
        cargo.args(packages.iter().flat_map(|package| ["--package", &package.name]));
        cargo
    }

    /// Commands run in the user's folder, where Cargo finds the user's settings.
    fn here<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.arg("--manifest-path").arg(self.root.join("Cargo.toml"))
    }
}

impl Drop for Checkout<'_> {
    fn drop(&mut self) {
        // Git forgets by itself a checkout whose folder has gone.
        let mut remove = self.registry.workspace.git().command(["worktree", "remove", "--force"]);
        let _ = remove.arg(self.folder.path()).capture();
    }
}

/// Tells whether a dependency changed its source, so that `Cargo.lock` must follow.
fn name_registry(manifest: &mut DocumentMut, registry: &str) -> bool {
    let workspace = &mut manifest["workspace"];
    workspace["package"]["publish"] = value(toml_edit::Array::from_iter([registry]));
    let dependencies = workspace.get_mut("dependencies").and_then(Item::as_table_like_mut);
    let mut relock = false;
    for (name, entry) in dependencies.into_iter().flat_map(|table| table.iter_mut()) {
        let Some(entry) = entry.as_table_like_mut().filter(|e| !e.contains_key("registry")) else {
            continue;
        };
        // A team that takes our crates from git publishes against the registry's copies of them.
        let from_git = name.starts_with("agent-skills-") && entry.contains_key("git");
        if entry.contains_key("version") && (from_git || entry.contains_key("path")) {
            for key in ["git", "branch", "tag", "rev"] {
                entry.remove(key);
            }
            entry.insert("registry", value(registry));
            relock |= from_git;
        }
    }
    relock
}
