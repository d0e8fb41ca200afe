//! Refusing a message while it can still be rewritten.

use anyhow::Result;

use super::{Kind, Message, Problem};
use crate::diagnostic::Diagnostic;
use crate::history::{self, History};
use crate::workspace::Workspace;

/// What is wrong with a message. `origin` says whose it is: "the pull request".
pub(crate) fn lint(origin: &str, text: &str) -> Vec<Diagnostic> {
    diagnose(origin, &Message::parse(text))
}

/// What is wrong with the messages of the commits that `base` lacks, oldest first.
pub(crate) fn lint_range(workspace: &Workspace, base: &str) -> Result<Vec<Diagnostic>> {
    let history = History::read(&workspace.git(), Some(base))?;
    let each = history.commits.iter().rev().flat_map(|commit| {
        let reword = format!("`git rebase --interactive {base}` lets you reword it");
        let problems = diagnose(&format!("commit {}", history::short(&commit.id)), &commit.message);
        problems.into_iter().map(move |diagnostic| diagnostic.note(&reword))
    });
    Ok(each.collect())
}

fn diagnose(origin: &str, message: &Message) -> Vec<Diagnostic> {
    let diagnose = |Problem { line, cause, spelling }: &Problem| {
        let diagnostic = Diagnostic::error("commit-message", format!("{origin}: `{line}` {cause}"));
        if ["fixup! ", "squash! ", "amend! "].iter().any(|mark| line.starts_with(mark)) {
            return diagnostic.help("fold it into its commit with `git rebase --autosquash`");
        }
        let diagnostic = diagnostic.help(format!("write `{spelling}`"));
        if message.entries.iter().any(|entry| entry.line == *line && entry.kind == Kind::Unknown) {
            let types = Kind::spellings().collect::<Vec<_>>().join(", ");
            return diagnostic.note(format!("the types are {types}"));
        }
        diagnostic
    };
    message.problems.iter().map(diagnose).collect()
}
