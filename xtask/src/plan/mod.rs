//! Each package's next version: the higher of what its commits claim and what its change needs.
//!
//! Planning reads the history once and compiles nothing.

mod claims;
mod command;
mod contract;
mod inherited;
mod lineage;
mod members;
mod ripple;
mod seal;
mod standing;
mod survey;
mod tags;
mod version;

use std::collections::BTreeMap;

use agent_skills_compat::Bump;
use anyhow::{Result, ensure};
use semver::{Prerelease, Version};

pub(crate) use self::claims::Change;
pub(crate) use self::command::{Args, describe};
use self::members::Member;
pub(crate) use self::ripple::outgrown;
pub(crate) use self::seal::seal;
pub(crate) use self::standing::{Baseline, Reason, Standing};
pub(crate) use self::survey::PULL_REQUEST;
use self::survey::Survey;
pub(crate) use self::tags::{Release, split, tag};
pub(crate) use self::version::stable;
use crate::workspace::Workspace;

#[derive(Debug, Clone, Default)]
pub(crate) struct Options {
    /// What a pull request is to be merged into. A skill with no release is compared with it.
    pub(crate) base: Option<String>,
    /// That pull request's title and body, which count as one more commit.
    pub(crate) pull_request: Option<String>,
    pub(crate) channel: Channel,
    /// What the compiler has shown, by package.
    pub(crate) proven: BTreeMap<String, Vec<Reason>>,
}

/// Whether the next versions are pre-releases. By default each package stays as it is.
#[derive(Debug, Clone, Default, clap::Args)]
pub(crate) struct Channel {
    /// Make pre-releases in this series, such as `rc`
    #[arg(long, value_name = "SERIES", value_parser = series)]
    pub(crate) pre: Option<String>,
    /// Turn every pre-release into its stable version
    #[arg(long, conflicts_with = "pre")]
    pub(crate) stable: bool,
}

fn series(text: &str) -> Result<String> {
    let word = text.starts_with(|c: char| c.is_ascii_alphabetic()) && !text.contains('.');
    ensure!(
        word && Prerelease::new(text).is_ok(),
        "write one word, such as `rc`; it is numbered for you"
    );
    Ok(text.to_owned())
}

#[derive(Debug)]
pub(crate) struct Plan {
    /// Every package that is ever released, each after those that it depends on.
    pub(crate) packages: Vec<Standing>,
}

impl Plan {
    pub(crate) fn new(workspace: &Workspace, options: &Options) -> Result<Self> {
        let members = members::released(workspace)?;
        let survey = Survey::new(workspace, &members, options)?;
        let mut packages = Vec::with_capacity(members.len());
        for member in &members {
            let mut standing = survey.standing(member, &packages)?;
            standing.reasons.extend(options.proven.get(member.name).into_iter().flatten().cloned());
            packages.push(standing);
        }
        ripple::settle(workspace, &members, &mut packages, &options.channel)?;
        Ok(Self { packages })
    }

    /// The standing of a package, by its full name.
    pub(crate) fn get(&self, package: &str) -> Option<&Standing> {
        self.packages.iter().find(|standing| standing.name == package)
    }

    /// The packages that are due, with their next versions.
    pub(crate) fn due(&self) -> impl Iterator<Item = (&Standing, &Version)> {
        self.packages.iter().filter_map(|standing| Some((standing, standing.next.as_ref()?)))
    }
}

/// The highest of these bumps.
fn highest(bumps: impl IntoIterator<Item = Bump>) -> Bump {
    bumps.into_iter().max().unwrap_or(Bump::None)
}
