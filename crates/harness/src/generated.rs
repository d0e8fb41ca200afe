//! Calling a skill with inputs generated from its schema. Any of them may be refused with a declared
//! error; none may break the skill.

use std::env;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::{BoxFuture, ErrorCode, PlatformError, Result, SkillError};
use agent_skills_runtime::{Config, Registry, World};
use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use crate::Subject;
use crate::cases::Effect;

const INPUTS: usize = 256;
const SEED_VARIABLE: &str = "AGENT_SKILLS_SEED";

impl Subject {
    /// Calls the skill with seeded inputs that its schema accepts, and fails on a panic, a missed
    /// deadline, an output off contract, or anything that it uses and has not declared.
    pub fn survive_generated_inputs(&self) -> anyhow::Result<()> {
        let seed = env::var(SEED_VARIABLE).map_or(Ok(1), |seed| seed.parse());
        let seed = seed.with_context(|| format!("{SEED_VARIABLE} must be a whole number"))?;
        let inputs = agent_skills_compat::samples(&self.declared.input, seed, INPUTS);
        ensure!(!inputs.is_empty(), "no valid input was found; check that the bounds allow one");
        for (input, registry) in inputs.into_iter().zip(self.surroundings()?.iter().cycle()) {
            if let Err(error) = registry.call_json_blocking(self.name(), input.clone())
                && is_fault(&error)
            {
                bail!("{error}\ninput: {input}\n{SEED_VARIABLE}={seed} generates it again");
            }
        }
        Ok(())
    }

    /// A host with nothing set, and one like each case that has settings or effects, so that the
    /// inputs also reach the code behind those.
    fn surroundings(&self) -> anyhow::Result<Vec<Registry>> {
        let host = |config, effects| {
            self.registry(config, Arc::new(Echoes { effects, next: AtomicUsize::new(0) }))
        };
        let mut hosts = vec![host(Config::default(), Vec::new())?];
        // A case that cannot be read or set up fails as a test of its own.
        for case in self.cases().unwrap_or_default() {
            if let Ok(config) = case.config(self.name())
                && (case.has_settings() || !case.effects.is_empty())
            {
                hosts.extend(host(config, case.effects));
            }
        }
        Ok(hosts)
    }
}

fn is_fault(error: &SkillError) -> bool {
    use PlatformError::*;
    if error.is(CalleeFailed) {
        let cause =
            error.details.get("cause").and_then(|cause| SkillError::deserialize(cause).ok());
        return cause.is_some_and(|cause| cause.is(InvalidInput) || is_fault(&cause));
    }
    [Panic, DeadlineExceeded, OutputOffContract, UndeclaredError, UndeclaredCapability]
        .into_iter()
        .any(|code| error.is(code))
}

/// Gives a case's recorded answers in turn, whatever is asked. It reaches nothing outside.
struct Echoes {
    effects: Vec<Effect>,
    next: AtomicUsize,
}

impl World for Echoes {
    fn perform(&self, request: Request, _: Scope) -> BoxFuture<'_, Result<Response>> {
        let asks_time = matches!(request, Request::Now);
        let fitting = self.effects.iter().filter(|one| matches!(one, Effect::Now(_)) == asks_time);
        let answer = match fitting.cycle().nth(self.next.fetch_add(1, Ordering::Relaxed)) {
            Some(effect) => effect.clone().answer(&request),
            None if asks_time => Ok(Response::Now(SystemTime::UNIX_EPOCH)),
            None => Err(PlatformError::HttpUnreachable.because("a contract test has no network")),
        };
        Box::pin(std::future::ready(answer))
    }
}
