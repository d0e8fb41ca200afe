//! What the compiled skills tell of themselves.

use std::collections::BTreeMap;

use agent_skills_compat::check_call;
use agent_skills_core::Contract;
use anyhow::Result;

use super::calls::call_key;
use crate::diagnostic::{Diagnostic, Level};
use crate::harness::Harness;
use crate::sync;
use crate::toml_file::TomlFile;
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
    for skill in &workspace.skills {
        found.extend(misfits(workspace, skill, &contracts)?);
    }
    Ok(found)
}

/// What a skill sends that its callee does not take, and what it reads that the callee may not give.
fn misfits(
    workspace: &Workspace,
    skill: &Skill,
    contracts: &BTreeMap<String, Contract>,
) -> Result<Vec<Diagnostic>> {
    let mut found = Vec::new();
    for (name, call) in contracts.get(&skill.name).iter().flat_map(|contract| &contract.calls) {
        let Some(callee) = contracts.get(name) else { continue };
        let file = TomlFile::read(&workspace.root, skill.file("Cargo.toml"))?;
        for finding in check_call(call, callee) {
            // The gate decides on these, since a commit may waive them.
            let level = if finding.undecided { Level::Warning } else { Level::Error };
            let error = Diagnostic::error(finding.rule, format!("{} {}", skill.name, finding.message))
                .help(format!("make `#[contract(call = \"{name}\")]` and what it `reads` fit the contract of {name}, bounds included, or restore that contract"));
            let error = Diagnostic { level, ..error };
            let example = finding.witness.iter().map(|witness| format!("for example: {witness}"));
            found.push(file.place(&call_key(name), example.fold(error, Diagnostic::note)));
        }
    }
    Ok(found)
}
