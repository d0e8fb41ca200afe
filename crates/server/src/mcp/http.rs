//! MCP over streamable HTTP. It keeps no session, so any replica can answer any request.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use rmcp::ErrorData;
use rmcp::model::{JsonRpcError, ProtocolVersion};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use uuid::Uuid;

use super::direct::{Call, METHOD, STATELESS};
use super::handler::Handler;
use super::in_flight::InFlight;
use crate::Server;
use crate::http::body;

static SESSION: HeaderName = HeaderName::from_static("mcp-session-id");
static REVISION: HeaderName = HeaderName::from_static("mcp-protocol-version");
static METHOD_NAME: HeaderName = HeaderName::from_static("mcp-method");
static TOOL_NAME: HeaderName = HeaderName::from_static("mcp-name");

struct Endpoint {
    server: Arc<Server>,
    rmcp: StreamableHttpService<Handler, NeverSessionManager>,
    in_flight: InFlight,
}

pub(crate) fn endpoint(server: Arc<Server>) -> MethodRouter {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(server.max_message_bytes())
        // The server's own guard has checked the host, as for every path.
        .disable_allowed_hosts();
    let handler = Handler::new(server.clone());
    let rmcp = StreamableHttpService::new(move || Ok(handler.clone()), Arc::default(), config);
    post(receive).with_state(Arc::new(Endpoint { server, rmcp, in_flight: InFlight::default() }))
}

async fn receive(State(endpoint): State<Arc<Endpoint>>, request: Request) -> Response {
    let Endpoint { server, rmcp, in_flight } = &*endpoint;
    let (parts, message) = request.into_parts();
    let message = match body::read(message, server.max_message_bytes(), server).await {
        Ok(message) => message,
        Err(error) => {
            let status = crate::rest::status(&error);
            let error = ErrorData::invalid_request(error.message.clone(), Some(error.to_json()));
            return body::json(status, &JsonRpcError::new(None, error));
        }
    };
    let session = parts.headers.get(&SESSION).map(HeaderValue::as_bytes);

    if let Some(call) = Call::parse(&message).filter(|call| headers_fit(&parts.headers, call))
        && let Some(running) = call.start(server)
    {
        let answer = match session {
            Some(session) => Box::pin(in_flight.track(session, call.id, running)).await,
            None => Some(running.await),
        };
        return match answer {
            Some(answer) => body::json(StatusCode::OK, &answer),
            // A cancelled request gets no answer, which on HTTP is a stream with no events.
            None => [(CONTENT_TYPE, "text/event-stream")].into_response(),
        };
    }

    if let Some(session) = session {
        in_flight.notice(session, &message);
    }
    let is_handshake = is_handshake(&message);
    let request = Request::from_parts(parts, Body::from(message));
    let response = Box::pin(rmcp.handle(request)).await;
    // An older client cancels with a second request. This id is stored nowhere; it only tells whose
    // call is meant.
    let session = is_handshake.then(|| [(SESSION.clone(), Uuid::new_v4().to_string())]);
    (session, response).into_response()
}

fn is_handshake(message: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Message<'a> {
        method: &'a str,
    }

    matches!(serde_json::from_slice(message), Ok(Message { method: "initialize" }))
}

/// Whether the headers are plainly right for the call.
fn headers_fit(headers: &HeaderMap, call: &Call) -> bool {
    let only = |name: &HeaderName| {
        let mut values = headers.get_all(name).iter();
        values.next().filter(|_| values.next().is_none())?.to_str().ok()
    };
    let accepts =
        |wanted| only(&ACCEPT).is_some_and(|all| all.split(',').any(|one| one.trim() == wanted));
    let sends_json = only(&CONTENT_TYPE)
        .is_some_and(|media_type| media_type.split(';').next() == Some("application/json"));
    let revision_fits = if call.is_stateless() {
        only(&REVISION) == Some(STATELESS.as_str())
            && only(&METHOD_NAME) == Some(METHOD)
            && only(&TOOL_NAME) == Some(call.name())
    } else {
        let older = ProtocolVersion::known_up_to(&ProtocolVersion::LATEST_WITH_INITIALIZE);
        !headers.contains_key(&REVISION)
            || older.iter().any(|known| only(&REVISION) == Some(known.as_str()))
    };
    sends_json && accepts("application/json") && accepts("text/event-stream") && revision_fits
}
