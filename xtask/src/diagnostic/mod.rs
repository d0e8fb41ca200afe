//! What is wrong, where, the value that proves it, and what to do.

mod github;
pub(crate) mod markdown;
mod report;
mod text;

use camino::Utf8PathBuf;
use serde::Serialize;

pub(crate) use self::report::{Format, Report};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Diagnostic {
    pub(crate) level: Level,
    /// A kebab-case name, such as `breaking-change`.
    pub(crate) rule: String,
    pub(crate) message: String,
    /// From the workspace's root.
    pub(crate) file: Option<Utf8PathBuf>,
    /// From 1.
    pub(crate) line: Option<usize>,
    pub(crate) notes: Vec<String>,
    pub(crate) help: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    /// Fails the command.
    Error,
    Warning,
    Note,
}

impl Level {
    fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

impl Diagnostic {
    pub(crate) fn new(level: Level, rule: impl Into<String>, message: impl Into<String>) -> Self {
        let (rule, message) = (rule.into(), message.into());
        Self { level, rule, message, file: None, line: None, notes: Vec::new(), help: None }
    }

    pub(crate) fn error(rule: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Level::Error, rule, message)
    }

    pub(crate) fn warning(rule: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(Level::Warning, rule, message)
    }

    pub(crate) fn file(self, file: impl Into<Utf8PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn line(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// The notes, then the help.
    fn details(&self) -> impl Iterator<Item = String> {
        self.notes.iter().cloned().chain(self.help.iter().map(|help| format!("help: {help}")))
    }
}
