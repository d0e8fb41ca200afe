//! The git remote, to which only tags are ever pushed.

use anyhow::{Context, Result};

use crate::git::Git;
use crate::plan::{self, Plan};
use crate::terminal;

pub(super) struct Remote {
    git: Git,
    name: String,
}

impl Remote {
    /// The remote that was asked for, or else `origin` if there is one.
    pub(super) fn choose(git: Git, asked: Option<String>) -> Result<Option<Self>> {
        let origin =
            git.read(["remote"])?.lines().find(|name| *name == "origin").map(str::to_owned);
        Ok(asked.or(origin).map(|name| Self { git, name }))
    }

    /// Learns what runs on other machines have tagged.
    pub(super) fn fetch_tags(&self) -> Result<()> {
        let fetched = self.git.read(["fetch", "--quiet", "--tags", "--end-of-options", &self.name]);
        fetched.map(drop).with_context(|| format!("cannot fetch the tags of `{}`", self.name))
    }

    /// The release tags that it lacks, such as those of a run that failed to push.
    pub(super) fn lacks(&self, plan: &Plan) -> Result<Vec<String>> {
        let theirs =
            self.git.read(["ls-remote", "--tags", "--refs", "--end-of-options", &self.name])?;
        let theirs: Vec<_> =
            theirs.lines().filter_map(|line| line.split_once("refs/tags/")).collect();
        let ours = self.git.read(["tag", "--merged=HEAD", "--no-column"])?;
        let is_release =
            |tag: &&str| plan::split(tag).is_some_and(|(name, _)| plan.get(name).is_some());
        let missing =
            ours.lines().filter(is_release).filter(|tag| theirs.iter().all(|(_, t)| t != tag));
        Ok(missing.map(str::to_owned).collect())
    }

    pub(super) fn push(&self, tags: &[String]) -> Result<()> {
        if tags.is_empty() {
            return Ok(());
        }
        let push = ["push", "--quiet", "--no-follow-tags", "--end-of-options", &self.name];
        self.git.read(
            push.map(str::to_owned)
                .into_iter()
                .chain(tags.iter().map(|t| format!("refs/tags/{t}"))),
        )?;
        terminal::status(
            "Pushed",
            format_args!("{} to {}", terminal::count(tags.len(), "tag"), self.name),
        );
        Ok(())
    }
}
