//! A skill's name, place, owner and targets.

use cargo_metadata::Package;

use super::skill_key;
use super::source::stays_inside;
use crate::diagnostic::Diagnostic;
use crate::names::{self, Place};
use crate::toml_file::TomlFile;
use crate::workspace::{Skill, Workspace};

pub(super) fn check(
    workspace: &Workspace,
    skill: &Skill,
    package: &Package,
    file: &TomlFile,
) -> Vec<Diagnostic> {
    let mut found = identity(workspace, skill, file);
    for target in &package.targets {
        let path = target.src_path.strip_prefix(&workspace.root).unwrap_or(&target.src_path);
        if target.is_custom_build() || target.is_proc_macro() {
            let message = format!("{} runs code while it is built", skill.name);
            let help =
                "a skill has no build script and is no procedural macro; commit what it generates";
            found.push(Diagnostic::error("build-script", message).file(path).help(help));
        } else if !stays_inside(&skill.dir, path) {
            let message = format!("{} is built from {path}, outside its folder", skill.name);
            let error = Diagnostic::error("outside-source", message).help("remove the `path` key");
            let kind = target.kind.first().map(ToString::to_string).unwrap_or_default();
            found.push(file.place(&[&kind, "path"], error));
        }
    }
    if !file.inherits(&["lints"]) {
        let message = format!("{} does not inherit the workspace's lints", skill.name);
        let error = Diagnostic::error("lints-undone", message)
            .note("they forbid direct I/O and unsafe code")
            .help("write `[lints]`, and under it only `workspace = true`");
        found.push(file.place(&["lints"], error));
    }
    found
}

fn identity(workspace: &Workspace, skill: &Skill, file: &TomlFile) -> Vec<Diagnostic> {
    let Skill { name, package, dir, .. } = skill;
    let mut found = Vec::new();
    let mut refuse = |keys: &[&str], error| found.push(file.place(keys, error));

    let place = dir.as_str().parse::<Place>().and_then(|place| {
        (place.dir() == *dir).then_some(place).ok_or("it has no domain".to_owned())
    });
    match &place {
        Err(cause) => refuse(
            &[],
            Diagnostic::error("layout", format!("{dir} is no place for a skill"))
                .note(cause)
                .help(format!("run `cargo xtask mv {name} DOMAIN/NAME`")),
        ),
        Ok(place) if place.package() != *package => refuse(
            &["package", "name"],
            Diagnostic::error("layout", format!("the package in {dir} is called `{package}`"))
                .help(format!("call it `{}`, after its folder", place.package())),
        ),
        Ok(_) => {}
    }
    let is_namesake = |other: &&Skill| other.dir.file_name() == dir.file_name() && other.dir < *dir;
    if let Some(other) = workspace.skills.iter().find(is_namesake) {
        refuse(
            &["package", "name"],
            Diagnostic::error("duplicate-name", format!("{dir} has the name of {}", other.dir))
                .help("a name is unique across domains; rename one with `cargo xtask mv`"),
        );
    }

    match &skill.table {
        Err(cause) => refuse(
            &["package", "metadata", "skill"],
            Diagnostic::error("manifest", format!("[package.metadata.skill] of {name} is wrong"))
                .note(cause)
                .help("compare it with one that `cargo xtask new` writes"),
        ),
        Ok(manifest) => {
            if let Some(Place { domain, .. }) = place.ok().filter(|p| p.domain != manifest.domain) {
                let message = format!("{name} is in skills/{domain}, but its manifest disagrees");
                let help = format!("write `domain = \"{domain}\"`");
                refuse(&skill_key("domain"), Diagnostic::error("layout", message).help(help));
            }
            if let Err(cause) = names::owner(&manifest.owner) {
                let error = Diagnostic::error("owner", format!("{name} has no owner")).help(cause);
                refuse(&skill_key("owner"), error);
            }
        }
    }
    found
}
