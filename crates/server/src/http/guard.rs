//! Keeps web pages out. A browser lets any page send requests to loopback, directly or under a name
//! that the page's owner points there, but it always tells the truth in `Host` and `Origin`.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::net::{Ipv4Addr, Ipv6Addr};
use std::task::{Context, Poll};

use agent_skills_core::{ErrorCode, PlatformError};
use axum::Router;
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::http::header::{HOST, ORIGIN};
use axum::response::Response;
use axum::routing::future::RouteFuture;
use tokio_util::either::Either;
use tower::Service;

use crate::rest;

/// The routes, for requests that both name a loopback host and come from one.
#[derive(Clone)]
pub(super) struct LoopbackOnly(pub(super) Router);

impl Service<Request> for LoopbackOnly {
    type Response = Response;
    type Error = Infallible;
    type Future = Either<RouteFuture<Infallible>, Ready<Result<Response, Infallible>>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let Some(header) = foreign_header(request.headers()) else {
            return Either::Left(self.0.call(request));
        };
        let error = PlatformError::NotAllowed
            .because(format!("the request's {header} is not this machine"))
            .with_hint("Call localhost, 127.0.0.1 or [::1], and not from another site's page.");
        Either::Right(ready(Ok(rest::failure(&error))))
    }
}

fn foreign_header(headers: &HeaderMap) -> Option<&'static str> {
    let mut hosts = headers.get_all(HOST).iter().peekable();
    if hosts.peek().is_none() || !hosts.all(|host| host.to_str().is_ok_and(is_loopback)) {
        return Some("Host");
    }
    let is_local = |origin: &str| matches!(origin.split_once("://"), Some(("http" | "https", host)) if is_loopback(host));
    let mut origins = headers.get_all(ORIGIN).iter();
    (!origins.all(|origin| origin.to_str().is_ok_and(is_local))).then_some("Origin")
}

fn is_loopback(authority: &str) -> bool {
    let host = match authority.rsplit_once(':') {
        Some((host, port)) if port.parse::<u16>().is_ok() => host,
        _ => authority,
    };
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(host) => host.parse::<Ipv6Addr>().is_ok_and(|ip| ip.to_canonical().is_loopback()),
        None => {
            host.eq_ignore_ascii_case("localhost")
                || host.parse::<Ipv4Addr>().is_ok_and(|ip| ip.is_loopback())
        }
    }
}

#[test]
fn only_this_machine_is_loopback() {
    for local in ["localhost", "LocalHost:80", "127.0.0.1:8080", "127.9.9.9", "[::1]", "[::1]:1"] {
        assert!(is_loopback(local), "{local}");
    }
    for foreign in [
        "",
        "example.com",
        "localhost.example.com",
        "127.0.0.1.example.com:80",
        "localhost:80@example.com",
        "0.0.0.0",
        "[::]",
    ] {
        assert!(!is_loopback(foreign), "{foreign}");
    }
}
