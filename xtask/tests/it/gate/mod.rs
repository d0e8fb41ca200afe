//! `cargo xtask gate`, on workspaces that `init` made.

mod needs_cargo_tools;

use crate::support::{Ran, Scratch};

const COUNT: &str = "skills/text/count";

fn gate(scratch: &Scratch, options: &[&str]) -> Ran {
    scratch.xtask(&[&["gate", "--base", "main"], options].concat())
}

#[test]
fn messages_are_refused_with_their_right_spelling() {
    let scratch = Scratch::empty().initialized();
    scratch.git(&["switch", "--create", "topic"]);
    scratch.commit("docs: explain");
    gate(&scratch, &["--title", "docs: explain"]).passed();
    gate(&scratch, &["--title", "Explain it"]).failed().says("the pull request: `Explain it`");
    gate(&scratch, &["--title", "fix: a", "--body", "Why.\r\n\r\nBREAKING CHANGES: b"])
        .failed()
        .says("write `BREAKING CHANGE: b`");

    let commit = scratch.commit("feat!(count): drop it");
    gate(&scratch, &[]).failed().says(&commit[..7]).says("write `feat(count)!: drop it`");
}

#[test]
fn a_base_that_is_no_commit_is_named() {
    let scratch = Scratch::empty().initialized();
    scratch.xtask(&["gate", "--base", "origin/main"]).failed().says("`origin/main` is no commit");
}
