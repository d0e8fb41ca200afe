//! Calls that can be proved neither to fit their callee nor to misfit. `check` only warns of these,
//! because it reads no commits and so knows of no waiver.

use agent_skills_compat::check_call;

use super::Branch;
use crate::diagnostic::Diagnostic;
use crate::plan::Plan;
use crate::workspace::{Skill, Workspace};

/// Refuses each such call of which the branch changes either end, unless that end has a waiver.
pub(super) fn unproven(workspace: &Workspace, branch: &Branch, plan: &Plan) -> Vec<Diagnostic> {
    let is_waived = |skill: &Skill| {
        let waivers = plan.get(&skill.package).into_iter().flat_map(|standing| &standing.waivers);
        waivers.into_iter().any(|waiver| waiver.case.is_none())
    };
    let mut found = Vec::new();
    for caller in &workspace.skills {
        for callee in caller.calls().filter_map(|(name, _)| workspace.skill(name)) {
            let changed = || [caller, callee].into_iter().filter(|it| branch.touches(&it.dir));
            if changed().next().is_none() || changed().any(is_waived) {
                continue;
            }
            // `check` reports a contract that cannot be read.
            let (Ok(ours), Ok(theirs)) = (caller.contract(workspace), callee.contract(workspace))
            else {
                continue;
            };
            let findings = ours.calls.get(&callee.name).map(|call| check_call(call, &theirs));
            found.extend(findings.into_iter().flatten().filter(|it| it.undecided).map(|it| {
                Diagnostic::error("undecided-call", format!("{} {}", caller.name, it.message))
                    .file(caller.file("contract.json"))
                    .help(
                        "give both ends the same bounds, or say why it fits in a commit's footer:\n\
                         Waive-Undecided: REASON",
                    )
            }));
        }
    }
    found
}
