//! MCP. rmcp speaks the protocol; a plain `tools/call` takes a [shortcut](direct) round its service
//! loop, which costs several times as much as a small skill.

mod direct;
mod guides;
mod handler;
pub(crate) mod http;
mod in_flight;
pub(crate) mod stdio;
