//! All the diagnostics of one command.

use std::process::ExitCode;

use anyhow::Result;
use camino::Utf8Path;
use serde_json::json;

use super::{Diagnostic, Level, github, markdown, text};
use crate::terminal;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// As rustc prints
    #[default]
    Text,
    /// `{"passed", "diagnostics"}`
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// For a job summary or a comment
    Markdown,
}

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    pub(crate) fn errors(&self) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.level == Level::Error).count()
    }

    pub(crate) fn passed(&self) -> bool {
        self.errors() == 0
    }

    /// The diagnostics, with no verdict. `Text` has colours, which [`terminal::print`] drops when
    /// stdout is no terminal.
    pub(crate) fn render(&self, format: Format, root: &Utf8Path) -> String {
        let each = self.diagnostics.iter();
        match format {
            Format::Text => each.map(|d| text::render(d, root) + "\n").collect::<Vec<_>>(),
            Format::Github => each.map(github::render).collect(),
            Format::Markdown => each.map(|d| markdown::render(d) + "\n").collect(),
            Format::Json => {
                let report = json!({"passed": self.passed(), "diagnostics": self.diagnostics});
                vec![format!("{report:#}")]
            }
        }
        .join("\n")
    }

    /// Prints the diagnostics and, on stderr, the verdict of `command`.
    pub(crate) fn finish(
        &self,
        command: &str,
        format: Format,
        root: &Utf8Path,
    ) -> Result<ExitCode> {
        let rendered = self.render(format, root);
        if !rendered.is_empty() {
            terminal::print(rendered)?;
        }
        self.conclude(command)
    }

    /// Gives the verdict of `command`, on stderr and as the exit status.
    pub(crate) fn conclude(&self, command: &str) -> Result<ExitCode> {
        if self.passed() {
            terminal::status("Passed", command);
            return Ok(ExitCode::SUCCESS);
        }
        anyhow::bail!("{command} found {}", terminal::count(self.errors(), "error"))
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.diagnostics.extend(diagnostics);
    }
}

impl From<Vec<Diagnostic>> for Report {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }
}
