//! Something that a skill's author must put right.

use std::fmt;

use serde::Serialize;

/// A finding about one of a skill's files. The xtask shows it as a diagnostic.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The rule's kebab-case name.
    pub rule: &'static str,
    /// The file, from the skill's folder.
    pub file: &'static str,
    /// The line, from 1, where it is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// The edit or command that mends it.
    pub help: String,
}

impl Problem {
    pub(crate) fn new(
        rule: &'static str,
        file: &'static str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { rule, file, line: None, message: message.into(), help: help.into() }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn yaml(file: &'static str, error: &serde_saphyr::Error, help: &str) -> Self {
        let line = error.location().map(|location| location.line() as usize);
        Self {
            line,
            ..Self::new("unreadable-file", file, error.without_snippet().to_string(), help)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}\nhelp: {}", self.file, self.message, self.help)
    }
}

impl std::error::Error for Problem {}
