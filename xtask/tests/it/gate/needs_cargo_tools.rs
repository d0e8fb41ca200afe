//! The comparisons with a release, which need cargo-semver-checks.

use serde_json::json;

use super::{COUNT, gate};
use crate::support::Scratch;

/// On a new branch of a workspace whose `report` calls `count`, and whose `other` stands apart.
fn released() -> Scratch {
    let scratch = Scratch::compiling().initialized();
    for name in ["count", "report", "other"] {
        scratch.add_skill(&format!("text/{name}"));
    }
    scratch.delegate("text/report", "count");
    scratch.xtask(&["sync"]).passed();
    scratch.commit("feat: count words");
    for name in ["count", "report", "other"] {
        scratch.git(&["tag", &format!("skill-{name}-v1.0.0")]);
    }
    scratch.git(&["switch", "--create", "topic"]);
    scratch
}

/// Makes these edits to a skill the branch's only commit.
#[track_caller]
fn propose(scratch: &Scratch, dir: &str, edits: &[(&str, &str, &str)], message: &str) {
    scratch.git(&["reset", "--hard", "main"]);
    for (file, old, new) in edits {
        scratch.edit(&format!("{dir}/{file}"), old, new);
    }
    scratch.xtask(&["sync"]).passed();
    scratch.commit(message);
}

