//! The [direct](super::direct) calls that a client can still cancel.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rmcp::model::RequestId;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

/// A request's id, and the session in which it is unique.
type Key = (Vec<u8>, RequestId);

#[derive(Clone, Default)]
pub(super) struct InFlight(Arc<Mutex<HashMap<Key, CancellationToken>>>);

#[derive(Deserialize)]
struct Cancellation<'a> {
    method: &'a str,
    params: Target,
}

#[derive(Deserialize)]
struct Target {
    #[serde(rename = "requestId")]
    id: RequestId,
}

impl InFlight {
    /// The call, or `None` once it is cancelled. It can be from now on, not just once it is polled.
    pub(super) fn track<F: Future>(
        &self,
        session: &[u8],
        id: RequestId,
        call: F,
    ) -> impl Future<Output = Option<F::Output>> + use<F> {
        let (key, token) = ((session.to_vec(), id), CancellationToken::new());
        self.calls().insert(key.clone(), token.clone());
        let tracked = Tracked(self.clone(), key);
        async move {
            let _tracked = tracked;
            token.run_until_cancelled(call).await
        }
    }

    /// Cancels the call that this message names, if it is a cancellation.
    pub(super) fn notice(&self, session: &[u8], message: &[u8]) {
        if let Ok(Cancellation { method: "notifications/cancelled", params }) =
            serde_json::from_slice(message)
            && let Some(token) = self.calls().get(&(session.to_vec(), params.id))
        {
            token.cancel();
        }
    }

    fn calls(&self) -> MutexGuard<'_, HashMap<Key, CancellationToken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Forgets a call however it ends.
struct Tracked(InFlight, Key);

impl Drop for Tracked {
    fn drop(&mut self) {
        self.0.calls().remove(&self.1);
    }
}
