//! Another team's workspace, from `init` to its own server.

use serde_json::json;

use super::downstream::platform;
use super::{REMOTE, connect, land_release, remote_tags};
use crate::release::publish;
use crate::support::Ran;

#[test]
#[ignore = "needs Gitea"]
fn a_workspace_made_by_init_gates_releases_and_serves_a_skill() {
    // Its skills will require `core` from the registry.
    let scratch = platform();
    let gitea = connect(&scratch);
    scratch.xtask(&["sync"]).passed();
    scratch.commit("chore: sync");
    land_release(&scratch);
    publish(&scratch).passed();

    let scratch = scratch.emptied().initialized();
    scratch.git(&["remote", "add", "origin", REMOTE]);
    let own_xtask = |args: &[&str]| scratch.cargo(&[&["xtask"], args].concat()).passed();
    scratch.git(&["switch", "--create", "topic"]);
    own_xtask(&["new", "text/count"]);
    scratch.fill_in("text/count");
    scratch.commit("feat(count): count words");
    own_xtask(&["gate", "--base", "main"]);
    own_xtask(&["release", "prepare", "--execute"]);
    own_xtask(&["release", "publish", "--registry", "team", "--execute"]);
    assert_eq!(gitea.versions("skill-count"), ["1.0.0"]);
    assert!(remote_tags(&scratch).contains(&"skill-count-v1.0.0".to_owned()));

    let params = json!({
        "name": "count",
        "arguments": {"text": "a b"},
        "_meta": {
            "io.modelcontextprotocol/protocolVersion": "2026-07-28",
            "io.modelcontextprotocol/clientCapabilities": {},
        },
    });
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
    scratch.write("../call.jsonl", format!("{call}\n"));
    let mut server = scratch.command(env!("CARGO"));
    server.args(["run", "--", "mcp"]).env("AGENT_SKILLS_HOME", scratch.path("../home"));
    server.stdin(std::fs::File::open(scratch.path("../call.jsonl")).unwrap());
    let answer = Ran::of(&mut server).passed().json();
    assert_eq!(answer["result"]["structuredContent"], json!({"words": 2}));
}
