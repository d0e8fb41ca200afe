//! Versions that are prepared and not yet tagged.

use sha2::{Digest, Sha256};

use super::{Repo, narrow};

/// The commit that `release prepare` makes for a feature, on the branch `release`.
fn with_a_release_branch() -> Repo {
    let repo = Repo::released();
    repo.change_a("feat: take yen");
    repo.git(&["switch", "--create", "release"]);
    repo.edit("skills/x/a/Cargo.toml", "1.0.0", "1.1.0");
    // Changelogs keep this digest, so its recipe must not change.
    let sealed = repo.git(&["ls-tree", "-r", "HEAD:skills/x/a"]);
    let sealed = sealed.lines().filter(|it| !it.ends_with(".toml") && !it.ends_with(".json"));
    let digest = Sha256::digest(sealed.collect::<String>());
    let digest: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let section = format!("## skill-a 1.1.0 (2027-01-01)\n\n<!-- checked: {digest} -->\n");
    repo.write("skills/x/a/CHANGELOG.md", format!("# Changelog\n\n{section}"));
    repo.commit("chore(release): skill-a 1.1.0");
    repo.git(&["switch", "main"]);
    repo
}

fn squash(repo: &Repo) {
    repo.git(&["merge", "--squash", "release"]);
    repo.commit("Release it (#9)");
}

#[test]
fn a_prepared_version_is_not_due_again_however_it_was_merged() {
    let merge = |repo: &Repo| drop(repo.git(&["merge", "--no-ff", "--no-edit", "release"]));
    for land in [merge, squash] {
        let repo = with_a_release_branch();
        repo.change(&["docs"], "docs: explain");
        land(&repo);
        repo.nothing_is_due();
        repo.explains("1 prepared version");
        repo.change_a("fix: round");
        assert_eq!(repo.due(), ["skill-a 1.1.1"]);
    }
}

#[test]
fn a_version_that_a_break_overtook_is_never_published() {
    let repo = with_a_release_branch();
    repo.change_contract("fix: tidy", narrow);
    squash(&repo);
    assert_eq!(repo.due(), ["skill-a 2.0.0"]);
    repo.xtask(&["plan"]).says("1.1.0 was prepared before later changes").never_says("Waiting");
}

#[test]
fn a_reverted_release_commit_is_due_again() {
    let repo = with_a_release_branch();
    repo.git(&["merge", "release"]);
    repo.git(&["revert", "--no-edit", "HEAD"]);
    assert_eq!(repo.due(), ["skill-a 1.1.0"]);
}

#[test]
fn a_version_counts_as_prepared_only_for_the_code_that_was_checked() {
    let overtaken = with_a_release_branch();
    overtaken.change_a("fix: round the other way");
    squash(&overtaken);

    let by_hand = with_a_release_branch();
    by_hand.edit("skills/x/a/Cargo.toml", "1.0.0", "1.1.0");
    by_hand.write("skills/x/a/CHANGELOG.md", "## skill-a 1.1.0\n");
    by_hand.commit("chore: release");
    for repo in [overtaken, by_hand] {
        assert_eq!(repo.due(), ["skill-a 1.1.1"]);
        repo.xtask(&["plan"]).says("skill-a 1.0.0 -> 1.1.1").never_says("Waiting");
    }
}
