//! What the contract's change needs, whatever the commits say.

use serde_json::json;

use super::{Repo, narrow, widen};

#[test]
fn a_commit_that_claims_too_little_is_overruled() {
    let repo = Repo::released();
    repo.change_contract("docs: reword", |contract| contract["description"] = "Judges.".into());
    assert_eq!(repo.due(), ["skill-a 1.0.1"]);
    repo.change_contract("chore: tidy", widen);
    assert_eq!(repo.due(), ["skill-a 1.1.0"]);
    repo.change_contract("fix: tidy", narrow);
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
    repo.explains("risk_score_threshold");
}

#[test]
fn a_contract_that_is_only_saved_differently_needs_nothing() {
    let repo = Repo::released();
    let file = "skills/x/a/contract.json";
    repo.write(file, format!("\u{feff}{}", repo.read(file).replace('\n', "\r\n")));
    repo.commit("chore: save on Windows");
    repo.nothing_is_due();
}

#[test]
fn reverting_a_released_commit_needs_what_the_contract_loses() {
    for (loses_an_input, next) in [(true, "skill-a 2.0.0"), (false, "skill-a 1.0.1")] {
        let repo = Repo::untagged();
        match loses_an_input {
            true => repo.change_contract("feat: take a note", widen),
            false => repo.change_a("feat!: be faster"),
        };
        repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
        repo.git(&["revert", "--no-edit", "HEAD"]);
        assert_eq!(repo.due(), [next]);
    }
}

#[test]
fn a_waiver_covers_what_is_undecided_and_never_a_counterexample() {
    let repo = Repo::untagged();
    let pattern = |message, pattern: &str| {
        let schema = json!({"type": "string", "pattern": pattern});
        repo.change_contract(message, |contract| contract["input"]["properties"]["note"] = schema);
    };
    pattern("feat: take a note", r"^(a+)\1$");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    pattern("refactor: simplify", r"^(aa*)\1$");
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
    repo.change_a("docs: explain\n\nWaive-Undecided: both match the same strings");
    assert_eq!(repo.due(), ["skill-a 1.0.1"]);
    repo.change_contract("fix: tidy\n\nWaive-Undecided: nobody sends more", narrow);
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
}

#[test]
fn a_contract_that_cannot_be_read_is_named() {
    let repo = Repo::released();
    repo.write("skills/x/a/contract.json", "<<<<<<< HEAD");
    repo.xtask(&["plan"]).failed().says("skills/x/a/contract.json").says("cargo xtask sync");
}
