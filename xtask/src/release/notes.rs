//! What a release has to say besides its commits.

use agent_skills_compat::{Bump, Finding};
use anyhow::Result;
use serde_json::Value;

use super::callers;
use crate::plan::Standing;
use crate::workspace::Workspace;

#[derive(Debug, Default)]
pub(super) struct Notes {
    pub(super) broke: Vec<String>,
    pub(super) migration: Vec<String>,
    /// The contract's compatible changes.
    pub(super) contract: Vec<String>,
    pub(super) other: Vec<String>,
    pub(super) waived: Vec<String>,
    /// For a skill's major, an input that it takes.
    pub(super) example: Option<Value>,
}

impl Notes {
    pub(super) fn of(workspace: &Workspace, standing: &Standing) -> Result<Self> {
        let mut notes = Self::default();
        if standing.lineage.last().is_none() {
            notes.other.push("First release.".to_owned());
            return Ok(notes);
        }
        for finding in &standing.findings {
            match finding.bump {
                Bump::Major => notes.broke.push(with_witness(finding)),
                Bump::Minor | Bump::Patch => notes.contract.push(finding.message.clone()),
                Bump::None => {}
            }
        }
        for change in standing.changes.iter().filter(|change| change.claim == Bump::Major) {
            notes.broke.push(change.entry.summary.clone());
            notes.migration.extend(change.entry.migration.clone());
        }
        for reason in &standing.reasons {
            let list = if reason.bump == Bump::Major { &mut notes.broke } else { &mut notes.other };
            list.push(reason.text.clone());
        }
        for waiver in &standing.waivers {
            notes.waived.push(match &waiver.case {
                Some(case) => format!("the case \"{case}\": {}", waiver.reason),
                None => format!("an undecided comparison: {}", waiver.reason),
            });
        }
        if standing.bump() == Bump::Major {
            notes.advise(workspace, standing)?;
        }
        Ok(notes)
    }

    fn advise(&mut self, workspace: &Workspace, standing: &Standing) -> Result<()> {
        self.example = example(workspace, standing)?;
        if let Some(input) = &self.example {
            self.migration.push(format!("Call it like this: `` {input} ``"));
        }
        if standing.uploaded {
            let next = standing.planned();
            let pin = if next.pre.is_empty() { callers::caret(next) } else { next.to_string() };
            let name = &standing.name;
            self.migration
                .push(format!("Require `{name}` at `\"{pin}\"`; `cargo update` will not."));
        }
        Ok(())
    }
}

fn with_witness(finding: &Finding) -> String {
    match &finding.witness {
        Some(witness) => format!("{}; for example `` {witness} ``", finding.message),
        None => finding.message.clone(),
    }
}

/// The input of one of a skill's examples, a new one if there is any.
fn example(workspace: &Workspace, standing: &Standing) -> Result<Option<Value>> {
    let skill = workspace.skill_of(&standing.name);
    let (Some(skill), Some(baseline)) = (skill, &standing.baseline) else { return Ok(None) };
    let old = workspace.contract_at(&baseline.commit, &baseline.dir)?.map(|old| old.examples);
    let was_shown = |input: &Value| old.iter().flatten().any(|example| example.input == *input);
    let inputs = skill.contract(workspace)?.examples.into_iter().map(|example| example.input);
    Ok(inputs.min_by_key(|input| (was_shown(input), input.to_string().len())))
}
