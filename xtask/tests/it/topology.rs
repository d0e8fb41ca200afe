//! Every way round "depends only on core". Nothing here is compiled.

use crate::support::{Ran, Scratch};

const MANIFEST: &str = "skills/text/a/Cargo.toml";
const SOURCE: &str = "skills/text/a/src/lib.rs";
const CORE: &str = "agent-skills-core.workspace = true";

fn two_skills() -> Scratch {
    let scratch = Scratch::empty().initialized();
    scratch.sketch("text/a");
    scratch.sketch("text/b");
    scratch
}

fn check(scratch: &Scratch) -> Ran {
    scratch.xtask(&["check", "topology", "--format=json"])
}

/// Asserts that `change` draws just one error, under `rule`, with a place and a remedy.
#[track_caller]
fn refused(rule: &str, change: impl FnOnce(&Scratch)) -> Ran {
    let scratch = two_skills();
    change(&scratch);
    let ran = check(&scratch).failed();
    let report = ran.json();
    let all = report["diagnostics"].as_array().unwrap();
    let errors: Vec<_> = all.iter().filter(|found| found["level"] == "error").collect();
    assert_eq!(errors.iter().map(|error| &error["rule"]).collect::<Vec<_>>(), [rule], "{report:#}");
    assert!(errors[0]["file"].is_string() && errors[0]["help"].is_string(), "{report:#}");
    ran
}

fn other_crate(scratch: &Scratch, dir: &str, name: &str) {
    let manifest = format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n");
    scratch.write(&format!("{dir}/Cargo.toml"), manifest);
    scratch.write(&format!("{dir}/src/lib.rs"), "");
}

fn depend(scratch: &Scratch, line: &str) {
    scratch.edit(MANIFEST, CORE, &format!("{CORE}\n{line}"));
}

fn grant(scratch: &Scratch, line: &str) {
    scratch.append("Cargo.toml", &format!("\n[workspace.metadata.skills.grants.a]\n{line}\n"));
}

#[test]
fn honest_skills_pass_and_nothing_is_compiled() {
    let scratch = two_skills();
    scratch.declare_calls("text/a", "b = '1'");
    depend(&scratch, "heck = '0.5'");
    grant(&scratch, "heck = 'Unicode word boundaries'");
    scratch.write("skills/text/a/data/words.txt", "");
    scratch.append(SOURCE, "const WORDS: &str = include_str!(\"../data/words.txt\");\n");
    assert_eq!(check(&scratch).passed().json()["diagnostics"], serde_json::json!([]));
    assert!(!scratch.path("target").exists());
}

#[test]
fn a_sibling_is_refused_in_any_table_under_any_name_from_any_source() {
    for (table, line) in [
        ("dependencies", "skill-b = { path = '../b' }"),
        ("dependencies", "helper = { package = 'skill-b', path = '../b' }"),
        ("dependencies", "skill-b = { path = '../b', optional = true }"),
        ("dependencies", "skill-b = '1'"),
        ("dependencies", "skill-b = { version = '1', registry = 'team' }"),
        ("dependencies", "skill-b = { git = 'file:///nowhere' }"),
        ("dependencies", "inherited.workspace = true"),
        ("dev-dependencies", "skill-b = { path = '../b' }"),
        ("build-dependencies", "skill-b = { path = '../b' }"),
        (
            "target.'cfg(any(windows,target_os=\"ios\"))'.dependencies",
            "skill-b = { path = '../b' }",
        ),
    ] {
        let mut number = 0;
        let ran = refused("skill-dependency", |scratch| {
            scratch.append(".cargo/config.toml", "[registries.team]\nindex = 'file:///nowhere'\n");
            let inherited = "inherited = { package = 'skill-b', path = 'skills/text/b' }";
            let root = "[workspace.dependencies]";
            scratch.edit("Cargo.toml", root, &format!("{root}\n{inherited}"));
            match table {
                "dependencies" => depend(scratch, line),
                _ => scratch.append(MANIFEST, &format!("\n[{table}]\n{line}\n")),
            }
            number = scratch.read(MANIFEST).lines().position(|text| text == line).unwrap() + 1;
        });
        assert_eq!(ran.json()["diagnostics"][0]["line"], number, "{line}");
    }
}

