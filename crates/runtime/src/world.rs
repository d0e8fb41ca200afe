//! Where effects that leave the process go.

use std::time::SystemTime;

use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::{BoxFuture, Capability, ErrorCode, PlatformError, Result};

use crate::{Config, ConfigError};

/// Performs the effects that reach outside: HTTP and the clock. Contract tests replay a recording
/// through this, and `--record` wraps the [`LiveWorld`].
///
/// The runtime has already checked the skill's capabilities, and drops the future when the call
/// ends. It answers for settings, the log and calls to other skills itself.
pub trait World: Send + Sync + 'static {
    /// Answers with the [`Response`] of the same name as the request.
    fn perform(&self, request: Request, scope: Scope) -> BoxFuture<'_, Result<Response>>;
}

/// The real network and the real clock.
#[derive(Debug)]
pub struct LiveWorld {
    #[cfg(feature = "http")]
    http: std::sync::Arc<agent_skills_host::Http>,
}

impl LiveWorld {
    /// A world under the operator's guards.
    #[cfg_attr(not(feature = "http"), expect(unused_variables))]
    pub fn new(config: &Config) -> Result<Self, ConfigError> {
        Ok(Self {
            #[cfg(feature = "http")]
            http: agent_skills_host::Http::new(config.section("http")?)
                .map_err(|error| ConfigError::invalid("http", error))?
                .into(),
        })
    }

    /// The feature of this crate that supplies a capability, if it is turned off.
    pub(crate) fn missing_feature(capability: Capability) -> Option<&'static str> {
        (capability == Capability::Http && !cfg!(feature = "http")).then_some("http")
    }

    #[cfg(feature = "http")]
    async fn http(
        &self,
        request: agent_skills_core::http::HttpRequest,
        scope: Scope,
    ) -> Result<Response> {
        use tokio_util::task::AbortOnDropHandle;

        let http = self.http.clone();
        let exchange = crate::background::BACKGROUND.spawn(async move {
            let Some(patience) = request.timeout_ms else {
                return http.send(request, &scope).await;
            };
            let limit = std::time::Duration::from_millis(patience);
            tokio::time::timeout(limit, http.send(request, &scope)).await.unwrap_or_else(|_| {
                Err(PlatformError::HttpUnreachable
                    .because(format!("no answer came within {patience} ms")))
            })
        });
        let panicked = |_| PlatformError::Panic.because("the HTTP client panicked");
        AbortOnDropHandle::new(exchange).await.map_err(panicked)?.map(Response::Http)
    }
}

impl World for LiveWorld {
    fn perform(&self, request: Request, scope: Scope) -> BoxFuture<'_, Result<Response>> {
        Box::pin(async move {
            match request {
                #[cfg(feature = "http")]
                Request::Http(request) => self.http(*request, scope).await,
                Request::Now => Ok(Response::Now(SystemTime::now())),
                _ => Err(PlatformError::NeedsSetup
                    .because(format!("this host cannot perform what {} asked for", scope.skill))
                    .with_hint("Update agent-skills-runtime.")),
            }
        })
    }
}
