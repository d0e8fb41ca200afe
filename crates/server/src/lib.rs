//! Serves a registry of skills over MCP and REST. No other crate knows a wire protocol.
//!
//! ```no_run
//! use agent_skills_runtime::Registry;
//! use agent_skills_server::Server;
//! use tokio::net::TcpListener;
//!
//! # async fn serve(registry: Registry, stop: impl Future<Output = ()>) -> std::io::Result<()> {
//! let listener = TcpListener::bind("127.0.0.1:8080").await?;
//! Server::new(registry).serve_http(listener, stop).await
//! # }
//! ```

mod http;
mod listing;
mod mcp;
mod rest;
mod server;

pub use crate::listing::{details, summary};
pub use crate::server::Server;
