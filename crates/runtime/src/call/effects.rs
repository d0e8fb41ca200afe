//! The host of one call: it grants what the skill declared, for as long as the call lasts.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use agent_skills_core::effect::{Host, Level, Request, Response, Scope};
use agent_skills_core::{BoxFuture, ErrorCode, PlatformError, Result, SkillError};
use serde_json::Value;

use super::{Caller, classify};
use crate::{Entry, Registry};

pub(super) struct Call {
    registry: Registry,
    pub(super) entry: Entry,
    depth: usize,
    pub(super) deadline: Instant,
    ended: AtomicBool,
}

impl Call {
    pub(super) fn new(registry: Registry, entry: Entry, depth: usize, deadline: Instant) -> Self {
        Self { registry, entry, depth, deadline, ended: AtomicBool::new(false) }
    }

    /// Refuses every effect from now on. A skill that is computing cannot be stopped, so this is
    /// what keeps it from acting after its caller has gone.
    pub(super) fn end(&self) {
        self.ended.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ended.load(Ordering::Relaxed)
    }

    pub(super) fn out_of_time(&self) -> SkillError {
        let (name, timeout) = (self.entry.name(), self.entry.contract().timeout());
        PlatformError::DeadlineExceeded.because(format!("{name} did not finish within {timeout:?}"))
    }

    fn permit(&self, request: &Request) -> Result<()> {
        let contract = self.entry.contract();
        let undeclared = |what: String| {
            let message = format!("{} does not declare {what}", self.entry.name());
            Err(PlatformError::UndeclaredCapability.because(message))
        };
        if let Some(capability) = request.needs().iter().find(|needed| !contract.has(**needed)) {
            return undeclared(format!("the capability `{capability}`"));
        }
        match request {
            Request::Call { skill, .. } if !contract.calls.contains_key(skill) => {
                undeclared(format!("a call to {skill}"))
            }
            Request::Settings | Request::Log { .. } => Ok(()),
            _ if self.has_ended() || Instant::now() >= self.deadline => Err(self.out_of_time()),
            _ => Ok(()),
        }
    }

    fn log(&self, level: Level, text: &str) {
        let skill = self.entry.name();
        // As a quoted field, a skill's text cannot pass for another line of the log.
        match level {
            Level::Debug => tracing::debug!(skill, ?text),
            Level::Info => tracing::info!(skill, ?text),
            Level::Warn => tracing::warn!(skill, ?text),
            Level::Error => tracing::error!(skill, ?text),
        }
    }

    async fn call(&self, skill: String, input: Value) -> Result<Response> {
        let caller = Caller::Skill { depth: self.depth, deadline: self.deadline };
        let outcome =
            super::run(&self.registry, self.registry.resolve(&skill)?, input, caller).await;
        outcome.result.map(Response::Call).map_err(|error| classify::from_callee(&skill, error))
    }
}

impl Host for Call {
    fn perform(&self, request: Request) -> BoxFuture<'_, Result<Response>> {
        let settings = &self.entry.0.settings;
        let answer = match (self.permit(&request), request) {
            (Err(refusal), _) => Err(refusal),
            (_, Request::Settings) => Ok(Response::Settings(settings.visible.clone())),
            (_, Request::Log { level, message }) => {
                self.log(level, &message);
                Ok(Response::Log)
            }
            (_, Request::Call { skill, input }) => return Box::pin(self.call(skill, input)),
            (_, request) => {
                let scope = Scope::new(self.entry.name(), self.deadline, settings.secrets.clone());
                return self.registry.0.world.perform(request, scope);
            }
        };
        Box::pin(std::future::ready(answer))
    }
}
