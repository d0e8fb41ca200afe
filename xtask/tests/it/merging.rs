//! Two branches that each add a skill.

use crate::support::Scratch;

/// `left` and `right` each add a skill, whose lines land side by side in every generated file.
fn two_branches() -> Scratch {
    let scratch = Scratch::compiling().initialized();
    for (branch, place) in [("left", "text/tally"), ("right", "text/count")] {
        scratch.git(&["switch", "--create", branch, "main"]);
        scratch.add_skill(place);
        scratch.commit(&format!("feat: add {place}"));
    }
    scratch
}

fn git_fails(scratch: &Scratch, args: &[&str]) {
    crate::support::Ran::of(scratch.command("git").args(args)).failed().says("CONFLICT");
}

#[track_caller]
fn assert_mended(scratch: &Scratch) {
    assert_eq!(scratch.git(&["diff", "--name-only"]), "", "all is staged, and nothing unmerged");
    scratch.cargo(&["metadata", "--locked", "--format-version=1"]).passed();
    scratch.xtask(&["check"]).passed();
    scratch.xtask(&["test"]).passed().says("text/count::").says("text/tally::");
}

#[test]
fn after_a_merge_cargo_can_still_build_the_xtask_and_sync_mends_it() {
    let scratch = two_branches();
    git_fails(&scratch, &["merge", "left"]);
    // Through the alias, so that Cargo must first read the merged manifest and lockfile.
    scratch.cargo(&["xtask", "sync"]).passed().says("Resolved Cargo.lock");
    assert_mended(&scratch);
}

#[test]
fn a_rebase_is_mended_too_even_with_conflict_markers() {
    let scratch = two_branches();
    scratch.write(".git/info/attributes", "* merge=text\n");
    git_fails(&scratch, &["rebase", "left"]);
    for file in ["Cargo.lock", "crates/catalog/Cargo.toml"] {
        assert!(scratch.read(file).contains("<<<<<<<"), "{file}");
    }
    scratch.xtask(&["sync"]).passed();
    assert_mended(&scratch);
}

#[test]
fn a_folder_deleted_by_hand_leaves_the_catalog() {
    let scratch = Scratch::compiling().initialized();
    scratch.add_skill("text/count");
    fs_err::remove_dir_all(scratch.path("skills/text")).unwrap();
    scratch.xtask(&["sync"]).passed();
    assert_eq!(scratch.git(&["status", "--short"]), "");
}
