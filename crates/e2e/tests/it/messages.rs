//! MCP's messages.

use serde_json::{Value, json};

pub(crate) const CURRENT: &str = "2026-07-28";
pub(crate) const OLDER: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];

pub(crate) fn request(revision: &str, id: u32, method: &str, mut params: Value) -> Value {
    if revision == CURRENT {
        params["_meta"] = json!({
            "io.modelcontextprotocol/protocolVersion": revision,
            "io.modelcontextprotocol/clientCapabilities": {},
        });
    }
    json!({ "method": method, "params": params, "jsonrpc": "2.0", "id": id })
}

pub(crate) fn call(revision: &str, id: u32, tool: &str, arguments: Value) -> Value {
    request(revision, id, "tools/call", json!({ "name": tool, "arguments": arguments }))
}

/// The same call with a parameter that the shortcut does not know, so that rmcp answers it.
pub(crate) fn by_rmcp(mut call: Value) -> Value {
    call["params"]["unknown"] = true.into();
    call
}

pub(crate) fn initialize(revision: &str) -> Value {
    let client = json!({ "name": "test", "version": "1" });
    let params = json!({ "protocolVersion": revision, "capabilities": {}, "clientInfo": client });
    request(revision, 0, "initialize", params)
}

pub(crate) fn cancel(id: u32) -> Value {
    json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } })
}

/// Calls that end in each way that a call can.
pub(crate) fn varied_calls(revision: &str) -> Vec<Value> {
    let calls = [
        ("echo", json!({ "text": "é\"\n", "page_count": "2" })),
        ("echo", json!({ "txet": 1, "page_count": 10 })),
        ("echo@9", json!({})),
        ("chatter", json!({})),
        ("crash", json!({})),
        ("erase", json!({})),
        ("sign-in", json!({})),
        ("ecko", json!({})),
    ];
    calls.into_iter().map(|(tool, arguments)| call(revision, 1, tool, arguments)).collect()
}

/// The error of a call that failed.
pub(crate) fn tool_error(answer: &Value) -> Value {
    let result = &answer["result"];
    assert_eq!((&result["isError"], result.get("structuredContent")), (&json!(true), None));
    let text = result["content"][0]["text"].as_str().unwrap();
    serde_json::from_str::<Value>(text).unwrap()["error"].take()
}

pub(crate) fn tool_names(answer: &Value) -> Vec<&str> {
    let tools = answer["result"]["tools"].as_array().unwrap();
    tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect()
}
