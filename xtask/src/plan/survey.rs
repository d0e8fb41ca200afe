//! History, sorted by the packages that each commit changes.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail};
use toml_edit::DocumentMut;

use super::inherited::Roots;
use super::tags::{self, Release};
use super::{Member, Options};
use crate::commits::Message;
use crate::git::Git;
use crate::history::{Commit, File, History, Objects};
use crate::workspace::Workspace;

/// What stands for the id of the commit that a pull request's squash would make.
pub(crate) const PULL_REQUEST: &str = "the pull request";

pub(super) struct Survey<'w> {
    pub(super) workspace: &'w Workspace,
    pub(super) history: History,
    pub(super) objects: Objects,
    pub(super) roots: Roots,
    pub(super) tags: HashMap<String, Release>,
    /// Where `HEAD` left the base of a pull request.
    pub(super) fork: Option<String>,
    /// Every folder that each package has had, the present one first.
    pub(super) folders: HashMap<String, Vec<String>>,
    /// For each package, the places in the history of the commits that change it, newest first.
    touches: HashMap<String, Vec<usize>>,
    /// For each place, the packages that it changes.
    pub(super) touched: Vec<Vec<String>>,
    /// The commits whose parents a shallow clone lacks.
    cuts: Vec<usize>,
}

impl<'w> Survey<'w> {
    pub(super) fn new(ws: &'w Workspace, members: &[Member], options: &Options) -> Result<Self> {
        let git = ws.git();
        let tags = tags::latest(&git)?;
        let fork = options.base.as_deref().map(|base| fork(&git, base)).transpose()?;
        let starts = members.iter().map(|member| Some(&*tags.get(member.name)?.commit));
        let known = starts.collect::<Option<_>>().and_then(|starts| common(&git, starts));
        let mut history = History::read(&git, known.as_deref())?;
        if let (Some(text), Some(fork)) = (&options.pull_request, &fork) {
            history = history.and(squash(&git, fork, text)?);
        }

        let objects = Objects::open(&git)?;
        let mut folders: HashMap<_, _> =
            members.iter().map(|m| (m.name.to_owned(), vec![m.dir.clone()])).collect();
        for commit in &history.commits {
            for file in commit.files.iter().filter(|file| file.deleted) {
                if let Some(dir) = file.path.strip_suffix("/Cargo.toml")
                    && let Some(parent) = commit.parents.first()
                    && let Some(name) = name_at(&objects, parent, dir)?
                {
                    let dirs = folders.entry(name).or_default();
                    if !dirs.iter().any(|known| known == dir) {
                        dirs.push(dir.to_owned());
                    }
                }
            }
        }
        let touched = attribute(&history, &folders);
        let mut touches = HashMap::<String, Vec<usize>>::new();
        for (place, packages) in touched.iter().enumerate() {
            packages.iter().for_each(|name| touches.entry(name.clone()).or_default().push(place));
        }
        let cuts = cuts(ws, &history)?;
        let roots = Roots::default();
        Ok(Self {
            workspace: ws,
            history,
            objects,
            roots,
            tags,
            fork,
            folders,
            touches,
            touched,
            cuts,
        })
    }

    /// The places of the commits that change a package after `from`, up to `to`; newest first.
    pub(super) fn between(
        &self,
        package: &str,
        from: Option<&str>,
        to: Option<&str>,
    ) -> Vec<usize> {
        let (old, kept) =
            (self.history.within(from.unwrap_or("")), to.map(|to| self.history.within(to)));
        let places = self.touches.get(package).into_iter().flatten().copied();
        places
            .filter(|&place| !old(place) && kept.as_ref().is_none_or(|kept| kept(place)))
            .collect()
    }

    /// The folder that held a package at a commit.
    pub(super) fn folder_at(&self, package: &str, commit: &str) -> Result<Option<&str>> {
        for dir in self.folders.get(package).into_iter().flatten() {
            if name_at(&self.objects, commit, dir)?.as_deref() == Some(package) {
                return Ok(Some(dir));
            }
        }
        Ok(None)
    }

    /// The folder of a package at one of its releases, when it certainly existed.
    pub(super) fn released_from<'a>(&'a self, member: &'a Member, commit: &str) -> Result<&'a str> {
        if self.folders[member.name].len() == 1 {
            return Ok(&member.dir);
        }
        Ok(self.folder_at(member.name, commit)?.unwrap_or(&member.dir))
    }

    /// Refuses a shallow clone that lacks some of a package's commits since its tag.
    pub(super) fn require_whole_history(&self, package: &str) -> Result<()> {
        let released = self.history.within(self.tags.get(package).map_or("", |tag| &tag.commit));
        if self.cuts.iter().any(|&cut| !released(cut)) {
            bail!(
                "this clone is shallow, and hides what changed in {package} since its last release\n\
                 help: run `git fetch --unshallow --tags`, or give actions/checkout `fetch-depth: 0`"
            );
        }
        Ok(())
    }
}

/// A commit that all of these contain: nothing older can matter.
fn common(git: &Git, commits: BTreeSet<&str>) -> Option<String> {
    git.read(["merge-base", "--octopus"].into_iter().chain(commits)).ok()
}

fn fork(git: &Git, base: &str) -> Result<String> {
    git.read(["merge-base", "--end-of-options", base, "HEAD"]).with_context(|| {
        format!("HEAD shares no history with `{base}`; in a shallow clone, run `git fetch --unshallow --tags`")
    })
}

/// The commit that squashing a pull request would make.
fn squash(git: &Git, fork: &str, text: &str) -> Result<Commit> {
    let paths =
        git.read(["diff", "-z", "--name-only", "--no-renames", "--relative", fork, "--"])?;
    let files = paths.split_terminator('\0').map(|path| File { path: path.into(), deleted: false });
    let (id, message) = (PULL_REQUEST.to_owned(), Message::parse(text));
    Ok(Commit { id, parents: Vec::new(), message, files: files.collect() })
}

fn name_at(objects: &Objects, commit: &str, dir: &str) -> Result<Option<String>> {
    let manifest = objects.read(commit, &format!("{dir}/Cargo.toml"))?;
    let manifest = manifest.and_then(|text| text.parse::<DocumentMut>().ok());
    Ok(manifest.and_then(|toml| Some(toml.get("package")?.get("name")?.as_str()?.to_owned())))
}

/// For each commit, the packages in whose folders it changes a file.
fn attribute(history: &History, folders: &HashMap<String, Vec<String>>) -> Vec<Vec<String>> {
    let mut owners = HashMap::<&str, Vec<&String>>::new();
    for (name, dirs) in folders {
        dirs.iter().for_each(|dir| owners.entry(dir).or_default().push(name));
    }
    let packages = |commit: &Commit| {
        let mut names = Vec::new();
        for File { path, .. } in &commit.files {
            for (end, _) in path.bytes().enumerate().filter(|(_, byte)| *byte == b'/') {
                names.extend(owners.get(&path[..end]).into_iter().flatten().copied());
            }
        }
        names.sort_unstable();
        names.dedup();
        names.into_iter().cloned().collect()
    };
    history.commits.iter().map(packages).collect()
}

fn cuts(workspace: &Workspace, history: &History) -> Result<Vec<usize>> {
    if history.commits.iter().all(|commit| !commit.parents.is_empty()) {
        return Ok(Vec::new());
    }
    let list = workspace.root.join(workspace.git().read(["rev-parse", "--git-path", "shallow"])?);
    let ids = if list.exists() { workspace.read(list)? } else { String::new() };
    Ok(ids.lines().filter_map(|id| history.place(id)).collect())
}
