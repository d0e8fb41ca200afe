//! A skill depends on `core` and on what it is granted, in any table and under any name.

use cargo_metadata::{Dependency, DependencyKind, Package};

use super::is_ours;
use crate::diagnostic::Diagnostic;
use crate::toml_file::TomlFile;
use crate::workspace::{CORE, Skill, Workspace};

pub(super) fn check(
    workspace: &Workspace,
    skill: &Skill,
    package: &Package,
    file: &TomlFile,
) -> Vec<Diagnostic> {
    let judge = |dependency: &Dependency| {
        let keys = keys(dependency, file);
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        Some(file.place(&keys, refusal(workspace, skill, dependency, file.inherits(&keys))?))
    };
    package.dependencies.iter().filter_map(judge).collect()
}

fn refusal(
    workspace: &Workspace,
    skill: &Skill,
    dependency: &Dependency,
    inherited: bool,
) -> Option<Diagnostic> {
    let (name, needed) = (&skill.name, &dependency.name);
    if needed == CORE {
        let member = workspace.core().and_then(|core| core.manifest_path.parent());
        let is_real = inherited && member.is_none_or(|dir| dependency.path.as_deref() == Some(dir));
        return (!is_real).then(|| {
            Diagnostic::error("false-core", format!("{name} does not use the workspace's `{CORE}`"))
                .note(format!("it takes one from {}", origin(dependency)))
                .help(format!(
                    "write `{CORE}.workspace = true`, and let the root name the real one"
                ))
        });
    }
    if let Some(sibling) = needed.strip_prefix("skill-") {
        return Some(
            Diagnostic::error("skill-dependency", format!("{name} depends on the skill {sibling}"))
                .note("skills share no types, so that each can be released and pinned alone")
                .help(format!("remove it, add `calls = {{ {sibling} = \"1\" }}` to [package.metadata.skill], and use `ctx.call`")),
        );
    }
    if is_ours(workspace, needed) || dependency.path.is_some() {
        return Some(
            Diagnostic::error("workspace-dependency", format!("{name} depends on `{needed}`"))
                .note("no grant covers a crate of the platform, of this workspace or at a path")
                .help(format!("remove it: a skill depends on `{CORE}` alone")),
        );
    }
    if !workspace.settings.grants.get(name).is_some_and(|grants| grants.contains_key(needed)) {
        return Some(
            Diagnostic::error("ungranted-dependency", format!("{name} has no grant for `{needed}`"))
                .note("a grant is for a pure library that would otherwise be rewritten by hand")
                .help(format!("remove it, or add to the root Cargo.toml, for the platform's owners to review:\n[workspace.metadata.skills.grants.{name}]\n{needed} = \"why it is needed\"")),
        );
    }
    let is_public = dependency.source.as_ref().is_some_and(|source| source.is_crates_io());
    (!inherited && !is_public).then(|| {
        Diagnostic::error("ungranted-dependency", format!("{name} picks its own `{needed}`"))
            .note(format!("the grant does not cover one from {}", origin(dependency)))
            .help(format!(
                "declare it in the root Cargo.toml, and write `{needed}.workspace = true`"
            ))
    })
}

fn origin(dependency: &Dependency) -> String {
    let path = dependency.path.as_ref().map(ToString::to_string);
    path.or_else(|| dependency.source.as_ref().map(ToString::to_string)).unwrap_or_default()
}

/// Where the manifest declares it.
fn keys(dependency: &Dependency, file: &TomlFile) -> Vec<String> {
    let table = match dependency.kind {
        DependencyKind::Development => "dev-dependencies",
        DependencyKind::Build => "build-dependencies",
        _ => "dependencies",
    };
    let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
    let mut keys = vec![table.to_owned(), key.clone()];
    if let Some(platform) = &dependency.target {
        // Cargo respaces a `cfg`, so its text may not be the manifest's.
        let bare = |text: &str| text.split_whitespace().collect::<String>();
        let platform = platform.to_string();
        let targets = file.get(&["target"]).and_then(|targets| targets.as_table_like());
        let mut written = targets.iter().flat_map(|targets| targets.iter()).map(|(key, _)| key);
        let written = written.find(|key| bare(key) == bare(&platform)).unwrap_or(&platform);
        keys.splice(..0, ["target".to_owned(), written.to_owned()]);
    }
    keys
}
