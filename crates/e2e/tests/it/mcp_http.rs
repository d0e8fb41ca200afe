//! `/mcp`

use std::net::TcpStream;

use agent_skills_e2e::{Reply, Serving, Upstream};
use serde_json::{Value, json};

use crate::messages::*;
use crate::program;

/// Sends a message with the right headers, but for those in `changed`; an empty one is left out.
fn open(server: &Serving, revision: &str, message: &Value, changed: &[(&str, &str)]) -> TcpStream {
    let mut headers = vec![
        ("Content-Type", "application/json"),
        ("Accept", "application/json, text/event-stream"),
        ("MCP-Protocol-Version", revision),
    ];
    if revision == CURRENT {
        headers.push(("Mcp-Method", message["method"].as_str().unwrap()));
        headers.extend(message["params"]["name"].as_str().map(|name| ("Mcp-Name", name)));
    }
    headers.retain(|(name, _)| changed.iter().all(|(other, _)| other != name));
    headers.extend(changed.iter().filter(|(_, value)| !value.is_empty()));
    server.open("POST /mcp", &headers, &message.to_string())
}

fn ask(server: &Serving, revision: &str, message: &Value, changed: &[(&str, &str)]) -> Reply {
    Reply::read(open(server, revision, message, changed))
}

#[test]
fn the_shortcut_answers_as_rmcp_does_whatever_the_headers() {
    let server = Serving::start(&mut program(), &[]);
    let changes: [&[_]; 12] = [
        &[],
        &[("Content-Type", "text/plain")],
        &[("Content-Type", "application/json; charset=utf-8")],
        &[("Accept", "application/json")],
        &[("Accept", "application/json;q=0, text/event-stream")],
        &[("MCP-Protocol-Version", "")],
        &[("MCP-Protocol-Version", "1999-01-01")],
        &[("MCP-Protocol-Version", CURRENT)],
        &[("MCP-Protocol-Version", OLDER[3]), ("MCP-Protocol-Version", OLDER[3])],
        &[("Mcp-Method", "tools/list")],
        &[("Mcp-Name", "")],
        &[("Mcp-Name", "chatter")],
    ];
    for revision in OLDER.into_iter().chain([CURRENT]) {
        for call in varied_calls(revision) {
            for changed in changes {
                let direct = ask(&server, revision, &call, changed);
                let slow = ask(&server, revision, &by_rmcp(call.clone()), changed);
                assert_eq!(
                    (direct.status, direct.json),
                    (slow.status, slow.json),
                    "{call} {changed:?}"
                );
            }
        }
    }
}

#[test]
fn every_revision_lists_and_calls() {
    let server = Serving::start(&mut program(), &[]);
    for revision in OLDER {
        let hello = ask(&server, revision, &initialize(revision), &[]).json["result"].take();
        assert_eq!(hello["protocolVersion"], revision);
        assert_eq!(hello["serverInfo"]["name"], "test-skills");
    }
    for revision in OLDER.into_iter().chain([CURRENT]) {
        let listed = ask(&server, revision, &request(revision, 1, "tools/list", json!({})), &[]);
        assert!(tool_names(&listed.json).contains(&"echo"));
        let called =
            ask(&server, revision, &call(revision, 2, "echo", json!({ "text": "hi" })), &[]);
        assert_eq!(called.json["result"]["structuredContent"]["note"]["text"], "hi");
    }
}

#[test]
fn a_disconnect_drops_the_calls_effect() {
    let (server, upstream) = (Serving::start(&mut program(), &[]), Upstream::start());
    for revision in [OLDER[3], CURRENT] {
        let fetch = call(revision, 1, "fetch", json!({ "port": upstream.port }));
        for fetch in [fetch.clone(), by_rmcp(fetch)] {
            let connection = open(&server, revision, &fetch, &[]);
            let held = upstream.hold();
            drop(connection);
            assert!(held.is_dropped());
        }
    }
}

#[test]
fn an_older_client_cancels_its_own_call_and_nobody_elses() {
    let (server, upstream) = (Serving::start(&mut program(), &[]), Upstream::start());
    let revision = OLDER[3];
    let fetch = call(revision, 1, "fetch", json!({ "port": upstream.port }));
    let [(ours, _connection, our_effect), (_, theirs, their_effect)] = [(); 2].map(|()| {
        let hello = ask(&server, revision, &initialize(revision), &[]);
        let session = hello.header("mcp-session-id").unwrap().to_owned();
        let connection = open(&server, revision, &fetch, &[("Mcp-Session-Id", &session)]);
        (session, connection, upstream.hold())
    });

    assert_eq!(ask(&server, revision, &cancel(1), &[("Mcp-Session-Id", &ours)]).status, 202);
    assert!(our_effect.is_dropped());
    their_effect.release();
    assert_eq!(Reply::read(theirs).json["result"]["isError"], false);
}

#[test]
fn a_message_over_the_limit_is_refused_with_the_limit() {
    let server = Serving::start(&mut program(), &["--set", "limits.max_input_bytes=1000"]);
    let echo = |size| call(CURRENT, 1, "echo", json!({ "text": "x".repeat(size) }));
    assert_eq!(
        tool_error(&ask(&server, CURRENT, &echo(2000), &[]).json)["code"],
        "INPUT_TOO_LARGE"
    );
    let refused = ask(&server, CURRENT, &echo(100_000), &[]);
    assert_eq!(refused.status, 413);
    assert_eq!(refused.json["error"]["message"], "the input is over the limit of 1000 bytes");
}
