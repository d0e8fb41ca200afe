//! Releases that follow from other packages.

use super::Repo;

#[test]
fn an_inherited_dependency_is_a_patch_for_those_that_inherit_it() {
    let repo = Repo::untagged();
    repo.append("skills/x/a/Cargo.toml", "itoa.workspace = true\n");
    repo.append("skills/x/b/Cargo.toml", "[dev-dependencies]\nitoa.workspace = true\n");
    repo.commit("build: use itoa");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.edit("Cargo.toml", "1.0.1", "1.0.9");
    repo.commit("chore: update itoa");
    assert_eq!(repo.due(), ["skill-a 1.0.1"]);
    repo.explains("`itoa` changed in the root manifest");
}

#[test]
fn only_a_major_of_core_releases_the_skills() {
    let repo = Repo::released();
    repo.change(&["crates/core"], "fix(core): x");
    assert_eq!(repo.due(), ["agent-skills-core 1.0.1"]);
    repo.change(&["crates/core"], "feat(core): x");
    assert_eq!(repo.due(), ["agent-skills-core 1.1.0"]);
    repo.change(&["crates/core"], "feat(core)!: x");
    assert_eq!(repo.due(), ["agent-skills-core 2.0.0", "skill-a 2.0.0", "skill-b 2.0.0"]);
}

#[test]
fn a_released_minor_of_core_leaves_the_skills_alone() {
    let repo = Repo::released();
    repo.edit("crates/core/Cargo.toml", "1.0.0", "1.1.0");
    repo.edit("Cargo.toml", "core\", version = \"1.0.0", "core\", version = \"1.1.0");
    repo.commit("chore(release): agent-skills-core 1.1.0");
    repo.tag(&["agent-skills-core-v1.1.0"]);
    repo.nothing_is_due();
}

#[test]
fn a_team_that_takes_the_next_major_of_core_gives_its_skills_one() {
    let repo = Repo::untagged();
    repo.git(&["rm", "-r", "crates"]);
    repo.edit("Cargo.toml", "\"crates/*\", ", "");
    repo.edit("Cargo.toml", "{ path = \"crates/core\", version = \"1.0.0\" }", "\"1.2\"");
    repo.commit("build: depend on core");
    repo.tag(&["skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.edit("Cargo.toml", "\"1.2\"", "\"1.3\"");
    repo.commit("build: update core");
    repo.nothing_is_due();
    repo.edit("Cargo.toml", "\"1.3\"", "\"2\"");
    repo.commit("build: update core");
    assert_eq!(repo.due(), ["skill-a 2.0.0", "skill-b 2.0.0"]);
}

#[test]
fn a_callee_s_major_reaches_its_callers_and_theirs() {
    let repo = Repo::untagged();
    repo.skill("c");
    repo.append("skills/x/a/Cargo.toml", "[package.metadata.skill.calls]\nb = \"1\"\n");
    repo.append("skills/x/b/Cargo.toml", "[package.metadata.skill.calls]\nc = \"1\"\n");
    repo.commit("feat: call");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0", "skill-c-v1.0.0"]);
    repo.change(&["skills/x/c"], "feat: x");
    assert_eq!(repo.due(), ["skill-c 1.1.0"]);
    repo.change(&["skills/x/c"], "feat!: x");
    assert_eq!(repo.due(), ["skill-a 2.0.0", "skill-b 2.0.0", "skill-c 2.0.0"]);
    repo.explains("it now calls skill-c 2.0.0");
}

#[test]
fn packages_that_share_a_version_or_pin_each_other_move_together() {
    let repo = Repo::untagged();
    repo.package("crates/one", "one", "version.workspace = true\n");
    repo.package("crates/two", "two", "version.workspace = true\n");
    repo.package("crates/macros", "macros", "version = \"1.0.0\"\n");
    let pin = "[dependencies]\nmacros = { path = \"../macros\", version = \"=1.0.0\" }\n";
    repo.append("crates/core/Cargo.toml", pin);
    repo.commit("feat: add");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
    repo.tag(&["one-v1.0.0", "two-v1.0.0", "macros-v1.0.0"]);
    repo.change(&["crates/one", "crates/macros"], "fix: x");
    repo.change(&["crates/two"], "feat: x");
    assert_eq!(repo.due(), ["macros 1.0.1", "agent-skills-core 1.0.1", "one 1.1.0", "two 1.1.0"]);
}

#[test]
fn the_binary_is_versioned_by_the_skills_that_it_serves() {
    let repo = Repo::untagged();
    let list = |skills: &[&str]| {
        let each = skills.iter().map(|s| format!("skill-{s}.path = \"../../skills/x/{s}\"\n"));
        let rest = format!("publish = false\n[dependencies]\n{}", each.collect::<String>());
        repo.package("crates/catalog", "catalog", &rest);
    };
    list(&["a", "b"]);
    repo.package(
        "crates/cli",
        "cli",
        "version = \"1.0.0\"\n[dependencies]\ncatalog.path = \"../catalog\"\n",
    );
    repo.commit("feat: serve");
    repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0", "cli-v1.0.0"]);
    repo.change_a("fix: round");
    assert_eq!(repo.due(), ["skill-a 1.0.1", "cli 1.0.1"]);

    repo.skill("c");
    list(&["a", "b", "c"]);
    repo.commit("feat: add c");
    assert!(repo.due().contains(&"cli 1.1.0".to_owned()));

    repo.git(&["rm", "-r", "skills/x/b"]);
    list(&["a", "c"]);
    repo.commit("chore: tidy");
    assert!(repo.due().contains(&"cli 2.0.0".to_owned()));
    repo.explains("it no longer serves b");
}
