//! The floor: the same tool as a plain JSON POST, without MCP. Usage: axum_floor http PORT

use axum::{Json, Router, http::StatusCode, routing::post};
use bench_peers::{Transaction, Verdict};

async fn check(Json(tx): Json<Transaction>) -> Result<Json<Verdict>, (StatusCode, String)> {
    bench_peers::check(&tx).map(Json).map_err(|why| (StatusCode::UNPROCESSABLE_ENTITY, why))
}

#[tokio::main]
async fn main() -> std::io::Result<()> {
    let port = std::env::args().nth(2).expect("usage: axum_floor http PORT");
    bench_peers::listen(&port, Router::new().route("/check-transaction", post(check))).await
}
