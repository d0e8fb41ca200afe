//! Whether each caller asks for the versions of its callees that it needs.

use agent_skills_core::Contract;
use anyhow::Result;
use semver::{Version, VersionReq};

use super::Branch;
use crate::check::call_key;
use crate::diagnostic::Diagnostic;
use crate::plan::{self, Plan};
use crate::release::callers::caret;
use crate::toml_file::TomlFile;
use crate::workspace::{Skill, Workspace};

/// Checks each call of which the branch changes either end. Requirements that a break leaves behind
/// are reported only once it is `settled` that the break is meant.
pub(super) fn check(
    workspace: &Workspace,
    branch: &Branch,
    plan: &Plan,
    settled: bool,
) -> Result<Vec<Diagnostic>> {
    let mut found = Vec::new();
    for caller in &workspace.skills {
        for (name, written) in caller.calls() {
            // `check` reports an unknown callee, and a requirement that is none.
            let Some(callee) = workspace.skill(name) else { continue };
            let (Some(standing), Ok(requirement)) =
                (plan.get(&callee.package), VersionReq::parse(written))
            else {
                continue;
            };
            if !branch.touches(&caller.dir) && !branch.touches(&callee.dir) {
                continue;
            }
            let planned = standing.planned();
            let asks = format!("{} requires {name} {written}", caller.name);
            let write =
                format!("write `{name} = \"{}\"` and run `cargo xtask sync`", caret(planned));
            let error = if !requirement.matches(&plan::stable(planned)) {
                let outgrown = plan::outgrown(written, planned);
                if outgrown && !settled {
                    continue;
                }
                let help =
                    if outgrown { "run `cargo xtask sync`, which raises it".into() } else { write };
                Diagnostic::error("requirement", format!("{asks}, which is planned as {planned}"))
                    .help(help)
            } else if let Some((old, cause)) = too_old(workspace, caller, callee, &requirement)? {
                let message = format!("{asks}, but cannot work with {old}");
                Diagnostic::error("requirement", message).note(format!("it {cause}")).help(write)
            } else {
                continue;
            };
            let file = TomlFile::read(&workspace.root, caller.file("Cargo.toml"))?;
            found.push(file.place(&call_key(name), error));
        }
    }
    Ok(found)
}

/// The oldest release that the requirement admits, if the call fits the callee now and not then.
fn too_old(
    workspace: &Workspace,
    caller: &Skill,
    callee: &Skill,
    requirement: &VersionReq,
) -> Result<Option<(Version, String)>> {
    let git = workspace.git();
    let tags = git.read(["tag", "--list", &format!("{}-v*", callee.package)])?;
    let releases = tags.lines().filter_map(plan::split).filter(|it| it.0 == callee.package);
    let Some(oldest) = releases.map(|it| it.1).filter(|it| requirement.matches(it)).min() else {
        return Ok(None);
    };
    let tag = plan::tag(&callee.package, &oldest);
    // It may have been in another domain then.
    let files = git.read(["ls-tree", "-r", "--name-only", &tag, "--", "skills"])?;
    let mut dirs = files.lines().filter_map(|file| file.strip_suffix("/contract.json"));
    let ending = format!("/{}", callee.name);
    let Some(dir) = dirs.find(|dir| dir.ends_with(&ending)) else { return Ok(None) };
    let old = workspace.contract_at(&tag, dir)?;

    let misfit = |callee: &Contract| {
        let call = caller.contract(workspace).ok()?.calls.remove(&callee.name)?;
        agent_skills_compat::check_call(&call, callee).into_iter().find(|it| !it.undecided)
    };
    let fits_now = callee.contract(workspace).is_ok_and(|now| misfit(&now).is_none());
    Ok(old.filter(|_| fits_now).and_then(|old| misfit(&old)).map(|it| (oldest, it.message)))
}
