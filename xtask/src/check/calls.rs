//! The calls that skills declare: to whom, and in no circle.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::diagnostic::Diagnostic;
use crate::toml_file::TomlFile;
use crate::workspace::{Skill, Workspace};

/// The keys that lead to a declared call.
pub(crate) fn call_key(callee: &str) -> [&str; 5] {
    ["package", "metadata", "skill", "calls", callee]
}

pub(super) fn check(workspace: &Workspace, skill: &Skill, file: &TomlFile) -> Vec<Diagnostic> {
    let Ok(caller) = &skill.table else { return Vec::new() };
    let name = &skill.name;
    let mut found = Vec::new();
    for (called, requirement) in skill.calls() {
        let mut refuse = |rule: &str, message: String, help: String| {
            found.push(file.place(&call_key(called), Diagnostic::error(rule, message).help(help)));
        };
        if let Err(cause) = semver::VersionReq::parse(requirement) {
            let message = format!("{name} asks for {called} {requirement:?}: {cause}");
            refuse("manifest", message, "write a version requirement, such as \"1.2\"".into());
        }
        let Some(callee) = workspace.skill(called) else {
            let help = match workspace.nearest(called) {
                Some(near) => format!("did you mean `{}`?", near.name),
                None => "remove the call, or add the skill".to_owned(),
            };
            refuse("unknown-callee", format!("{name} calls {called}, which is no skill"), help);
            continue;
        };
        let Ok(callee) = &callee.table else { continue };
        if callee.layer > caller.layer {
            let (low, high) = (caller.layer, callee.layer);
            refuse(
                "layer",
                format!("the {low} skill {name} calls the {high} skill {called}"),
                format!(
                    "a skill never calls a higher layer; write `layer = \"{high}\"`, or remove the call"
                ),
            );
        }
        if callee.effect > caller.effect {
            let (low, high) = (caller.effect, callee.effect);
            refuse(
                "effect",
                format!("{name} declares `{low}`, but calls {called}, which can {high}"),
                format!("write `effect = \"{high}\"`, or remove the call"),
            );
        }
    }
    found
}

/// One error for each call that closes a circle.
pub(super) fn cycles(workspace: &Workspace) -> Result<Vec<Diagnostic>> {
    let mut search =
        Search { workspace, seen: BTreeSet::new(), path: Vec::new(), found: Vec::new() };
    for skill in &workspace.skills {
        search.visit(skill)?;
    }
    Ok(search.found)
}

struct Search<'a> {
    workspace: &'a Workspace,
    seen: BTreeSet<&'a str>,
    path: Vec<&'a str>,
    found: Vec<Diagnostic>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, skill: &'a Skill) -> Result<()> {
        if !self.seen.insert(&skill.name) {
            return Ok(());
        }
        self.path.push(&skill.name);
        for (called, _) in skill.calls() {
            if let Some(start) = self.path.iter().position(|name| *name == called) {
                let error = Diagnostic::error(
                    "call-cycle",
                    format!("{called} ends up calling itself"),
                )
                .note(format!("{} -> {called}", self.path[start..].join(" -> ")))
                .help("remove one of these calls, or move what they share into a skill of its own");
                let file = TomlFile::read(&self.workspace.root, skill.file("Cargo.toml"))?;
                self.found.push(file.place(&call_key(called), error));
            } else if let Some(callee) = self.workspace.skill(called) {
                self.visit(callee)?;
            }
        }
        self.path.pop();
        Ok(())
    }
}
