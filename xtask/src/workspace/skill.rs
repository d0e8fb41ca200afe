//! A member under `skills/`.

use agent_skills_core::{Contract, Manifest};
use anyhow::{Context, Result, anyhow};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::Package;
use semver::Version;
use serde::Deserialize;

use super::{SKILLS_DIR, Workspace};

#[derive(Debug, Clone)]
pub(crate) struct Skill {
    /// `check-transaction`
    pub(crate) name: String,
    /// `skill-check-transaction`
    pub(crate) package: String,
    pub(crate) version: Version,
    /// `skills/commerce/check-transaction`
    pub(crate) dir: Utf8PathBuf,
    /// `[package.metadata.skill]`, or what is wrong with it: one broken skill blocks no other.
    pub(crate) table: Result<Manifest, String>,
}

impl Skill {
    pub(super) fn of(package: &Package, root: &Utf8Path) -> Option<Self> {
        let dir = package.manifest_path.parent()?.strip_prefix(root).ok()?;
        dir.starts_with(SKILLS_DIR).then(|| Self {
            name: package.name.strip_prefix("skill-").unwrap_or(&package.name).to_owned(),
            package: package.name.to_string(),
            version: package.version.clone(),
            // Git, CODEOWNERS and Cargo.toml all want `/`, on any system.
            dir: dir.iter().collect::<Vec<_>>().join("/").into(),
            table: match package.metadata.get("skill") {
                Some(table) => Manifest::deserialize(table).map_err(|error| error.to_string()),
                None => Err("the table is missing".to_owned()),
            },
        })
    }

    /// `[package.metadata.skill]`, for a command that cannot go on without it.
    pub(crate) fn manifest(&self) -> Result<&Manifest> {
        self.table.as_ref().map_err(|cause| {
            anyhow!("[package.metadata.skill] in {} is wrong: {cause}", self.file("Cargo.toml"))
        })
    }

    /// The name and version requirement of each skill that it calls.
    pub(crate) fn calls(&self) -> impl Iterator<Item = (&str, &str)> {
        let calls = self.table.iter().flat_map(|manifest| &manifest.calls);
        calls.map(|(name, requirement)| (name.as_str(), requirement.as_str()))
    }

    /// One of its files, from the root.
    pub(crate) fn file(&self, name: &str) -> Utf8PathBuf {
        format!("{}/{name}", self.dir).into()
    }

    /// Its `contract.json`, as the working tree has it.
    pub(crate) fn contract(&self, workspace: &Workspace) -> Result<Contract> {
        let path = self.file("contract.json");
        Contract::from_json(&workspace.read(&path)?).with_context(|| format!("cannot use {path}"))
    }
}
