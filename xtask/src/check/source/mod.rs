//! What a skill's source reaches for. It is read as tokens, so no `cfg` or macro hides a line, and
//! no comment or string is mistaken for one.

mod std_paths;
mod tokens;

use std::collections::BTreeSet;

use anyhow::Result;
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use cargo_metadata::Package;

use self::tokens::Reach;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::workspace::{Skill, Workspace};

pub(super) fn check(
    workspace: &Workspace,
    skill: &Skill,
    package: &Package,
) -> Result<Vec<Diagnostic>> {
    let (root, name) = (&workspace.root, &skill.name);
    let files = files::under(root, &skill.dir)?.into_iter().filter(|file| file.kind.is_file());
    let rust = files.map(|file| file.path).filter(|path| path.extension() == Some("rs"));
    let targets =
        package.targets.iter().filter_map(|t| normal(t.src_path.strip_prefix(root).ok()?));
    let mut pending: BTreeSet<_> =
        rust.chain(targets.filter(|t| t.starts_with(&skill.dir))).collect();
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();

    while let Some(path) = pending.pop_first() {
        // What cannot be read as tokens, the compiler refuses too.
        let text = workspace.read(&path).ok().filter(|_| seen.insert(path.clone()));
        let Some(tokens) = text.and_then(|text| tokens::lex(&text)) else { continue };
        for (line, reach) in tokens::reaches(tokens) {
            let error = match reach {
                Reach::File { named, is_code } => {
                    let target = path.with_file_name("").join(&named);
                    if stays_inside(&skill.dir, &target) {
                        pending.extend(normal(&target).filter(|_| is_code));
                        continue;
                    }
                    Diagnostic::error("outside-source", format!("{name} reads {named}, outside its folder"))
                        .help("a published skill has only its own files; copy it in, or call the skill that has it")
                }
                Reach::UnknownFile => Diagnostic::error(
                    "outside-source",
                    format!("{name} reads a file that cannot be told from here"),
                )
                .help("name a file in the skill's folder with one plain string"),
                Reach::Std(path) => direct_io(format!("{name} uses `{path}`")),
                Reach::InlineManifest => Diagnostic::error(
                    "manifest",
                    format!("{name} has a manifest in its source"),
                )
                .help(
                    "remove `manifest = …`, which is for doctests; Cargo.toml is what is checked",
                ),
            };
            found.push(error.file(&path).line(line));
        }
    }
    Ok(found)
}

pub(super) fn direct_io(message: String) -> Diagnostic {
    Diagnostic::error("direct-io", message)
        .help("a skill reaches the world only through `Context`, so that its effects are declared, guarded and replayed")
}

/// Whether `path` is under `dir`. Both start from the workspace's root.
pub(super) fn stays_inside(dir: &Utf8Path, path: &Utf8Path) -> bool {
    normal(path).is_some_and(|path| path.starts_with(dir))
}

/// A relative path without `.` and `..`, unless it leaves the root.
fn normal(path: &Utf8Path) -> Option<Utf8PathBuf> {
    let path = Utf8PathBuf::from(path.as_str().replace('\\', "/"));
    path.components().try_fold(Utf8PathBuf::new(), |mut normal, component| match component {
        Utf8Component::Normal(name) => Some(normal.join(name)),
        Utf8Component::CurDir => Some(normal),
        Utf8Component::ParentDir => normal.pop().then_some(normal),
        Utf8Component::RootDir | Utf8Component::Prefix(_) => None,
    })
}
