//! A skill that is gone has no contract left to compare.

use agent_skills_core::Contract;
use anyhow::Result;

use super::Branch;
use crate::commits::{Entry, Message};
use crate::diagnostic::Diagnostic;
use crate::workspace::{SKILLS_DIR, Workspace};

/// Refuses each removed or renamed skill that no commit calls a break.
pub(super) fn check(workspace: &Workspace, branch: &Branch) -> Result<Vec<Diagnostic>> {
    let git = workspace.git();
    let mut found = Vec::new();
    for file in &branch.files {
        let Some(dir) = file.strip_suffix("/contract.json") else { continue };
        let old = workspace.contract_at(&branch.fork, dir)?.filter(|_| dir.starts_with(SKILLS_DIR));
        let Some(Contract { name, .. }) = old else {
            continue;
        };
        if workspace.skill(&name).is_some() {
            continue;
        }
        let range = format!("{}..HEAD", branch.fork);
        let log = git.read(["log", "-z", "--format=%B", &range, "--", dir])?;
        let messages = log.split_terminator('\0').chain(branch.pull_request.as_deref());
        let mut entries = messages.flat_map(|text| Message::parse(text).entries);
        if !entries.any(|entry: Entry| entry.breaking) {
            let message = format!("removing {name} would break its callers");
            let error = Diagnostic::error("breaking-change", message)
                .note(format!("skill-removed: the base has it in {dir}"));
            found.push(error.help(format!("restore it, or mark the commit `feat({name})!:`")));
        }
    }
    Ok(found)
}
