//! What the commits claim.

use serde_json::json;

use super::Repo;
use crate::support::{Ran, Scratch};

#[test]
fn json_gives_the_versions_the_bump_and_the_reasons() {
    let repo = Repo::released();
    repo.nothing_is_due();
    let (fix, feat) = (repo.change_a("fix: round"), repo.change_a("feat(a): take yen"));
    let reasons =
        [format!("{} feat(a): take yen", &feat[..7]), format!("{} fix: round", &fix[..7])];
    let row = json!({
        "package": "skill-a", "current": "1.0.0", "next": "1.1.0", "bump": "minor", "reasons": reasons,
    });
    assert_eq!(repo.xtask(&["plan", "--json"]).passed().json(), json!([row]));
}

#[test]
fn both_of_two_merged_branches_count() {
    let repo = Repo::released();
    for (branch, message) in [("one", "feat!: drop the euro"), ("two", "fix: round")] {
        repo.git(&["switch", "--create", branch, "main"]);
        repo.change_a(message);
    }
    repo.git(&["switch", "main"]);
    repo.git(&["merge", "--no-ff", "--no-edit", "one"]);
    repo.git(&["merge", "--no-ff", "--no-edit", "two"]);
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
    repo.xtask(&["plan"]).says("drop the euro").says("round").never_says("Merge");
}

#[test]
fn a_branch_that_began_before_the_tag_counts_once_merged() {
    let repo = Repo::untagged();
    repo.git(&["switch", "--create", "slow"]);
    repo.change_a("feat: take yen");
    repo.git(&["switch", "main"]);
    repo.change_a("feat!: released");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.git(&["merge", "--no-edit", "slow"]);
    assert_eq!(repo.due(), ["skill-a 1.1.0"]);
}

#[test]
fn a_break_follows_its_skill_to_another_folder() {
    let repo = Repo::released();
    repo.change_a("feat!: drop the euro");
    repo.git(&["mv", "skills/x", "skills/y"]);
    repo.commit("chore: move");
    repo.change(&["skills/y/a"], "fix: round");
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
}

#[test]
fn a_reverted_commit_counts_only_when_it_is_applied_again() {
    let repo = Repo::released();
    repo.change_contract("feat!: narrow", super::narrow);
    repo.git(&["revert", "--no-edit", "HEAD"]);
    repo.nothing_is_due();
    repo.git(&["revert", "--no-edit", "HEAD"]);
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
}

#[test]
fn a_reverted_merge_takes_its_commits_with_it() {
    let repo = Repo::released();
    repo.git(&["switch", "--create", "topic"]);
    repo.change_a("feat!: drop the euro");
    repo.git(&["switch", "main"]);
    repo.git(&["merge", "--no-ff", "--no-edit", "topic"]);
    repo.git(&["revert", "--no-edit", "--mainline=1", "HEAD"]);
    repo.nothing_is_due();
}

#[test]
fn a_tag_may_sit_on_a_commit_that_changes_other_folders() {
    let repo = Repo::untagged();
    repo.change_a("feat!: released");
    repo.change(&["docs"], "docs: explain");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.change_a("fix: round");
    assert_eq!(repo.due(), ["skill-a 1.0.1"]);
}

#[test]
fn a_squash_claims_what_its_body_lists() {
    let repo = Repo::released();
    repo.change_a("fix: round (#7)\n\n* fix: round\n\n* feat!: drop the euro");
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
}

#[test]
fn a_misspelt_message_gets_the_safe_reading_and_says_so() {
    for (message, next) in [
        ("fix: round\n\nBREAKING CHANGES: no euro", "skill-a 2.0.0"),
        ("feat!(a): drop the euro", "skill-a 2.0.0"),
        ("Tidy up", "skill-a 1.0.1"),
    ] {
        let repo = Repo::released();
        repo.change_a(message);
        assert_eq!(repo.due(), [next], "{message}");
        repo.explains("not a conventional commit");
    }
}

#[test]
fn housekeeping_releases_nothing() {
    let repo = Repo::released();
    for kind in ["docs", "test", "ci", "chore", "chore(release)"] {
        repo.change_a(&format!("{kind}: tidy"));
    }
    repo.nothing_is_due();
    repo.explains("Nothing is due");
}

#[test]
fn paths_choose_the_packages_and_a_scope_confines_the_break() {
    for (message, due) in [
        ("feat(a)!: x", ["skill-a 2.0.0", "skill-b 1.1.0"]),
        ("feat(x/b)!: x", ["skill-a 1.1.0", "skill-b 2.0.0"]),
        ("feat(core)!: x", ["skill-a 2.0.0", "skill-b 2.0.0"]),
        ("fix(a): x", ["skill-a 1.0.1", "skill-b 1.0.1"]),
    ] {
        let repo = Repo::released();
        repo.change(&["skills/x/a", "skills/x/b"], message);
        assert_eq!(repo.due(), due, "{message}");
    }
}

#[test]
fn a_shallow_clone_is_refused_only_if_it_hides_something() {
    let repo = Repo::untagged();
    repo.change(&["docs"], "docs: explain");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.change_a("feat!: drop the euro");
    repo.change_a("fix: round");
    let plan_at = |depth: &str| {
        let url = format!("file://{}", repo.root.display());
        repo.git(&["clone", "--depth", depth, &url, &format!("../{depth}")]);
        Ran::of(repo.xtask_command().arg("plan").current_dir(repo.path("..").join(depth)))
    };
    plan_at("1").failed().says("git fetch --unshallow --tags");
    plan_at("3").passed().says("1.0.0 -> 2.0.0");
}

#[test]
fn a_workspace_may_be_a_folder_of_a_larger_repository() {
    let repo = Repo::untagged();
    repo.write("tools/.keep", "");
    repo.git(&["mv", "Cargo.toml", "crates", "skills", "tools"]);
    repo.commit("chore: move");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.change(&["tools/skills/x/a", "skills/x/b"], "feat: take yen");
    let plan = Ran::of(repo.xtask_command().arg("plan").current_dir(repo.path("tools")));
    plan.passed().says("skill-a 1.0.0 -> 1.1.0").never_says("skill-b");
}

#[test]
fn a_repository_with_no_commit_is_told_to_make_one() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\n");
    scratch.xtask(&["plan"]).failed().says("make a commit");
}
