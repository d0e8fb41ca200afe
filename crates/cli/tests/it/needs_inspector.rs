//! The official MCP Inspector, which is the TypeScript client, over the sockets that Node makes.

use agent_skills_e2e::command;
use serde_json::Value;

use crate::{BINARY, calls, serve, succeed};

fn lists_and_calls(target: &[&str]) {
    let home = tempfile::tempdir().unwrap();
    for era in ["legacy", "modern"] {
        let inspect = |flags: &[&str]| {
            let mut inspector = command("mcp-inspector");
            inspector.env("HOME", home.path()).arg("--cli").args(target);
            let output = succeed(inspector.args(["--protocol-era", era, "--method"]).args(flags));
            let complaints = String::from_utf8(output.stderr).unwrap();
            assert!(!complaints.contains("Issue:"), "{complaints}");
            serde_json::from_slice::<Value>(&output.stdout).unwrap()
        };
        let listed = inspect(&["tools/list", "--strict"]);
        for (name, input, field, value) in calls() {
            assert!(listed["tools"].as_array().unwrap().iter().any(|tool| tool["name"] == name));
            let input = input.to_string();
            let result = inspect(&["tools/call", "--tool-name", name, "--tool-args-json", &input]);
            assert_eq!(result["structuredContent"][field], value);
        }
    }
}

#[test]
#[ignore = "needs mcp-inspector"]
fn lists_and_calls_over_stdio() {
    lists_and_calls(&[BINARY, "mcp"]);
}

#[test]
#[ignore = "needs mcp-inspector"]
fn lists_and_calls_over_http() {
    let (_server, url) = serve();
    lists_and_calls(&[&url]);
}
