//! How one package's release makes others due.

use std::collections::HashMap;

use agent_skills_compat::Bump;
use anyhow::Result;
use semver::{Version, VersionReq};

use super::{Channel, Member, Reason, Standing, version};
use crate::workspace::Workspace;

/// Gives each standing its next version, passing releases on until nothing more follows.
pub(super) fn settle(
    workspace: &Workspace,
    members: &[Member],
    standings: &mut [Standing],
    channel: &Channel,
) -> Result<()> {
    let places: HashMap<_, _> = members.iter().map(|member| member.name).zip(0..).collect();
    let mut groups = HashMap::<&str, Vec<usize>>::new();
    for (place, member) in members.iter().enumerate() {
        groups.entry(member.group).or_default().push(place);
    }
    let own: Vec<_> = standings.iter().map(|standing| standing.reasons.len()).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (place, member) in members.iter().enumerate() {
            let find = |name: &str| places.get(name).map(|&at: &usize| &standings[at]);
            let group = || groups[member.group].iter().map(|&at| &standings[at]);
            let mut reasons = follow(workspace, member, find);
            if channel.stable && !standings[place].current.pre.is_empty() {
                reasons.push(Reason::new(Bump::None, "its pre-release becomes stable"));
            }
            // What requires a pre-release must be one.
            let mut dependencies = member.dependencies.iter().filter_map(|name| find(name));
            let series = dependencies.find_map(|d| version::series(d.planned()).map(str::to_owned));
            let others = group().filter(|other| other.name != member.name && other.is_released());
            let shared = others.filter_map(|other| other.next.clone()).max();

            let standing = &mut standings[place];
            standing.reasons.truncate(own[place]);
            standing.reasons.extend(reasons);
            let mut next = standing.target(channel, series.as_deref())?;
            if shared > next {
                let bump = standing.lineage.last().zip(shared.as_ref());
                let bump =
                    bump.map_or(Bump::None, |(last, to)| version::announced(&last.version, to));
                standing
                    .reasons
                    .push(Reason::new(bump, "a package that shares its version is due"));
                next = shared;
            }
            changed |= standing.next != next;
            standing.next = next;
        }
    }
    Ok(())
}

/// What the planned releases of other packages ask of this one.
fn follow<'s>(
    workspace: &Workspace,
    member: &Member,
    find: impl Fn(&str) -> Option<&'s Standing>,
) -> Vec<Reason> {
    let mut reasons = Vec::new();
    let named = |other: &Standing| format!("{} {}", other.name, other.planned());
    if let Some(bundled) = &member.bundles {
        for other in bundled.iter().filter_map(|name| find(name)).filter(|o| o.next.is_some()) {
            let bump = match other.name.starts_with("skill-") {
                true if other.is_released() => other.bump().max(Bump::Patch),
                true => Bump::Minor,
                // It has no Rust API, but its command line is that of what it depends on.
                false if member.dependencies.contains(&*other.name) => other.claimed(),
                false => Bump::Patch,
            };
            reasons
                .push(Reason::new(bump.max(Bump::Patch), format!("it includes {}", named(other))));
        }
    } else {
        // Otherwise a compatible update would bring a second copy of the dependency's types.
        for other in member.dependencies.iter().filter_map(|name| find(name)).filter(|o| o.breaks())
        {
            reasons.push(Reason::new(Bump::Major, format!("it now depends on {}", named(other))));
        }
    }
    let skill = member.name.strip_prefix("skill-").and_then(|name| workspace.skill(name));
    for (callee, requirement) in skill.iter().flat_map(|skill| skill.calls()) {
        if let Some(other) = find(&format!("skill-{callee}"))
            && outgrown(requirement, other.planned())
        {
            reasons.push(Reason::new(Bump::Major, format!("it now calls {}", named(other))));
        }
    }
    reasons
}

/// Whether a callee's version has moved past what a caller requires.
pub(crate) fn outgrown(requirement: &str, version: &Version) -> bool {
    let stable = version::stable(version);
    VersionReq::parse(requirement).is_ok_and(|requirement| {
        !requirement.matches(&stable)
            && version::floor(&requirement).is_some_and(|low| low < stable)
    })
}

impl Standing {
    fn is_released(&self) -> bool {
        self.lineage.last().is_some()
    }
}
