//! The HTTP listener, and what its paths share.

pub(crate) mod body;
mod guard;

use std::io;
use std::sync::Arc;

use axum::ServiceExt;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use self::guard::LoopbackOnly;
use crate::{Server, mcp, rest};

pub(crate) async fn serve(
    server: Arc<Server>,
    listener: TcpListener,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    let address = listener.local_addr()?;
    if !address.ip().to_canonical().is_loopback() {
        let port = address.port();
        return Err(io::Error::other(format!(
            "{address} is open to other machines, and callers are not identified; \
             listen on 127.0.0.1:{port}"
        )));
    }
    tracing::info!("listening on http://{address}, with MCP at /mcp and REST at /v1/skills");

    let routes = rest::routes(server.clone()).route("/mcp", mcp::http::endpoint(server.clone()));
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    let stopping = CancellationToken::new();
    // `with_state` builds each route once, and not for every request.
    let serving = axum::serve(listener, LoopbackOnly(routes.with_state(())).into_make_service())
        .with_graceful_shutdown(stopping.clone().cancelled_owned());
    let out_of_patience = async {
        stop.await;
        stopping.cancel();
        tokio::time::sleep(server.drain_time()).await;
    };
    tokio::select! {
        served = serving => served,
        () = out_of_patience => Ok(()),
    }
}
