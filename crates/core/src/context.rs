//! A skill's only way to the outside world.

use std::fmt;
use std::sync::Arc;
use std::time::SystemTime;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::decode::decode;
use crate::effect::{Host, Level, Request, Response};
use crate::http::{HttpRequest, HttpResponse};
use crate::{ErrorCode, PlatformError, Result, SkillError};

/// The effects of one call.
///
/// Each method needs its capability in the skill's manifest, and fails with
/// `UNDECLARED_CAPABILITY` without it. All of them end at the call's deadline, or when the caller
/// cancels.
#[derive(Clone)]
pub struct Context {
    host: Arc<dyn Host>,
}

/// A skill's settings. Declare them with `#[contract(settings)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a skill's settings",
    note = "put `#[contract(settings)]` on the struct"
)]
pub trait Settings: DeserializeOwned + JsonSchema + Send + Sync + 'static {}

/// What a skill sends to another. Declare it with `#[contract(call = "name", reads = Type)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe a call to another skill",
    note = "put `#[contract(call = \"its-name\", reads = WhatYouRead)]` on the struct"
)]
pub trait Call: Serialize + JsonSchema + Send {
    /// The callee's name. The caller's manifest holds the version requirement.
    const SKILL: &'static str;
    /// The part of the callee's output that the caller reads.
    type Reads: DeserializeOwned + JsonSchema;
}

impl Context {
    /// A context whose effects this host performs.
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host }
    }

    /// Sends a request through the host's guard and follows its redirects. Any status is an `Ok`.
    /// Needs `http`.
    pub async fn http(&self, request: HttpRequest) -> Result<HttpResponse> {
        match self.host.perform(Request::Http(Box::new(request))).await? {
            Response::Http(response) => Ok(response),
            _ => Err(wrong_response("http")),
        }
    }

    /// The operator's settings for this skill. Needs `settings`.
    pub async fn settings<T: Settings>(&self) -> Result<Arc<T>> {
        match self.host.perform(Request::Settings).await? {
            Response::Settings(settings) => settings.decode().map_err(|misfit| {
                PlatformError::NeedsSetup.because(format!("a setting is wrong: {misfit}"))
            }),
            _ => Err(wrong_response("settings")),
        }
    }

    /// The current time. Needs `clock`.
    pub async fn now(&self) -> Result<SystemTime> {
        match self.host.perform(Request::Now).await? {
            Response::Now(time) => Ok(time),
            _ => Err(wrong_response("now")),
        }
    }

    /// Writes a line to the host's log. Needs `log`.
    pub async fn log(&self, level: Level, message: impl Into<String>) -> Result<()> {
        self.host.perform(Request::Log { level, message: message.into() }).await.map(drop)
    }

    /// Calls a skill that the manifest lists under `calls`.
    ///
    /// The callee's errors arrive with its own codes. One that is passed on with `?` reaches this
    /// skill's caller as `CALLEE_FAILED`, unless this skill declares the same code.
    pub async fn call<C: Call>(&self, request: C) -> Result<C::Reads> {
        let failed = |what: &str, cause: &dyn fmt::Display| {
            PlatformError::CalleeFailed.because(format!("{what} {}: {cause}", C::SKILL))
        };
        let input = serde_json::to_value(request)
            .map_err(|error| failed("cannot write the input for", &error))?;
        match self.host.perform(Request::Call { skill: C::SKILL.to_owned(), input }).await? {
            Response::Call(output) => {
                decode(&output).map_err(|misfit| failed("cannot read the output of", &misfit))
            }
            _ => Err(wrong_response("call")),
        }
    }
}

fn wrong_response(request: &str) -> SkillError {
    PlatformError::Panic.because(format!("the host answered `{request}` with another response"))
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").finish_non_exhaustive()
    }
}
