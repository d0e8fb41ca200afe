//! What becomes of each line from the client.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, Waker};

use rmcp::ErrorData;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcError, RequestId};
use serde::de::IgnoredAny;
use tokio::sync::mpsc::Sender;

use super::Session;
use super::lines::{Line, Lines, id_of};
use super::outbox::append;
use crate::mcp::direct::{Answer, Call};

/// Reads until the input ends. The answers to the lines of one read go out in one write.
pub(super) fn read(session: &Arc<Session>, input: impl Read, rmcp: Sender<ClientJsonRpcMessage>) {
    let mut lines = Lines::new(input, session.server.max_message_bytes());
    let mut answers = Vec::new();
    loop {
        match lines.next() {
            _ if session.stopping.is_cancelled() => break,
            Ok(None) => break,
            Ok(Some(Line::Message([]))) => {}
            Ok(Some(Line::Message(message))) => receive(session, message, &mut answers, &rmcp),
            Ok(Some(Line::TooLong(id))) => {
                let error = session.server.registry.limits().too_large();
                let message = format!("{}. {}", error.message, error.hint);
                let error = ErrorData::invalid_request(message, Some(error.to_json()));
                append(&mut answers, &JsonRpcError::new(id, error));
            }
            Err(error) => {
                tracing::error!("cannot read stdin: {error}");
                break;
            }
        }
        if !lines.is_ready() {
            session.outbox.flush(&mut answers);
        }
    }
    session.outbox.flush(&mut answers);
}

fn receive(
    session: &Arc<Session>,
    message: &[u8],
    answers: &mut Vec<u8>,
    rmcp: &Sender<ClientJsonRpcMessage>,
) {
    let may_call = |call: &Call| call.is_stateless() || session.shook_hands.load(Ordering::Acquire);
    if let Some(call) = Call::parse(message).filter(may_call)
        && let Some(running) = call.start(&session.server)
    {
        let mut running = Box::pin(running);
        return match running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => append(answers, &answer),
            Poll::Pending => answer_later(session, call.id, running),
        };
    }
    session.in_flight.notice(&[], message);
    match serde_json::from_slice(message) {
        Ok(message) => _ = rmcp.blocking_send(message),
        Err(_) => append(answers, &JsonRpcError::new(id_of(message), unreadable(message))),
    }
}

fn answer_later(
    session: &Arc<Session>,
    id: RequestId,
    running: impl Future<Output = Answer> + Send + 'static,
) {
    let running = session.in_flight.track(&[], id.clone(), running);
    let shared = session.clone();
    let answering = async move {
        match shared.abandoned.run_until_cancelled(running).await {
            Some(Some(answer)) => shared.outbox.send(&answer).await,
            Some(None) => {}
            None => {
                let cause =
                    "the call was stopped because stdin closed; keep it open until answered";
                let error = JsonRpcError::new(Some(id), ErrorData::internal_error(cause, None));
                shared.outbox.send(&error).await;
            }
        }
    };
    session.calls.spawn_on(answering, &session.runtime);
}

fn unreadable(line: &[u8]) -> ErrorData {
    match serde_json::from_slice::<IgnoredAny>(line) {
        Ok(_) => ErrorData::invalid_request("send one JSON-RPC 2.0 message on each line", None),
        Err(error) => ErrorData::parse_error(format!("the line is not JSON: {error}"), None),
    }
}
