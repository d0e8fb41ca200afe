//! The official Python client.

use agent_skills_e2e::command;
use serde_json::{Value, json};

use crate::{BINARY, calls, serve, succeed};

#[test]
#[ignore = "needs a python3 with the package mcp"]
fn lists_and_calls_over_both_transports_in_both_eras() {
    let (_server, url) = serve();
    let mut requests = Vec::from(calls().map(|(name, input, ..)| json!([name, input])));
    requests.push(json!(["check-transaction", {}]));
    for target in [BINARY, &url] {
        for (mode, revision) in [("auto", "2026-07-28"), ("legacy", "2025-11-25")] {
            let script = ["tests/it/client.py", mode, &json!(requests).to_string(), target];
            let output = succeed(command("python3").args(script));
            let seen: Value = serde_json::from_slice(&output.stdout).unwrap();

            assert_eq!(seen["revision"], revision);
            for (index, (name, _, field, value)) in calls().into_iter().enumerate() {
                assert!(seen["tools"].as_array().unwrap().contains(&json!(name)));
                assert_eq!(seen["results"][index]["structuredContent"][field], value);
            }
            assert_eq!(seen["results"][2]["isError"], true);
            assert!(seen["guide"].as_str().unwrap().starts_with("---\nname: web-extract"));
        }
    }
}
