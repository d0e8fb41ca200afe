//! What a comparison found.

use std::cmp::Reverse;
use std::ops::Not;

use serde::Serialize;
use serde_json::Value;

use crate::Bump;

/// Every difference between two versions, and the bump that they need together.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The highest bump of any finding, undecided ones included.
    pub bump: Bump,
    /// The differences, gravest first.
    pub findings: Vec<Finding>,
}

impl FromIterator<Finding> for Report {
    fn from_iter<I: IntoIterator<Item = Finding>>(findings: I) -> Self {
        let mut findings: Vec<_> = findings.into_iter().collect();
        findings.sort_by_key(|finding| Reverse(finding.bump));
        Self { bump: findings.first().map_or(Bump::None, |finding| finding.bump), findings }
    }
}

/// One difference.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The skill or tool that changed.
    pub skill: String,
    /// The rule that found it, such as `input-narrowed`.
    pub rule: &'static str,
    /// What it needs. An undecided finding needs what it would if the worst were true.
    pub bump: Bump,
    /// What changed, in one line.
    pub message: String,
    /// A whole value that one schema accepts and the other refuses, checked against both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Value>,
    /// Whether the change could be neither proved nor ruled out.
    #[serde(skip_serializing_if = "Not::not")]
    pub undecided: bool,
}

impl Finding {
    pub(crate) fn new(skill: &str, rule: &'static str, bump: Bump, message: String) -> Self {
        Self { skill: skill.to_owned(), rule, bump, message, witness: None, undecided: false }
    }
}
