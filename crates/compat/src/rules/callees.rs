//! The host must register other skills, or other versions of them.

use agent_skills_core::Contract;
use semver::{Op, Version, VersionReq};

use super::Findings;
use crate::Bump;

pub(super) fn check(old: &Contract, new: &Contract, found: &mut Findings) {
    for (callee, call) in &new.calls {
        let Some(before) = old.calls.get(callee) else {
            found.add("callee-added", Bump::Major, format!("the host must now supply `{callee}`"));
            continue;
        };
        let (old, new) = (&before.version, &call.version);
        if let Some(bump) = needed(old, new) {
            let message = format!("`{callee}` was required at {old} and is now required at {new}");
            found.add("callee-requirement-changed", bump, message);
        }
    }
    for callee in old.calls.keys().filter(|callee| !new.calls.contains_key(*callee)) {
        found.add("callee-removed", Bump::Minor, format!("`{callee}` is no longer called"));
    }
}

/// A host can meet the new requirement by `cargo update` only if its least version met the old.
fn needed(old: &str, new: &str) -> Option<Bump> {
    let (Ok(old), Ok(new)) = (VersionReq::parse(old), VersionReq::parse(new)) else {
        return (old != new).then_some(Bump::Major);
    };
    let capped = |it: &VersionReq| it.comparators.iter().any(|it| it.op != Op::Caret);
    let (before, after) = (least(&old), least(&new));
    if old == new || before == after && !capped(&old) && !capped(&new) {
        return None;
    }
    let reachable = old.matches(&after) || new.matches(&before);
    let keeps_updates =
        !capped(&new) || probes(&old).iter().all(|it| new.matches(it) || *it < after);
    Some(if reachable && keeps_updates { Bump::Minor } else { Bump::Major })
}

fn least(requirement: &VersionReq) -> Version {
    let floors =
        requirement.comparators.iter().filter(|it| !matches!(it.op, Op::Less | Op::LessEq));
    let version = |it: &semver::Comparator| Version {
        pre: it.pre.clone(),
        ..Version::new(it.major, it.minor.unwrap_or(0), it.patch.unwrap_or(0))
    };
    floors.map(version).max().unwrap_or(Version::new(0, 0, 0))
}

/// Late versions that a host may have under this requirement.
fn probes(requirement: &VersionReq) -> Vec<Version> {
    let Version { major, minor, .. } = least(requirement);
    let late = [(major, minor), (major, u64::MAX), (u64::MAX, u64::MAX)];
    let late = late.into_iter().map(|(major, minor)| Version::new(major, minor, u64::MAX));
    late.filter(|it| requirement.matches(it)).collect()
}
