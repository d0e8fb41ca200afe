//! What ties a prepared version to the code that `release prepare` compiled and compared.
//!
//! A plan compiles nothing, so it could not otherwise tell that a break in behaviour or in the Rust
//! API got onto main ahead of a release commit, or that a changelog section was written by hand.

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::git::Git;

/// The line for a changelog section that vouches for the package in `dir` at this commit.
pub(crate) fn seal(git: &Git, commit: &str, dir: &str) -> Result<String> {
    // The release commit itself rewrites these, also in a member nested in this one, and
    // the plan compares them without a compiler.
    let is_sealed = |entry: &&str| {
        let name = entry.rsplit(['\t', '/']).next().unwrap_or_default();
        !name.ends_with(".md") && !["Cargo.toml", "contract.json"].contains(&name)
    };
    let entries = git.read(["ls-tree", "-r", "-z", "--full-tree", &format!("{commit}:./{dir}")])?;
    let digest = Sha256::digest(entries.split('\0').filter(is_sealed).collect::<String>());
    let short: String = digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect();
    Ok(format!("<!-- checked: {short} -->"))
}
