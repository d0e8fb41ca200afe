//! What a pull request changes.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use camino::Utf8Path;
use cargo_metadata::DependencyKind;
use toml_edit::{DocumentMut, Item};

use agent_skills_core::Tier;

use crate::workspace::{CATALOG, Skill, Workspace};

pub(super) struct Branch {
    /// As the user named it.
    pub(super) base: String,
    /// The commit at which `HEAD` left the base.
    pub(super) fork: String,
    /// The ids of the commits that the base lacks.
    pub(super) commits: BTreeSet<String>,
    /// The pull request's title and body.
    pub(super) pull_request: Option<String>,
    /// The files that differ from the fork, committed or not.
    pub(super) files: Vec<String>,
}

impl Branch {
    pub(super) fn read(ws: &Workspace, base: &str, pull_request: Option<String>) -> Result<Self> {
        let git = ws.git();
        let commit = format!("{base}^{{commit}}");
        let tip = git.read(["rev-parse", "--verify", "--end-of-options", &commit]).ok();
        let tip = tip.with_context(|| {
            format!("`{base}` is no commit in this clone; fetch it, or name another `--base`")
        })?;
        let fork = git.read(["merge-base", &tip, "HEAD"]).ok().with_context(|| {
            format!(
                "HEAD shares no history with `{base}`; \
                 in a shallow clone, run `git fetch --unshallow --tags`"
            )
        })?;
        let commits = git.read(["rev-list", &format!("{tip}..HEAD"), "--"])?;
        let tracked =
            git.read(["diff", "-z", "--name-only", "--no-renames", "--relative", &fork, "--"])?;
        let untracked = git.read(["ls-files", "-z", "--others", "--exclude-standard"])?;
        let files = tracked.split_terminator('\0').chain(untracked.split_terminator('\0'));
        Ok(Self {
            base: base.to_owned(),
            commits: commits.lines().map(str::to_owned).collect(),
            files: files.map(str::to_owned).collect(),
            fork,
            pull_request,
        })
    }

    pub(super) fn touches(&self, path: impl AsRef<Utf8Path>) -> bool {
        self.files.iter().any(|file| Utf8Path::new(file).starts_with(path.as_ref()))
    }

    /// The changed skills and their callers, or all when something that they all rest on changed.
    pub(super) fn affected<'w>(&self, workspace: &'w Workspace) -> Result<Vec<&'w Skill>> {
        let changed: Vec<_> = workspace.skills.iter().filter(|it| self.touches(&it.dir)).collect();
        let is_base = |it: &&Skill| it.table.as_ref().is_ok_and(|it| it.tier == Tier::Base);
        if changed.iter().any(is_base)
            || self.touches_platform(workspace)
            || self.moves_dependencies(workspace)?
        {
            return Ok(workspace.skills.iter().collect());
        }
        Ok(workspace.with_callers(changed))
    }

    /// Whether a member that runs skills changed: `core`, the runtime, or the harness.
    fn touches_platform(&self, workspace: &Workspace) -> bool {
        let (mut pending, mut seen) = (vec![CATALOG], BTreeSet::from([CATALOG]));
        while let Some(name) = pending.pop() {
            let Some(package) = workspace.package(name) else { continue };
            if name != CATALOG && self.touches(workspace.dir_of(package)) {
                return true;
            }
            for dependency in &package.dependencies {
                let runs = name == CATALOG || dependency.kind != DependencyKind::Development;
                if runs && !dependency.name.starts_with("skill-") && seen.insert(&dependency.name) {
                    pending.push(&dependency.name);
                }
            }
        }
        false
    }

    /// Whether a locked dependency went to another version. In a workspace made by `init`, that is
    /// how `core` and the runtime change.
    fn moves_dependencies(&self, workspace: &Workspace) -> Result<bool> {
        const LOCK: &str = "Cargo.lock";
        if !self.touches(LOCK) {
            return Ok(false);
        }
        let locked = |text: Option<String>| -> BTreeSet<[Option<String>; 3]> {
            let lock: DocumentMut = text.and_then(|text| text.parse().ok()).unwrap_or_default();
            let packages = lock.get("package").and_then(Item::as_array_of_tables);
            let each = packages.into_iter().flatten().map(|package| {
                ["name", "version", "source"]
                    .map(|key| Some(package.get(key)?.as_str()?.to_owned()))
            });
            each.filter(|[name, ..]| !name.as_ref().is_some_and(|it| it.starts_with("skill-")))
                .filter(|[name, ..]| name.as_ref().is_none_or(|it| workspace.package(it).is_none()))
                .collect()
        };
        let old = locked(workspace.git().show(&self.fork, LOCK.into())?);
        Ok(!old.is_subset(&locked(workspace.read(LOCK).ok())))
    }
}
