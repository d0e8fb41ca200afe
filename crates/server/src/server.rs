//! What is served, and what a caller may use.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use agent_skills_core::{Effect, ErrorCode, PlatformError, Result};
use agent_skills_runtime::{Entry, Registry};
use tokio::net::TcpListener;

/// A registry, ready to be served. Callers may use its `read` skills, and those that are
/// [allowed](Self::allow).
#[derive(Debug, Clone)]
#[must_use]
pub struct Server {
    pub(crate) registry: Registry,
    pub(crate) name: String,
    pub(crate) version: String,
    allowed: BTreeSet<&'static str>,
}

impl Server {
    /// A server that calls itself `agent-skills`.
    pub fn new(registry: Registry) -> Self {
        Self {
            registry,
            name: "agent-skills".to_owned(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            allowed: BTreeSet::new(),
        }
    }

    /// Sets the name and version that clients are told.
    pub fn identity(self, name: impl Into<String>, version: impl Into<String>) -> Self {
        Self { name: name.into(), version: version.into(), ..self }
    }

    /// Lets callers use a `write` or `send` skill.
    pub fn allow(mut self, name: &str) -> Result<Self> {
        self.allowed.insert(self.registry.resolve(name)?.name());
        Ok(self)
    }

    /// Serves MCP on this process's stdin and stdout, until the client leaves or `stop` completes.
    /// From then on, whatever else the process prints to stdout goes to stderr.
    pub async fn serve_stdio(self, stop: impl Future<Output = ()>) -> io::Result<()> {
        self.report_withheld();
        crate::mcp::stdio::serve(Arc::new(self), stop).await
    }

    /// Serves MCP at `/mcp` and REST under `/v1` until `stop` completes and the calls in flight have
    /// finished. The listener must be on a loopback address, since callers are not identified.
    pub async fn serve_http(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> io::Result<()> {
        self.report_withheld();
        crate::http::serve(Arc::new(self), listener, stop).await
    }

    pub(crate) fn authorize(&self, entry: &Entry) -> Result<()> {
        let (name, effect) = (entry.name(), entry.contract().effect);
        if effect == Effect::Read || self.allowed.contains(name) {
            return Ok(());
        }
        Err(PlatformError::NotAllowed
            .because(format!("{name} is a `{effect}` skill, and this server does not allow it"))
            .with_hint(format!("The operator may start the server with `--allow {name}`.")))
    }

    /// The skills that a model is told about: those that a call could succeed on.
    pub(crate) fn offered(&self) -> impl Iterator<Item = &Entry> {
        let is_usable =
            |entry: &&Entry| self.authorize(entry).is_ok() && entry.missing_settings().is_empty();
        self.registry.entries().filter(is_usable)
    }

    fn report_withheld(&self) {
        for entry in self.registry.entries() {
            let name = entry.name();
            if self.authorize(entry).is_err() {
                tracing::warn!("{name} is not offered until `--allow {name}` is given");
            } else if let missing @ [_, ..] = entry.missing_settings() {
                tracing::warn!("{name} is not offered until these are set: {}", missing.join(", "));
            }
        }
    }

    /// The size of a message that holds the largest input.
    pub(crate) fn max_message_bytes(&self) -> usize {
        const ENVELOPE_BYTES: usize = 64 << 10;
        self.registry.limits().max_input_bytes.saturating_add(ENVELOPE_BYTES)
    }

    /// How long a shutdown waits: enough for any call in flight to finish or time out.
    pub(crate) fn drain_time(&self) -> Duration {
        let longest = self.registry.entries().map(|entry| entry.contract().timeout()).max();
        longest.unwrap_or_default() + Duration::from_secs(1)
    }
}
