//! `release`, from scratch repositories to a real registry.

mod needs_cargo_tools;
mod needs_gitea;

use std::os::unix::fs::PermissionsExt;

use crate::support::{Gitea, Ran, Scratch, checkout};

/// Three small crates, each of which depends on the one before, on `main` and never released.
fn three_crates() -> Scratch {
    let scratch = Scratch::compiling();
    let root = "[workspace]\nresolver = \"3\"\nmembers = [\"crates/*\"]\n\n\
                [workspace.package]\nedition = \"2024\"\npublish = false\n\n\
                [workspace.dependencies]\n\
                zinc = { path = \"crates/zinc\", version = \"1.0.0\" }\n\
                brass = { path = \"crates/brass\", version = \"1.0.0\" }\n";
    scratch.write("Cargo.toml", root);
    for (name, needs) in [("zinc", None), ("brass", Some("zinc")), ("horn", Some("brass"))] {
        let dependency = needs.map_or(String::new(), |name| format!("{name}.workspace = true\n"));
        let manifest = format!(
            "[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition.workspace = true\n\
             publish.workspace = true\n\n[dependencies]\n{dependency}"
        );
        scratch.write(&format!("crates/{name}/Cargo.toml"), manifest);
        scratch.write(&format!("crates/{name}/src/lib.rs"), "pub fn weigh() {}\n");
    }
    for file in ["cliff.toml", "release.toml", ".gitignore"] {
        scratch.write(file, fs_err::read(checkout().join(file)).unwrap());
    }
    scratch.cargo(&["generate-lockfile"]).passed();
    scratch.commit("feat: start");
    scratch
}

#[track_caller]
fn prepare(scratch: &Scratch) -> Ran {
    scratch.xtask(&["release", "prepare", "--execute"]).passed()
}

fn publish(scratch: &Scratch) -> Ran {
    let args = ["release", "publish", "--registry", Gitea::NAME, "--execute"];
    Ran::of(scratch.xtask_command().args(args).env("CARGO_NET_RETRY", "0"))
}

/// Installs a git hook, in the repository that keeps its hooks in `dir`.
fn hook(scratch: &Scratch, dir: &str, name: &str, script: &str) {
    let file = format!("{dir}/hooks/{name}");
    scratch.write(&file, format!("#!/bin/sh\n{script}\n"));
    fs_err::set_permissions(scratch.path(&file), PermissionsExt::from_mode(0o755)).unwrap();
}
