//! `cargo xtask check`: the repository's rules.

mod admission;
mod calls;
mod clippy;
mod dependencies;
mod folders;
mod grants;
mod manifest;
mod patches;
mod source;

use std::process::ExitCode;

use anyhow::Result;

pub(crate) use self::calls::call_key;
use crate::diagnostic::{Diagnostic, Format, Report};
use crate::sync;
use crate::toml_file::TomlFile;
use crate::workspace::{CATALOG_DIR, Skill, Workspace};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Check only this part
    #[arg(value_enum)]
    part: Option<Part>,
    /// Compile and inspect only this skill; may be repeated
    #[arg(long = "skill", value_name = "NAME", conflicts_with = "part")]
    skills: Vec<String>,
    /// How to print the problems
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// What skills may depend on and call; compiles nothing
    Topology,
}

pub(crate) fn run(args: &Args, workspace: &Workspace) -> Result<ExitCode> {
    let (name, found) = match args.part {
        Some(Part::Topology) => ("check topology", topology(workspace)?),
        None => ("check", all(workspace, &workspace.select(&args.skills)?)?),
    };
    Report::from(found).finish(name, args.format, &workspace.root)
}

/// The rules that need no compiler.
pub(crate) fn topology(workspace: &Workspace) -> Result<Vec<Diagnostic>> {
    let root = TomlFile::read(&workspace.root, "Cargo.toml")?;
    let mut found = folders::check(workspace)?;
    found.extend(patches::check(workspace, &root)?);
    found.extend(grants::check(workspace, &root));
    for skill in &workspace.skills {
        let file = TomlFile::read(&workspace.root, skill.file("Cargo.toml"))?;
        if let Some(package) = workspace.package(&skill.package) {
            found.extend(manifest::check(workspace, skill, package, &file));
            found.extend(dependencies::check(workspace, skill, package, &file));
            found.extend(source::check(workspace, skill, package)?);
        }
        found.extend(calls::check(workspace, skill, &file));
    }
    found.extend(calls::cycles(workspace)?);
    Ok(found)
}

/// Every rule. Only `skills` are compiled; the others' committed contracts are taken as they are.
pub(crate) fn all(workspace: &Workspace, skills: &[&Skill]) -> Result<Vec<Diagnostic>> {
    let mut found = topology(workspace)?;
    let shared = sync::shared_files(workspace);
    found.extend(shared.iter().filter_map(|file| file.staleness(&workspace.root)));
    if found.iter().any(|found| found.file.as_ref().is_some_and(|f| f.starts_with(CATALOG_DIR))) {
        let message = "no skill was compiled, because that needs an up-to-date catalog";
        found.push(Diagnostic::warning("not-checked", message));
        return Ok(found);
    }
    found.extend(admission::check(workspace, skills)?);
    let io = clippy::check(workspace, skills)?;
    let is_new = |new: &Diagnostic| {
        !found
            .iter()
            .any(|old| (&old.rule, &old.file, old.line) == (&new.rule, &new.file, new.line))
    };
    let io: Vec<_> = io.into_iter().filter(is_new).collect();
    found.extend(io);
    Ok(found)
}

/// The keys that lead to one in a skill's `[package.metadata.skill]`.
fn skill_key(key: &str) -> [&str; 4] {
    ["package", "metadata", "skill", key]
}

/// Whether a package is a skill or a part of the platform, wherever it comes from.
fn is_ours(workspace: &Workspace, package: &str) -> bool {
    let name = package.replace('_', "-");
    name.starts_with("skill-")
        || name.starts_with("agent-skills-")
        || workspace.package(package).is_some()
}
