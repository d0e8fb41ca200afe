//! The shortcut for a plain `tools/call`: one typed parse, then the call path.
//!
//! It takes only requests that are plainly valid. Everything else goes to rmcp, so the protocol's
//! rules and its errors are not written a second time.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ClientCapabilities, JsonRpcResponse, JsonRpcVersion2_0};
use rmcp::model::{ProtocolVersion, RequestId};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use super::handler::run_tool;
use crate::Server;

pub(super) const METHOD: &str = "tools/call";
/// The revision that has no handshake, and names itself in each request.
pub(super) const STATELESS: &ProtocolVersion = &ProtocolVersion::V_2026_07_28;

#[derive(Deserialize)]
pub(super) struct Call<'a> {
    jsonrpc: &'a str,
    pub(super) id: RequestId,
    method: &'a str,
    #[serde(borrow)]
    params: Params<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params<'a> {
    name: &'a str,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
    #[serde(borrow, default, rename = "_meta")]
    meta: Meta<'a>,
}

#[derive(Default, Deserialize)]
struct Meta<'a> {
    #[serde(borrow, rename = "io.modelcontextprotocol/protocolVersion")]
    revision: Option<&'a str>,
    #[serde(rename = "io.modelcontextprotocol/clientCapabilities")]
    capabilities: Option<ClientCapabilities>,
}

pub(super) type Answer = JsonRpcResponse<CallToolResult>;

impl<'a> Call<'a> {
    pub(super) fn parse(message: &'a [u8]) -> Option<Self> {
        let call: Self = serde_json::from_str(str::from_utf8(message).ok()?).ok()?;
        let Meta { revision, capabilities } = &call.params.meta;
        let is_complete =
            revision.is_none_or(|named| named == STATELESS.as_str() && capabilities.is_some());
        (call.jsonrpc == "2.0" && call.method == METHOD && is_complete).then_some(call)
    }

    pub(super) fn name(&self) -> &str {
        self.params.name
    }

    /// Whether it is of the [`STATELESS`] revision. If not, it relies on an earlier handshake.
    pub(super) fn is_stateless(&self) -> bool {
        self.params.meta.revision.is_some()
    }

    /// The call, if there is such a tool. Nothing runs until it is polled.
    pub(super) fn start(
        &self,
        server: &Arc<Server>,
    ) -> Option<impl Future<Output = Answer> + use<>> {
        let entry = server.registry.resolve(self.name()).ok()?.clone();
        let input = match self.params.arguments {
            Some(arguments) => server.registry.parse_input(arguments.get().as_bytes()),
            None => Ok(json!({})),
        };
        let (server, id, is_stateless) = (server.clone(), self.id.clone(), self.is_stateless());
        Some(async move {
            let mut result = run_tool(&server, &entry, input).await;
            result.result_type.take_if(|_| !is_stateless);
            Answer { jsonrpc: JsonRpcVersion2_0, id, result }
        })
    }
}
