//! One request of a chain, and what a redirect makes of it.

use agent_skills_core::effect::Scope;
use agent_skills_core::http::{HttpRequest, SecretHeader};
use agent_skills_core::{ErrorCode, PlatformError, Result};
use reqwest::header::{self, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, Method, RequestBuilder, Response};
use url::Url;

use super::{authority, is_http};

/// The client alone says where a request goes and how it is framed.
const RESERVED: [HeaderName; 5] = [
    header::HOST,
    header::CONTENT_LENGTH,
    header::TRANSFER_ENCODING,
    header::CONNECTION,
    header::UPGRADE,
];

/// Any other header could be a credential, so only these follow a redirect to another origin.
const HARMLESS: [HeaderName; 5] = [
    header::ACCEPT,
    header::ACCEPT_LANGUAGE,
    header::CONTENT_TYPE,
    header::RANGE,
    header::USER_AGENT,
];

pub(super) struct Hop {
    pub(super) url: Url,
    method: Method,
    headers: HeaderMap,
    body: Option<Vec<u8>>,
}

impl Hop {
    pub(super) fn first(request: &HttpRequest, scope: &Scope) -> Result<Self> {
        let invalid = |why| PlatformError::InvalidUrl.because(format!("the URL is wrong: {why}"));
        let url = Url::parse(&request.url).map_err(|error| invalid(error.to_string()))?;
        if !is_http(&url) {
            return Err(invalid("it is not http or https".to_owned()));
        }
        let unsendable = |what: &str| {
            PlatformError::InvalidInput
                .because(format!("{what:?} cannot be sent in an HTTP request"))
                .with_hint("Leave line breaks and control characters out of headers.")
        };
        let name_of = |name: &str| {
            let parsed = name.parse::<HeaderName>().map_err(|_| unsendable(name))?;
            Ok((!RESERVED.contains(&parsed)).then_some(parsed))
        };
        let mut headers = HeaderMap::new();
        for (name, value) in &request.headers {
            let value = value.parse().map_err(|_| unsendable(name))?;
            headers.extend(name_of(name)?.map(|name| (name, value)));
        }
        for (name, header) in &request.secret_headers {
            let value = secret_value(header, scope)?;
            headers.extend(name_of(name)?.map(|name| (name, value)));
        }
        let method = request.method.to_string();
        Ok(Self {
            url,
            method: method.parse().map_err(|_| unsendable(&method))?,
            headers,
            body: request.body.as_ref().map(|body| body.as_bytes().to_vec()),
        })
    }

    pub(super) fn on(&self, client: &Client) -> RequestBuilder {
        let request =
            client.request(self.method.clone(), self.url.clone()).headers(self.headers.clone());
        match &self.body {
            Some(body) => request.body(body.clone()),
            None => request,
        }
    }

    /// Becomes the next request if the response is a redirect, and says whether it was.
    pub(super) fn follow(&mut self, response: &Response) -> Result<bool> {
        let status = response.status().as_u16();
        let (301..=303 | 307 | 308, Some(location)) =
            (status, response.headers().get(header::LOCATION))
        else {
            return Ok(false);
        };
        let next = self.url.join(&String::from_utf8_lossy(location.as_bytes()));
        let next = next.ok().filter(is_http).ok_or_else(|| {
            let host = authority(&self.url);
            PlatformError::InvalidUrl
                .because(format!("{host} redirects to something that is not an http or https URL"))
        })?;
        if matches!((status, &self.method), (301 | 302, &Method::POST))
            || (status == 303 && self.method != Method::HEAD)
        {
            self.method = Method::GET;
            self.body = None;
            self.headers.remove(header::CONTENT_TYPE);
        }
        if next.origin() != self.url.origin() {
            let harmless = |name| {
                let value = self.headers.get(&name).filter(|value| !value.is_sensitive())?;
                Some((name, value.clone()))
            };
            self.headers = HARMLESS.into_iter().filter_map(harmless).collect();
        }
        self.url = next;
        Ok(true)
    }
}

fn secret_value(header: &SecretHeader, scope: &Scope) -> Result<HeaderValue> {
    let wrong = |how| {
        let (skill, name) = (scope.skill, header.secret.name());
        PlatformError::NeedsSetup.because(format!("the secret `{name}` of {skill} {how}"))
    };
    // A token that was read from a file often ends in a line break.
    let secret = scope.secret(&header.secret).ok_or_else(|| wrong("has no value"))?.trim();
    let mut value = HeaderValue::try_from(format!("{}{secret}", header.prefix))
        .map_err(|_| wrong("has a character that a header cannot hold"))?;
    value.set_sensitive(true);
    Ok(value)
}
