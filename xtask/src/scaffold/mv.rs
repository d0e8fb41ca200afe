//! `cargo xtask mv NAME DOMAIN/NAME`.

use std::process::ExitCode;

use anyhow::Result;
use camino::Utf8Path;
use regex_lite::Regex;
use toml_edit::{DocumentMut, Item, Value};

use super::{GRANTS, table};
use crate::names::Place;
use crate::toml_file::TomlFile;
use crate::workspace::{Skill, Workspace};
use crate::{files, sync, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The skill
    name: String,
    /// Its new place. A new name makes a new package, which no one's pin follows
    #[arg(value_name = "DOMAIN/NAME")]
    to: Place,
}

pub(crate) fn run(Args { name, to }: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let (skill, root) = (workspace.resolve(name)?, &workspace.root);
    super::ensure_free(workspace, to, Some(skill))?;
    skill.manifest()?;

    if skill.name != to.name {
        rename(workspace, skill, &to.name)?;
    }
    TomlFile::read(root, skill.file("Cargo.toml"))?.edit(root, |manifest| {
        set(&mut manifest["package"]["name"], &to.package());
        set(&mut manifest["package"]["metadata"]["skill"]["domain"], &to.domain);
    })?;
    let dir = root.join(to.dir());
    fs_err::create_dir_all(dir.parent().unwrap_or(root))?;
    fs_err::rename(root.join(&skill.dir), dir)?;
    super::tidy_domain(workspace, skill)?;
    terminal::status("Moved", format_args!("{} to {}", skill.dir, to.dir()));

    let workspace = sync::load(root)?;
    sync::write_shared(&workspace)?;
    let touched = workspace.with_callers([workspace.resolve(&to.name)?]);
    sync::write_skills(&workspace, &touched)?;
    Ok(ExitCode::SUCCESS)
}

/// Changes the name in its guide, its grants and its callers.
fn rename(workspace: &Workspace, skill: &Skill, new: &str) -> Result<()> {
    let (root, old) = (&workspace.root, &skill.name);
    let quoted = regex_lite::escape(old);
    let in_guide = Regex::new(&format!(r#"(?m)^(name:\s*["']?){quoted}(["']?\s*)$"#))?;
    let in_code = Regex::new(&format!(r#"(\bcall\s*=\s*"){quoted}(")"#))?;

    replace(&root.join(skill.file("SKILL.md")), &in_guide, new)?;
    TomlFile::read(root, "Cargo.toml")?.edit(root, |file| rename_key(file, &GRANTS, old, new))?;
    for caller in workspace.callers(old) {
        let calls = ["package", "metadata", "skill", "calls"];
        TomlFile::read(root, caller.file("Cargo.toml"))?
            .edit(root, |file| rename_key(file, &calls, old, new))?;
        for file in files::under(root, &caller.dir)? {
            if file.path.extension() == Some("rs") {
                replace(&root.join(file.path), &in_code, new)?;
            }
        }
        terminal::status("Updated", format_args!("the call in {}", caller.dir));
    }
    Ok(())
}

/// Puts `name` between the two groups of each match.
fn replace(file: &Utf8Path, pattern: &Regex, name: &str) -> Result<()> {
    let text = fs_err::read_to_string(file)?;
    if pattern.is_match(&text) {
        fs_err::write(file, pattern.replace_all(&text, format!("${{1}}{name}${{2}}")).as_bytes())?;
    }
    Ok(())
}

fn rename_key(document: &mut DocumentMut, keys: &[&str], old: &str, new: &str) {
    if let Some(table) = table(document, keys)
        && let Some(value) = table.remove(old)
    {
        table.insert(new, value);
    }
}

/// Changes a string, and keeps the comment beside it.
fn set(item: &mut Item, text: &str) {
    let mut value = Value::from(text);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}
