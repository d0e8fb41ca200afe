//! `cargo xtask release publish`.
//!
//! It keeps no record of its own. What is left to do is read from the changelogs, the registry and
//! the tags, so a run that failed at any step is finished by the next.

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use semver::Version;

use super::checkout::Checkout;
use super::registry::{Holding, Registry};
use super::remote::Remote;
use crate::history::short;
use crate::plan::{self, Options, Plan};
use crate::terminal;
use crate::workspace::Workspace;

const AGAIN: &str = "the release is not finished; the same command will go on from here";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The Cargo registry to upload to
    #[arg(long, value_name = "NAME")]
    registry: String,
    /// The git remote to push the tags to [default: origin, if there is one]
    #[arg(long, value_name = "NAME")]
    remote: Option<String>,
    /// Leave the tags in this repository
    #[arg(long, conflicts_with = "remote")]
    no_push: bool,
    /// Upload and tag, instead of only building
    #[arg(long)]
    execute: bool,
}

/// A version that is prepared and not yet tagged.
struct Pending<'p> {
    package: &'p str,
    version: &'p Version,
    commit: &'p str,
    /// None for a package that is only tagged.
    holding: Option<Holding>,
}

/// What one release commit prepared.
struct Batch<'a> {
    checkout: Checkout<'a>,
    members: Vec<Package>,
    versions: Vec<&'a Pending<'a>>,
}

impl Args {
    pub(super) fn run(self, workspace: &Workspace) -> Result<()> {
        let remote = Remote::choose(workspace.git(), self.remote)?.filter(|_| !self.no_push);
        remote.iter().try_for_each(Remote::fetch_tags)?;
        let plan = Plan::new(workspace, &Options::default())?;
        let registry = Registry { name: &self.registry, workspace };
        let pending = pending(&plan, &registry)?;
        for version in &pending {
            terminal::print(version.describe())?;
        }
        if pending.is_empty() {
            let due = plan
                .due()
                .next()
                .map(|_| " `cargo xtask release prepare` has versions to prepare.");
            terminal::print(format_args!(
                "Nothing is waiting to be published.{}",
                due.unwrap_or("")
            ))?;
        }

        let batches = batches(&registry, &pending)?;
        for batch in &batches {
            batch.check(&pending).context("nothing was uploaded")?;
        }
        if !self.execute {
            for tag in remote.map(|remote| remote.lacks(&plan)).transpose()?.unwrap_or_default() {
                terminal::print(format_args!("{tag}: push"))?;
            }
            super::end_dry_run();
            return Ok(());
        }
        batches.iter().try_for_each(Batch::upload).context(AGAIN)?;
        batches.iter().try_for_each(|batch| batch.tag(workspace)).context(AGAIN)?;
        remote.iter().try_for_each(|remote| remote.push(&remote.lacks(&plan)?)).context(AGAIN)
    }
}

fn pending<'p>(plan: &'p Plan, registry: &Registry) -> Result<Vec<Pending<'p>>> {
    let tags = registry.workspace.git().read(["tag", "--no-column"])?;
    let mut pending = Vec::new();
    for standing in &plan.packages {
        let package = &*standing.name;
        if standing.lineage.overtaken.contains(&standing.current) {
            let why = "its commit holds more than its number says; prepare a release again";
            terminal::status("Skipping", format_args!("{package} {}: {why}", standing.current));
        }
        for plan::Release { version, commit } in &standing.lineage.prepared {
            // It may have been published from a branch that was then squashed.
            if !tags.lines().any(|tag| tag == plan::tag(package, version)) {
                let holding = standing.uploaded.then(|| registry.holding(package, version));
                pending.push(Pending { package, version, commit, holding: holding.transpose()? });
            }
        }
    }
    Ok(pending)
}

/// Oldest first.
fn batches<'a>(registry: &'a Registry, pending: &'a [Pending]) -> Result<Vec<Batch<'a>>> {
    if pending.is_empty() {
        return Ok(Vec::new());
    }
    let history =
        registry.workspace.git().read(["rev-list", "--topo-order", "--reverse", "HEAD", "--"])?;
    let mut batches = Vec::new();
    for commit in history.lines() {
        let versions: Vec<_> = pending.iter().filter(|version| version.commit == commit).collect();
        if !versions.is_empty() {
            let checkout = Checkout::of(registry, commit)?;
            batches.push(Batch { members: checkout.aim()?, checkout, versions });
        }
    }
    Ok(batches)
}

impl Pending<'_> {
    fn is(&self, package: &Package) -> bool {
        *package.name == self.package && package.version == *self.version
    }

    fn describe(&self) -> String {
        let work = match self.holding {
            Some(Holding::Missing) => "upload, then tag",
            Some(_) => "already in the registry; tag",
            None => "tag",
        };
        format!("{} {}: {work} {}", self.package, self.version, short(self.commit))
    }
}

impl Batch<'_> {
    /// Builds what is missing, and makes sure that what is there came from this commit.
    fn check(&self, all: &[Pending]) -> Result<()> {
        for pending in &self.versions {
            let Pending { package, version, commit, .. } = pending;
            let member =
                self.members.iter().find(|member| pending.is(member)).with_context(|| {
                    format!(
                        "{} has a changelog for {package} {version}, but not that version",
                        short(commit)
                    )
                })?;
            if let Some(Holding::Held { checksum }) = &pending.holding {
                ensure!(
                    self.checkout.checksum(member)? == *checksum,
                    "the registry's {package} {version} is not what {} builds\n\
                     help: yank it and run this again; the next release gets a new number",
                    short(commit),
                );
            }
        }
        // An earlier batch may have prepared what this one depends on.
        let missing = self.missing(all);
        if self.missing(self.versions.iter().copied()).is_empty() {
            return Ok(());
        }
        self.checkout.build(&missing)
    }

    fn upload(&self) -> Result<()> {
        let missing = self.missing(self.versions.iter().copied());
        if missing.is_empty() { Ok(()) } else { self.checkout.upload(&missing) }
    }

    fn tag(&self, workspace: &Workspace) -> Result<()> {
        self.checkout
            .tag(&self.versions.iter().map(|version| version.package).collect::<Vec<_>>())?;
        for Pending { package, version, .. } in &self.versions {
            let tag = plan::tag(package, version);
            let made =
                workspace.git().succeeds(["rev-parse", "--verify", &format!("refs/tags/{tag}")])?;
            ensure!(
                made,
                "cargo-release did not make the tag {tag}; see `tag-name` in release.toml"
            );
            terminal::status("Tagged", tag);
        }
        Ok(())
    }

    fn missing<'p>(&self, among: impl IntoIterator<Item = &'p Pending<'p>>) -> Vec<&Package> {
        let missing = among.into_iter().filter(|version| version.holding == Some(Holding::Missing));
        missing
            .filter_map(|version| self.members.iter().find(|member| version.is(member)))
            .collect()
    }
}
