//! Mending what a merge, a rebase or a deleted folder did to the generated files.

use anyhow::Result;
use camino::{Utf8Path, Utf8PathBuf};

use super::{catalog, lockfile};
use crate::terminal;
use crate::workspace::{CATALOG_DIR, Workspace};

const LOCKFILE: &str = "Cargo.lock";

/// The workspace that holds `here`, even if the catalog's manifest is what keeps Cargo from reading it.
pub(crate) fn load(here: &Utf8Path) -> Result<Workspace> {
    Workspace::load(here).or_else(|error| {
        let empty = catalog::files(&[]).swap_remove(0);
        let Some(root) = here.ancestors().find(|dir| dir.join(CATALOG_DIR).is_dir()) else {
            return Err(error);
        };
        let manifest = root.join(&empty.path);
        let Ok(before) = fs_err::read(&manifest) else { return Err(error) };
        fs_err::write(&manifest, empty.text)?;
        let loaded = Workspace::load(here);
        fs_err::write(&manifest, before)?;
        loaded
    })
}

/// Merges the two sides of a conflict in `Cargo.lock`.
pub(super) fn mend_lockfile(workspace: &Workspace) -> Result<()> {
    if !conflicts(workspace).iter().any(|path| path == LOCKFILE) {
        return Ok(());
    }
    let git = workspace.git();
    let stage = |number: &str| git.show(number, Utf8Path::new(LOCKFILE));
    if let (base, Some(ours), Some(theirs)) = (stage(":1")?, stage(":2")?, stage(":3")?) {
        let merged = lockfile::merge(&base.unwrap_or_default(), &ours, &theirs)?;
        fs_err::write(workspace.root.join(LOCKFILE), merged)?;
    }
    Ok(())
}

/// Tells git about the conflicts that are gone. Those in files that people write stay theirs.
pub(super) fn mark_resolved(workspace: &Workspace) -> Result<()> {
    let conflicts = conflicts(workspace);
    if conflicts.is_empty() {
        return Ok(());
    }
    let shared = super::shared_files(workspace).into_iter().map(|file| file.path);
    let contracts = workspace.skills.iter().filter(|skill| skill.contract(workspace).is_ok());
    let contracts = contracts.map(|skill| skill.file("contract.json"));
    let generated: Vec<_> = shared.chain(contracts).chain([LOCKFILE.into()]).collect();
    // The merge staged its own union of the shared files, which is not in order.
    let paths =
        generated.iter().filter(|path| conflicts.contains(path) || !path.starts_with("skills"));
    workspace.git().read(["add", "--"].into_iter().chain(paths.map(|path| path.as_str())))?;
    for path in conflicts.iter().filter(|path| generated.contains(path)) {
        terminal::status("Resolved", path);
    }
    Ok(())
}

/// The unmerged files. Outside a repository there are none.
fn conflicts(workspace: &Workspace) -> Vec<Utf8PathBuf> {
    let listed = workspace.git().read(["diff", "--name-only", "--relative", "--diff-filter=U"]);
    listed.unwrap_or_default().lines().map(Utf8PathBuf::from).collect()
}
