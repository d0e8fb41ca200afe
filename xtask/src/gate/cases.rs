//! Behaviour: a skill's present cases, and those of its last release.

use std::io::Write;

use agent_skills_compat::{Subset, subset};
use anyhow::Result;
use serde_json::{Value, json};

use crate::diagnostic::Diagnostic;
use crate::harness::{Harness, Verdict};
use crate::plan::Baseline;
use crate::workspace::{Skill, Workspace};

const FILE: &str = "cases.yaml";

/// Runs the contract tests, and names the cases that fail.
pub(super) fn current(ws: &Workspace, harness: &Harness, of: &[&Skill]) -> Result<Vec<Diagnostic>> {
    if harness.test()? {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    for skill in of {
        let (name, file) = (&skill.name, skill.file(FILE));
        // `check` reports a file that cannot be read.
        let Ok(verdicts) = harness.verify(name, ws.root.join(&file).as_ref()) else { continue };
        let text = ws.read(&file)?;
        found.extend(verdicts.into_iter().filter(|it| !it.passed).map(|case| {
            let names = |line: &str| line.contains("name:") && line.contains(&case.name);
            Diagnostic::error("contract-test", format!("{name} fails its case {:?}", case.name))
                .file(&file)
                .line(text.lines().position(names).map(|index| index + 1))
                .note(case.message.unwrap_or_default())
                .help(format!("run `cargo xtask test {name}`"))
        }));
    }
    if found.is_empty() {
        let error = Diagnostic::error("contract-test", "a contract test failed; see the log above");
        found.push(error.help("run `cargo xtask test`"));
    }
    Ok(found)
}

/// The cases that the baseline had, as they are run against the new code. Those that only showed
/// what its schema refused are left out, since an input may come to accept more.
pub(super) fn released(
    workspace: &Workspace,
    harness: &Harness,
    skill: &Skill,
    baseline: &Baseline,
) -> Result<Vec<Verdict>> {
    let path = format!("{}/{FILE}", baseline.dir);
    let Some(text) = workspace.git().show(&baseline.commit, path.as_ref())? else {
        return Ok(Vec::new());
    };
    let mut file = tempfile::NamedTempFile::with_suffix(".yaml")?;
    file.write_all(text.as_bytes())?;
    let mut verdicts = harness.verify(&skill.name, file.path())?;
    if let Some(contract) = workspace.contract_at(&baseline.commit, &baseline.dir)? {
        let was_refused = |input: &Value| {
            matches!(subset(&json!({"const": input}), &contract.input), Subset::No { .. })
        };
        verdicts
            .retain(|case| case.passed || !case.invalid_input.as_ref().is_some_and(was_refused));
    }
    Ok(verdicts)
}
