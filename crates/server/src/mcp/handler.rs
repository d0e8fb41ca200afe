//! The registry as rmcp sees it.

use std::sync::{Arc, OnceLock};

use agent_skills_core::Result;
use agent_skills_runtime::Entry;
use agent_skills_runtime::tools::{self, Format};
use rmcp::handler::server::common::reject_cursor;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams,
    ReadResourceResponse, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::Value;

use super::guides;
use crate::Server;

const INSTRUCTIONS: &str = "A failed call answers with JSON whose `error.action` says what to do \
    next: `fix_input`, `retry_later`, `escalate` to a person, or `stop`.";

#[derive(Clone)]
pub(super) struct Handler {
    server: Arc<Server>,
    tools: Arc<OnceLock<Result<Vec<Tool>, ErrorData>>>,
}

impl Handler {
    pub(super) fn new(server: Arc<Server>) -> Self {
        Self { server, tools: Arc::default() }
    }

    fn define_tools(&self) -> Result<Vec<Tool>, ErrorData> {
        serde_json::from_value(tools::definitions(self.server.offered(), Format::Mcp))
            .map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}

impl ServerHandler for Handler {
    /// Some clients ask for prompts, completions or a log level whatever a server declares, so each
    /// of those has an empty answer and not an error.
    #[expect(deprecated, reason = "the older revisions have logging")]
    fn get_info(&self) -> ServerConfig {
        let offers = ServerCapabilities::builder().enable_tools().enable_resources();
        ServerConfig::new(offers.enable_prompts().enable_completions().enable_logging().build())
            .with_server_info(Implementation::new(&self.server.name, &self.server.version))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        reject_cursor(page.as_ref())?;
        self.tools.get_or_init(|| self.define_tools()).clone().map(ListToolsResult::with_all_items)
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let entry = self.server.registry.resolve(&call.name).map_err(|error| {
            let message = format!("{}. {}", error.message, error.hint);
            ErrorData::invalid_params(message, Some(error.to_json()))
        })?;
        let input = Ok(call.arguments.unwrap_or_default().into());
        // rmcp's cancellation only sets this token. Dropping the future is what stops the skill.
        let result = context.ct.run_until_cancelled(run_tool(&self.server, entry, input)).await;
        result.map(Into::into).ok_or_else(|| ErrorData::internal_error("cancelled", None))
    }

    async fn list_resources(
        &self,
        page: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        reject_cursor(page.as_ref())?;
        Ok(ListResourcesResult::with_all_items(guides::list(&self.server)))
    }

    async fn read_resource(
        &self,
        wanted: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        guides::read(&self.server, &wanted.uri).map(Into::into)
    }

    /// The log goes to stderr, so a client is sent nothing at any level.
    #[expect(deprecated, reason = "the older revisions have logging")]
    async fn set_level(
        &self,
        _: rmcp::model::SetLevelRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<(), ErrorData> {
        Ok(())
    }
}

/// Calls a skill as a tool.
pub(super) async fn run_tool(
    server: &Server,
    entry: &Entry,
    input: Result<Value>,
) -> CallToolResult {
    let result = match server.authorize(entry).and(input) {
        Ok(input) => server.registry.invoke(entry, input).await.result,
        Err(error) => Err(error),
    };
    match result {
        Ok(output) => CallToolResult::structured(output),
        // Not in `structuredContent`, which clients check against the schema of a success.
        Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_json().to_string())]),
    }
}
