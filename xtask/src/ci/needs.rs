//! What some tests and linters need besides Rust.

use std::env;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use camino::{Utf8Path, Utf8PathBuf};

use crate::diagnostic::{Diagnostic, Level};
use crate::process::{self, Run};

/// Where tests look for the public data sets.
pub(crate) const DATA: &str = "AGENT_SKILLS_DATA";

/// Each need that is a program: its name after `needs_`, the program, and how to install it.
const PROGRAMS: [(&str, &str, &str); 10] = [
    ("actionlint", "actionlint", "micromamba install -c conda-forge actionlint"),
    ("agentskills", "agentskills", "pip install skills-ref"),
    ("conformance", "conformance", "npm install -g @modelcontextprotocol/conformance"),
    ("gitea", "gitea", "micromamba install -c conda-forge gitea=1.25"),
    ("inspector", "mcp-inspector", "npm install -g @modelcontextprotocol/inspector"),
    ("mypy", "mypy", "pip install mypy"),
    ("openapi", "openapi-spec-validator", "pip install openapi-spec-validator"),
    ("oxlint", "oxlint", "npm install -g oxlint"),
    ("ruff", "ruff", "pip install ruff"),
    ("shellcheck", "shellcheck", "micromamba install -c conda-forge shellcheck"),
];

/// Something that this machine lacks.
pub(super) struct Missing {
    need: String,
    what: String,
    remedy: String,
}

impl Missing {
    pub(super) fn is_data(&self) -> bool {
        self.need == "data"
    }
}

/// Tests or files that went unchecked for the lack of it.
pub(super) struct NotRun {
    pub(super) missing: Missing,
    pub(super) subjects: Vec<String>,
}

impl NotRun {
    pub(super) fn report(&self, is_error: bool) -> Diagnostic {
        let level = if is_error { Level::Error } else { Level::Warning };
        let Missing { what, remedy, .. } = &self.missing;
        let report = Diagnostic::new(level, "not-run", format!("these need {what}")).help(remedy);
        self.subjects.iter().fold(report, Diagnostic::note)
    }
}

/// What is missing for this need, if anything is.
pub(super) fn missing(need: &str, data: Option<&Utf8Path>) -> Result<Option<Missing>> {
    let (is_met, what, remedy) = match need {
        "data" => (data.is_some(), "the public data sets".into(), "pass `--data DIR`".into()),
        "python_mcp" => (
            Command::new("python3").args(["-c", "import mcp"]).read().is_ok(),
            "a `python3` that has the MCP client".into(),
            "run `pip install mcp`".into(),
        ),
        _ => match PROGRAMS.iter().find(|(name, ..)| *name == need) {
            Some((_, program, install)) => (
                process::find(program).is_some(),
                format!("`{program}` on the PATH"),
                format!("run `{install}`"),
            ),
            None => bail!(
                "a test module is called `needs_{need}`, which `ci` cannot look for; it knows \
                 cargo_tools, data, python_mcp, {}",
                PROGRAMS.map(|(name, ..)| name).join(", ")
            ),
        },
    };
    Ok((!is_met).then_some(Missing { need: need.to_owned(), what, remedy }))
}

/// The data's folder as an absolute path, since each test runs in its own crate's.
pub(crate) fn data_dir(given: Option<&Utf8Path>) -> Result<Option<Utf8PathBuf>> {
    let from_env = || env::var(DATA).ok().filter(|dir| !dir.is_empty()).map(Utf8PathBuf::from);
    let Some(dir) = given.map(Utf8Path::to_owned).or_else(from_env) else { return Ok(None) };
    ensure!(dir.is_dir(), "the data folder {dir} does not exist; correct `--data` or {DATA}");
    Ok(Some(dir.canonicalize_utf8()?))
}
