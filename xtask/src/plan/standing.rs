//! Where one package stands: what was released, what has changed since, and what that asks for.

use agent_skills_compat::{Bump, Finding};
use anyhow::Result;
use semver::Version;

use super::lineage::Lineage;
use super::survey::Survey;
use super::{Change, Channel, Member, highest, version};
use crate::commits::Waiver;

#[derive(Debug, Clone)]
pub(crate) struct Standing {
    /// The package's name.
    pub(crate) name: String,
    pub(crate) dir: String,
    /// The version in its manifest.
    pub(crate) current: Version,
    /// Whether it goes to a registry. The binary is only tagged.
    pub(crate) uploaded: bool,
    pub(crate) lineage: Lineage,
    /// What it is compared with.
    pub(crate) baseline: Option<Baseline>,
    /// What the commits since its last release say, oldest first.
    pub(crate) changes: Vec<Change>,
    pub(crate) waivers: Vec<Waiver>,
    /// How its contract differs from the baseline's. A waived finding counts as a patch.
    pub(crate) findings: Vec<Finding>,
    /// Whatever else asks for a release: a dependency, a callee, the compiler.
    pub(crate) reasons: Vec<Reason>,
    /// Its next version, if it is due.
    pub(crate) next: Option<Version>,
}

/// A package's last release or, if it has none, its state at the base of a pull request.
#[derive(Debug, Clone)]
pub(crate) struct Baseline {
    pub(crate) commit: String,
    /// The folder that held it then.
    pub(crate) dir: String,
    /// None at the base of a pull request.
    pub(crate) version: Option<Version>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reason {
    pub(crate) bump: Bump,
    pub(crate) text: String,
}

impl Reason {
    pub(crate) fn new(bump: Bump, text: impl Into<String>) -> Self {
        Self { bump, text: text.into() }
    }
}

impl Standing {
    /// The highest bump that its commits claim.
    pub(crate) fn claimed(&self) -> Bump {
        highest(self.changes.iter().map(|change| change.claim))
    }

    /// The size of its change since its last release.
    pub(crate) fn bump(&self) -> Bump {
        if self.lineage.last().is_none() {
            return Bump::None;
        }
        let findings = self.findings.iter().map(|finding| finding.bump);
        highest(findings.chain(self.reasons.iter().map(|reason| reason.bump))).max(self.claimed())
    }

    /// The version that it has once the plan is carried out.
    pub(crate) fn planned(&self) -> &Version {
        self.next.as_ref().unwrap_or(&self.current)
    }

    /// Whether a caret pin on its last release would refuse the planned version.
    pub(crate) fn breaks(&self) -> bool {
        let leaves = |(last, next)| version::is_break(last, next);
        self.lineage.last().map(|last| &last.version).zip(self.next.as_ref()).is_some_and(leaves)
    }

    /// Why it is due, the weightiest reason first.
    pub(crate) fn explain(&self) -> Vec<Reason> {
        if self.lineage.last().is_none() {
            return vec![Reason::new(Bump::None, "its first release")];
        }
        let claims = self.changes.iter().filter(|change| change.claim > Bump::None);
        let contract = |f: &Finding| Reason::new(f.bump, format!("contract: {}", f.message));
        let mut all: Vec<_> = (claims.map(|change| Reason::new(change.claim, change.reason())))
            .chain(self.findings.iter().filter(|f| f.bump > Bump::None).map(contract))
            .chain(self.reasons.iter().cloned())
            .collect();
        all.sort_by_key(|reason| std::cmp::Reverse(reason.bump));
        all
    }

    /// The version that its own reasons lead to. `series` is that of a pre-release it builds on.
    pub(super) fn target(
        &self,
        channel: &Channel,
        series: Option<&str>,
    ) -> Result<Option<Version>> {
        let spent = |version: &Version| self.lineage.overtaken.contains(version);
        let Some(last) = self.lineage.last().map(|last| &last.version) else {
            let past = || version::step(&self.current, Bump::Patch);
            return Ok(Some(if spent(&self.current) { past() } else { self.current.clone() }));
        };
        let bump = self.bump();
        if bump == Bump::None && self.reasons.is_empty() {
            return Ok(None);
        }
        let floor = last.max(&self.current);
        let mut target = version::step(last, bump).max(version::stable(floor));
        if spent(&target) || target == *last {
            target = version::step(&target, Bump::Patch);
        }
        let series = channel.pre.as_deref().or(version::series(floor)).or(series);
        let by_hand = self.current > *last && !spent(&self.current);
        let next = match series.filter(|_| !channel.stable) {
            // Cargo's tools never lower the version in a manifest.
            Some(_) if by_hand && version::stable(&self.current) == target => self.current.clone(),
            Some(series) => version::candidate(floor, target, series)?,
            None => target,
        };
        anyhow::ensure!(
            next >= *floor,
            "{} {next} would come before {floor}; choose a series that sorts later",
            self.name
        );
        Ok(Some(next))
    }
}

impl Survey<'_> {
    /// `settled` has the standings of the members that this one depends on.
    pub(super) fn standing(&self, member: &Member, settled: &[Standing]) -> Result<Standing> {
        self.require_whole_history(member.name)?;
        let lineage = self.lineage(member, settled)?;
        let last = lineage.last();
        let (changes, waivers) = self.claims(member.name, last.map(|last| &*last.commit), None);
        let baseline = match (last, &self.fork) {
            (Some(last), _) => Some(Baseline {
                commit: last.commit.clone(),
                dir: self.released_from(member, &last.commit)?.to_owned(),
                version: Some(last.version.clone()),
            }),
            (None, Some(fork)) => (self.folder_at(member.name, fork)?).map(|dir| Baseline {
                commit: fork.clone(),
                dir: dir.to_owned(),
                version: None,
            }),
            (None, None) => None,
        };
        let findings = match &baseline {
            Some(old) => self.findings(member, (&old.commit, &old.dir), None, &waivers)?,
            None => Vec::new(),
        };

        let current = member.package.version.clone();
        let mut reasons = Vec::new();
        if let Some(last) = last {
            reasons = self.inherited(member, &last.commit, None)?;
            if member.bundles.is_some() {
                reasons.extend(self.removed_skills(&last.commit)?);
            }
            if lineage.overtaken.contains(&current) {
                let text = format!("{current} was prepared before later changes, and is skipped");
                reasons.push(Reason::new(Bump::Patch, text));
            } else if current > last.version {
                let bump = version::announced(&last.version, &current);
                reasons.push(Reason::new(bump, format!("its manifest says {current}")));
            }
        }
        Ok(Standing {
            name: member.name.to_owned(),
            dir: member.dir.clone(),
            current,
            uploaded: member.bundles.is_none(),
            lineage,
            baseline,
            changes,
            waivers,
            findings,
            reasons,
            next: None,
        })
    }

    /// The skills that were there at a commit and are gone.
    fn removed_skills(&self, commit: &str) -> Result<Vec<Reason>> {
        let mut reasons = Vec::new();
        for package in self.folders.keys() {
            if let Some(name) = package.strip_prefix("skill-")
                && self.workspace.skill(name).is_none()
                && self.folder_at(package, commit)?.is_some()
            {
                reasons.push(Reason::new(Bump::Major, format!("it no longer serves {name}")));
            }
        }
        reasons.sort_by(|a, b| a.text.cmp(&b.text));
        Ok(reasons)
    }
}
