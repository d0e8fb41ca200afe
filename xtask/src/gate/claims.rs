//! Whether the commits claim as much as a package's change needs.

use agent_skills_compat::{Bump, Finding};
use anyhow::Result;
use semver::Version;
use serde::Serialize;

use super::Branch;
use super::compiled::{Compiled, Difference};
use crate::diagnostic::{Diagnostic, Level};
use crate::plan::{Change, PULL_REQUEST, Plan, Standing};
use crate::workspace::{Skill, Workspace};
use crate::{commits, history};

/// How one changed package compares with its baseline.
#[derive(Serialize)]
pub(super) struct Judgement {
    pub(super) package: String,
    /// Its last release.
    pub(super) released: Option<Version>,
    pub(super) next: Option<Version>,
    /// What its commits claim, or what another package's release gives it anyway.
    pub(super) claimed: Bump,
    pub(super) needed: Bump,
    pub(super) findings: Vec<Difference>,
    /// What was found at the base already, and is not held against this branch.
    pub(super) inherited: Vec<Difference>,
    #[serde(skip)]
    dir: String,
    /// The branch's own entries, the one that claims most last.
    #[serde(skip)]
    changes: Vec<Change>,
}

impl Judgement {
    pub(super) fn new(
        workspace: &Workspace,
        branch: &Branch,
        plan: &Plan,
        standing: &Standing,
        compiled: &Compiled,
        next: Option<Version>,
    ) -> Result<Self> {
        let skill = workspace.skill_of(&standing.name);
        let released = standing.baseline.as_ref().and_then(|it| it.version.clone());
        let is_own =
            |it: &&Change| it.commit == PULL_REQUEST || branch.commits.contains(&it.commit);
        let mut changes: Vec<_> = standing.changes.iter().filter(is_own).cloned().collect();
        changes.sort_by_key(|change| change.claim);

        // With no release, earlier commits are part of the baseline.
        let own = changes.last().map_or(Bump::None, |change| change.claim);
        let mut claimed = if released.is_some() { standing.claimed() } else { own };
        claimed = standing.reasons.iter().map(|reason| reason.bump).fold(claimed, Bump::max);
        if skill.is_some_and(|skill| follows_a_major(workspace, plan, standing, skill)) {
            claimed = Bump::Major;
        }

        let at_base = at_base(workspace, branch, standing)?;
        let same = |a: &Finding, b: &Finding| (a.rule, &a.message) == (b.rule, &b.message);
        let (mut findings, mut inherited) = (Vec::new(), Vec::new());
        for finding in &standing.findings {
            let mut it = Difference::new(finding.rule, finding.bump, finding.message.clone());
            it.witness.clone_from(&finding.witness);
            if finding.undecided {
                it = it.waivable(None, &standing.waivers);
            }
            let old = at_base.iter().any(|old| same(old, finding));
            if old { &mut inherited } else { &mut findings }.push(it);
        }
        // The compiler has not seen the base, so what a change there explains is put down to it.
        let explained = inherited.iter().map(|it| it.bump).max().unwrap_or_default();
        for it in &compiled.0 {
            if it.bump <= explained { &mut inherited } else { &mut findings }.push(it.clone());
        }
        findings.sort_by_key(|it| std::cmp::Reverse(it.bump));

        Ok(Self {
            package: standing.name.clone(),
            needed: findings.first().map_or(Bump::None, |it| it.bump),
            dir: standing.dir.clone(),
            released,
            next,
            claimed,
            findings,
            inherited,
            changes,
        })
    }

    pub(super) fn is_honest(&self) -> bool {
        self.needed <= self.claimed
    }

    fn name(&self) -> &str {
        commits::scope_of(&self.package)
    }

    fn baseline(&self) -> String {
        self.released.as_ref().map_or("the base".to_owned(), Version::to_string)
    }

    pub(super) fn diagnostics(&self, branch: &Branch) -> Vec<Diagnostic> {
        let (name, since) = (self.name(), self.baseline());
        let (unclaimed, claimed): (Vec<_>, Vec<_>) =
            self.findings.iter().partition(|it| it.bump > self.claimed);
        let mut found = Vec::new();
        if !unclaimed.is_empty() {
            found.push(self.refusal(&unclaimed));
        } else if !claimed.is_empty() {
            let message = format!("{name} has a {} change since {since}", self.needed);
            found.push(self.listing(Diagnostic::new(Level::Note, "change", message), &claimed));
            found.extend(self.lost_in_a_squash(branch));
        }

        if let Some(change) =
            self.changes.last().filter(|it| it.claim == Bump::Major && self.needed < Bump::Major)
        {
            let message = format!("{name} gets a major only because {}", says(change));
            found.push(Diagnostic::new(Level::Note, "claim", message));
        }

        let unclaimed: Vec<_> = self.inherited.iter().filter(|it| it.bump > self.claimed).collect();
        if !unclaimed.is_empty() {
            let message = format!("{name} changed more on `{}` than its commits said", branch.base);
            let warning =
                self.listing(Diagnostic::warning("merged-unclaimed", message), &unclaimed);
            found.push(
                warning.help("the next release takes the bump that it needs, unless it is undone"),
            );
        }
        found
    }