#[test]
fn a_third_party_crate_must_be_granted_to_that_skill() {
    refused("ungranted-dependency", |scratch| depend(scratch, "heck = '0.5'"))
        .says("[workspace.metadata.skills.grants.a]");
    refused("ungranted-dependency", |scratch| {
        depend(scratch, "heck = '0.5'");
        scratch.append("Cargo.toml", "\n[workspace.metadata.skills.grants.b]\nheck = 'words'\n");
    });
    for disguise in ["heck = { package = 'ureq', version = '3' }", "heck.git = 'file:///nowhere'"] {
        refused("ungranted-dependency", |scratch| {
            depend(scratch, disguise);
            grant(scratch, "heck = 'words'");
        });
    }
}

#[test]
fn a_grant_has_a_reason_and_covers_no_io_and_no_crate_of_ours() {
    for line in ["heck = ' '", "reqwest = 'handy'", "skill-b = 'handy'"] {
        refused("grant", |scratch| grant(scratch, line));
    }
    refused("workspace-dependency", |scratch| depend(scratch, "agent-skills-app.workspace = true"));
    refused("workspace-dependency", |scratch| {
        other_crate(scratch, "crates/shared", "shared");
        depend(scratch, "shared = { path = '../../../crates/shared' }");
    });
}

#[test]
fn another_crate_cannot_call_itself_core() {
    refused("false-core", |scratch| {
        other_crate(scratch, "../core", "agent-skills-core");
        scratch.edit(MANIFEST, CORE, "agent-skills-core = { path = '../../../../core' }");
    });
    refused("workspace-dependency", |scratch| {
        other_crate(scratch, "crates/other", "other");
        let disguise = "agent-skills-core = { package = 'other', path = '../../../crates/other' }";
        scratch.edit(MANIFEST, CORE, disguise);
    });
}

#[test]
fn core_cannot_be_swapped() {
    for (file, text) in [
        ("Cargo.toml", "[patch.crates-io]\nagent-skills-core = { path = '../core' }"),
        (
            "Cargo.toml",
            "[patch.crates-io]\nx = { package = 'agent-skills-core', path = '../core' }",
        ),
        ("Cargo.toml", "[replace]\n'agent-skills-core:1.0.0' = { path = '../core' }"),
        (".cargo/config.toml", "[patch.crates-io]\nagent-skills-core = { path = '../core' }"),
    ] {
        refused("false-core", |scratch| scratch.append(file, &format!("\n{text}\n")));
    }
}

#[test]
fn source_outside_the_folder_is_refused_even_behind_a_cfg() {
    for line in [
        "#[path = \"../../b/src/lib.rs\"] mod b;",
        "#[cfg(windows)] #[path = \"../../b/src/lib.rs\"] mod b;",
        "#[cfg_attr(windows, path = \"../../b/src/lib.rs\")] mod b;",
        "include!(\"../../b/src/lib.rs\");",
        "#[cfg(windows)] include!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../b/src/lib.rs\"));",
        "const B: &str = include_str!(\"../../a-sibling/words.txt\");",
    ] {
        refused("outside-source", |scratch| scratch.append(SOURCE, line));
    }
    refused("outside-source", |scratch| {
        scratch.append(SOURCE, "include!(\"step.inc\");");
        scratch.write("skills/text/a/src/step.inc", "include!(\"../../b/src/lib.rs\");");
    });
    refused("outside-source", |scratch| {
        scratch.append(MANIFEST, "\n[lib]\npath = '../b/src/lib.rs'\n");
    });
}

#[test]
#[cfg(unix)]
fn a_symlink_is_refused() {
    refused("symlink", |scratch| {
        let link = scratch.path("skills/text/a/src/b.rs");
        std::os::unix::fs::symlink("../../b/src/lib.rs", link).unwrap();
    });
}

