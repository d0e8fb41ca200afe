//! Callers follow their callee to its next major version.

use anyhow::Result;
use semver::Version;

use crate::plan::{self, Plan};
use crate::terminal;
use crate::toml_file::TomlFile;
use crate::workspace::{Skill, Workspace};

/// Rewrites each requirement that a callee's planned version has left behind, and gives the skills
/// whose manifests changed.
pub(crate) fn raise<'w>(workspace: &'w Workspace, plan: &Plan) -> Result<Vec<&'w Skill>> {
    let mut raised = Vec::new();
    for skill in &workspace.skills {
        let stale = skill.calls().filter_map(|(callee, requirement)| {
            let planned = plan.get(&workspace.skill(callee)?.package)?.planned();
            plan::outgrown(requirement, planned).then(|| (callee, caret(planned)))
        });
        let stale: Vec<_> = stale.collect();
        if stale.is_empty() {
            continue;
        }
        TomlFile::read(&workspace.root, skill.file("Cargo.toml"))?.edit(
            &workspace.root,
            |toml| {
                for (callee, requirement) in &stale {
                    let item = &mut toml["package"]["metadata"]["skill"]["calls"][callee];
                    let decor = item.as_value().map(|value| value.decor().clone());
                    let mut value = toml_edit::Value::from(requirement);
                    *value.decor_mut() = decor.unwrap_or_default();
                    *item = value.into();
                    terminal::status(
                        "Raised",
                        format_args!("{} to call {callee} {requirement}", skill.name),
                    );
                }
            },
        )?;
        raised.push(skill);
    }
    Ok(raised)
}

/// The shortest requirement that starts at this version. The runtime counts a pre-release as the
/// release that it leads to.
pub(crate) fn caret(version: &Version) -> String {
    match (version.major, version.minor, version.patch) {
        (major @ 1.., 0, 0) => major.to_string(),
        (major, minor, 0) => format!("{major}.{minor}"),
        _ => plan::stable(version).to_string(),
    }
}
