//! The real binary with the real skills, under the docs' commands and the official clients.

#![cfg(test)]

mod fetching;
mod needs_conformance;
mod needs_data;
mod needs_inspector;
mod needs_openapi;
mod needs_python_mcp;

use std::process::{Command, Output};

use agent_skills_e2e::{Serving, command};
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_agent-skills");

#[test]
fn the_docs_commands_print_what_the_docs_show() {
    let home = tempfile::tempdir().unwrap();
    trycmd::TestCases::new()
        .register_bin("agent-skills", std::path::Path::new(BINARY))
        .env("AGENT_SKILLS_HOME", home.path().display().to_string())
        .case("../../docs/cli.md");
}

fn serve() -> (Serving, String) {
    let server = Serving::start(&mut command(BINARY), &[]);
    let url = format!("http://{}/mcp", server.address);
    (server, url)
}

/// For each skill: an input, and a field of its output with the value that it must have.
fn calls() -> [(&'static str, Value, &'static str, Value); 2] {
    let payment = json!({ "amount": 1250.5, "currency": "USD", "merchant_id": "M12345678901" });
    let text = "The tide comes in twice a day, and the harbour fills within the hour. ".repeat(9);
    let page = json!({ "html": format!("<title>Tides</title><article><p>{text}</p></article>") });
    [
        ("check-transaction", payment, "approved", json!(true)),
        ("web-extract", page, "title", json!("Tides")),
    ]
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{command:?}\n{stdout}\n{stderr}");
    output
}
