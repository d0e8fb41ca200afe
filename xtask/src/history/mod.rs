//! The commits of a repository, read in one pass, and the files that they hold.

mod objects;

use std::cell::OnceCell;
use std::collections::HashMap;

use anyhow::{Context, Result};

pub(crate) use self::objects::Objects;
use crate::commits::Message;
use crate::git::Git;
use crate::process::Run;

#[derive(Debug)]
pub(crate) struct Commit {
    pub(crate) id: String,
    pub(crate) parents: Vec<String>,
    pub(crate) message: Message,
    /// What differs from its first parent.
    pub(crate) files: Vec<File>,
}

#[derive(Debug)]
pub(crate) struct File {
    /// From the workspace's root.
    pub(crate) path: String,
    pub(crate) deleted: bool,
}

#[derive(Debug)]
pub(crate) struct History {
    /// Each commit comes before its parents.
    pub(crate) commits: Vec<Commit>,
    places: HashMap<String, usize>,
    /// The places of each commit's parents.
    parents: Vec<Vec<usize>>,
    /// For each commit that was asked about, which places it contains.
    ancestry: Vec<OnceCell<Vec<bool>>>,
}

impl History {
    /// The commits of `HEAD`, without those that `known` contains.
    pub(crate) fn read(git: &Git, known: Option<&str>) -> Result<Self> {
        let mut log = git.command(["log", "-z", "--topo-order", "--format=%H %P%n%B"]);
        log.args(["--name-status", "--no-renames", "--diff-merges=first-parent", "--root"]);
        log.args(["--relative", "--encoding=UTF-8", "--end-of-options", "HEAD"]);
        let output = log.args(known.map(|known| format!("^{known}"))).arg("--").read()?;

        let mut commits: Vec<Commit> = Vec::new();
        let mut fields = output.split_terminator('\0').map(|field| field.trim_start_matches('\n'));
        while let Some(field) = fields.next() {
            match commits.last_mut() {
                Some(commit) if field.len() == 1 => {
                    let path = fields.next().context("`git log` stopped short")?.to_owned();
                    commit.files.push(File { path, deleted: field == "D" });
                }
                _ => commits.push(Commit::parse(field)),
            }
        }
        Ok(Self::of(commits))
    }

    /// The same history with one more commit on top.
    pub(crate) fn and(mut self, commit: Commit) -> Self {
        self.commits.insert(0, commit);
        Self::of(self.commits)
    }

    fn of(commits: Vec<Commit>) -> Self {
        let places: HashMap<_, _> = commits.iter().map(|c| c.id.clone()).zip(0..).collect();
        let placed =
            |c: &Commit| c.parents.iter().filter_map(|id| places.get(id).copied()).collect();
        let parents = commits.iter().map(placed).collect();
        Self { ancestry: vec![OnceCell::new(); commits.len()], commits, places, parents }
    }

    /// Where a commit is in [`History::commits`].
    pub(crate) fn place(&self, id: &str) -> Option<usize> {
        self.places.get(id).copied()
    }

    /// Tells of a place whether the commit `id` is, or descends from, the commit there.
    pub(crate) fn within(&self, id: &str) -> impl Fn(usize) -> bool + use<'_> {
        let contained = self.place(id).map(|at| self.ancestry[at].get_or_init(|| self.trace(at)));
        move |place| contained.is_some_and(|contained| contained[place])
    }

    fn trace(&self, start: usize) -> Vec<bool> {
        let mut contained = vec![false; self.commits.len()];
        contained[start] = true;
        for place in start..contained.len() {
            if contained[place] {
                self.parents[place].iter().for_each(|&parent| contained[parent] = true);
            }
        }
        contained
    }
}

impl Commit {
    fn parse(record: &str) -> Self {
        let (ids, text) = record.split_once('\n').unwrap_or((record, ""));
        let mut ids = ids.split_ascii_whitespace().map(str::to_owned);
        let (id, parents) = (ids.next().unwrap_or_default(), ids.collect::<Vec<_>>());
        let parse = if parents.len() > 1 { Message::parse_merge } else { Message::parse };
        Self { id, parents, message: parse(text), files: Vec::new() }
    }
}

/// An id as people quote it. What is no hash stays whole.
pub(crate) fn short(id: &str) -> &str {
    id.get(..7).filter(|start| start.bytes().all(|b| b.is_ascii_hexdigit())).unwrap_or(id)
}
