//! `cargo xtask release prepare`.

use std::collections::BTreeMap;

use agent_skills_compat::Bump;
use anyhow::{Context, Result, bail, ensure};
use semver::Version;

use super::notes::Notes;
use super::{callers, changelog, notice};
use crate::harness::Harness;
use crate::plan::{self, Channel, Options, Plan, Standing};
use crate::process::Run;
use crate::tools::CARGO_RELEASE;
use crate::workspace::{Skill, Workspace};
use crate::{gate, sync, terminal};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    channel: Channel,
    /// Make the commit, instead of showing what it would hold
    #[arg(long)]
    execute: bool,
}

/// One package's part of the commit.
struct Draft<'p> {
    standing: &'p Standing,
    notes: Notes,
    section: String,
}

impl Args {
    pub(super) fn run(self, workspace: &Workspace) -> Result<()> {
        let git = workspace.git();
        let dirty = git.read(["status", "--short", "--untracked-files=normal", "--", "."])?;
        ensure!(
            dirty.is_empty() || !self.execute,
            "a release holds only what is committed; commit or stash these first\n{dirty}"
        );
        let plan = proven_plan(workspace, self.channel)?;
        terminal::print(plan::describe(&plan))?;
        let draft = |(standing, _)| {
            let notes = Notes::of(workspace, standing)?;
            Ok(Draft { section: changelog::section(workspace, standing, &notes)?, standing, notes })
        };
        let drafts = plan.due().map(draft).collect::<Result<Vec<_>>>()?;
        if drafts.is_empty() {
            return Ok(());
        }
        if !self.execute {
            for draft in &drafts {
                terminal::print(format_args!("\n{}", draft.section.trim_end()))?;
            }
            super::end_dry_run();
            return Ok(());
        }
        if let Err(error) = commit(workspace, &plan, &drafts) {
            // The tree was clean, so every change in it is ours.
            git.read(["add", "--all", "--", "."])?;
            git.read(["restore", "--source=HEAD", "--staged", "--worktree", "--", "."])?;
            return Err(error.context("nothing is prepared, and the files are as they were"));
        }
        terminal::status("Committed", git.read(["log", "-1", "--format=%h %s"])?);
        terminal::status(
            "Next",
            "merge it, then run `cargo xtask release publish --registry NAME`",
        );
        Ok(())
    }
}

/// The plan, raised by what only a compiler can show.
fn proven_plan(workspace: &Workspace, channel: Channel) -> Result<Plan> {
    let mut options = Options { channel, ..Options::default() };
    let plan = Plan::new(workspace, &options)?;
    let suspect = |standing: &&Standing| standing.next.is_some() || !standing.changes.is_empty();
    let suspects: Vec<_> = plan.packages.iter().filter(suspect).collect();
    let skills: Vec<_> = suspects.iter().filter_map(|s| workspace.skill_of(&s.name)).collect();
    require_fresh(workspace, &skills)?;
    options.proven = gate::proven(workspace, &suspects)?;
    Plan::new(workspace, &options)
}

/// The plan believes `contract.json`, so that must be what the code does.
fn require_fresh(workspace: &Workspace, skills: &[&Skill]) -> Result<()> {
    for (skill, inspection) in Harness::inspect_each(workspace, skills) {
        for file in sync::skill_files(skill, &inspection?) {
            if file.staleness(&workspace.root).is_some() {
                bail!("{} is out of date; run `cargo xtask sync`, and commit it", file.path);
            }
        }
    }
    Ok(())
}

fn commit(workspace: &Workspace, plan: &Plan, drafts: &[Draft]) -> Result<()> {
    let mut rewritten = callers::raise(workspace, plan)?;
    for Draft { standing, notes, section } in drafts {
        let seal = plan::seal(&workspace.git(), "HEAD", &standing.dir)?;
        changelog::prepend(workspace, standing, &format!("{section}\n{seal}\n"))?;
        if let Some(skill) =
            workspace.skill_of(&standing.name).filter(|_| standing.bump() == Bump::Major)
        {
            notice::post(workspace, skill, standing.planned(), notes)?;
            rewritten.push(skill);
        }
    }
    set_versions(workspace, plan)?;
    rewritten.sort_by_key(|skill| &skill.name);
    rewritten.dedup_by_key(|skill| &skill.name);
    sync::write_skills(workspace, &rewritten)?;

    let git = workspace.git();
    git.read(["add", "--all", "--", "."])?;
    git.command(["commit", "--quiet", "--file=-", "--", "."]).pipe(message(plan).as_bytes())?;
    Ok(())
}

/// cargo-release takes one version at a time, and updates what requires the packages.
fn set_versions(workspace: &Workspace, plan: &Plan) -> Result<()> {
    let mut by_version = BTreeMap::<&Version, Vec<&str>>::new();
    for (standing, next) in plan.due().filter(|(standing, next)| standing.current != **next) {
        by_version.entry(next).or_default().push(&standing.name);
    }
    for (version, packages) in by_version {
        terminal::status("Setting", format_args!("{} to {version}", packages.join(", ")));
        let mut release = CARGO_RELEASE.command(&workspace.root)?;
        release.args(["version", &version.to_string(), "--execute", "--no-confirm"]);
        release.args(packages.iter().flat_map(|package| ["--package", package])).read()?;
    }
    let now = Workspace::load(&workspace.root)?;
    for standing in &plan.packages {
        let found = &now.package(&standing.name).context("a package has gone")?.version;
        let (name, planned) = (&standing.name, standing.planned());
        ensure!(
            found == planned,
            "cargo-release left {name} at {found}, not {planned}; see release.toml"
        );
    }
    Ok(())
}

fn message(plan: &Plan) -> String {
    let named: Vec<_> = plan.due().map(|(s, next)| format!("{} {next}", s.name)).collect();
    match named.as_slice() {
        [only] => format!("chore(release): {only}\n"),
        _ => format!("chore(release): {} packages\n\n- {}\n", named.len(), named.join("\n- ")),
    }
}
