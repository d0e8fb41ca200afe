//! The tags `PACKAGE-vVERSION` that mark releases.

use std::collections::HashMap;

use anyhow::{Result, bail};
use semver::Version;

use crate::git::Git;

/// A version, and the commit that it was released from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Release {
    pub(crate) version: Version,
    pub(crate) commit: String,
}

pub(crate) fn tag(package: &str, version: &Version) -> String {
    format!("{package}-v{version}")
}

/// For each package, the highest version tagged in the history of `HEAD`.
pub(super) fn latest(git: &Git) -> Result<HashMap<String, Release>> {
    let format = "--format=%(refname:strip=2) %(objectname) %(*objectname)";
    let listed = match git.read(["for-each-ref", "--merged=HEAD", format, "refs/tags"]) {
        Err(_) if !git.succeeds(["rev-parse", "--verify", "HEAD"])? => {
            bail!("releases are planned from git history, and there is none here; make a commit")
        }
        listed => listed?,
    };
    let mut latest = HashMap::<String, Release>::new();
    for line in listed.lines() {
        let mut words = line.split_ascii_whitespace();
        let (Some((package, version)), Some(commit)) = (words.next().and_then(split), words.last())
        else {
            continue;
        };
        if latest.get(package).is_none_or(|known| known.version < version) {
            latest.insert(package.to_owned(), Release { version, commit: commit.to_owned() });
        }
    }
    Ok(latest)
}

/// Both a name and a pre-release may have `-v` in them.
pub(crate) fn split(tag: &str) -> Option<(&str, Version)> {
    tag.match_indices("-v").find_map(|(at, _)| Some((&tag[..at], tag[at + 2..].parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_splits_where_its_version_starts() {
        let version = "1.0.0-v2.1".parse().unwrap();
        assert_eq!(split(&tag("skill-v2-vat", &version)), Some(("skill-v2-vat", version)));
        assert_eq!(split("v1.0.0"), None);
    }
}
