//! The comparisons with a release that need a compiler. `release prepare` runs them too.

use std::collections::BTreeMap;

use agent_skills_compat::Bump;
use anyhow::Result;

use super::api::{self, Api};
use super::cases;
use crate::commits::Waiver;
use crate::harness::{Harness, Verdict};
use crate::plan::{Reason, Standing};
use crate::workspace::Workspace;

/// What the compiler has to say about these packages, for [`Options::proven`](crate::plan::Options).
pub(crate) fn proven(ws: &Workspace, of: &[&Standing]) -> Result<BTreeMap<String, Vec<Reason>>> {
    let released = || of.iter().filter(|standing| standing.baseline.is_some());
    let skills: Vec<_> = released().filter_map(|standing| ws.skill_of(&standing.name)).collect();
    let harness = (!skills.is_empty()).then(|| Harness::build(ws, &skills)).transpose()?;
    released()
        .map(|it| Ok((it.name.clone(), Compiled::of(ws, it, harness.as_ref())?.reasons())))
        .collect()
}

/// One way in which a package differs from its baseline.
#[derive(Debug, Clone, serde::Serialize)]
pub(super) struct Difference {
    pub(super) rule: &'static str,
    pub(super) bump: Bump,
    pub(super) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) witness: Option<serde_json::Value>,
    /// The footer that may waive it, up to the reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) waiver: Option<String>,
    /// The reason that it was waived for. It then counts as a patch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) waived: Option<String>,
}

impl Difference {
    pub(super) fn new(rule: &'static str, bump: Bump, message: String) -> Self {
        Self { rule, bump, message, witness: None, waiver: None, waived: None }
    }

    /// Lets a footer accept it: one that names this case or, for none, what is undecided.
    pub(super) fn waivable(self, case: Option<&str>, waivers: &[Waiver]) -> Self {
        let waived = waivers.iter().find_map(|waiver| match (case, &waiver.case) {
            (None, None) => Some(waiver.reason.clone()),
            // A case's name may hold the colon that otherwise ends it.
            (Some(case), Some(named)) => {
                let footer = format!("{named}: {}", waiver.reason);
                Some(footer.strip_prefix(case)?.strip_prefix(": ")?.to_owned())
            }
            _ => None,
        });
        let waiver = case.map_or("Waive-Undecided:".into(), |case| format!("Waive-Case: {case}:"));
        let bump = if waived.is_some() { Bump::Patch } else { self.bump };
        Self { bump, waiver: Some(waiver), waived, ..self }
    }
}

#[derive(Debug, Default)]
pub(super) struct Compiled(pub(super) Vec<Difference>);

impl Compiled {
    /// `harness` must hold the package, if that is a skill.
    pub(super) fn of(
        ws: &Workspace,
        standing: &Standing,
        harness: Option<&Harness>,
    ) -> Result<Self> {
        let (skill, mut found) = (ws.skill_of(&standing.name), Vec::new());
        let (Some(baseline), Some(package)) = (&standing.baseline, ws.package(&standing.name))
        else {
            return Ok(Self::default());
        };
        let undecided = |rule, message| {
            Difference::new(rule, Bump::Major, message).waivable(None, &standing.waivers)
        };

        if standing.uploaded && (skill.is_some() || baseline.version.is_some()) {
            match api::compare(ws, package, baseline)? {
                Api::Compared(bump, changes) => found.extend(
                    changes
                        .iter()
                        .map(|it| Difference::new("rust-api", bump, format!("Rust API, {it}"))),
                ),
                Api::Undecided(cause) => {
                    let message = format!("cannot compare the Rust API: {}", first_error(&cause));
                    found.push(undecided("rust-api", message));
                }
            }
        }

        if let (Some(skill), Some(harness)) = (skill, harness) {
            let broken = |Verdict { name, message, .. }| {
                let message =
                    format!("its case {name:?} now fails: {}", message.unwrap_or_default());
                Difference::new("released-case", Bump::Major, one_line(&message))
                    .waivable(Some(&name), &standing.waivers)
            };
            match cases::released(ws, harness, skill, baseline) {
                Ok(cases) => found.extend(cases.into_iter().filter(|it| !it.passed).map(broken)),
                Err(cause) => {
                    let cause = first_error(&format!("{cause:#}"));
                    found
                        .push(undecided("released-case", format!("cannot run its cases: {cause}")));
                }
            }
        }
        Ok(Self(found))
    }

    pub(super) fn reasons(&self) -> Vec<Reason> {
        let reason = |it: &Difference| match &it.waived {
            Some(reason) => Reason::new(it.bump, format!("{} (waived: {reason})", it.message)),
            None => Reason::new(it.bump, &it.message),
        };
        self.0.iter().map(reason).collect()
    }
}

/// The line of a failed command's output that says what went wrong.
fn first_error(output: &str) -> String {
    let error = output.lines().find(|line| line.to_lowercase().starts_with("error"));
    one_line(error.unwrap_or(output))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
