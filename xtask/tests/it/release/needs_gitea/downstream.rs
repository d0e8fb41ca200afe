//! A skill's whole life, as a team that pins it sees it.

use super::{connect, land_release, remote_tags};
use crate::release::publish;
use crate::support::{Ran, Scratch, checkout};

const SKILL: &str = "skills/text/count";

const MANIFEST: &str = r#"[package]
name = "downstream"
edition = "2024"

[dependencies]
agent-skills-runtime = { version = "1", registry = "team" }
skill-count = { version = "1", registry = "team" }
"#;

const MAIN: &str = r#"use agent_skills_runtime::{Registry, json};
use skill_count::{Count, Input, Output};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::builder().skill::<Count>().build()?;
    let Output { words, .. } = registry.call_blocking::<Count>(Input::builder().text("a b").build())?;
    println!("{words} {}", registry.call_json_blocking("count", json!({"text": "a b c"}))?);
    Ok(())
}
"#;

/// A copy of this repository, cut down to the crates that a skill and its callers need.
pub(super) fn platform() -> Scratch {
    let scratch = Scratch::compiling();
    let crates = ["catalog", "compat", "core", "harness", "host", "macros", "runtime"];
    let root =
        ["Cargo.toml", "Cargo.lock", "cliff.toml", "release.toml", "rustfmt.toml", ".gitignore"];
    scratch.write("skills/common/.gitkeep", "");
    fs_err::create_dir(scratch.path("crates")).unwrap();
    for path in crates.map(|name| format!("crates/{name}")).iter().map(String::as_str).chain(root) {
        Ran::of(scratch.command("cp").arg("-R").arg(checkout().join(path)).arg(path)).passed();
    }
    let mut manifest: toml_edit::DocumentMut = scratch.read("Cargo.toml").parse().unwrap();
    manifest["workspace"]["members"] =
        toml_edit::value(toml_edit::Array::from_iter(["crates/*", "skills/*/*"]));
    manifest["workspace"].as_table_mut().unwrap().remove("default-members");
    manifest["workspace"]["metadata"]["skills"].as_table_mut().unwrap().remove("grants");
    scratch.write("Cargo.toml", manifest.to_string());
    // `new` writes the catalog again.
    scratch.write("crates/catalog/Cargo.toml", "[package]\nname = \"agent-skills-catalog\"\n");
    for name in ["compat", "harness"] {
        let manifest = format!("crates/{name}/Cargo.toml");
        scratch.edit(&manifest, "publish.workspace = true", "publish = false");
    }
    scratch.commit("feat: start");
    scratch
}

#[test]
#[ignore = "needs Gitea"]
fn a_caret_pin_takes_features_and_is_spared_breaks() {
    let scratch = platform();
    let gitea = connect(&scratch);
    let release = |message: &str| {
        scratch.commit(message);
        land_release(&scratch);
        publish(&scratch).passed();
    };
    let cargo = |subcommand: &str| {
        scratch.cargo(&[subcommand, "--manifest-path", "../downstream/Cargo.toml"]).passed()
    };
    let update_and_run = || {
        cargo("update");
        let lock: toml::Table = scratch.read("../downstream/Cargo.lock").parse().unwrap();
        let locked = lock["package"].as_array().unwrap().iter();
        let versions = locked
            .map(|package| ["name", "version"].map(|key| package[key].as_str().unwrap()))
            .filter(|[name, _]| ["agent-skills-core", "skill-count"].contains(name));
        (versions.map(|[_, version]| version).collect::<Vec<_>>().join(" "), cargo("run").stdout)
    };
    let source = format!("{SKILL}/src/lib.rs");

    scratch.add_skill("text/count");
    release("feat(count): count words");
    assert!(remote_tags(&scratch).contains(&"skill-count-v1.0.0".to_owned()));
    scratch.write("../downstream/Cargo.toml", MANIFEST);
    scratch.write("../downstream/src/main.rs", MAIN);
    scratch.write("../downstream/Cargo.lock", scratch.read("Cargo.lock"));
    assert_eq!(update_and_run(), ("1.0.0 1.0.0".into(), "2 {\"words\":3}\n".into()));

    scratch
        .append("crates/core/src/lib.rs", "\n/// New in 1.1.\npub const UNIT: &str = \"words\";\n");
    release("feat(core): name the unit");
    assert_eq!(gitea.versions("skill-count"), ["1.0.0"]);
    assert_eq!(update_and_run(), ("1.1.0 1.0.0".into(), "2 {\"words\":3}\n".into()));

    let input = "pub text: String,\n    /// What to call them.\n    pub unit: Option<String>,";
    scratch.edit(&source, "pub text: String,", input);
    let output = "pub words: usize,\n    /// What they are called.\n    pub unit: String,";
    scratch.edit(&source, "pub words: usize,", output);
    let unit = "Output { words, unit: input.unit.unwrap_or(agent_skills_core::UNIT.into()) }";
    scratch.edit(&source, "Output { words }", unit);
    scratch.xtask(&["sync"]).passed();
    release("feat(count): name the unit");
    let featured = "2 {\"words\":3,\"unit\":\"words\"}\n";
    assert_eq!(update_and_run(), ("1.1.0 1.1.0".into(), featured.into()));
    let index = gitea.index("skill-count");
    let published = index.iter().find(|entry| entry["vers"] == "1.1.0").unwrap();
    assert_eq!(published["deps"][0]["req"], "^1.1.0");

    scratch.edit("crates/core/src/lib.rs", "UNIT: &str = \"words\"", "UNIT: &str = \"tokens\"");
    scratch.xtask(&["sync"]).passed();
    release("feat(core)!: rename the unit");
    assert_eq!(gitea.versions("skill-count"), ["1.0.0", "1.1.0", "2.0.0"]);
    assert_eq!(update_and_run(), ("1.1.0 1.1.0".into(), featured.into()));

    scratch.write("../downstream/Cargo.toml", MANIFEST.replace("\"1\"", "\"2\""));
    assert_eq!(
        update_and_run(),
        ("2.0.0 2.0.0".into(), featured.replace("\"words\"}", "\"tokens\"}"))
    );
}
