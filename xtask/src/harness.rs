//! The catalog's test harness, built with only the skills in question, so that a broken sibling
//! blocks no one.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Message;
use serde::Deserialize;

use crate::process::{self, Run};
use crate::workspace::{CATALOG, CATALOG_DIR, Skill, Workspace};

/// A built harness.
pub(crate) struct Harness {
    binary: Utf8PathBuf,
    dir: Utf8PathBuf,
    /// The names that were asked for. The binary also holds their callees.
    names: Vec<String>,
    /// What their tests' names start with.
    prefixes: Vec<String>,
}

/// What only the compiled skill can tell.
#[derive(Debug, Deserialize)]
pub(crate) struct Inspection {
    pub(crate) name: String,
    /// What its generated files should hold.
    pub(crate) files: BTreeMap<String, String>,
    pub(crate) problems: Vec<Problem>,
}

/// A reason not to admit a skill.
#[derive(Debug, Deserialize)]
pub(crate) struct Problem {
    pub(crate) rule: String,
    /// From the skill's folder.
    pub(crate) file: String,
    pub(crate) line: Option<usize>,
    pub(crate) message: String,
    pub(crate) help: String,
}

/// How one case went.
#[derive(Debug, Deserialize)]
pub(crate) struct Verdict {
    pub(crate) name: String,
    pub(crate) passed: bool,
    pub(crate) message: Option<String>,
}

impl Harness {
    /// Builds it for these skills. The compiler's messages go to stderr.
    pub(crate) fn build(workspace: &Workspace, skills: &[&Skill]) -> Result<Self> {
        Self::build_with(workspace, skills, None)
    }

    /// Builds it with one more of the catalog's features.
    pub(crate) fn build_with(
        workspace: &Workspace,
        skills: &[&Skill],
        feature: Option<&str>,
    ) -> Result<Self> {
        let names: Vec<_> = skills.iter().map(|skill| skill.name.clone()).collect();
        let features: Vec<_> = names.iter().map(String::as_str).chain(feature).collect();
        let output = workspace
            .cargo()
            .args(["test", "--package", CATALOG, "--test", "cases", "--no-run"])
            .args(["--no-default-features", "--features", &features.join(",")])
            .arg("--message-format=json-render-diagnostics")
            .stderr(Stdio::inherit())
            .capture()?;
        ensure!(output.status.success(), "cannot build {}; see above", names.join(", "));
        let binary = Message::parse_stream(output.stdout.as_slice())
            .find_map(|message| match message {
                Ok(Message::CompilerArtifact(built)) if built.target.is_test() => built.executable,
                _ => None,
            })
            .context("the catalog has no `cases` test; run `cargo xtask sync`")?;
        let prefixes = skills.iter().map(|skill| format!("/{}::", skill.name)).collect();
        Ok(Self { binary, dir: workspace.root.join(CATALOG_DIR), names, prefixes })
    }

    /// The harness, ready for its arguments.
    pub(crate) fn command(&self) -> Command {
        let mut command = process::command(&self.binary, &self.dir);
        command.env("CARGO_MANIFEST_DIR", &self.dir);
        command
    }

    /// The generated files and admission problems of each skill.
    pub(crate) fn inspect(&self) -> Result<Vec<Inspection>> {
        let json = self.command().arg("inspect").args(&self.names).read()?;
        serde_json::from_str(&json).context("cannot read the harness's inspection")
    }

    /// Runs the cases in `file`, which may be another version's, against one skill.
    pub(crate) fn verify(&self, name: &str, file: &Path) -> Result<Vec<Verdict>> {
        let json = self.command().args(["verify", name, "--cases"]).arg(file).read()?;
        serde_json::from_str(&json).context("cannot read the harness's verdicts")
    }

    /// Runs the skills' contract tests, shows them on stderr, and tells whether all passed.
    pub(crate) fn test(&self) -> Result<bool> {
        let mut passed = true;
        for prefix in &self.prefixes {
            passed &= self.command().arg(prefix).passes()?;
        }
        Ok(passed)
    }
}
