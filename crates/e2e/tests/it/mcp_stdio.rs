//! `mcp`

use agent_skills_e2e::{Session, Upstream};
use serde_json::{Value, json};

use crate::messages::*;
use crate::program;

fn session(revision: &str, flags: &[&str]) -> Session {
    let mut session = Session::start(&mut program(), flags);
    if revision != CURRENT {
        assert_eq!(session.ask(&initialize(revision))["result"]["protocolVersion"], revision);
        session.send(&json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
    }
    session
}

fn echo(id: u32) -> Value {
    call(CURRENT, id, "echo", json!({ "text": "hi" }))
}

#[test]
fn the_shortcut_answers_as_rmcp_does_in_every_revision() {
    for revision in OLDER.into_iter().chain([CURRENT]) {
        let mut session = session(revision, &[]);
        for call in varied_calls(revision) {
            assert_eq!(session.ask(&call), session.ask(&by_rmcp(call.clone())), "{call}");
        }
    }
}

#[test]
fn an_output_is_structured_and_valid_under_the_advertised_schema() {
    let mut session = session(CURRENT, &[]);
    let listed = session.ask(&request(CURRENT, 1, "tools/list", json!({})));
    let tool = &listed["result"]["tools"][2];
    assert_eq!(tool["_meta"]["agent-skills/version"], "1.0.0");

    let input =
        json!({ "text": "007", "urgent": "true", "sizes": "[1]", "tags": null, "extra": [[1]] });
    let result = session.ask(&call(CURRENT, 2, "echo", input))["result"].take();
    let note = json!({
        "text": "007", "page_count": 1, "urgent": true, "tags": [], "sizes": [1], "extra": [[1]],
    });
    assert_eq!(result["structuredContent"], json!({ "note": note }));
    assert_eq!(result["content"][0]["text"], result["structuredContent"].to_string());
    assert!(jsonschema::is_valid(&tool["outputSchema"], &result["structuredContent"]));
}

#[test]
fn only_skills_that_can_be_used_are_offered() {
    let list = request(CURRENT, 1, "tools/list", json!({}));
    let mut plain = session(CURRENT, &[]);
    assert_eq!(tool_names(&plain.ask(&list)), ["chatter", "crash", "echo", "fetch", "hog"]);
    for (tool, code) in
        [("erase", "NOT_ALLOWED"), ("erase@*", "NOT_ALLOWED"), ("sign-in", "NEEDS_SETUP")]
    {
        assert_eq!(tool_error(&plain.ask(&call(CURRENT, 2, tool, json!({}))))["code"], code);
    }

    let mut opened = session(CURRENT, &["--allow", "erase", "--set", "skills.sign-in.user=ada"]);
    assert_eq!(tool_names(&opened.ask(&list)).len(), 7);
    assert_eq!(opened.ask(&call(CURRENT, 2, "erase", json!({})))["result"]["isError"], false);
}

#[test]
fn an_unknown_tool_is_a_protocol_error_that_names_the_nearest() {
    let error = session(CURRENT, &[]).ask(&call(CURRENT, 1, "ecko", json!({})))["error"].take();
    assert_eq!(error["code"], -32602);
    assert_eq!(error["message"], "there is no skill `ecko`. Did you mean echo?");
}

#[test]
fn a_call_of_an_older_revision_needs_its_handshake() {
    let answer = session(CURRENT, &[]).ask(&call(OLDER[0], 1, "echo", json!({ "text": "" })));
    assert_eq!(answer["error"]["code"], -32602);
}

#[test]
fn printing_logging_and_panicking_never_reach_the_stream() {
    let mut session = session(CURRENT, &[]);
    assert_eq!(session.ask(&call(CURRENT, 1, "chatter", json!({})))["id"], 1);
    assert_eq!(tool_error(&session.ask(&call(CURRENT, 2, "crash", json!({}))))["code"], "PANIC");
    assert_eq!(session.ask(&echo(3))["id"], 3);
    session.hang_up();
    let (status, rest) = session.finish();
    assert_eq!((status.success(), rest), (true, vec![]));
}

#[test]
fn a_bad_line_is_answered_and_the_session_goes_on() {
    let mut session = session(CURRENT, &["--set", "limits.max_input_bytes=100000"]);
    let long = call(CURRENT, 7, "echo", json!({ "text": "x".repeat(1_000_000) }));
    for (line, code, id) in [
        (b"{\"jsonrpc\"".to_vec(), -32700, Value::Null),
        (b"\xff\xfe".to_vec(), -32700, Value::Null),
        (br#"{"id": "a"}"#.to_vec(), -32600, json!("a")),
        (long.to_string().into_bytes(), -32600, json!(7)),
        (long.to_string().as_bytes()[..900_000].to_vec(), -32600, Value::Null),
    ] {
        session.write([&line[..], b"\n"].concat());
        let answer = session.receive();
        assert_eq!((&answer["error"]["code"], &answer["id"]), (&json!(code), &id));
    }

    let deep = format!("{}{}", "[".repeat(10_000), "]".repeat(10_000));
    session.write(echo(8).to_string().replace("\"hi\"", &deep) + "\n");
    assert_eq!(tool_error(&session.receive())["code"], "INPUT_TOO_DEEP");

    session.write(format!("\r\n\u{feff}{}\r\n{}", echo(9), echo(10)));
    session.hang_up();
    assert_eq!([session.receive()["id"].take(), session.receive()["id"].take()], [9, 10]);
}

#[test]
fn a_client_may_send_everything_before_it_reads() {
    let mut session = session(CURRENT, &[]);
    (0..5000).for_each(|id| session.send(&echo(id)));
    session.hang_up();
    assert_eq!(session.finish().1.len(), 5000);
}

#[test]
fn a_skill_that_holds_its_thread_delays_no_other_call() {
    let (mut session, upstream) = (session(CURRENT, &[]), Upstream::start());
    let hogs = (1..=8).map(|id| {
        session.send(&call(CURRENT, id, "hog", json!({ "port": upstream.port })));
        upstream.hold()
    });
    let hogs: Vec<_> = hogs.collect();
    assert_eq!(session.ask(&echo(9))["id"], 9);
    assert_eq!(session.ask(&call(CURRENT, 10, "chatter", json!({})))["id"], 10);
    drop(hogs);
    assert_eq!(session.receive()["result"]["isError"], false);
}

#[test]
fn a_cancelled_call_drops_its_effect_and_is_not_answered() {
    for revision in [OLDER[3], CURRENT] {
        let (mut session, upstream) = (session(revision, &[]), Upstream::start());
        let fetch = call(revision, 1, "fetch", json!({ "port": upstream.port }));
        for fetch in [fetch.clone(), by_rmcp(fetch)] {
            session.send(&fetch);
            let held = upstream.hold();
            session.send(&cancel(1));
            assert!(held.is_dropped());
            assert_eq!(session.ask(&echo(2))["id"], 2);
        }
    }
}

#[test]
fn a_client_that_leaves_stops_its_calls() {
    let (mut session, upstream) = (session(CURRENT, &[]), Upstream::start());
    session.send(&call(CURRENT, 1, "fetch", json!({ "port": upstream.port })));
    let held = upstream.hold();
    session.hang_up();
    assert!(held.is_dropped());
    assert_eq!(session.receive()["error"]["code"], -32603);
    assert!(session.finish().0.success());
}

#[test]
fn a_signal_lets_the_calls_in_flight_finish() {
    let (mut session, upstream) = (session(CURRENT, &[]), Upstream::start());
    session.send(&call(CURRENT, 1, "fetch", json!({ "port": upstream.port })));
    let held = upstream.hold();
    session.terminate();
    held.release();
    assert_eq!(session.receive()["result"]["isError"], false);
    assert!(session.finish().0.success());
}
