//! What the commits claim for one package.

use std::collections::BTreeSet;

use agent_skills_compat::Bump;

use super::survey::Survey;
use crate::commits::{Entry, Kind, Waiver};
use crate::history::{self, Commit};

/// One entry of a commit that changes the package.
#[derive(Debug, Clone)]
pub(crate) struct Change {
    /// The commit's id, or [`PULL_REQUEST`](super::PULL_REQUEST).
    pub(crate) commit: String,
    pub(crate) entry: Entry,
    pub(crate) claim: Bump,
}

impl Change {
    pub(super) fn reason(&self) -> String {
        let said = format!("{} {}", history::short(&self.commit), self.entry.line);
        if self.entry.guessed {
            return format!(
                "{said} (not a conventional commit; read as {} to be safe)",
                self.claim
            );
        }
        said
    }
}

impl Survey<'_> {
    /// The changes and waivers after `from` and before `to`, oldest first. A commit that was
    /// reverted in that time is left out, and so is its revert.
    pub(super) fn claims(
        &self,
        package: &str,
        from: Option<&str>,
        to: Option<&str>,
    ) -> (Vec<Change>, Vec<Waiver>) {
        let places = self.between(package, from, to);
        let mut undone = BTreeSet::new();
        for (at, &place) in places.iter().enumerate() {
            if !undone.contains(&place) {
                undone.extend(self.undone_by(package, place, &places[at + 1..]));
            }
        }
        let (mut changes, mut waivers) = (Vec::new(), Vec::new());
        for &place in places.iter().rev().filter(|place| !undone.contains(place)) {
            let commit = &self.history.commits[place];
            if Some(&*commit.id) == to {
                continue;
            }
            waivers.extend(commit.message.waivers.iter().cloned());
            changes.extend(commit.message.entries.iter().map(|entry| Change {
                commit: commit.id.clone(),
                claim: claim(entry, package, &self.touched[place]),
                entry: entry.clone(),
            }));
        }
        (changes, waivers)
    }

    /// If this commit only reverts some of the `earlier` ones: those, and itself.
    fn undone_by(&self, package: &str, place: usize, earlier: &[usize]) -> Vec<usize> {
        let commit = |place: usize| &self.history.commits[place];
        let message = &commit(place).message;
        if message.entries.is_empty() || message.entries.iter().any(|e| e.kind != Kind::Revert) {
            return Vec::new();
        }
        let named = |id: &String| id.len() >= 7;
        let ids: Vec<_> = message.reverts.iter().filter(|id| named(id)).collect();
        let by_id = |&at: &usize| ids.iter().any(|id| commit(at).id.starts_with(*id));
        let mut targets: Vec<_> = earlier.iter().copied().filter(by_id).collect();
        if targets.is_empty() {
            // A rebase changes ids, and GitHub's revert button quotes only the title.
            let quoted = &message.entries[0].summary;
            let by_subject = |&at: &usize| {
                commit(at).message.entries.first().is_some_and(|e| title(&e.line) == title(quoted))
            };
            targets.extend(earlier.iter().copied().find(by_subject));
        }
        let files = |places: &[usize]| -> BTreeSet<_> {
            places.iter().flat_map(|&at| self.files_of(package, commit(at))).collect()
        };
        if targets.is_empty() || files(&targets) != files(&[place]) {
            return Vec::new();
        }
        let merged = targets.iter().flat_map(|&target| match commit(target).parents.as_slice() {
            [mainline, _, ..] => self.between(package, Some(mainline), Some(&commit(target).id)),
            _ => vec![target],
        });
        merged.chain([place]).collect()
    }

    /// The files of the package that a commit changes, from whichever folder it had.
    pub(super) fn files_of<'c>(&self, package: &str, commit: &'c Commit) -> Vec<&'c str> {
        let inside = |path: &'c str| {
            self.folders[package].iter().find_map(|dir| path.strip_prefix(dir)?.strip_prefix('/'))
        };
        commit.files.iter().filter_map(|file| inside(&file.path)).collect()
    }
}

/// A `!` reaches every package that the commit changes, unless its scope names some of them.
fn claim(entry: &Entry, package: &str, touched: &[String]) -> Bump {
    let reaches = || entry.names(package) || !touched.iter().any(|other| entry.names(other));
    if entry.breaking && reaches() { Bump::Major } else { entry.compatible_claim() }
}

/// A subject without the ` (#12)` that GitHub adds to a squash.
pub(crate) fn title(subject: &str) -> &str {
    let number = |rest: &str| rest.strip_suffix(')').is_some_and(|n| n.parse::<u64>().is_ok());
    subject.rsplit_once(" (#").filter(|(_, rest)| number(rest)).map_or(subject, |(title, _)| title)
}
