//! The command line and the servers, as their clients see them.

#![cfg(test)]

mod call;
mod diff;
mod mcp_http;
mod mcp_stdio;
mod messages;
mod rest;

use std::process::Command;

fn program() -> Command {
    let mut program = agent_skills_e2e::command(env!("CARGO_BIN_EXE_test-skills"));
    program.args(["--set", r#"http.allow_hosts=["127.0.0.1"]"#]);
    program
}
