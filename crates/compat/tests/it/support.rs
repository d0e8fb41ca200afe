//! What the tests share.

use agent_skills_compat::{Bump, Report};
use jsonschema::Validator;
use serde_json::Value;

/// The validator, with nothing of this crate in between.
pub(crate) fn validator(schema: &Value) -> Validator {
    jsonschema::options().should_validate_formats(false).build(schema).unwrap()
}

pub(crate) fn accepts(schema: &Value, value: &Value) -> bool {
    validator(schema).is_valid(value)
}

/// Asserts a report's bump, and that its findings of that bump are exactly these `RULE: MESSAGE`.
#[track_caller]
pub(crate) fn expect(report: &Report, bump: Bump, findings: &[&str]) {
    let gravest = report.findings.iter().filter(|it| it.bump == report.bump);
    let gravest: Vec<_> = gravest.map(|it| format!("{}: {}", it.rule, it.message)).collect();
    assert_eq!(gravest, findings, "{report:#?}");
    assert_eq!(report.bump, bump, "{report:#?}");
}
