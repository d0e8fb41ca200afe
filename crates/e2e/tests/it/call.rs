//! `call`, and the settings of every command.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::program;

fn run(command: &mut Command) -> (i32, Value) {
    let output = command.output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

fn note(flags: &[&str]) -> Value {
    run(program().args(["call", "echo"]).args(flags)).1["note"].take()
}

#[test]
fn each_field_has_a_flag_that_reads_as_its_type() {
    let flags = "--text 007 --page-count 3 --urgent --tags 1 --tags b --sizes -4 --extra {\"a\":1}";
    assert_eq!(
        note(&flags.split(' ').collect::<Vec<_>>()),
        json!({
            "text": "007", "page_count": 3, "urgent": true, "tags": ["1", "b"], "sizes": [-4], "extra": { "a": 1 },
        })
    );
    assert_eq!(note(&["--text", "@x", "--sizes", "[1, 2]"])["sizes"], json!([1, 2]));
    assert_eq!(note(&["--text", "", "--page_count", "2", "--urgent", "false"])["page_count"], 2);
}

#[test]
fn a_flag_overrides_the_input() {
    let note = note(&["--input", r#"{"text": "a", "page_count": 2}"#, "--text", "b"]);
    assert_eq!((&note["text"], &note["page_count"]), (&json!("b"), &json!(2)));
}

#[test]
fn a_file_gives_the_same_result_however_it_was_saved() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("in put.json");
    let text = "\u{feff}{\r\n\"text\": \"é中\"\r\n}\r\n";
    for bytes in [
        text.as_bytes()[3..].to_vec(),
        text.as_bytes().to_vec(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(note(&["--input", &format!("@{}", path.display())])["text"], "é中");
        assert_eq!(note(&["--field-file", &format!("text={}", path.display())])["text"], text[3..]);
        let stdin = File::open(&path).unwrap();
        let (_, output) = run(program().args(["call", "--input", "-", "echo@*"]).stdin(stdin));
        assert_eq!(output["note"]["text"], "é中");
    }

    fs::write(&path, b"{\"text\": \"\xe9\"}").unwrap();
    let (_, failure) = run(program().args(["call", "echo", "-i", &format!("@{}", path.display())]));
    assert!(failure["error"]["message"].as_str().unwrap().ends_with("save it as UTF-8"));
}

#[test]
fn a_failure_is_json_with_the_exit_status_of_its_kind() {
    for (words, status, code) in [
        ("echo --page-count ten", 2, "INVALID_INPUT"),
        ("echo --input {", 2, "INVALID_INPUT"),
        ("echo --input @no-such-file", 2, "INVALID_INPUT"),
        ("echo --input @/dev/zero", 2, "INPUT_TOO_LARGE"),
        ("ecko --text a", 2, "UNKNOWN_SKILL"),
        ("echo@2 --text a", 2, "VERSION_MISMATCH"),
        ("fetch --port 1 --set http.allow_hosts=[]", 6, "HOST_NOT_ALLOWED"),
        ("crash", 1, "PANIC"),
    ] {
        let (exit, failure) = run(program().arg("call").args(words.split(' ')));
        assert_eq!((exit, &failure["error"]["code"]), (status, &json!(code)), "{words}");
    }
}

#[test]
fn what_a_skill_prints_stays_out_of_the_result() {
    assert_eq!(run(program().args(["call", "chatter"])), (0, json!({})));
}

#[test]
fn a_closed_pipe_is_a_clean_exit() {
    for words in [&["list"][..], &["export", "mcp"], &["completions", "bash"], &["call", "erase"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = program().args(words).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{words:?}");
    }
}

#[test]
fn completions_know_the_skills_and_their_fields() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let output = program().args(["completions", shell]).output().unwrap();
        let script = String::from_utf8(output.stdout).unwrap();
        assert!(script.contains("sign-in") && script.contains("page-count"), "{shell}");
    }
}

#[test]
fn flags_override_the_environment_which_overrides_the_file() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("agent-skills.toml"), "limits.max_input_bytes = 1").unwrap();
    let mut call = program();
    call.args(["call", "echo", "--text", "a long text"]).current_dir(home.path());
    assert_eq!(run(&mut call).0, 0, "the working directory's file is not read");

    let mut limit = |change: &dyn Fn(&mut Command) -> &mut Command| {
        run(change(&mut call)).1["error"]["message"].take()
    };
    let over = |limit| format!("the input is over the limit of {limit} bytes");
    assert_eq!(limit(&|call| call.env("AGENT_SKILLS_HOME", home.path())), over(1));
    assert_eq!(limit(&|call| call.env("AGENT_SKILLS_LIMITS__MAX_INPUT_BYTES", "2")), over(2));
    assert_eq!(limit(&|call| call.args(["--set", "limits.max_input_bytes=3"])), over(3));
}

#[test]
fn a_setting_counts_on_either_side_of_the_command() {
    let ready = |before: &[&str]| {
        let after = ["list", "--json", "--set", "limits.max_call_depth=2"];
        run(program().args(before).args(after)).1[6]["ready"].take()
    };
    assert_eq!(ready(&[]), false);
    assert_eq!(ready(&["--set", "skills.sign-in.user=ada"]), true);
}
