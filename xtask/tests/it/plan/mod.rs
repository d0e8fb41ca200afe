//! `plan`, on real git repositories.

mod commits;
mod contracts;
mod dependencies;
mod prepared;
mod versions;

use std::ops::Deref;

use serde_json::Value;

use crate::support::{Scratch, checkout};

const ROOT: &str = r#"[workspace]
resolver = "3"
members = ["crates/*", "skills/*/*"]

[workspace.package]
version = "1.0.0"
edition = "2024"
publish = false

[workspace.dependencies]
agent-skills-core = { path = "crates/core", version = "1.0.0" }
itoa = "1.0.1"
"#;

/// `core` and the skills `a` and `b`. Nothing in it is ever compiled.
struct Repo(Scratch);

impl Deref for Repo {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Repo {
    fn untagged() -> Self {
        let repo = Self(Scratch::empty());
        repo.write("Cargo.toml", ROOT);
        repo.package("crates/core", "agent-skills-core", "version = \"1.0.0\"\n");
        repo.skill("a");
        repo.skill("b");
        repo.commit("feat: start");
        repo
    }

    /// All three at 1.0.0.
    fn released() -> Self {
        let repo = Self::untagged();
        repo.tag(&["agent-skills-core-v1.0.0", "skill-a-v1.0.0", "skill-b-v1.0.0"]);
        repo
    }

    /// The same, but for the version of `a`.
    fn with_a_at(version: &str) -> Self {
        let repo = Self::untagged();
        repo.edit("skills/x/a/Cargo.toml", "1.0.0", version);
        repo.commit("chore(release): a");
        repo.tag(&["agent-skills-core-v1.0.0", &format!("skill-a-v{version}"), "skill-b-v1.0.0"]);
        repo
    }

    fn tag(&self, tags: &[&str]) {
        for tag in tags {
            self.git(&["tag", "--annotate", "--message", tag, tag]);
        }
    }

    fn package(&self, dir: &str, name: &str, rest: &str) {
        self.write(&format!("{dir}/Cargo.toml"), format!("[package]\nname = \"{name}\"\n{rest}"));
        self.write(&format!("{dir}/src/lib.rs"), "");
    }

    /// A skill with the contract of a real one.
    fn skill(&self, name: &str) {
        let rest = "version = \"1.0.0\"\n\n[package.metadata.skill]\ndomain = \"x\"\nowner = \"@x/y\"\n\
                    tier = \"domain\"\nlayer = \"atomic\"\neffect = \"read\"\ntimeout = \"5s\"\n\n\
                    [dependencies]\nagent-skills-core.workspace = true\n";
        self.package(&format!("skills/x/{name}"), &format!("skill-{name}"), rest);
        let real = checkout().join("skills/commerce/check-transaction/contract.json");
        let contract = fs_err::read_to_string(real).unwrap().replace("check-transaction", name);
        self.write(&format!("skills/x/{name}/contract.json"), contract);
    }

    /// Commits a new file in each of these folders.
    fn change(&self, dirs: &[&str], message: &str) -> String {
        let file = self.git(&["rev-list", "--all", "--count"]);
        for dir in dirs {
            self.write(&format!("{dir}/src/{file}.rs"), message);
        }
        self.commit(message)
    }

    fn change_a(&self, message: &str) -> String {
        self.change(&["skills/x/a"], message)
    }

    fn change_contract(&self, message: &str, change: impl FnOnce(&mut Value)) -> String {
        let mut contract = self.read("skills/x/a/contract.json").parse().unwrap();
        change(&mut contract);
        self.write("skills/x/a/contract.json", format!("{contract:#}\n"));
        self.commit(message)
    }

    /// `PACKAGE NEXT` of each package that is due.
    #[track_caller]
    fn due(&self) -> Vec<String> {
        self.due_with(&[])
    }

    #[track_caller]
    fn due_with(&self, flags: &[&str]) -> Vec<String> {
        let plan = self.xtask(&[&["plan", "--json"], flags].concat()).passed().json();
        let line =
            |row: &Value| ["package", "next"].map(|key| row[key].as_str().unwrap()).join(" ");
        plan.as_array().unwrap().iter().map(line).collect()
    }

    #[track_caller]
    fn nothing_is_due(&self) {
        assert_eq!(self.due(), [""; 0]);
    }

    #[track_caller]
    fn explains(&self, text: &str) {
        self.xtask(&["plan"]).passed().says(text);
    }
}

/// A break: the threshold no longer goes up to 100.
fn narrow(contract: &mut Value) {
    contract["input"]["properties"]["risk_score_threshold"]["maximum"] = 90.into();
}

/// A feature: one more optional input.
fn widen(contract: &mut Value) {
    contract["input"]["properties"]["note"] = serde_json::json!({"type": "string"});
}
