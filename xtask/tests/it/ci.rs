//! `cargo xtask ci`, on a workspace of one tiny crate.
#![cfg(unix)]

use std::env;
use std::process::Command;

use crate::support::{Ran, Scratch};

const TESTS: &str = r#"//! Tiny.

#[test]
fn plain() {}

mod needs_gitea {
    #[test]
    #[ignore]
    fn starts() {}
}

mod needs_data {
    #[test]
    #[ignore]
    fn reads() {
        let dir = std::env::var("AGENT_SKILLS_DATA").unwrap();
        std::fs::read(format!("{dir}/set.txt")).unwrap();
    }
}
"#;

fn tiny() -> Scratch {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['tiny']\n");
    scratch.write("tiny/Cargo.toml", "[package]\nname = 'tiny'\nedition = '2024'\n");
    scratch.write("tiny/src/lib.rs", TESTS);
    scratch.cargo(&["generate-lockfile", "--offline"]).passed();
    scratch
}

/// `ci ARGS` on a machine that lacks `absent`.
fn ci(scratch: &Scratch, absent: &str, args: &[&str]) -> Command {
    let bin = scratch.root.with_file_name("bin");
    fs_err::create_dir_all(&bin).unwrap();
    for dir in env::split_paths(&env::var_os("PATH").unwrap()) {
        for program in dir.read_dir().into_iter().flatten().flatten() {
            if program.file_name() != absent {
                // The first of each name wins, as on the PATH.
                let _ = std::os::unix::fs::symlink(program.path(), bin.join(program.file_name()));
            }
        }
    }
    let mut command = scratch.xtask_command();
    command.arg("ci").args(args).env("PATH", bin).env_remove("AGENT_SKILLS_DATA");
    command
}

#[test]
fn a_test_that_cannot_run_is_listed_and_fails_only_in_ci() {
    let scratch = tiny();
    Ran::of(&mut ci(&scratch, "gitea", &["test"]))
        .passed()
        .says("test plain ... ok")
        .says("warning[not-run]: these need `gitea` on the PATH")
        .says("= needs_gitea::starts")
        .says("micromamba install")
        .says("= needs_data::reads");

    scratch.write("data/set.txt", "");
    Ran::of(ci(&scratch, "gitea", &["test", "--data", "data"]).env("CI", "true"))
        .failed()
        .says("test needs_data::reads ... ok")
        .says("error[not-run]: these need `gitea`");
    Ran::of(ci(&scratch, "gitea", &["test", "--no-data"]).env("CI", "true"))
        .says("warning[not-run]: these need the public data sets");
    scratch.xtask(&["ci", "--data", "nowhere"]).failed().says("nowhere does not exist");
}

#[test]
fn one_run_reports_every_step_that_fails() {
    let scratch = tiny();
    let faults =
        "/// See [`nothing`].\npub fn  a() -> u8 { return 1; }\n#[test] fn b() { a(); panic!() }";
    scratch.write("tiny/src/lib.rs", faults);
    let steps = ["ci", "test", "docs", "clippy", "scripts", "fmt"];
    scratch.xtask(&steps).failed().says("run `cargo xtask ci fmt clippy docs test`");
}

#[test]
fn a_script_is_found_by_its_first_line_and_a_virtual_environment_is_not_searched() {
    let scratch = tiny();
    scratch.write(".ci/run", "#!/usr/bin/env bash\r\n");
    scratch.write("env/pyvenv.cfg", "");
    scratch.write("env/activate.sh", "");
    Ran::of(&mut ci(&scratch, "shellcheck", &["scripts"]))
        .passed()
        .says("= .ci/run")
        .never_says("activate.sh");
}

mod needs_shellcheck {
    #[test]
    #[ignore = "needs shellcheck"]
    fn a_faulty_script_fails() {
        let scratch = super::tiny();
        scratch.write("go.sh", "#!/bin/sh\necho $1\n");
        scratch.xtask(&["ci", "scripts"]).failed().says("SC2086");
    }
}
