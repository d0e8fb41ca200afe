//! Running one case, with its effects answered from the file. Nothing here can reach outside.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::{BoxFuture, ErrorCode, PlatformError, Result};
use agent_skills_runtime::World;
use serde_json::{Value, json};

use crate::Subject;
use crate::cases::{Case, Effect};
use crate::subset::differences;

/// Why a case failed.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) message: String,
    /// Whether the skill asked for an effect that the case lacks.
    pub(crate) lacks_effect: bool,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { message, lacks_effect: false }
    }
}

impl Subject {
    /// Runs the case through the real call path. Returns the output, if it expects one.
    pub(crate) fn run(&self, case: &Case) -> Result<Option<Value>, Failure> {
        let replay = Arc::new(Replay(Mutex::new(Tape {
            unused: case.effects.clone(),
            lacking: Vec::new(),
        })));
        let config = case.config(self.name()).map_err(|error| error.to_string())?;
        let registry = self.registry(config, replay.clone()).map_err(|error| error.to_string())?;
        let result = registry.call_json_blocking(self.name(), case.input.clone());

        let tape = lock(&replay.0);
        // Even if the skill coped: a fallback must not hide that the recording is incomplete.
        if let Some(request) = tape.lacking.first() {
            let hint =
                format!("add it to `effects`, or run `cargo xtask test {} --record`", self.name());
            let message =
                format!("the skill asked for an effect that was not recorded: {request}\n{hint}");
            return Err(Failure { message, lacks_effect: true });
        }
        let output = expected_result(case, result)?;
        match tape.unused.first() {
            Some(effect) => {
                Err(format!("the skill never asked for this effect: {}", json!(effect)).into())
            }
            None => Ok(output),
        }
    }
}

fn expected_result(case: &Case, result: Result<Value>) -> Result<Option<Value>, String> {
    match (result, &case.error) {
        (Ok(output), None) => match &case
            .output
            .iter()
            .flat_map(|expected| differences(expected, &output))
            .collect::<Vec<_>>()[..]
        {
            [] => Ok(Some(output)),
            found => Err(found.join("\n")),
        },
        (Ok(output), Some(code)) => {
            Err(format!("expected the error {code}, got the output {output}"))
        }
        (Err(error), Some(code)) if error.code == *code => Ok(None),
        (Err(error), Some(code)) => Err(format!("expected the error {code}, got {error}")),
        (Err(error), None) => Err(format!("expected an output, got {error}")),
    }
}

/// A panic in a skill is a finding, and must not take the harness's own state with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Replay(Mutex<Tape>);

struct Tape {
    unused: Vec<Effect>,
    lacking: Vec<Value>,
}

impl World for Replay {
    /// Answers with the first unused effect that fits, so concurrent requests need no fixed order.
    fn perform(&self, request: Request, _: Scope) -> BoxFuture<'_, Result<Response>> {
        let mut tape = lock(&self.0);
        let fits = |effect: &Effect| match (effect, &request) {
            (Effect::Http { request: expected, .. }, Request::Http(actual)) => {
                differences(expected, &json!(actual)).is_empty()
            }
            (Effect::Now(_), Request::Now) => true,
            _ => false,
        };
        let answer = match tape.unused.iter().position(fits) {
            Some(position) => tape.unused.remove(position).answer(&request),
            None => {
                tape.lacking.push(json!(request));
                Err(PlatformError::EffectNotRecorded.because("the case does not hold this effect"))
            }
        };
        Box::pin(std::future::ready(answer))
    }
}

impl Effect {
    pub(crate) fn answer(self, request: &Request) -> Result<Response> {
        match self {
            Self::Http { answer: Ok(mut response), .. } => {
                if let (true, Request::Http(request)) = (response.url.is_empty(), request) {
                    response.url.clone_from(&request.url);
                }
                Ok(Response::Http(response))
            }
            Self::Http { answer: Err(code), .. } => Err(code.because(code.description)),
            Self::Now(time) => time.try_into().map(Response::Now).map_err(|_| {
                PlatformError::EffectNotRecorded.because(format!("this system has no time {time}"))
            }),
        }
    }
}
