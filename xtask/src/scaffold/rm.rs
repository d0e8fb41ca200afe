//! `cargo xtask rm NAME`.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::{GRANTS, table};
use crate::toml_file::TomlFile;
use crate::workspace::{Skill, Workspace};
use crate::{sync, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The skill
    name: String,
    /// Also delete work that git does not have
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let skill = workspace.resolve(&args.name)?;
    let Skill { name, dir, .. } = skill;
    let callers = workspace.callers(name).map(|caller| caller.name.as_str());
    let callers: Vec<_> = callers.filter(|caller| caller != name).collect();
    ensure!(
        callers.is_empty(),
        "{name} is called by {}; remove those calls first",
        callers.join(", ")
    );
    if !args.force {
        let status =
            ["status", "--short", "--ignored", "--untracked-files=all", "--", dir.as_str()];
        let unsaved = workspace.git().read(status).unwrap_or_else(|_| "(no repository)".to_owned());
        ensure!(
            unsaved.is_empty(),
            "{dir} holds work that git does not have; commit it, or use `--force`\n{unsaved}"
        );
    }

    let root = &workspace.root;
    fs_err::remove_dir_all(root.join(dir))?;
    if workspace.skills.len() == 1 {
        // Cargo refuses a `members` pattern that matches nothing at all.
        fs_err::write(root.join(dir).with_file_name(".gitkeep"), "")?;
    }
    super::tidy_domain(workspace, skill)?;
    TomlFile::read(root, "Cargo.toml")?.edit(root, |manifest| {
        table(manifest, &GRANTS).and_then(|grants| grants.remove(name));
    })?;
    terminal::status("Removed", dir);
    sync::write_shared(&sync::load(root)?)?;
    Ok(ExitCode::SUCCESS)
}
