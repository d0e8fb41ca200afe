//! `cargo xtask graph`.

use serde_json::json;

use crate::support::Scratch;

#[test]
fn each_format_shows_the_skills_by_domain_and_their_calls() {
    let scratch = Scratch::empty().initialized();
    scratch.sketch("text/end");
    scratch.sketch("mail/send-note");
    scratch.declare_calls("mail/send-note", "end = '>=1, <3'");

    let mermaid = r#"flowchart LR
    subgraph domain_mail ["mail"]
        skill_send_note["send-note 1.0.0"]
    end
    subgraph domain_text ["text"]
        skill_end["end 1.0.0"]
    end
    skill_send_note -->|"#;
    let expected = format!("{mermaid}\"#gt;=1, #lt;3\"| skill_end\n");
    assert_eq!(scratch.xtask(&["graph"]).passed().stdout, expected);

    scratch
        .xtask(&["graph", "--format=dot"])
        .says(r#"subgraph "cluster_mail" {"#)
        .says(r#""send-note" -> "end" [label=">=1, <3"]"#);

    let graph = scratch.xtask(&["graph", "--format=json"]).passed().json();
    assert_eq!(graph["calls"], json!([{"from": "send-note", "to": "end", "version": ">=1, <3"}]));
    assert_eq!(graph["skills"][0]["path"], "skills/text/end");
    assert_eq!(graph["skills"][0]["owner"], "@team/words");
}
