//! A skill's cases as tests.

use std::path::Path;

use agent_skills_core::{ErrorCode, PlatformError};
use anyhow::Context;
use libtest_mimic::Trial;
use serde::Serialize;
use serde_json::Value;

use crate::cases::{self, Case};
use crate::{Problem, Subject};

/// How one case fared.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The case's name.
    pub name: String,
    /// Whether it passed.
    pub passed: bool,
    /// Why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Its input, if it expects that to be refused as invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invalid_input: Option<Value>,
}

impl Subject {
    pub(crate) fn cases(&self) -> Result<Vec<Case>, Problem> {
        cases::parse(&self.read(cases::FILE)?)
    }

    /// One test for each case, and one for generated inputs.
    pub(crate) fn trials(&self) -> Vec<Trial> {
        let folder = format!("{}/{}", self.declared.domain, self.name());
        let cases = match self.cases() {
            Ok(cases) => cases,
            Err(problem) => {
                return vec![Trial::test(format!("{folder}::{}", cases::FILE), || {
                    Err(problem.into())
                })];
            }
        };
        let trial = |case: &Case| {
            let (subject, case) = (self.clone(), case.clone());
            let place = format!("skills/{folder}/{}:{}", cases::FILE, case.line);
            Trial::test(format!("{folder}::{}", case.name), move || {
                subject
                    .run(&case)
                    .map(drop)
                    .map_err(|failure| format!("{}\n  --> {place}", failure.message).into())
            })
        };
        let subject = self.clone();
        let generated = Trial::test(format!("{folder}::generated inputs"), move || {
            subject.survive_generated_inputs().map_err(|error| format!("{error:#}").into())
        });
        cases.iter().map(trial).chain([generated]).collect()
    }

    /// Runs the cases in a file, such as those of the last release, against the code as it is now.
    pub fn verify(&self, file: &Path) -> anyhow::Result<Vec<Verdict>> {
        let text = std::fs::read_to_string(file)
            .with_context(|| format!("cannot read {}", file.display()))?;
        let verdict = |case: Case| {
            let message = self.run(&case).err().map(|failure| failure.message);
            let is_invalid = case.error.as_deref() == Some(PlatformError::InvalidInput.info().code);
            let invalid_input = is_invalid.then_some(case.input);
            Verdict { name: case.name, passed: message.is_none(), message, invalid_input }
        };
        Ok(cases::parse(&text)?.into_iter().map(verdict).collect())
    }
}
