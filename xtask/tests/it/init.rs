//! `cargo xtask init`.

use crate::support::{Scratch, checkout};

#[test]
fn what_cannot_be_made_is_refused_before_anything_is_written() {
    let scratch = Scratch::empty();
    scratch.write("taken/notes.txt", "mine");
    let path = checkout().to_str().unwrap();
    for (args, reason) in [
        (&["init", "taken", "--path", path][..], "holds notes.txt"),
        (&["init", "xtask", "--path", path], "choose a kebab-case `--name`"),
        (&["init", "fresh", "--path", path, "--owner", "team"], "is no owner"),
        (&["init", "fresh"], "use `--path`, `--git` or `--registry`"),
    ] {
        scratch.xtask(args).failed().says(reason);
    }
    assert_eq!(scratch.git(&["status", "--short", "--untracked-files"]), "?? taken/notes.txt");
}

#[test]
fn a_workspace_with_no_skill_yet_is_in_order() {
    let scratch = Scratch::empty().initialized();
    scratch.xtask(&["check"]).passed();
    scratch.xtask(&["test"]).passed().says("no skill yet");
    scratch.xtask(&["sync"]).passed();
    scratch.xtask(&["ci", "fmt"]).passed();
    assert_eq!(scratch.git(&["status", "--short"]), "");
}