fn reword(scratch: &Scratch, message: &str) {
    scratch.git(&["commit", "--amend", "--message", message]);
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_commit_must_claim_what_the_contract_needs() {
    let (scratch, other) = (released(), "skills/text/other");
    propose(
        &scratch,
        other,
        &[("src/lib.rs", "min_len = 1,", "min_len = 1, pattern = \"^[^z]*$\",")],
        "fix: ban z",
    );
    gate(&scratch, &[])
        .failed()
        .says("error[breaking-change]: other 1.0.0 would break its callers")
        .says("--> skills/text/other/contract.json")
        .says(r#"accepted by 1.0.0, refused now: {"text":"z"}"#)
        .says("says `fix: ban z`, which claims a patch; this change needs a major, 2.0.0")
        .says("mark the commit `feat(other)!:`");

    let summary = scratch.path("../summary.md");
    gate(&scratch, &["--format", "github", "--summary", summary.to_str().unwrap()])
        .failed()
        .says("::error file=skills/text/other/contract.json");
    assert!(scratch.read("../summary.md").contains("| 1.0.0 | patch | **major** | 2.0.0 |"));

    reword(&scratch, "fix: ban z\n\nWaive-Undecided: nobody sends it");
    let verdict = gate(&scratch, &["--format", "json"]).failed().json();
    assert_eq!((&verdict["passed"], &verdict["tested"]), (&json!(false), &json!(["other"])));
    assert_eq!(verdict["packages"][0]["findings"][0]["witness"], json!({"text": "z"}));

    gate(&scratch, &["--title", "feat(other)!: ban z"]).passed();
    reword(&scratch, "fix(other)!: ban z");
    gate(&scratch, &[]).passed().says("skill-other 2.0.0");
    gate(&scratch, &["--title", "fix: ban z"]).passed().says("warning[squash-title]");

    // A skill with no release is compared with the base.
    scratch.git(&["tag", "--delete", "skill-other-v1.0.0"]);
    reword(&scratch, "fix: ban z");
    gate(&scratch, &[]).failed().says("accepted by the base, refused now");
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn what_the_contract_calls_a_minor_is_one_in_rust_too() {
    let scratch = released();
    let code = "pub enum Code {\n    /// Too much.\n    #[code(kind = Validation, hint = \"Send less.\")]\n    TooLong,";
    let edits = [
        (
            "src/lib.rs",
            "pub text: String,",
            "pub text: String,\n/// A unit.\npub unit: Option<String>,",
        ),
        (
            "src/lib.rs",
            "pub words: usize,",
            "pub words: usize,\n/// A unit.\npub unit: Option<String>,",
        ),
        ("src/lib.rs", "Output { words }", "Output { words, unit: input.unit }"),
        ("src/lib.rs", "pub enum Code {", code),
    ];
    propose(&scratch, COUNT, &edits, "fix(count): name the unit");
    gate(&scratch, &[]).failed().says("error[under-claimed]").says("needs a minor, 1.1.0");
    reword(&scratch, "feat(count): name the unit");
    let verdict = gate(&scratch, &["--format", "json"]).passed().json();
    assert_eq!(verdict["packages"][0]["next"], "1.1.0");
    assert_eq!(verdict["tested"], json!(["count", "report"]));

    propose(&scratch, COUNT, &[("Cargo.toml", "tier = \"domain\"", "tier = \"base\"")], "fix: a");
    let verdict = gate(&scratch, &["--format", "json"]).passed().json();
    assert_eq!(verdict["tested"], json!(["count", "other", "report"]));
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_break_outside_the_contract_is_found_by_the_compiler_or_the_old_cases() {
    let (scratch, other) = (released(), "skills/text/other");
    propose(&scratch, other, &[("src/lib.rs", "derive(Debug, ", "derive(")], "fix: tidy");
    gate(&scratch, &[]).failed().says("rust-api").says("Debug").says("needs a major");

    let lines = (
        "src/lib.rs",
        "input.text.split_whitespace()",
        "input.text.split(' ').filter(|it| !it.is_empty())",
    );
    propose(&scratch, other, &[lines], "fix: split at spaces");
    gate(&scratch, &[]).failed().says("error[contract-test]").says("cases.yaml:");

    let rewritten = ("cases.yaml", "words: 3", "words: 2");
    propose(&scratch, other, &[lines, rewritten], "fix: split at spaces");
    let footer = "Waive-Case: any white space separates words:";
    gate(&scratch, &[]).failed().never_says("contract-test").says("released-case").says(footer);
    reword(&scratch, &format!("fix: split at spaces\n\n{footer} a tab joins words"));
    gate(&scratch, &[]).passed().says("skill-other 1.0.1");
    scratch.xtask(&["release", "prepare"]).passed().says("### Waived").says("a tab joins words");
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_callee_s_major_takes_its_callers_along_if_they_still_fit() {
    let scratch = released();
    let narrow = ("src/lib.rs", "max_len = 10_000", "max_len = 20");
    propose(&scratch, COUNT, &[narrow], "feat(count)!: take less");
    gate(&scratch, &[]).failed().says("error[call-sends]: report may send");

    propose(&scratch, COUNT, &[("Cargo.toml", "\"5s\"", "\"2s\"")], "feat(count)!: answer sooner");
    assert!(scratch.read("skills/text/report/Cargo.toml").contains("count = \"2\""));
    gate(&scratch, &[]).passed().says("skill-count 2.0.0").says("skill-report 2.0.0");
    scratch.git(&["restore", "--source=main", "skills/text/report"]);
    gate(&scratch, &[]).failed().says("report requires count 1, which is planned as 2.0.0");

    scratch.git(&["reset", "--hard", "main"]);
    scratch.xtask(&["rm", "other"]).passed();
    scratch.commit("chore: tidy");
    gate(&scratch, &[]).failed().says("removing other would break its callers");
    reword(&scratch, "feat(other)!: retire it");
    gate(&scratch, &[]).passed();
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_call_that_cannot_be_proved_needs_a_waiver() {
    let scratch = released();
    let pattern = |it: &str| format!("max_len = 10_000, pattern = r\"{it}\")]");
    // Their automata would be too large to build.
    let (takes, sends) = (pattern("^.|a.{40}c"), pattern("^.|a.{41}c"));
    scratch.edit(&format!("{COUNT}/src/lib.rs"), "max_len = 10_000)]", &takes);
    let ask = |bounds: &str| format!("{bounds}\n    text");
    scratch.edit("skills/text/report/src/lib.rs", &ask("max_len = 10_000)]"), &ask(&sends));
    scratch.xtask(&["sync"]).passed();
    scratch.commit("feat!: match a pattern");
    gate(&scratch, &[]).failed().says("error[undecided-call]: report sends values");
    reword(&scratch, "feat!: match a pattern\n\nWaive-Undecided: both take any first character");
    gate(&scratch, &[]).passed();
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn accepting_more_is_a_minor_unless_a_rust_type_changes_with_it() {
    let (scratch, other) = (released(), "skills/text/other");
    let edits = [("src/lib.rs", "min_len = 1, ", ""), ("cases.yaml", "INVALID_INPUT", "NO_WORDS")];
    propose(&scratch, other, &edits, "feat: take an empty text");
    gate(&scratch, &[]).passed().says("skill-other 1.1.0");

    let types = "/// A share.\n#[contract(min = 1, max = 60)]\npub struct Parts(u8);\n\n\
                 /// A limit.\n#[contract(input)]\npub enum Limit {\n/// So many.\nWords(u16),\n}\n\n";
    let fields = "pub text: String,\n/// Parts.\npub parts: Option<Vec<Parts>>,\n/// A limit.\npub limit: Option<Limit>,";
    let sends = "/// What the caller sends.";
    let edits = [
        ("src/lib.rs", sends, &*format!("{types}{sends}")),
        ("src/lib.rs", "pub text: String,", fields),
    ];
    propose(&scratch, other, &edits, "feat: take parts");
    scratch.git(&["tag", "skill-other-v1.1.0"]);
    scratch.git(&["branch", "--force", "main"]);
    let edits = [("src/lib.rs", "Parts(u8)", "Parts(u32)"), ("src/lib.rs", "(u16)", "(u64)")];
    propose(&scratch, other, &edits, "feat: take more");
    gate(&scratch, &[])
        .failed()
        .says("input `parts[]` wrapped `u8` in Rust and now wraps `u32`")
        .says("input `limit.words` was `u16` in Rust and is now `u64`");
}
