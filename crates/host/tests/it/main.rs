//! The HTTP client, against servers on loopback.
#![cfg(test)]

mod bodies;
mod guards;
mod redirects;

use std::sync::Arc;
use std::time::{Duration, Instant};

use agent_skills_core::effect::Scope;
use agent_skills_core::http::{HttpRequest, HttpResponse};
use agent_skills_core::{PlatformError, Result};
use agent_skills_host::Http;
use serde_json::{Value, json};
use wiremock::matchers::any;
use wiremock::{Mock, MockServer, Request, ResponseTemplate};

const TOKEN: &str = "correct-horse-battery";

async fn serve(answer: ResponseTemplate) -> MockServer {
    let server = MockServer::builder().start().await;
    Mock::given(any()).respond_with(answer).mount(&server).await;
    server
}

fn redirect(status: u16, to: &str) -> ResponseTemplate {
    ResponseTemplate::new(status).insert_header("location", to)
}

async fn received(server: &MockServer) -> Vec<Request> {
    server.received_requests().await.unwrap()
}

fn client(config: Value) -> Http {
    Http::new(serde_json::from_value(config).unwrap()).unwrap()
}

fn allowing(servers: &[&MockServer]) -> Http {
    let hosts: Vec<_> = servers.iter().map(|server| server.address().to_string()).collect();
    client(json!({ "allow_hosts": hosts }))
}

fn scope(skill: &'static str, time: Duration) -> Scope {
    let secrets = [("token".to_owned(), format!("{TOKEN}\n"))].into();
    Scope::new(skill, Instant::now() + time, Arc::new(secrets))
}

async fn send(http: &Http, request: HttpRequest) -> Result<HttpResponse> {
    http.send(request, &scope("reader", Duration::from_secs(60))).await
}

async fn get(http: &Http, url: &str) -> Result<HttpResponse> {
    send(http, HttpRequest::get(url)).await
}

#[track_caller]
fn assert_fails(result: Result<HttpResponse>, code: PlatformError) {
    let error = result.unwrap_err();
    assert!(error.is(code), "{error:?}");
}
