//! The workspace as Cargo sees it. Loading it compiles nothing and needs no network.

mod skill;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::process::Command;

use agent_skills_core::Contract;
use anyhow::{Context, Result, anyhow};
use camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Metadata, Package};
use serde::Deserialize;

pub(crate) use self::skill::Skill;
use crate::git::Git;
use crate::process::{self, Run};

/// The package that every skill depends on.
pub(crate) const CORE: &str = "agent-skills-core";
/// The generated package that lists the skills.
pub(crate) const CATALOG: &str = "agent-skills-catalog";
/// Its folder.
pub(crate) const CATALOG_DIR: &str = "crates/catalog";
/// The folder that holds `DOMAIN/NAME`.
pub(crate) const SKILLS_DIR: &str = "skills";

#[derive(Debug)]
pub(crate) struct Workspace {
    /// The absolute folder of the root manifest. Other paths start from here.
    pub(crate) root: Utf8PathBuf,
    pub(crate) target_dir: Utf8PathBuf,
    /// Every member, skills included.
    pub(crate) packages: Vec<Package>,
    /// The members under `skills/`, by name.
    pub(crate) skills: Vec<Skill>,
    pub(crate) settings: Settings,
}

/// `[workspace.metadata.skills]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Settings {
    /// Who reviews the grants, `base` skills and everything outside `skills/`.
    pub(crate) platform_owner: Option<String>,
    /// For each skill, the third-party crates that it may use, and why.
    pub(crate) grants: BTreeMap<String, BTreeMap<String, String>>,
}

impl Workspace {
    /// The workspace that holds the current directory.
    pub(crate) fn current() -> Result<Self> {
        Self::load(&Utf8PathBuf::try_from(env::current_dir()?)?)
    }

    /// The workspace that holds `dir`.
    pub(crate) fn load(dir: &Utf8Path) -> Result<Self> {
        let json =
            process::cargo(dir).args(["metadata", "--no-deps", "--format-version=1"]).read()?;
        let metadata: Metadata = serde_json::from_str(&json)?;
        let root = metadata.workspace_root;
        let settings = Option::<Settings>::deserialize(&metadata.workspace_metadata["skills"])
            .context("[workspace.metadata.skills] in Cargo.toml is wrong")?
            .unwrap_or_default();
        let packages = metadata.packages;
        let mut skills: Vec<_> = packages.iter().filter_map(|p| Skill::of(p, &root)).collect();
        skills.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { root, target_dir: metadata.target_directory, packages, skills, settings })
    }

    /// The member with this package name.
    pub(crate) fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| *package.name == name)
    }

    /// `core`, where it is a member. In a workspace made by `init` it is a dependency.
    pub(crate) fn core(&self) -> Option<&Package> {
        self.package(CORE)
    }

    /// A member's folder, from the root.
    pub(crate) fn dir_of<'a>(&self, package: &'a Package) -> &'a Utf8Path {
        let dir = package.manifest_path.parent().unwrap_or(&package.manifest_path);
        dir.strip_prefix(&self.root).unwrap_or(dir)
    }

    /// The skill with exactly this name.
    pub(crate) fn skill(&self, name: &str) -> Option<&Skill> {
        let index = self.skills.binary_search_by(|skill| skill.name.as_str().cmp(name)).ok()?;
        Some(&self.skills[index])
    }

    /// The skill with exactly this package name.
    pub(crate) fn skill_of(&self, package: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.package == package)
    }

    /// The skill that a user means by `NAME`, `skill-NAME`, `DOMAIN/NAME` or its folder.
    pub(crate) fn resolve(&self, typed: &str) -> Result<&Skill> {
        let name = Utf8Path::new(typed).file_name().unwrap_or(typed);
        self.skill(name).or_else(|| self.skill_of(name)).ok_or_else(|| match self.nearest(name) {
            Some(near) => anyhow!("there is no skill `{typed}`; did you mean `{}`?", near.name),
            None => anyhow!("there is no skill `{typed}`; `cargo xtask graph` lists them all"),
        })
    }

    /// The skills that a user named, or all of them if none.
    pub(crate) fn select(&self, typed: &[String]) -> Result<Vec<&Skill>> {
        let named = typed.iter().map(|name| Ok(&self.resolve(name)?.name));
        let named = named.collect::<Result<BTreeSet<_>>>()?;
        Ok(self.skills.iter().filter(|s| named.is_empty() || named.contains(&s.name)).collect())
    }

    /// The skill whose name is most like this one, if any is.
    pub(crate) fn nearest(&self, name: &str) -> Option<&Skill> {
        let scored = self.skills.iter().map(|skill| (strsim::jaro(name, &skill.name), skill));
        scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|s| s.1)
    }

    /// The skills that declare a call to this one.
    pub(crate) fn callers<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Skill> {
        self.skills.iter().filter(move |skill| skill.calls().any(|(callee, _)| callee == name))
    }

    /// These skills and all that call them, directly or not.
    pub(crate) fn with_callers<'a>(
        &'a self,
        skills: impl IntoIterator<Item = &'a Skill>,
    ) -> Vec<&'a Skill> {
        let mut pending: Vec<_> = skills.into_iter().collect();
        let mut seen = BTreeSet::new();
        while let Some(skill) = pending.pop() {
            if seen.insert(&skill.name) {
                pending.extend(self.callers(&skill.name));
            }
        }
        self.skills.iter().filter(|skill| seen.contains(&skill.name)).collect()
    }

    /// Cargo, to run at the root.
    pub(crate) fn cargo(&self) -> Command {
        process::cargo(&self.root)
    }

    /// Git, run at the root.
    pub(crate) fn git(&self) -> Git {
        Git::new(&self.root)
    }

    /// The contract of the skill in `dir` at a revision, if it had one that can be read.
    pub(crate) fn contract_at(&self, revision: &str, dir: &str) -> Result<Option<Contract>> {
        let text = self.git().show(revision, format!("{dir}/contract.json").as_ref())?;
        Ok(text.and_then(|text| Contract::from_json(&text).ok()))
    }

    /// The text of a file.
    pub(crate) fn read(&self, path: impl AsRef<Utf8Path>) -> Result<String> {
        Ok(fs_err::read_to_string(self.root.join(path))?)
    }
}
