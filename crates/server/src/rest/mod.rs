//! REST: the input as the body, and the output or the error as the answer.

mod openapi;

use std::sync::Arc;

use agent_skills_core::{ErrorCode, PlatformError, Result, SkillError};
use agent_skills_runtime::tools::{self, Format, ToolCall};
use axum::Router;
use axum::body::Body;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::{Method, StatusCode};
use axum::response::Response;
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::http::body;
use crate::{Server, details, summary};

type Shared = State<Arc<Server>>;
type Name = Result<Path<String>, PathRejection>;

pub(crate) fn routes(server: Arc<Server>) -> Router {
    Router::new()
        .route("/v1/skills", get(list))
        .route("/v1/skills/{name}", get(show))
        .route("/v1/skills/{name}/call", post(call))
        .route("/v1/tools", get(define_tools))
        .route("/v1/tool-calls", post(answer_tool_call))
        .route("/openapi.json", get(async |State(server): Shared| ok(&openapi::document(&server))))
        .route("/healthz", get(async || ok(&json!({ "status": "ok" }))))
        .fallback(async || misdirected(StatusCode::NOT_FOUND, "there is no such path"))
        .method_not_allowed_fallback(async |method: Method| {
            misdirected(StatusCode::METHOD_NOT_ALLOWED, &format!("this path takes no {method}"))
        })
        .with_state(server)
}

async fn list(State(server): Shared) -> Response {
    ok(&server.registry.entries().map(summary).collect())
}

async fn show(State(server): Shared, name: Name) -> Response {
    answer(name.map_err(invalid).and_then(|name| server.registry.resolve(&name).map(details)))
}

async fn call(State(server): Shared, name: Name, input: Body) -> Response {
    let result = async {
        let registry = &server.registry;
        let input = body::read(input, registry.limits().max_input_bytes, &server).await?;
        let entry = registry.resolve(&name.map_err(invalid)?)?;
        server.authorize(entry)?;
        let input = if input.is_empty() { json!({}) } else { registry.parse_input(&input)? };
        registry.invoke(entry, input).await.result
    };
    answer(result.await)
}

#[derive(Deserialize)]
struct Wanted {
    format: String,
}

async fn define_tools(
    State(server): Shared,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Response {
    let format = wanted.map_or(String::new(), |wanted| wanted.0.format).parse::<Format>();
    let format =
        format.map_err(|error| invalid(error).with_hint("Name one, as in `?format=openai`."));
    answer(format.map(|format| tools::definitions(server.offered(), format)))
}

async fn answer_tool_call(State(server): Shared, call: Body) -> Response {
    let result = async {
        let registry = &server.registry;
        let call = body::read(call, registry.limits().max_input_bytes, &server).await?;
        let call = ToolCall::from_json(registry.parse_input(&call)?)?;
        Ok(match registry.resolve(call.name()).and_then(|entry| server.authorize(entry)) {
            Ok(()) => call.run(registry).await,
            Err(refusal) => call.reply(Err(refusal)),
        })
    };
    answer(result.await)
}

fn invalid(cause: impl ToString) -> SkillError {
    PlatformError::InvalidInput.because(cause.to_string())
}

fn misdirected(status: StatusCode, cause: &str) -> Response {
    let error = invalid(cause).with_hint("/openapi.json lists the paths and their methods.");
    body::json(status, &error.to_json())
}

fn answer(result: Result<Value>) -> Response {
    result.map_or_else(|error| failure(&error), |value| ok(&value))
}

fn ok(value: &Value) -> Response {
    body::json(StatusCode::OK, value)
}

pub(crate) fn failure(error: &SkillError) -> Response {
    body::json(status(error), &error.to_json())
}

/// The status of the error's kind, but for the two mistakes that HTTP has its own word for.
pub(crate) fn status(error: &SkillError) -> StatusCode {
    if error.is(PlatformError::UnknownSkill) {
        StatusCode::NOT_FOUND
    } else if error.is(PlatformError::InputTooLarge) {
        StatusCode::PAYLOAD_TOO_LARGE
    } else {
        StatusCode::from_u16(error.kind.http_status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }
}
