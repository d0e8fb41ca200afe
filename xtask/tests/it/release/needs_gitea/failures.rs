//! A failure at each step of `release publish`, and the run that finishes it.

use super::{PROTECT_MAIN, REMOTE, connect, land_release, remote_tags};
use crate::release::{hook, publish, three_crates};
use crate::support::faults::Fault;
use crate::support::{Gitea, Ran};

const UPLOADS: [&str; 3] = ["zinc 1.0.0", "brass 1.0.0", "horn 1.0.0"];
const TAGS: [&str; 3] = ["brass-v1.0.0", "horn-v1.0.0", "zinc-v1.0.0"];

#[test]
#[ignore = "needs Gitea"]
fn the_same_command_finishes_after_a_failure_at_every_step() {
    let scratch = three_crates();
    let gitea = connect(&scratch);
    land_release(&scratch);
    let commit = scratch.git(&["rev-parse", "HEAD"]);
    scratch.write("README.md", "Main moves on.");
    scratch.commit("docs: explain");
    Ran::of(scratch.command("git").args(["push", "origin", "main"])).failed().says("protected");
    let unfinished = |uploads: usize| {
        assert_eq!(gitea.proxy.uploads(), UPLOADS[..uploads]);
        assert_eq!(remote_tags(&scratch), [""; 0]);
        scratch.xtask(&["release", "prepare", "--execute"]).passed().says("Nothing is due");
    };

    scratch
        .xtask(&["release", "publish", "--registry", "teem"])
        .failed()
        .says("no registry `teem`");
    scratch.xtask(&["release", "publish", "--registry", Gitea::NAME]).passed().says("Dry run");
    gitea.proxy.set_down(true);
    publish(&scratch).failed().says("cannot ask the registry");
    gitea.proxy.set_down(false);
    unfinished(0);

    gitea.proxy.fail_after(1, Fault::Refuse);
    publish(&scratch).failed().says("503").says("the same command");
    unfinished(1);

    gitea.proxy.fail_after(0, Fault::LoseReply);
    publish(&scratch).failed().says("zinc 1.0.0: already in the registry");
    unfinished(2);

    let refuse_a_tag = r#"[ "$1" != prepared ] || ! grep -q refs/tags/brass"#;
    hook(&scratch, ".git", "reference-transaction", refuse_a_tag);
    publish(&scratch).failed();
    unfinished(3);
    assert_eq!(scratch.git(&["tag"]), "zinc-v1.0.0");

    hook(&scratch, ".git", "reference-transaction", "true");
    hook(&scratch, REMOTE, "pre-receive", "echo the forge is down; exit 1");
    publish(&scratch).failed().says("the forge is down");
    unfinished(3);

    hook(&scratch, REMOTE, "pre-receive", PROTECT_MAIN);
    publish(&scratch).passed();
    assert_eq!(remote_tags(&scratch), TAGS);
    for tag in TAGS {
        assert_eq!(scratch.git(&["-C", REMOTE, "rev-parse", &format!("{tag}^{{commit}}")]), commit);
    }
    publish(&scratch).passed().says("Nothing is waiting");
    assert_eq!(gitea.proxy.uploads(), UPLOADS);
    assert_eq!(scratch.git(&["status", "--short"]), "");
    assert_eq!(scratch.git(&["worktree", "list"]).lines().count(), 1);

    // In an index, a dependency with no registry is one from the same registry.
    let dependency = &gitea.index("horn")[0]["deps"][0];
    assert_eq!(
        (dependency["name"].as_str(), dependency["registry"].as_str()),
        (Some("brass"), None)
    );

    let yank = |rest: &[&str]| {
        scratch.xtask(&[&["release", "yank", "--registry", Gitea::NAME], rest].concat())
    };
    let is_yanked = || gitea.index("horn")[0]["yanked"] == true;
    yank(&["horn@1.0.1", "--execute"]).failed().says("has no horn 1.0.1");
    yank(&["horn@1.0.0"]).passed();
    assert!(!is_yanked());
    yank(&["horn@1.0.0", "--execute"]).passed();
    yank(&["horn@1.0.0", "--execute"]).passed().says("yanked already");
    assert!(is_yanked());
    yank(&["horn@1.0.0", "--undo", "--execute"]).passed();
    assert!(!is_yanked());
}

#[test]
#[ignore = "needs Gitea"]
fn a_fresh_clone_finishes_two_releases_that_were_left_waiting() {
    let scratch = three_crates();
    let gitea = connect(&scratch);
    land_release(&scratch);
    scratch.append("crates/horn/src/lib.rs", "pub fn blow() {}\n");
    scratch.commit("feat: blow");
    land_release(&scratch);
    gitea.proxy.fail_after(1, Fault::LoseReply);
    publish(&scratch).failed();

    fs_err::remove_dir_all(&scratch.root).unwrap();
    fs_err::create_dir(&scratch.root).unwrap();
    scratch.git(&[
        "clone",
        "--config=user.name=CI",
        "--config=user.email=ci@example.com",
        REMOTE,
        ".",
    ]);
    publish(&scratch).passed();
    assert_eq!(gitea.proxy.uploads(), [&UPLOADS[..], &["horn 1.1.0"]].concat());
    assert_eq!(
        remote_tags(&scratch),
        ["brass-v1.0.0", "horn-v1.0.0", "horn-v1.1.0", "zinc-v1.0.0"]
    );
}

#[test]
#[ignore = "needs Gitea"]
fn nothing_is_uploaded_unless_every_package_is_sound() {
    let scratch = three_crates();
    let gitea = connect(&scratch);
    let start = scratch.git(&["rev-parse", "HEAD"]);
    let attempt = |file: &str, old: &str, new: &str| {
        scratch.git(&["reset", "--hard", &start]);
        scratch.edit(file, old, new);
        scratch.commit("fix: change");
        land_release(&scratch);
        publish(&scratch).failed()
    };
    // This builds in the workspace, but not from its package.
    let outside = "pub const ROOT: &str = include_str!(\"../../../cliff.toml\");\npub fn";
    attempt("crates/horn/src/lib.rs", "pub fn", outside).says("nothing was uploaded");
    let direct = "brass = { path = \"../brass\", version = \"1\" }";
    attempt("crates/horn/Cargo.toml", "brass.workspace = true", direct).says("public registry");
    // This builds against the `brass` of the first attempt, but not against its own.
    scratch.git(&["reset", "--hard", &start]);
    scratch.write("crates/horn/src/lib.rs", "pub use brass::weigh;\n");
    scratch.edit("crates/brass/src/lib.rs", "weigh", "measure");
    scratch.commit("fix: rename");
    land_release(&scratch);
    publish(&scratch).failed().says("no `weigh` in the root");
    assert_eq!(gitea.proxy.uploads(), [""; 0]);

    gitea.proxy.fail_after(1, Fault::Refuse);
    attempt("crates/zinc/src/lib.rs", "weigh", "one");
    attempt("crates/zinc/src/lib.rs", "weigh", "other").says("zinc 1.0.0 is not what");
    assert_eq!(gitea.proxy.uploads(), UPLOADS[..1]);
    assert_eq!(remote_tags(&scratch), [""; 0]);
}
