//! The connection pools, each built by the first request that needs it.

use std::error::Error;
use std::sync::Arc;

use reqwest::header::HeaderValue;
use reqwest::{Client, Proxy, redirect};
use rustls::{ClientConfig, RootCertStore};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio::sync::OnceCell;
use url::Url;

use super::guard::PublicResolver;
use super::{HttpConfig, HttpConfigError};

type BuildError = Box<dyn Error + Send + Sync>;

/// How a request reaches its host. Each route has its own pool, so a connection that one skill was
/// allowed to open is never lent to a skill that is not.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Route {
    /// Directly, to a host that the operator allows.
    Allowed,
    /// Directly, to public addresses only.
    Public,
    /// Through the operator's proxy.
    Proxied,
}

pub(super) struct Clients {
    user_agent: HeaderValue,
    proxy: Option<Url>,
    /// By route, then by whether TLS is needed: plain HTTP works on a system with no certificates,
    /// and does not wait for them to load.
    pools: [[OnceCell<Client>; 2]; 3],
}

impl Clients {
    pub(super) fn new(config: &HttpConfig) -> Result<Self, HttpConfigError> {
        let proxy = config.proxy.as_deref().filter(|proxy| !proxy.is_empty()).map(|proxy| {
            Url::parse(proxy).ok().filter(super::is_http).ok_or(HttpConfigError::Proxy)
        });
        Ok(Self {
            user_agent: config.user_agent.parse().map_err(|_| HttpConfigError::UserAgent)?,
            proxy: proxy.transpose()?,
            pools: Default::default(),
        })
    }

    /// The route to a host that the operator has not allowed.
    pub(super) fn guarded_route(&self) -> Route {
        if self.proxy.is_some() { Route::Proxied } else { Route::Public }
    }

    pub(super) async fn get(&self, route: Route, url: &Url) -> Result<&Client, BuildError> {
        let proxy = self.proxy.as_ref().filter(|_| route == Route::Proxied);
        let secure = proxy.into_iter().chain([url]).any(|url| url.scheme() == "https");
        let build = async || {
            // Redirects are followed by hand, so that every hop passes the guard.
            let builder = Client::builder()
                .tls_backend_preconfigured(tokio::task::spawn_blocking(move || tls(secure)).await??)
                .user_agent(&self.user_agent)
                .redirect(redirect::Policy::none())
                .no_proxy();
            let builder = match proxy {
                Some(proxy) => builder.proxy(Proxy::all(proxy.clone())?),
                None if route == Route::Allowed => builder,
                None => builder.dns_resolver(PublicResolver),
            };
            Ok(builder.build()?)
        };
        self.pools[route as usize][usize::from(secure)].get_or_try_init(build).await
    }
}

/// Names its own provider, since the process-wide default belongs to the application.
fn tls(secure: bool) -> Result<ClientConfig, rustls::Error> {
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let builder =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let builder = if secure {
        builder.with_platform_verifier()?
    } else {
        builder.with_root_certificates(RootCertStore::empty())
    };
    let mut config = builder.with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    Ok(config)
}
