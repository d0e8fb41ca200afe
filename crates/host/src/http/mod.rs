//! HTTP for skills: to public addresses only, within a deadline and a size cap.

mod address;
mod answer;
mod clients;
mod config;
mod guard;
mod hop;
mod text;

use std::error::Error;
use std::{fmt, iter};

use agent_skills_core::effect::Scope;
use agent_skills_core::http::{HttpRequest, HttpResponse};
use agent_skills_core::{ErrorCode, PlatformError, Result, SkillError};
use url::Url;

use clients::{Clients, Route};
pub use config::{HostPattern, HttpConfig, HttpConfigError, SkillHttpConfig};
use guard::NotPublic;
use hop::Hop;

/// A guarded HTTP client, shared by every skill of a registry.
pub struct Http {
    config: HttpConfig,
    clients: Clients,
}

impl Http {
    /// Checks the settings. Certificates are loaded by the first request that needs them.
    pub fn new(config: HttpConfig) -> Result<Self, HttpConfigError> {
        Ok(Self { clients: Clients::new(&config)?, config })
    }

    /// Sends the request, follows its redirects and reads the answer, all before the scope's
    /// deadline. Must run on a Tokio runtime.
    pub async fn send(&self, request: HttpRequest, scope: &Scope) -> Result<HttpResponse> {
        let exchange = self.exchange(Hop::first(&request, scope)?, scope);
        let mut response =
            tokio::time::timeout_at(scope.deadline.into(), exchange).await.map_err(|_| {
                PlatformError::DeadlineExceeded
                    .because(format!("{} ran out of time waiting for a server", scope.skill))
            })??;
        for sent in request.secret_headers.values().filter_map(|sent| scope.secret(&sent.secret)) {
            answer::redact(&mut response, sent.trim());
        }
        Ok(response)
    }

    async fn exchange(&self, mut hop: Hop, scope: &Scope) -> Result<HttpResponse> {
        let most = self.config.max_redirects;
        for _ in 0..=most {
            let response = self.request(&hop, scope.skill).await?;
            if !hop.follow(&response)? {
                return answer::read(response, self.config.cap(scope.skill)).await;
            }
        }
        Err(PlatformError::TooManyRedirects
            .because(format!("the server was still redirecting after {most} redirects")))
    }

    async fn request(&self, hop: &Hop, skill: &str) -> Result<reqwest::Response> {
        let url = &hop.url;
        let route = self.route(url, skill).await.map_err(|found| found.refuse(url, skill))?;
        let client =
            self.clients.get(route, url).await.map_err(|error| unreachable(url, &*error))?;
        hop.on(client).send().await.map_err(|error| {
            match causes(&error).find_map(|cause| cause.downcast_ref::<NotPublic>()) {
                Some(found) => found.refuse(url, skill),
                None => unreachable(url, &error),
            }
        })
    }

    async fn route(&self, url: &Url, skill: &str) -> Result<Route, NotPublic> {
        if self.config.allows(skill, url) {
            return Ok(Route::Allowed);
        }
        guard::check_literal(url)?;
        let route = self.clients.guarded_route();
        if route == Route::Proxied {
            guard::check_name(url).await?;
        }
        Ok(route)
    }
}

impl fmt::Debug for Http {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Http").field("config", &self.config).finish_non_exhaustive()
    }
}

fn is_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// The host and port. Errors name no more of a URL, since the rest may hold a credential.
fn authority(url: &Url) -> &str {
    &url[url::Position::BeforeHost..url::Position::AfterPort]
}

fn unreachable(url: &Url, error: &(dyn Error + 'static)) -> SkillError {
    let cause = causes(error).last().unwrap_or(error);
    PlatformError::HttpUnreachable.because(format!("cannot fetch from {}: {cause}", authority(url)))
}

fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    iter::successors(Some(error), |&error| error.source())
}
