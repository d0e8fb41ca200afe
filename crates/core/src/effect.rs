//! The one operation behind [`Context`](crate::Context), for those who write hosts.
//!
//! Every effect is a serializable [`Request`] answered by a serializable [`Response`], so
//! deadlines, guards, recording and replay are each written once, in the host.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::{Instant, SystemTime};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::http::{HttpRequest, HttpResponse};
use crate::{BoxFuture, Capability, Result, Secret};

/// Performs the effects of one call.
pub trait Host: Send + Sync {
    /// Answers with the [`Response`] of the same name as the request.
    fn perform(&self, request: Request) -> BoxFuture<'_, Result<Response>>;
}

/// What a skill asks for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// An HTTP exchange.
    Http(Box<HttpRequest>),
    /// The skill's settings.
    Settings,
    /// The current time.
    Now,
    /// A line in the host's log.
    Log {
        /// How much it matters.
        level: Level,
        /// The line.
        message: String,
    },
    /// A call to another skill.
    Call {
        /// The callee's name.
        skill: String,
        /// Its input.
        input: Value,
    },
}

impl Request {
    /// The capabilities that a skill must declare to ask for this.
    pub fn needs(&self) -> &'static [Capability] {
        match self {
            Self::Http(request) if request.secret_headers.is_empty() => &[Capability::Http],
            Self::Http(_) => &[Capability::Http, Capability::Secrets],
            Self::Settings => &[Capability::Settings],
            Self::Now => &[Capability::Clock],
            Self::Log { .. } => &[Capability::Log],
            Self::Call { .. } => &[],
        }
    }
}

/// What the host answers.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Response {
    /// The server's answer.
    Http(HttpResponse),
    /// The skill's settings.
    Settings(Arc<SettingsValue>),
    /// The current time.
    Now(SystemTime),
    /// The line was taken.
    Log,
    /// The callee's output.
    Call(Value),
}

/// How much a log line matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Of use to the skill's author.
    Debug,
    /// Of interest to the operator.
    Info,
    /// Something went wrong, and the skill coped.
    Warn,
    /// Something went wrong, and it did not.
    Error,
}

/// A skill's settings as JSON, with a [`Secret`] in place of each secret value. They are decoded
/// once, not on every call.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SettingsValue {
    json: Value,
    #[serde(skip)]
    decoded: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl SettingsValue {
    /// Wraps settings that match the skill's schema.
    pub fn new(json: Value) -> Self {
        Self { json, decoded: OnceLock::new() }
    }

    pub(crate) fn decode<T: DeserializeOwned + Send + Sync + 'static>(
        &self,
    ) -> Result<Arc<T>, crate::decode::Misfit> {
        if let Some(Ok(decoded)) = self.decoded.get().cloned().map(Arc::downcast) {
            return Ok(decoded);
        }
        let decoded = Arc::new(crate::decode::decode::<T>(&self.json)?);
        self.decoded.get_or_init(|| decoded.clone());
        Ok(decoded)
    }
}

/// On whose behalf, and until when, an effect runs.
#[derive(Clone)]
#[non_exhaustive]
pub struct Scope {
    /// The skill that asked.
    pub skill: &'static str,
    /// When its call ends.
    pub deadline: Instant,
    secrets: Arc<BTreeMap<String, String>>,
}

impl Scope {
    /// A scope with the skill's secret values, by name.
    pub fn new(
        skill: &'static str,
        deadline: Instant,
        secrets: Arc<BTreeMap<String, String>>,
    ) -> Self {
        Self { skill, deadline, secrets }
    }

    /// The value of one of this skill's secrets.
    pub fn secret(&self, secret: &Secret) -> Option<&str> {
        self.secrets.get(secret.name()).map(String::as_str)
    }
}

impl fmt::Debug for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut scope = f.debug_struct("Scope");
        scope.field("skill", &self.skill).field("deadline", &self.deadline).finish_non_exhaustive()
    }
}
