//! Releases to Gitea, from a repository whose remote refuses pushes to `main`.

mod downstream;
mod failures;
mod team;

use super::{hook, prepare};
use crate::support::{Gitea, Scratch};

const REMOTE: &str = "../remote.git";
const PROTECT_MAIN: &str =
    r#"if grep -q ' refs/heads/main$'; then echo main is protected; exit 1; fi"#;

/// Gives a repository the registry and the remote.
fn connect(scratch: &Scratch) -> Gitea {
    let gitea = Gitea::start();
    gitea.configure(scratch);
    scratch.git(&["clone", "--bare", ".", REMOTE]);
    scratch.git(&["remote", "add", "origin", REMOTE]);
    hook(scratch, REMOTE, "pre-receive", PROTECT_MAIN);
    gitea
}

/// Prepares a release, and lands it as the forge lands a pull request.
fn land_release(scratch: &Scratch) {
    prepare(scratch);
    scratch.git(&["push", "--force", "origin", "HEAD:refs/heads/release"]);
    scratch.git(&["-C", REMOTE, "update-ref", "refs/heads/main", "refs/heads/release"]);
}

fn remote_tags(scratch: &Scratch) -> Vec<String> {
    scratch.git(&["-C", REMOTE, "tag"]).lines().map(str::to_owned).collect()
}
