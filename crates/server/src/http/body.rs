//! The bodies of requests and of answers.

use std::time::Duration;

use agent_skills_core::{ErrorCode, PlatformError, Result};
use axum::body::{Body, Bytes, HttpBody};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use serde::Serialize;

use crate::Server;

/// How long the rest of a refused body is taken and thrown away. Many clients read no answer until
/// they have sent everything, and would see only a broken connection.
const LINGER: Duration = Duration::from_secs(5);

/// The whole body, or at once an error if it is, or says it is, over `limit` bytes.
pub(crate) async fn read(mut body: Body, limit: usize, server: &Server) -> Result<Bytes> {
    if body.size_hint().lower() <= limit as u64 {
        match Limited::new(&mut body, limit).collect().await {
            Ok(whole) => return Ok(whole.to_bytes()),
            Err(error) if error.is::<LengthLimitError>() => {}
            Err(error) => {
                return Err(PlatformError::InvalidInput
                    .because(format!("the request's body is cut short: {error}"))
                    .with_hint("Send it again."));
            }
        }
    }
    let discard = async move { while let Some(Ok(_)) = body.frame().await {} };
    tokio::spawn(tokio::time::timeout(LINGER, discard));
    Err(server.registry.limits().too_large())
}

pub(crate) fn json(status: StatusCode, value: &impl Serialize) -> Response {
    let mut text = Vec::with_capacity(512);
    serde_json::to_writer(&mut text, value).expect("an answer holds only JSON");
    let mut response = Response::new(Body::from(text));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}