    fn listing(&self, diagnostic: Diagnostic, differences: &[&Difference]) -> Diagnostic {
        let file = match differences.first().map(|it| it.rule) {
            Some("rust-api") => "src/lib.rs",
            Some("released-case") => "cases.yaml",
            _ => "contract.json",
        };
        let mut diagnostic = diagnostic.file(format!("{}/{file}", self.dir));
        for it in differences {
            let waived =
                it.waived.as_ref().map(|it| format!(" (waived: {it})")).unwrap_or_default();
            diagnostic = diagnostic.note(format!("{}: {}{waived}", it.rule, it.message));
            if let Some(witness) = it.witness.as_ref().filter(|_| it.bump == Bump::Major) {
                let (since, witness) = (self.baseline(), abridged(witness));
                diagnostic = diagnostic.note(
                    match it.rule.starts_with("output") || it.message.starts_with("output") {
                        true => format!("possible now, never from {since}: {witness}"),
                        false => format!("accepted by {since}, refused now: {witness}"),
                    },
                );
            }
        }
        diagnostic
    }

    fn refusal(&self, unclaimed: &[&Difference]) -> Diagnostic {
        let (name, needed) = (self.name(), self.needed);
        let subject = self.released.as_ref().map_or(name.to_owned(), |it| format!("{name} {it}"));
        let proven = unclaimed.iter().any(|it| it.waiver.as_deref() != Some("Waive-Undecided:"));
        let (rule, message) = match (needed, proven) {
            (_, false) => ("undecided-change", format!("{subject} may break its callers")),
            (Bump::Major, _) => ("breaking-change", format!("{subject} would break its callers")),
            _ => ("under-claimed", format!("{subject} changes more than its commits say")),
        };

        let said =
            self.changes.last().map_or("no commit of this branch changes it".to_owned(), says);
        let next = self.released.as_ref().and(self.next.as_ref());
        let next = next.map(|next| format!(", {next}")).unwrap_or_default();

        let mark = match needed {
            Bump::Major => format!("feat({name})!:"),
            Bump::Minor => format!("feat({name}):"),
            _ => format!("fix({name}):"),
        };
        let mut help = format!("undo the change, or mark the commit `{mark}`");
        let waivers: Option<Vec<_>> =
            unclaimed.iter().filter(|it| it.bump == needed).map(|it| it.waiver.as_ref()).collect();
        if let Some(mut waivers) = waivers {
            waivers.dedup();
            help.push_str("; if no caller can be hurt, say why in its footer:");
            help.extend(waivers.iter().map(|footer| format!("\n{footer} REASON")));
        }
        self.listing(Diagnostic::error(rule, message), unclaimed)
            .note(format!("{said}; this change needs a {needed}{next}"))
            .help(help)
    }

    /// A squash keeps only the pull request's words, so a claim that is only in a commit is lost.
    fn lost_in_a_squash(&self, branch: &Branch) -> Option<Diagnostic> {
        branch.pull_request.as_ref()?;
        let kept = self.changes.iter().rfind(|change| change.commit == PULL_REQUEST)?;
        let lost =
            self.changes.last().filter(|it| it.claim > kept.claim && kept.claim < self.needed)?;
        let message = format!("the title claims less for {} than its commits do", self.name());
        let warning = Diagnostic::warning("squash-title", message).note(format!(
            "a squash would keep `{}` and lose `{}`",
            kept.entry.line, lost.entry.line
        ));
        Some(warning.help("retitle the pull request, so that the changelog tells of the change"))
    }
}

fn says(Change { commit, entry, claim }: &Change) -> String {
    let who = match commit == PULL_REQUEST {
        true => commit.clone(),
        false => format!("commit {}", history::short(commit)),
    };
    let footer = if entry.migration.is_some() { " with a `BREAKING CHANGE` footer" } else { "" };
    let claim = if *claim == Bump::None { "no release".into() } else { format!("a {claim}") };
    format!("{who} says `{}`{footer}, which claims {claim}", entry.line)
}

/// A counterexample may be a string of a million characters. JSON output has all of it.
fn abridged(witness: &serde_json::Value) -> String {
    let text = witness.to_string();
    match text.char_indices().nth(400) {
        Some((end, _)) => format!("{}… ({} bytes)", &text[..end], text.len()),
        None => text,
    }
}

/// Whether `sync` has raised a requirement for a callee's major, which its callers share.
fn follows_a_major(workspace: &Workspace, plan: &Plan, standing: &Standing, skill: &Skill) -> bool {
    let breaking = skill.calls().filter(|(callee, _)| {
        workspace.skill(callee).and_then(|it| plan.get(&it.package)).is_some_and(Standing::breaks)
    });
    breaking.map(|(callee, _)| format!("`{callee}`")).any(|callee| {
        let raises = |it: &Finding| {
            it.rule == "callee-requirement-changed" && it.message.starts_with(&callee)
        };
        standing.findings.iter().any(raises)
    })
}

/// How the contract at the base already differs from the last release.
fn at_base(workspace: &Workspace, branch: &Branch, standing: &Standing) -> Result<Vec<Finding>> {
    let git = workspace.git();
    let Some(baseline) = standing.baseline.as_ref().filter(|_| !standing.findings.is_empty())
    else {
        return Ok(Vec::new());
    };
    if !git.succeeds(["merge-base", "--is-ancestor", &baseline.commit, &branch.fork])? {
        return Ok(Vec::new());
    }
    let contract = |commit: &str, dir: &str| workspace.contract_at(commit, dir).ok()?;
    let base =
        [&standing.dir, &baseline.dir].into_iter().find_map(|dir| contract(&branch.fork, dir));
    let both = contract(&baseline.commit, &baseline.dir).zip(base);
    Ok(both.map(|(old, base)| agent_skills_compat::diff(&old, &base).findings).unwrap_or_default())
}
