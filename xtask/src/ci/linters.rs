//! The linters for whatever is not Rust.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, ensure};
use camino::Utf8Path;

use super::needs::{self, NotRun};
use crate::process::{self, Run};
use crate::workspace::Workspace;
use crate::{files, terminal};

#[derive(Clone, Copy, PartialEq)]
enum Language {
    JavaScript,
    Python,
    Shell,
}

const LINTERS: [(Language, &str, &[&[&str]]); 4] = [
    (Language::JavaScript, "oxlint", &[&["--deny-warnings"]]),
    (Language::Python, "ruff", &[&["check", "--no-cache"], &["format", "--check", "--no-cache"]]),
    (Language::Python, "mypy", &[&["--scripts-are-modules", "--cache-dir=target/mypy"]]),
    (Language::Shell, "shellcheck", &[&[]]),
];

pub(super) fn run(workspace: &Workspace, not_run: &mut Vec<NotRun>) -> Result<()> {
    let root = &workspace.root;
    let sources = files::sources(root)?.into_iter().filter(|file| file.kind.is_file());
    let scripts: Vec<_> =
        sources.filter_map(|file| Some((language(&root.join(&file.path))?, file.path))).collect();
    let mut failed = Vec::new();
    for (language, linter, runs) in LINTERS {
        let written_in = scripts.iter().filter(|(found, _)| *found == language);
        let subjects: Vec<_> = written_in.map(|(_, path)| path.to_string()).collect();
        if subjects.is_empty() {
            continue;
        }
        if let Some(missing) = needs::missing(linter, None)? {
            not_run.push(NotRun { missing, subjects });
            continue;
        }
        terminal::status(
            "Linting",
            format!("{} with {linter}", terminal::count(subjects.len(), "file")),
        );
        for args in runs {
            if !process::command(linter, root).args(*args).arg("--").args(&subjects).passes()? {
                failed.push(linter);
            }
        }
    }
    failed.dedup();
    ensure!(failed.is_empty(), "{} found problems", failed.join(" and "));
    Ok(())
}

/// By its extension or, if it has none, by its `#!` line.
fn language(file: &Utf8Path) -> Option<Language> {
    let named = |word: &str| match word {
        "js" | "mjs" => Some(Language::JavaScript),
        "py" | "python" | "python3" => Some(Language::Python),
        "sh" | "bash" => Some(Language::Shell),
        _ => None,
    };
    if let Some(extension) = file.extension() {
        return named(extension);
    }
    let first = BufReader::new(fs_err::File::open(file).ok()?.take(128)).lines().next()?.ok()?;
    first.strip_prefix("#!")?.split(['/', ' ']).find_map(named)
}
