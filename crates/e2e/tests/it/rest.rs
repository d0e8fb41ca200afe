//! REST, and the listener itself.

use agent_skills_e2e::{Reply, Serving, Upstream};
use serde_json::{Value, json};

use crate::program;

#[test]
fn every_answer_has_its_status_and_is_in_the_openapi_document() {
    let server = Serving::start(&mut program(), &["--set", "limits.max_input_bytes=1000"]);
    let document = server.ask("GET /openapi.json", &[], "").json;
    let long = json!({ "text": "x".repeat(1000) }).to_string();
    for (skill, input, status, code) in [
        ("echo", "\u{feff}{\"text\": \"hi\"}\r\n", 200, None),
        ("chatter", "", 200, None),
        ("echo", "{}", 422, Some("INVALID_INPUT")),
        ("echo", "{", 422, Some("INVALID_INPUT")),
        ("echo", &long, 413, Some("INPUT_TOO_LARGE")),
        ("erase", "{}", 403, Some("NOT_ALLOWED")),
        ("crash", "{}", 500, Some("PANIC")),
    ] {
        let path = format!("/v1/skills/{skill}/call");
        let reply = server.ask(&format!("POST {path}"), &[], input);
        assert_eq!((reply.status, reply.json["error"]["code"].as_str()), (status, code), "{input}");

        let response = &document["paths"][&path]["post"]["responses"][status.to_string()];
        let reference = response["content"]["application/json"]["schema"]["$ref"].as_str().unwrap();
        assert!(jsonschema::is_valid(document.pointer(&reference[1..]).unwrap(), &reply.json));
    }
    for skill in server.ask("GET /v1/skills", &[], "").json.as_array().unwrap() {
        assert!(jsonschema::is_valid(&document["components"]["schemas"]["Skill"], skill));
    }
}

#[test]
fn a_wrong_name_path_or_method_is_an_error_in_the_usual_form() {
    let server = Serving::start(&mut program(), &[]);
    for (request, status, message) in [
        ("POST /v1/skills/ecko/call", 404, "there is no skill `ecko`"),
        ("POST /v1/skills/echo@%3E=9/call", 422, "echo is at 1.0.0, which is not >=9"),
        ("GET /v1/skills/ecko", 404, "there is no skill `ecko`"),
        ("GET /v1/skills/echo/call", 405, "this path takes no GET"),
        ("GET /v2", 404, "there is no such path"),
    ] {
        let reply = server.ask(request, &[], "");
        assert_eq!((reply.status, &reply.json["error"]["message"]), (status, &json!(message)));
    }
}

#[test]
fn a_body_that_says_it_is_too_large_is_refused_before_it_is_sent() {
    let server = Serving::start(&mut program(), &[]);
    let reply = server.ask("POST /v1/skills/echo/call", &[("Content-Length", "999999999999")], "");
    assert_eq!(reply.status, 413);
}

#[test]
fn a_client_that_sends_all_of_a_body_that_is_too_large_still_hears_why() {
    let server = Serving::start(&mut program(), &[]);
    let reply = server.ask("POST /v1/skills/echo/call", &[], &" ".repeat(40 << 20));
    assert_eq!(reply.json["error"]["code"], "INPUT_TOO_LARGE");
}

#[test]
fn a_models_tool_call_is_answered_under_the_same_rules() {
    let server = Serving::start(&mut program(), &[]);
    let tools = server.ask("GET /v1/tools?format=anthropic", &[], "").json;
    let names: Vec<_> = tools.as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(names, ["chatter", "crash", "echo", "fetch", "hog"]);
    assert_eq!(server.ask("GET /v1/tools", &[], "").status, 422);

    let answer = |name| {
        let call = json!({ "type": "tool_use", "id": "t", "name": name, "input": {} });
        server.ask("POST /v1/tool-calls", &[], &call.to_string()).json
    };
    assert_eq!(
        answer("chatter"),
        json!({ "type": "tool_result", "tool_use_id": "t", "content": "{}", "is_error": false })
    );
    let refusal: Value =
        serde_json::from_str(answer("erase")["content"].as_str().unwrap()).unwrap();
    assert_eq!(refusal["error"]["code"], "NOT_ALLOWED");
}

#[test]
fn another_sites_page_is_kept_out_of_every_path() {
    let server = Serving::start(&mut program(), &[]);
    for request in ["GET /healthz", "POST /v1/skills/chatter/call", "POST /mcp", "GET /nowhere"] {
        for header in
            [("Host", "example.com"), ("Origin", "https://example.com"), ("Origin", "null")]
        {
            assert_eq!(server.ask(request, &[header], "").status, 403, "{request} {header:?}");
        }
    }
    let local = [("Host", "localhost:1"), ("Origin", "http://localhost:3000")];
    assert_eq!(server.ask("GET /healthz", &local, "").status, 200);
}

#[test]
fn an_address_that_other_machines_can_reach_is_refused() {
    let output = program().args(["serve", "--listen", "0.0.0.0:0"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("is open to other machines"));
}

#[test]
fn skills_that_hold_their_threads_delay_no_other_call() {
    let (server, upstream) = (Serving::start(&mut program(), &[]), Upstream::start());
    let input = json!({ "port": upstream.port }).to_string();
    let threads = std::thread::available_parallelism().unwrap().get();
    let hog = |_| (server.open("POST /v1/skills/hog/call", &[], &input), upstream.hold());
    let _hogs: Vec<_> = (0..=threads).map(hog).collect();
    assert_eq!(server.ask("POST /v1/skills/chatter/call", &[], "{}").status, 200);
}

#[test]
fn a_disconnect_drops_the_calls_effect() {
    let (server, upstream) = (Serving::start(&mut program(), &[]), Upstream::start());
    let input = json!({ "port": upstream.port }).to_string();
    let connection = server.open("POST /v1/skills/fetch/call", &[], &input);
    let held = upstream.hold();
    drop(connection);
    assert!(held.is_dropped());
}

#[test]
fn a_signal_lets_the_calls_in_flight_finish() {
    let (server, upstream) = (Serving::start(&mut program(), &[]), Upstream::start());
    let input = json!({ "port": upstream.port }).to_string();
    let connection = server.open("POST /v1/skills/fetch/call", &[], &input);
    let held = upstream.hold();
    server.terminate();
    server.logged("stopping");
    held.release();
    assert_eq!(Reply::read(connection).status, 200);
    assert!(server.finish().success());
}
