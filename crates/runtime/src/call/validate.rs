//! Holding both ends of a call to the contract.

use agent_skills_core::{ErrorCode, PlatformError, Result};
use serde_json::Value;

use super::Caller;
use crate::schema::{Shape, Values, explain, repair};
use crate::{Entry, Limits, Repair};

/// Accepts the input as it is or, from a caller of JSON, as mended.
pub(super) fn input(
    entry: &Entry,
    limits: &Limits,
    input: &mut Value,
    caller: Caller,
) -> Result<Vec<Repair>> {
    let (validator, schema) = (&entry.0.input, &entry.contract().input);
    if validator.accepts(schema, input) {
        return Ok(Vec::new());
    }
    if let Some(fault) = validator.fault(schema) {
        let message = format!("the input schema of {} is not valid: {fault}", entry.name());
        return Err(PlatformError::OutputOffContract.because(message));
    }
    if matches!(caller, Caller::Json) {
        let repairs = repair(Shape::of(schema), input);
        limits.admit(input)?;
        if validator.accepts(schema, input) {
            tracing::debug!(skill = entry.name(), ?repairs, "repaired the input");
            return Ok(repairs);
        }
    }
    Err(explain(PlatformError::InvalidInput, validator.problems(schema, input, Values::Quoted)))
}

pub(super) fn output(entry: &Entry, output: Value) -> Result<Value> {
    let (validator, schema) = (&entry.0.output, &entry.contract().output);
    if validator.accepts(schema, &output) {
        return Ok(output);
    }
    // The output was not fit to leave, so the error does not carry it out either.
    Err(explain(
        PlatformError::OutputOffContract,
        validator.problems(schema, &output, Values::Hidden),
    ))
}
