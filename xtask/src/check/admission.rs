//! What the compiled skills tell of themselves.

use std::collections::BTreeMap;

use agent_skills_core::Contract;
use anyhow::Result;

use crate::diagnostic::Diagnostic;
use crate::harness::Harness;
use crate::sync;
use crate::workspace::{Skill, Workspace};

pub(super) fn check(workspace: &Workspace, skills: &[&Skill]) -> Result<Vec<Diagnostic>> {
    let committed = |skill: &Skill| Some((skill.name.clone(), skill.contract(workspace).ok()?));
    let mut contracts: BTreeMap<_, _> = workspace.skills.iter().filter_map(committed).collect();
    let mut found = Vec::new();
    for (skill, inspection) in Harness::inspect_each(workspace, skills) {
        let inspection = match inspection {
            Ok(inspection) => inspection,
            Err(cause) => {
                let error = Diagnostic::error("build", format!("{} does not build", skill.name))
                    .file(skill.file("Cargo.toml"))
                    .note(format!("{cause:#}"));
                found.push(error.help(format!("run `cargo xtask test {}`", skill.name)));
                continue;
            }
        };
        let generated = sync::skill_files(skill, &inspection);
        found.extend(generated.iter().filter_map(|file| file.staleness(&workspace.root)));
        if let Some(Ok(fresh)) =
            inspection.files.get("contract.json").map(|t| Contract::from_json(t))
        {
            contracts.insert(skill.name.clone(), fresh);
        }
        found.extend(inspection.problems.into_iter().map(|problem| {
            let error = Diagnostic::error(problem.rule, problem.message).help(problem.help);
            error.file(skill.file(&problem.file)).line(problem.line)
        }));
    }
    Ok(found)
}
