//! No error leaves a skill unless its contract, or the platform's, has it.

use agent_skills_core::{ErrorCode, PlatformError, SkillError};
use serde_json::{Value, json};

use crate::Entry;

/// The detail that tells a callee's error from the caller's own.
const CALLEE: &str = "callee";

/// Marks an error as the answer of a skill that was called by another.
pub(super) fn from_callee(callee: &str, error: SkillError) -> SkillError {
    error.with_detail(CALLEE, callee)
}

pub(super) fn classify(entry: &Entry, mut error: SkillError) -> SkillError {
    let callee = error.details.shift_remove(CALLEE);
    let mut declared = entry.contract().errors.iter();
    if declared.any(|declared| declared.code == error.code && declared.kind == error.kind) {
        return error;
    }
    if let Some(Value::String(callee)) = callee {
        return passed_on(&callee, error);
    }
    if PlatformError::ALL.iter().any(|info| info.code == error.code) {
        return error;
    }
    let message =
        format!("{} failed with {}, which its contract does not declare", entry.name(), error.code);
    PlatformError::UndeclaredError.because(message)
}

fn passed_on(callee: &str, cause: SkillError) -> SkillError {
    let mut error = PlatformError::CalleeFailed.because(format!("{callee} failed: {cause}"));
    // An input that the callee's schema refuses is the calling skill's fault, not its caller's.
    if !cause.is(PlatformError::InvalidInput) {
        error.kind = cause.kind;
        error.hint = cause.hint.clone();
    }
    error.with_detail("skill", callee).with_detail("cause", json!(cause))
}
