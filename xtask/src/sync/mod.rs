//! `cargo xtask sync`: writes every generated file.

pub(crate) mod catalog;
mod codeowners;
mod generated;
mod lockfile;
mod merge;

use std::env;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use camino::Utf8PathBuf;

pub(crate) use self::generated::Generated;
pub(crate) use self::merge::load;
use crate::harness::{Harness, Inspection};
use crate::plan::{Options, Plan};
use crate::process::Run;
use crate::release::callers;
use crate::template::template;
use crate::terminal;
use crate::workspace::{Skill, Workspace};

/// What keeps `std`'s I/O out of skills.
pub(crate) const CLIPPY_RULES: &str = "skills/clippy.toml";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Compile only these skills
    #[arg(value_name = "NAME")]
    names: Vec<String>,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let workspace = load(&Utf8PathBuf::try_from(env::current_dir()?)?)?;
    merge::mend_lockfile(&workspace)?;
    write_shared(&workspace)?;
    let written = write_skills(&workspace, &workspace.select(&args.names)?);
    merge::mark_resolved(&workspace)?;
    written?;
    follow_callees(&workspace)?;
    Ok(ExitCode::SUCCESS)
}

/// Raises the requirements that a callee's planned major leaves behind.
fn follow_callees(workspace: &Workspace) -> Result<()> {
    if workspace.skills.iter().all(|skill| skill.calls().next().is_none()) {
        return Ok(());
    }
    match Plan::new(workspace, &Options::default()) {
        Ok(plan) => write_skills(workspace, &callers::raise(workspace, &plan)?),
        // A shallow clone or an exported tree is still worth syncing, and `gate` sees what is left.
        Err(cause) => {
            terminal::status("Skipping", format_args!("the callers' requirements: {cause:#}"));
            Ok(())
        }
    }
}

/// The generated files outside the skills' folders. Manifests alone decide them.
pub(crate) fn shared_files(workspace: &Workspace) -> Vec<Generated> {
    let mut files = catalog::files(&workspace.skills);
    files.push(codeowners::file(workspace));
    files.push(Generated::new(CLIPPY_RULES, template!("skills-clippy.toml")));
    files
}

/// The generated files in a skill's folder.
pub(crate) fn skill_files(skill: &Skill, inspection: &Inspection) -> Vec<Generated> {
    inspection.files.iter().map(|(name, text)| Generated::new(skill.file(name), text)).collect()
}

/// Writes the shared files, and brings the members in `Cargo.lock` up to date.
pub(crate) fn write_shared(workspace: &Workspace) -> Result<()> {
    for file in shared_files(workspace) {
        file.write(&workspace.root)?;
    }
    workspace.cargo().args(["update", "--workspace", "--quiet"]).run()
}

/// Writes the files of each of these skills that builds, and fails if any does not.
pub(crate) fn write_skills(workspace: &Workspace, skills: &[&Skill]) -> Result<()> {
    for skill in skills {
        // The skill embeds its contract, so it needs one before it can tell what that should be.
        let contract = workspace.root.join(skill.file("contract.json"));
        if !contract.exists() {
            fs_err::write(contract, "{}\n")?;
        }
    }
    let mut broken = Vec::new();
    for (skill, inspection) in Harness::inspect_each(workspace, skills) {
        match inspection {
            Ok(inspection) => {
                for file in skill_files(skill, &inspection) {
                    file.write(&workspace.root)?;
                }
            }
            Err(error) => broken.push(format!("{} is not synced: {error:#}", skill.name)),
        }
    }
    ensure!(broken.is_empty(), "{}", broken.join("\n"));
    Ok(())
}
