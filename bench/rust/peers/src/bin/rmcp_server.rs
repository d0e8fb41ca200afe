//! Bare rmcp. Usage: rmcp_server stdio | http PORT.

use std::{env, error::Error, sync::Arc};

use bench_peers::{Transaction, Verdict};
use rmcp::{
    Json, ServerHandler, ServiceExt,
    handler::server::{tool::ToolRouter, wrapper::Parameters},
    tool, tool_handler, tool_router,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};

/// The router is built once and shared: stateless HTTP clones the server for every request.
#[derive(Clone)]
struct Server {
    tools: Arc<ToolRouter<Self>>,
}

#[tool_router]
impl Server {
    #[tool(name = "check-transaction", description = "Check a transaction for risk.")]
    fn check_transaction(
        &self,
        Parameters(tx): Parameters<Transaction>,
    ) -> Result<Json<Verdict>, String> {
        bench_peers::check(&tx).map(Json)
    }
}

#[tool_handler(router = self.tools)]
impl ServerHandler for Server {}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let server = Server { tools: Arc::new(Server::tool_router()) };

    let Some(port) = env::args().nth(2) else {
        server.serve(rmcp::transport::io::stdio_pipes()).await?.waiting().await?;
        return Ok(());
    };
    let mut config = StreamableHttpServerConfig::default();
    config.legacy_session_mode = false;
    config.json_response = true;
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);
    Ok(bench_peers::listen(&port, axum::Router::new().route_service("/mcp", service)).await?)
}
