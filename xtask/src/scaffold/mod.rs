//! `new`, `mv` and `rm`: the commands that change which skills there are.

pub(crate) mod mv;
pub(crate) mod new;
pub(crate) mod rm;

use anyhow::{Result, bail};
use toml_edit::{DocumentMut, TableLike};

use crate::names::Place;
use crate::workspace::{Skill, Workspace};

/// Refuses a place whose folder exists, or whose name any skill but `moving` has.
fn ensure_free(workspace: &Workspace, place: &Place, moving: Option<&Skill>) -> Result<()> {
    let is_moving = |skill: &Skill| moving.is_some_and(|moving| moving.name == skill.name);
    if let Some(taken) = workspace.skill(&place.name).filter(|skill| !is_moving(skill)) {
        bail!("{} has the name `{}`, and names are unique across domains", taken.dir, taken.name);
    }
    if workspace.root.join(place.dir()).symlink_metadata().is_ok() {
        bail!("{} already exists", place.dir());
    }
    Ok(())
}

/// Removes the domain's folder that a skill has left, if it is empty.
fn tidy_domain(workspace: &Workspace, left: &Skill) -> Result<()> {
    if let Some(domain) = workspace.root.join(&left.dir).parent()
        && fs_err::read_dir(domain)?.next().is_none()
    {
        fs_err::remove_dir(domain)?;
    }
    Ok(())
}

const GRANTS: [&str; 4] = ["workspace", "metadata", "skills", "grants"];

/// The table at these keys. Unlike indexing, this creates none.
fn table<'a>(document: &'a mut DocumentMut, keys: &[&str]) -> Option<&'a mut dyn TableLike> {
    let root: &mut dyn TableLike = document.as_table_mut();
    keys.iter().try_fold(root, |table, key| table.get_mut(key)?.as_table_like_mut())
}
