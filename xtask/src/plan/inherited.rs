//! What a package takes from the root manifest, which changes it with no commit in its folder.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use agent_skills_compat::Bump;
use anyhow::Result;
use semver::{Version, VersionReq};
use toml::{Table, Value};

use super::survey::Survey;
use super::{Member, Reason, members, version};

/// The `[workspace]` table at each commit. Most commits have the same text, which is parsed once.
#[derive(Default)]
pub(super) struct Roots {
    by_commit: RefCell<HashMap<Option<String>, Rc<Value>>>,
    by_text: RefCell<HashMap<String, Rc<Value>>>,
}

impl Survey<'_> {
    /// How a package's inheritance differs between `from` and `to` (the working tree, if none).
    pub(super) fn inherited(
        &self,
        member: &Member,
        from: &str,
        to: Option<&str>,
    ) -> Result<Vec<Reason>> {
        let (old, new) = (self.root(Some(from))?, self.root(to)?);
        let both = |table: &str, key: &str| {
            let changed = (old.get(table)?.get(key)?, new.get(table)?.get(key)?);
            (changed.0 != changed.1).then_some(changed)
        };
        let mut suspects = Vec::new();
        for dependency in members::shipped(member.package) {
            let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
            let Some((old, new)) = both("dependencies", key) else { continue };
            // Our own crates are in a skill's public API, and their compatible releases reach
            // downstream teams with no help from the skill.
            let ours = dependency.name.starts_with("agent-skills-")
                || member.dependencies.contains(&*dependency.name);
            let bump = match (ours, floor(old).zip(floor(new))) {
                (true, Some((old, new)))
                    if member.bundles.is_none() && version::is_break(&old, &new) =>
                {
                    Bump::Major
                }
                (true, _) => continue,
                (false, _) => Bump::Patch,
            };
            suspects.push((key.as_str(), bump, format!("its dependency `{key}`")));
        }
        for key in ["edition", "rust-version", "license"] {
            suspects
                .extend(both("package", key).map(|_| (key, Bump::Patch, format!("its `{key}`"))));
        }
        if suspects.is_empty() {
            return Ok(Vec::new());
        }
        let manifest = Value::Table(self.workspace.read(&member.package.manifest_path)?.parse()?);
        let reasons = suspects.into_iter().filter(|(key, ..)| inherits(&manifest, key));
        let reason =
            |(_, bump, what)| Reason::new(bump, format!("{what} changed in the root manifest"));
        Ok(reasons.map(reason).collect())
    }

    fn root(&self, commit: Option<&str>) -> Result<Rc<Value>> {
        let key = commit.map(str::to_owned);
        if let Some(known) = self.roots.by_commit.borrow().get(&key) {
            return Ok(Rc::clone(known));
        }
        let text = match commit {
            Some(commit) => self.objects.read(commit, "Cargo.toml")?.unwrap_or_default(),
            None => self.workspace.read("Cargo.toml")?,
        };
        let mut by_text = self.roots.by_text.borrow_mut();
        let root = by_text.entry(text).or_insert_with_key(|text| {
            let table = text.parse::<Table>().ok().and_then(|mut root| root.remove("workspace"));
            Rc::new(table.unwrap_or_else(|| Table::new().into()))
        });
        self.roots.by_commit.borrow_mut().insert(key, Rc::clone(root));
        Ok(Rc::clone(root))
    }
}

/// Whether any table of a manifest has `KEY.workspace = true`.
fn inherits(value: &Value, key: &str) -> bool {
    value.get(key).is_some_and(|entry| entry.get("workspace").is_some())
        || value.as_table().is_some_and(|table| table.values().any(|inner| inherits(inner, key)))
}

/// The lowest version that a dependency's entry accepts.
fn floor(entry: &Value) -> Option<Version> {
    version::floor(&VersionReq::parse(entry.get("version").unwrap_or(entry).as_str()?).ok()?)
}
