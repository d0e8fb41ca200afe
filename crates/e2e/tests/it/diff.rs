//! `diff`

use std::fs;
use std::process::Output;

use agent_skills_e2e::Session;
use serde_json::{Value, json};

use crate::messages::{CURRENT, request};
use crate::program;

fn diff(old: impl ToString, new: impl ToString, flags: &[&str]) -> Output {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("old"), old.to_string()).unwrap();
    fs::write(dir.path().join("new"), new.to_string()).unwrap();
    program().current_dir(&dir).args(["diff", "old", "new"]).args(flags).output().unwrap()
}

fn verdict(output: &Output) -> (Option<i32>, Value) {
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

#[test]
fn a_servers_tools_are_compared_however_they_were_saved() {
    let reply =
        Session::start(&mut program(), &[]).ask(&request(CURRENT, 1, "tools/list", json!({})));
    let mut tools = reply["result"]["tools"].clone();
    let windows = format!("\u{feff}{tools:#}").replace('\n', "\r\n");
    let unchanged = (Some(0), json!({ "bump": "none", "findings": [] }));
    assert_eq!(verdict(&diff(&reply, windows, &["--json", "--fail-on", "patch"])), unchanged);

    tools[2]["inputSchema"]["properties"]["page_count"]["maximum"] = 8.into();
    let (status, report) = verdict(&diff(&reply["result"], &tools, &["--json"]));
    assert_eq!((status, &report["bump"]), (Some(0), &json!("major")));
    assert_eq!(report["findings"][0]["witness"]["page_count"], 9);

    assert_eq!(diff(&reply, &tools, &["--fail-on", "major"]).status.code(), Some(1));
    assert_eq!(diff(&tools, &reply, &["--fail-on", "major"]).status.code(), Some(0));
    assert_eq!(diff(&tools, &reply, &["--fail-on", "Minor"]).status.code(), Some(1));
}

#[test]
fn plain_schemas_are_compared_as_sets() {
    let (narrow, wide) = (json!({ "enum": [1] }), json!({ "enum": [1, 2] }));
    let flags = ["--schemas", "--json", "--fail-on", "major"];
    assert_eq!(verdict(&diff(&narrow, &wide, &flags)), (Some(0), json!({ "subset": true })));
    let refuted = json!({ "subset": false, "witness": 2 });
    assert_eq!(verdict(&diff(&wide, &narrow, &flags)), (Some(1), refuted));
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_is_no_verdict() {
    for (new, flags) in [("{", &[][..]), ("{}", &[]), (r#"{"type": 5}"#, &["--schemas"])] {
        let old = if flags.is_empty() { "[]" } else { "{}" };
        let output = diff(old, new, flags);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(" new") && !message.contains("old"), "{message}");
    }
}
