//! What may lie under `skills/`.

use std::collections::BTreeSet;

use anyhow::Result;
use camino::Utf8Path;

use crate::diagnostic::Diagnostic;
use crate::files::{self, Entry};
use crate::sync::CLIPPY_RULES;
use crate::workspace::{SKILLS_DIR, Workspace};

pub(super) fn check(workspace: &Workspace) -> Result<Vec<Diagnostic>> {
    let mut found = misplaced_skills(workspace);
    if !workspace.root.join(SKILLS_DIR).exists() {
        return Ok(found);
    }
    let members: BTreeSet<_> = workspace.skills.iter().map(|skill| skill.dir.as_path()).collect();
    let mut strays = BTreeSet::new();
    for Entry { path, kind } in files::under(&workspace.root, SKILLS_DIR.into())? {
        let name = path.file_name().unwrap_or_default();
        if kind.is_symlink() {
            found.push(
                Diagnostic::error("symlink", format!("{path} is a symbolic link"))
                    .file(&path)
                    .help("a skill is made of its own files; put a copy there, or call the skill that has it"),
            );
        } else if matches!(name, "clippy.toml" | ".clippy.toml") && path != CLIPPY_RULES {
            found.push(
                Diagnostic::error("lints-undone", format!("{path} hides {CLIPPY_RULES}"))
                    .file(&path)
                    .note(
                        "Clippy reads only the nearest file, and that one keeps I/O out of skills",
                    )
                    .help("delete it"),
            );
        } else if name == "Cargo.toml" {
            strays.extend(path.parent().map(Utf8Path::to_owned));
        } else if kind.is_dir() && path.iter().count() == 3 {
            strays.insert(path);
        }
    }
    for dir in strays.iter().filter(|dir| !members.contains(dir.as_path())) {
        found.push(
            Diagnostic::error("not-a-member", format!("{dir} is not a member of the workspace"))
                .file(dir)
                .note("nothing checks, tests or releases it")
                .help("make it a skill at skills/DOMAIN/NAME that Cargo.toml does not `exclude`, or move it out of skills/"),
        );
    }
    Ok(found)
}

fn misplaced_skills(workspace: &Workspace) -> Vec<Diagnostic> {
    let skills = workspace.packages.iter().filter(|p| p.metadata.get("skill").is_some());
    let dirs = skills.map(|package| workspace.dir_of(package));
    let misplaced = |dir: &Utf8Path| {
        Diagnostic::error("layout", format!("{dir} is a skill outside {SKILLS_DIR}/"))
            .file(dir.join("Cargo.toml"))
            .help("move it to skills/DOMAIN/NAME")
    };
    dirs.filter(|dir| !dir.starts_with(SKILLS_DIR)).map(misplaced).collect()
}
