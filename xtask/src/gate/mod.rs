//! `cargo xtask gate`: the one verdict that a pull request needs.

mod api;
mod branch;
mod calls;
mod cases;
mod claims;
mod compiled;
mod removals;
mod requirements;
mod stage;
mod summary;

use std::process::ExitCode;

use anyhow::Result;
use camino::Utf8PathBuf;

use self::branch::Branch;
use self::claims::Judgement;
use self::compiled::Compiled;
pub(crate) use self::compiled::proven;
use crate::diagnostic::{Diagnostic, Format, Report};
use crate::harness::Harness;
use crate::plan::{Options, PULL_REQUEST, Plan};
use crate::workspace::{Skill, Workspace};
use crate::{check, commits, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What the change is to be merged into, such as `origin/main`
    #[arg(long, value_name = "REF")]
    base: String,
    /// The pull request's title, which a squash keeps
    #[arg(long, env = "PR_TITLE", hide_env_values = true, allow_hyphen_values = true)]
    title: Option<String>,
    /// The pull request's body
    #[arg(long, env = "PR_BODY", hide_env_values = true, allow_hyphen_values = true)]
    body: Option<String>,
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also append the verdict to this file, as Markdown
    #[arg(long, value_name = "FILE")]
    summary: Option<Utf8PathBuf>,
}

impl Args {
    /// The message of the commit that a squash would make. A merge queue gives an empty title.
    fn pull_request(&self) -> Option<String> {
        let title = self.title.as_deref().filter(|title| !title.trim().is_empty())?;
        Some(format!("{title}\n\n{}", self.body.as_deref().unwrap_or_default()))
    }
}

/// Everything that the gate found.
#[derive(Default)]
struct Verdict {
    report: Report,
    packages: Vec<Judgement>,
    /// The skills whose contract tests ran.
    tested: Vec<String>,
}

pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let branch = Branch::read(workspace, &args.base, args.pull_request())?;
    let verdict = judge(workspace, &branch)?;
    summary::publish(&verdict, args, &workspace.root)
}

fn judge(workspace: &Workspace, branch: &Branch) -> Result<Verdict> {
    let mut verdict = Verdict::default();
    let report = &mut verdict.report;
    report.extend(commits::lint_range(workspace, &branch.base)?);
    report.extend(branch.pull_request.iter().flat_map(|text| commits::lint(PULL_REQUEST, text)));
    report.extend(removals::check(workspace, branch)?);

    let affected = branch.affected(workspace)?;
    terminal::status("Checking", terminal::count(affected.len(), "affected skill"));
    let checked = check::all(workspace, &affected)?;
    let builds = |skill: &&Skill| !checked.iter().any(|found| stops(found, skill));
    let runnable: Vec<_> = affected.into_iter().filter(builds).collect();
    report.extend(checked);
    let harness =
        (!runnable.is_empty()).then(|| Harness::build(workspace, &runnable)).transpose()?;
    if let Some(harness) = &harness {
        report.extend(cases::current(workspace, harness, &runnable)?);
        verdict.tested = runnable.iter().map(|skill| skill.name.clone()).collect();
    }

    let mut options = Options {
        base: Some(branch.base.clone()),
        pull_request: branch.pull_request.clone(),
        ..Options::default()
    };
    let plan = match Plan::new(workspace, &options) {
        Ok(plan) => plan,
        // What `check` found is the likelier cause, and must not be lost.
        Err(cause) if !report.passed() => {
            report.push(Diagnostic::error("not-compared", format!("{cause:#}")));
            return Ok(verdict);
        }
        Err(cause) => return Err(cause),
    };

    let mut changed = Vec::new();
    for standing in plan.packages.iter().filter(|standing| branch.touches(&standing.dir)) {
        let skill = workspace.skill_of(&standing.name);
        let compiled = match skill {
            Some(skill) if !verdict.tested.contains(&skill.name) => Compiled::default(),
            _ => Compiled::of(workspace, standing, harness.as_ref())?,
        };
        options.proven.insert(standing.name.clone(), compiled.reasons());
        changed.push((standing, compiled));
    }
    let proven = Plan::new(workspace, &options)?;
    for (standing, compiled) in changed {
        let next = proven.get(&standing.name).and_then(|standing| standing.next.clone());
        let judgement = Judgement::new(workspace, branch, &plan, standing, &compiled, next)?;
        report.extend(judgement.diagnostics(branch));
        verdict.packages.push(judgement);
    }
    // While a break is unclaimed, the remedy may be to undo it and not to follow it.
    let settled = verdict.packages.iter().all(Judgement::is_honest);
    report.extend(calls::unproven(workspace, branch, &proven));
    report.extend(requirements::check(workspace, branch, &proven, settled)?);
    Ok(verdict)
}

/// Whether a diagnostic of `check` means that this skill cannot be run.
fn stops(found: &Diagnostic, skill: &Skill) -> bool {
    let own = found.file.as_ref().is_some_and(|file| file.starts_with(&skill.dir));
    found.rule == "not-checked" || found.rule == "build" && own
}
