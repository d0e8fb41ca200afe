//! `release prepare`, through git-cliff, cargo-release and cargo-semver-checks.

use super::{hook, prepare, three_crates};
use crate::support::Scratch;

fn released() -> Scratch {
    let scratch = three_crates();
    for name in ["zinc", "brass", "horn"] {
        scratch.git(&["tag", &format!("{name}-v1.0.0")]);
    }
    scratch
}

fn change(scratch: &Scratch, name: &str, message: &str) -> String {
    scratch.append(&format!("crates/{name}/src/lib.rs"), "// changed\n");
    scratch.commit(message)
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn one_commit_holds_mixed_bumps_and_their_changelogs() {
    let scratch = released();
    scratch.write("crates/horn/CHANGELOG.md", "\u{feff}# Horn\r\n\r\nBy hand.\r\n\r\n## 0.9\r\n");
    change(&scratch, "zinc", "feat(zinc): shine");
    scratch.git(&["switch", "--create", "topic"]);
    change(&scratch, "horn", "feat!: drop the <b>valve\n\nBREAKING CHANGE: call `slide()`");
    scratch.git(&["switch", "main"]);
    scratch.write("crates/horn/src/tune.rs", "");
    let fix = scratch.commit("fix: tune\n\nWaive-Case: low C: it was flat");
    scratch.git(&["merge", "--no-ff", "--no-edit", "topic"]);

    let before = scratch.git(&["rev-parse", "HEAD"]);
    scratch.xtask(&["release", "prepare"]).passed().says("## horn 2.0.0").says("--execute");
    assert_eq!(scratch.git(&["status", "--short"]), "");
    prepare(&scratch);
    assert_eq!(scratch.git(&["rev-parse", "HEAD^"]), before);
    assert_eq!(scratch.git(&["status", "--short"]), "");
    assert!(scratch.read("Cargo.toml").contains("\"crates/zinc\", version = \"1.1.0\""));
    assert!(scratch.read("Cargo.lock").contains("name = \"horn\"\nversion = \"2.0.0\""));
    assert!(!scratch.path("crates/brass/CHANGELOG.md").exists());

    let changelog = scratch.read("crates/horn/CHANGELOG.md");
    assert!(changelog.starts_with("# Horn\r\n\r\nBy hand.\r\n\r\n## horn 2.0.0 ("), "{changelog}");
    for part in [
        "### What broke\n\n- drop the \\<b>valve\n\n### How to migrate\n\n- call `slide()`\n",
        &format!("### Fixes\n\n- tune ({})\n", &fix[..7]),
        "### Waived\n\n- the case \"low C\": it was flat\n\n<!-- checked: ",
        " -->\n\n## 0.9\n",
    ] {
        assert!(changelog.contains(&part.replace('\n', "\r\n")), "{part:?} in\n{changelog}");
    }
    prepare(&scratch).says("Nothing is due");
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn the_compiler_raises_a_bump_and_says_why() {
    let scratch = released();
    scratch.edit("crates/brass/src/lib.rs", "weigh", "measure");
    scratch.commit("chore: rename");
    scratch.xtask(&["plan"]).passed().says("Nothing is due");
    prepare(&scratch).says("brass 1.0.0 -> 2.0.0").says("horn 1.0.0 -> 2.0.0");
    assert!(scratch.read("crates/brass/CHANGELOG.md").contains("weigh"));
    scratch.xtask(&["plan"]).passed().says("Nothing is due").says("2 prepared versions");
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_pre_release_is_prepared_and_then_made_stable() {
    let scratch = released();
    change(&scratch, "zinc", "feat: shine");
    scratch.xtask(&["release", "prepare", "--pre", "rc", "--execute"]).passed();
    assert!(scratch.read("Cargo.toml").contains("version = \"1.1.0-rc.1\""));
    scratch.xtask(&["release", "prepare", "--stable", "--execute"]).passed();
    assert_eq!(scratch.git(&["log", "-1", "--format=%s"]), "chore(release): zinc 1.1.0");
    assert!(scratch.read("Cargo.toml").contains("version = \"1.1.0\""));
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_failure_leaves_the_files_as_they_were() {
    let scratch = released();
    change(&scratch, "zinc", "fix: shine");
    scratch.write("notes.txt", "mine");
    scratch.xtask(&["release", "prepare", "--execute"]).failed().says("?? notes.txt");
    let before = scratch.commit("docs: keep notes");

    hook(&scratch, ".git", "pre-commit", "echo no commits today; exit 1");
    scratch.xtask(&["release", "prepare", "--execute"]).failed().says("no commits today");
    assert_eq!(scratch.git(&["status", "--short"]), "");
    assert_eq!(scratch.git(&["rev-parse", "HEAD"]), before);
}

#[test]
fn a_second_run_is_refused_while_one_is_going() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\n");
    let lock = std::fs::File::create(scratch.path(".git/xtask-release.lock")).unwrap();
    lock.lock().unwrap();
    super::publish(&scratch).failed().says("another release is running");
}

#[test]
#[ignore = "needs the pinned Cargo tools"]
fn a_major_tells_the_model_and_takes_its_callers_along() {
    let scratch = Scratch::compiling().initialized();
    scratch.add_skill("text/count");
    scratch.add_skill("text/report");
    scratch.delegate("text/report", "count");
    scratch.xtask(&["sync"]).passed();
    scratch.commit("feat: count words");
    for tag in ["skill-count-v1.0.0", "skill-report-v1.0.0"] {
        scratch.git(&["tag", tag]);
    }

    scratch.edit("skills/text/count/Cargo.toml", "\"5s\"", "\"2s\"");
    scratch.commit("fix: answer sooner");
    scratch.xtask(&["release", "prepare"]).failed().says("is out of date; run `cargo xtask sync`");
    scratch.xtask(&["sync", "count"]).passed();
    scratch.git(&["restore", "skills/text/report"]);
    scratch.commit("chore: sync");
    prepare(&scratch).says("skill-count 1.0.0 -> 2.0.0").says("skill-report 1.0.0 -> 2.0.0");

    assert!(scratch.read("skills/text/report/Cargo.toml").contains("calls = { count = \"2\" }"));
    assert!(
        scratch.read("skills/text/report/CHANGELOG.md").contains("now calls skill-count 2.0.0")
    );
    let changelog = scratch.read("skills/text/count/CHANGELOG.md");
    for part in
        ["### What broke", "timeout", "### How to migrate", "the quick brown fox", "`\"2\"`"]
    {
        assert!(changelog.contains(part), "{part:?} in\n{changelog}");
    }
    let contract: serde_json::Value =
        scratch.read("skills/text/count/contract.json").parse().unwrap();
    let (notice, rest) = contract["description"].as_str().unwrap().split_once('\n').unwrap();
    assert!(notice.starts_with("Changed in 2.0.0: ") && notice.contains("timeout"), "{notice}");
    assert!(notice.ends_with(r#"Example: {"text":"the quick brown fox"}"#), "{notice}");
    assert!(rest.starts_with("Here we say what it does"), "{rest}");
    scratch.xtask(&["check"]).passed();
    scratch.xtask(&["plan"]).passed().says("Nothing is due");
}