#[test]
fn a_build_script_is_refused() {
    refused("build-script", |scratch| scratch.write("skills/text/a/build.rs", "fn main() {}"));
    refused("build-script", |scratch| {
        scratch.write("skills/text/a/src/prepare.rs", "fn main() {}");
        scratch.edit(MANIFEST, "[package]", "[package]\nbuild = 'src/prepare.rs'");
    });
}

#[test]
fn every_folder_under_skills_is_a_member() {
    refused("not-a-member", |scratch| {
        scratch.edit("Cargo.toml", "members =", "exclude = ['skills/text/b']\nmembers =");
    });
    refused("not-a-member", |scratch| other_crate(scratch, "skills/text/a/inner", "inner"));
}

#[test]
fn direct_io_is_refused_and_the_lints_cannot_be_undone() {
    refused("direct-io", |scratch| scratch.append(SOURCE, "#[cfg(windows)] use std::fs::read;"));
    for file in ["skills/text/a/clippy.toml", "skills/text/.clippy.toml"] {
        refused("lints-undone", |scratch| scratch.write(file, ""));
    }
    refused("lints-undone", |scratch| scratch.edit(MANIFEST, "[lints]\nworkspace = true", ""));
}

#[test]
fn a_skill_has_one_name_one_domain_and_an_owner() {
    refused("layout", |scratch| scratch.edit(MANIFEST, "skill-a", "skill-c"));
    refused("layout", |scratch| scratch.edit(MANIFEST, "domain = \"text\"", "domain = 'other'"));
    refused("owner", |scratch| scratch.edit(MANIFEST, "@team/words", ""));
    refused("manifest", |scratch| scratch.edit(MANIFEST, "timeout", "timeuot")).says("timeuot");

    let scratch = two_skills();
    scratch.sketch("other/a");
    check(&scratch).failed().says("skill-a");
    scratch.edit("skills/other/a/Cargo.toml", "skill-a", "skill-a2");
    check(&scratch).failed().says("duplicate-name");
}

#[test]
fn calls_go_down_to_known_skills_in_no_circle() {
    refused("unknown-callee", |scratch| scratch.declare_calls("text/a", "c = '1'"));
    refused("manifest", |scratch| scratch.declare_calls("text/a", "b = 'newest'"));
    refused("call-cycle", |scratch| scratch.declare_calls("text/a", "a = '1'"));
    refused("call-cycle", |scratch| {
        scratch.declare_calls("text/a", "b = '1'");
        scratch.declare_calls("text/b", "a = '1'");
    })
    .says("a -> b -> a");
    for (rule, low, high) in
        [("layer", "\"atomic\"", "'scenario'"), ("effect", "\"read\"", "'send'")]
    {
        refused(rule, |scratch| {
            scratch.declare_calls("text/a", "b = '1'");
            scratch.edit("skills/text/b/Cargo.toml", low, high);
        });
    }
}

#[test]
fn files_saved_with_crlf_and_a_bom_give_the_same_report() {
    let scratch = two_skills();
    depend(&scratch, "skill-b = { path = '../b' }");
    scratch.append(SOURCE, "use std::fs;\n");
    let clean = check(&scratch).failed().json();
    for file in ["Cargo.toml", MANIFEST, SOURCE] {
        scratch.write(file, format!("\u{feff}{}", scratch.read(file).replace('\n', "\r\n")));
    }
    assert_eq!(check(&scratch).failed().json(), clean);
}

#[test]
fn it_reads_like_rustc_from_any_folder() {
    let scratch = two_skills();
    depend(&scratch, "skill-b = { path = '../b' }");
    let mut inside = scratch.xtask_command();
    Ran::of(inside.args(["check", "topology"]).current_dir(scratch.path("skills/text/b")))
        .failed()
        .says("error[skill-dependency]: a depends on the skill b")
        .says("--> skills/text/a/Cargo.toml:20:1")
        .says("help: remove it");
}
