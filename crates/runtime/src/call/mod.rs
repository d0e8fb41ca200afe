//! The one path that every call takes.

mod classify;
mod effects;
mod execute;
mod validate;

use std::sync::Arc;
use std::time::Instant;

use agent_skills_core::{Context, ErrorCode, PlatformError, Result};
use serde_json::Value;

use self::effects::Call;
use crate::{Entry, Registry, Repair};

/// Even a skill that promises not to compute must decode its input, so a larger one than this
/// moves to another thread.
const MOST_INLINE_BYTES: usize = 64 << 10;

/// The record of a call.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The output, or the error.
    pub result: Result<Value>,
    /// What was mended in the input before it was accepted.
    pub repairs: Vec<Repair>,
}

/// Who makes a call.
#[derive(Clone, Copy)]
pub(crate) enum Caller {
    /// Perhaps a model, whose slips are mended.
    Json,
    /// Rust code with the skill's types.
    Typed,
    /// Another skill, the last of `depth`, which must finish by `deadline`.
    Skill { depth: usize, deadline: Instant },
}

pub(crate) async fn run(
    registry: &Registry,
    entry: &Entry,
    input: Value,
    caller: Caller,
) -> Outcome {
    let mut repairs = Vec::new();
    let result = stages(registry, entry, input, caller, &mut repairs).await;
    Outcome { result, repairs }
}

async fn stages(
    registry: &Registry,
    entry: &Entry,
    mut input: Value,
    caller: Caller,
    repairs: &mut Vec<Repair>,
) -> Result<Value> {
    if let Some(error) = entry.0.settings.lacking() {
        return Err(error);
    }
    let size = registry.limits().admit(&input)?;
    *repairs = validate::input(entry, registry.limits(), &mut input, caller)?;

    let own_deadline = Instant::now() + entry.contract().timeout();
    let (depth, deadline) = match caller {
        Caller::Skill { depth, deadline } => (depth + 1, deadline.min(own_deadline)),
        Caller::Json | Caller::Typed => (1, own_deadline),
    };
    if depth > registry.limits().max_call_depth {
        let message = format!("calling {} would make a chain of {depth} skills", entry.name());
        return Err(PlatformError::CallTooDeep.because(message));
    }

    let call = Arc::new(Call::new(registry.clone(), entry.clone(), depth, deadline));
    let work = entry.0.skill.run(input, Context::new(call.clone()));
    let inline = entry.contract().inline && size <= MOST_INLINE_BYTES;
    match execute::execute(&call, work, inline).await {
        Ok(output) => validate::output(entry, output),
        Err(error) => Err(classify::classify(entry, error)),
    }
}
