//! The skills of one program, and the ways to call them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use agent_skills_core::{ErrorCode, PlatformError, Result, Skill};
use semver::VersionReq;
use serde_json::Value;

use crate::background::block_on;
use crate::call::{self, Caller};
use crate::nearest::{excerpt, nearest};
use crate::{Entry, Limits, Outcome, RegistryBuilder, World};

/// A set of skills with their settings. Cheap to clone and to share between threads.
///
/// Every way to call takes the same path: validate the input, run under the skill's timeout,
/// validate the output, classify the error. Dropping a call's future cancels the skill and its
/// effects.
#[derive(Clone)]
pub struct Registry(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub(crate) entries: BTreeMap<&'static str, Entry>,
    pub(crate) limits: Limits,
    pub(crate) world: Arc<dyn World>,
}

impl Registry {
    /// Starts an empty registry.
    pub fn builder() -> RegistryBuilder {
        RegistryBuilder::default()
    }

    /// Every skill, in order of name.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.0.entries.values()
    }

    /// The limits on every call.
    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Finds `name`, or `name@requirement` with a requirement as Cargo writes one: `@1.2` takes any
    /// 1.x from 1.2, and `@=1.2.3` only that version.
    pub fn resolve(&self, target: &str) -> Result<&Entry> {
        let Some((name, requirement)) = target.split_once('@') else { return self.named(target) };
        let entry = self.named(name)?;
        let mismatch = |cause: String| PlatformError::VersionMismatch.because(cause);
        match VersionReq::parse(requirement) {
            Ok(requirement) if entry.satisfies(&requirement) => Ok(entry),
            Ok(requirement) => Err(mismatch(format!(
                "{name} is at {}, which is not {requirement}",
                entry.version()
            ))),
            Err(error) => Err(mismatch(format!(
                "`{}` is not a version requirement: {error}",
                excerpt(requirement)
            ))
            .with_hint(format!(
                "Write one as Cargo does, such as {name}@{}.",
                entry.version().major
            ))),
        }
    }

    fn named(&self, name: &str) -> Result<&Entry> {
        self.0.entries.get(name).ok_or_else(|| {
            let error = PlatformError::UnknownSkill
                .because(format!("there is no skill `{}`", excerpt(name)));
            match nearest(name, self.0.entries.keys().copied()) {
                Some(nearest) => error
                    .with_hint(format!("Did you mean {nearest}?"))
                    .with_detail("did_you_mean", nearest),
                None => error,
            }
        })
    }

    /// Reads JSON text as an input, within the [limits](Self::limits).
    pub fn parse_input(&self, json: &[u8]) -> Result<Value> {
        self.limits().parse(json)
    }

    /// Calls a skill with its own types.
    pub async fn call<S: Skill>(&self, input: S::Input) -> Result<S::Output> {
        let entry = self.named(S::NAME).map_err(|error| {
            error.with_hint(format!("Register it: `.skill::<{}>()`.", std::any::type_name::<S>()))
        })?;
        if entry.0.skill.version() != S::VERSION {
            let message =
                format!("{entry:?} is registered, and these are the types of {}", S::VERSION);
            return Err(PlatformError::VersionMismatch.because(message));
        }
        let input = serde_json::to_value(input)
            .map_err(|error| PlatformError::InvalidInput.because(error.to_string()))?;
        let output = call::run(self, entry, input, Caller::Typed).await.result?;
        serde_json::from_value(output)
            .map_err(|error| PlatformError::OutputOffContract.because(error.to_string()))
    }

    /// Calls `name` or `name@requirement` with JSON.
    pub async fn call_json(&self, target: &str, input: Value) -> Result<Value> {
        self.invoke(self.resolve(target)?, input).await.result
    }

    /// [`call`](Self::call), waiting on this thread.
    pub fn call_blocking<S: Skill>(&self, input: S::Input) -> Result<S::Output> {
        block_on(self.call::<S>(input))
    }

    /// [`call_json`](Self::call_json), waiting on this thread.
    pub fn call_json_blocking(&self, target: &str, input: Value) -> Result<Value> {
        block_on(self.call_json(target, input))
    }

    /// Calls a [resolved](Self::resolve) skill with JSON, and returns the call's whole record.
    pub async fn invoke(&self, entry: &Entry, input: Value) -> Outcome {
        call::run(self, entry, input, Caller::Json).await
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.entries()).finish()
    }
}
