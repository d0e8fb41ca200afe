//! The catalog's test harness, built with only the skills in question, so that a broken sibling
//! blocks no one.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use camino::Utf8PathBuf;
use cargo_metadata::Message;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::process::{self, Run};
use crate::workspace::{CATALOG, CATALOG_DIR, Skill, Workspace};

/// A built harness.
pub(crate) struct Harness {
    binary: Utf8PathBuf,
    dir: Utf8PathBuf,
    /// The names that were asked for. The binary also holds their callees.
    names: Vec<String>,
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
    /// Its input, if it expects `INVALID_INPUT`.
    pub(crate) invalid_input: Option<serde_json::Value>,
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
        Ok(Self { binary, dir: workspace.root.join(CATALOG_DIR), names })
    }

    /// Inspects each skill that builds. One build serves them all, unless one is broken.
    pub(crate) fn inspect_each<'a>(
        workspace: &Workspace,
        skills: &[&'a Skill],
    ) -> Vec<(&'a Skill, Result<Inspection>)> {
        if skills.is_empty() {
            return Vec::new();
        }
        match (Self::build(workspace, skills).and_then(|harness| harness.inspect()), skills) {
            (Ok(all), _) => {
                let mut all: BTreeMap<_, _> =
                    all.into_iter().map(|i| (i.name.clone(), i)).collect();
                let mut take = |name| all.remove(name).context("the harness left it out");
                skills.iter().map(|skill| (*skill, take(&skill.name))).collect()
            }
            (Err(error), [skill]) => vec![(*skill, Err(error))],
            (Err(_), _) => {
                let halves = skills.chunks(skills.len().div_ceil(2));
                halves.flat_map(|half| Self::inspect_each(workspace, half)).collect()
            }
        }
    }

    /// The harness, ready for its arguments.
    pub(crate) fn command(&self) -> Command {
        let mut command = process::command(&self.binary, &self.dir);
        command.env("CARGO_MANIFEST_DIR", &self.dir);
        command
    }

    /// The generated files and admission problems of each skill.
    pub(crate) fn inspect(&self) -> Result<Vec<Inspection>> {
        answer(self.command().arg("inspect").args(&self.names))
    }

    /// Runs the cases in `file`, which may be another version's, against one skill.
    pub(crate) fn verify(&self, name: &str, file: &Path) -> Result<Vec<Verdict>> {
        answer(self.command().args(["verify", name, "--cases"]).arg(file))
    }

    /// Runs the skills' contract tests, shows them on stderr, and tells whether all passed.
    pub(crate) fn test(&self) -> Result<bool> {
        self.tests(None)?.passes()
    }

    /// The run of the skills' own tests, or of those whose name holds `case`. Their callees' are
    /// left out.
    pub(crate) fn tests(&self, case: Option<&str>) -> Result<Command> {
        let listed = self.command().args(["--list", "--format=terse"]).read()?;
        let is_wanted = |test: &&str| {
            let Some((_, rest)) = test.split_once('/') else { return false };
            let (skill, title) = rest.split_once("::").unwrap_or((rest, ""));
            self.names.iter().any(|name| name == skill) && title.contains(case.unwrap_or_default())
        };
        let all = listed.lines().filter_map(|line| line.strip_suffix(": test"));
        let (wanted, others): (Vec<_>, Vec<_>) = all.partition(is_wanted);
        if let Some(case) = case {
            ensure!(!wanted.is_empty(), "{} has no case like {case:?}", self.names.join(", "));
        }
        let mut command = self.command();
        command.arg("--exact").args(others.iter().flat_map(|test| ["--skip", test]));
        Ok(command)
    }
}

/// The JSON on the last line of a run. A skill may have printed before it.
fn answer<T: DeserializeOwned>(command: &mut Command) -> Result<T> {
    let printed = command.read()?;
    serde_json::from_str(printed.lines().last().unwrap_or_default())
        .context("cannot read the harness's answer")
}
