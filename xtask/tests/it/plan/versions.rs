//! First releases, versions below 1.0.0, and pre-releases.

use super::Repo;

#[test]
fn a_first_release_has_the_version_in_its_manifest() {
    let repo = Repo::untagged();
    repo.edit("skills/x/a/Cargo.toml", "1.0.0", "0.2.0");
    repo.change_a("feat!: drop the euro");
    assert_eq!(repo.due(), ["agent-skills-core 1.0.0", "skill-a 0.2.0", "skill-b 1.0.0"]);
    repo.explains("first release");
}

#[test]
fn below_one_a_break_raises_the_second_digit() {
    let repo = Repo::with_a_at("0.3.0");
    repo.change_a("feat!: drop the euro");
    assert_eq!(repo.due(), ["skill-a 0.4.0"]);
}

#[test]
fn a_version_raised_by_hand_is_a_floor() {
    let repo = Repo::released();
    repo.edit("skills/x/a/Cargo.toml", "1.0.0", "1.5.0");
    repo.commit("chore: skip ahead");
    assert_eq!(repo.due(), ["skill-a 1.5.0"]);
    repo.change_a("feat!: drop the euro");
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
}

#[test]
fn a_series_goes_on_until_it_is_made_stable() {
    let repo = Repo::with_a_at("1.1.0-rc.1");
    repo.nothing_is_due();
    assert_eq!(repo.due_with(&["--stable"]), ["skill-a 1.1.0"]);
    repo.change_a("feat: take yen");
    assert_eq!(repo.due(), ["skill-a 1.1.0-rc.2"]);
    repo.xtask(&["plan", "--pre", "beta"]).failed().says("would come before 1.1.0-rc.1");
    repo.xtask(&["plan", "--pre", "rc.2"]).failed().says("write one word");
}

#[test]
fn a_break_leaves_the_pre_release_of_a_minor() {
    let repo = Repo::with_a_at("1.1.0-rc.1");
    repo.change_a("feat!: drop the euro");
    assert_eq!(repo.due(), ["skill-a 2.0.0-rc.1"]);
    assert_eq!(repo.due_with(&["--stable"]), ["skill-a 2.0.0"]);
}

#[test]
fn what_builds_on_a_pre_release_is_one() {
    let repo = Repo::released();
    repo.change(&["crates/core"], "feat(core): x");
    assert_eq!(repo.due_with(&["--pre", "rc"]), ["agent-skills-core 1.1.0-rc.1"]);
    repo.edit("crates/core/Cargo.toml", "1.0.0", "1.1.0-rc.1");
    repo.edit("Cargo.toml", "core\", version = \"1.0.0", "core\", version = \"1.1.0-rc.1");
    repo.commit("chore(release): agent-skills-core 1.1.0-rc.1");
    repo.tag(&["agent-skills-core-v1.1.0-rc.1"]);
    repo.change_a("fix: round");
    assert_eq!(repo.due(), ["skill-a 1.0.1-rc.1"]);
}
