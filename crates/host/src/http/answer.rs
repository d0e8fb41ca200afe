//! Reading the last response of a chain.

use std::collections::BTreeMap;

use agent_skills_core::http::{Body, HttpResponse};
use agent_skills_core::{ErrorCode, PlatformError, Result};
use reqwest::Response;

use super::{authority, text, unreachable};

/// A shorter value could be an ordinary word or number of the answer.
const SHORTEST_REDACTED: usize = 8;

/// Reads at most `cap` bytes, counted as they leave the decompressor.
pub(super) async fn read(mut response: Response, cap: usize) -> Result<HttpResponse> {
    let mut url = response.url().clone();
    let too_large = || {
        PlatformError::ResponseTooLarge
            .because(format!("the answer of {} is over the limit of {cap} bytes", authority(&url)))
            .with_hint(
                "Fetch something smaller, or have the operator raise `http.max_response_bytes`.",
            )
    };
    if response.content_length().is_some_and(|length| length > cap as u64) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| unreachable(&url, &error))? {
        if chunk.len() > cap - bytes.len() {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    let mut headers = BTreeMap::<String, String>::new();
    for (name, value) in response.headers() {
        let value = String::from_utf8_lossy(value.as_bytes());
        (headers.entry(name.to_string()))
            .and_modify(|values| values.extend([", ", &value]))
            .or_insert_with(|| value.to_string());
    }
    let body = text::decode(bytes, headers.get("content-type").map(String::as_str));
    url.set_fragment(None);
    Ok(HttpResponse::new(response.status().as_u16(), url.into(), headers, body))
}

/// Hides a secret that the server has echoed, as many do when they refuse one.
pub(super) fn redact(response: &mut HttpResponse, secret: &str) {
    let body = match &mut response.body {
        Body::Text(text) => Some(text),
        Body::Binary(_) => None,
    };
    for text in response.headers.values_mut().chain([&mut response.url]).chain(body) {
        if secret.len() >= SHORTEST_REDACTED && text.contains(secret) {
            *text = text.replace(secret, "[redacted]");
        }
    }
}
