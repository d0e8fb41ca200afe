//! A package's last tag, and the versions that were prepared after it but are not tagged yet.
//!
//! A prepared version counts as released, because it may be in a registry already. It is known by
//! its section in the changelog, which survives any way of merging and retitling its commit.

use agent_skills_compat::Bump;
use anyhow::Result;
use semver::Version;

use super::survey::Survey;
use super::tags::Release;
use super::{Member, Reason, Standing, seal, version};
use crate::release::changelog;

#[derive(Debug, Clone, Default)]
pub(crate) struct Lineage {
    pub(crate) tagged: Option<Release>,
    /// Oldest first.
    pub(crate) prepared: Vec<Release>,
    /// Prepared versions that may understate their commit, because the release pull request was
    /// behind when it was squashed or rebased. They are never published, and never used again.
    pub(crate) overtaken: Vec<Version>,
}

impl Lineage {
    pub(crate) fn last(&self) -> Option<&Release> {
        self.prepared.last().or(self.tagged.as_ref())
    }
}

impl Survey<'_> {
    /// `settled` has the standings of the members that this one depends on.
    pub(super) fn lineage(&self, member: &Member, settled: &[Standing]) -> Result<Lineage> {
        let mut lineage =
            Lineage { tagged: self.tags.get(member.name).cloned(), ..Lineage::default() };
        for release in self.untagged(member, lineage.tagged.as_ref())? {
            let mut dependencies =
                settled.iter().filter(|s| member.dependencies.contains(&*s.name));
            if self.understates(member, lineage.last(), &release)?
                || dependencies
                    .any(|dependency| self.has_unreleased_api(dependency, &release.commit))
            {
                lineage.overtaken.push(release.version);
            } else {
                lineage.prepared.push(release);
            }
        }
        Ok(lineage)
    }

    fn untagged(&self, member: &Member, tagged: Option<&Release>) -> Result<Vec<Release>> {
        let untagged = |version: &Version| tagged.is_none_or(|tagged| tagged.version < *version);
        let mut releases = Vec::<Release>::new();
        if !untagged(&member.package.version) {
            return Ok(releases);
        }
        for place in self.between(member.name, tagged.map(|t| &*t.commit), None).into_iter().rev() {
            let commit = &self.history.commits[place];
            let own = self.files_of(member.name, commit).contains(&changelog::FILE);
            if !own || commit.id == super::PULL_REQUEST {
                continue;
            }
            let path = format!("{}/{}", self.released_from(member, &commit.id)?, changelog::FILE);
            let text = self.objects.read(&commit.id, &path)?.unwrap_or_default();
            let newest = changelog::newest(&text, member.name);
            // A release commit that was reverted has lost its section.
            releases.retain(|release| Some(&release.version) <= newest.as_ref());
            if let Some(version) = newest.filter(|v| untagged(v) && *v <= member.package.version)
                && releases.last().is_none_or(|last| last.version < version)
            {
                releases.push(Release { version, commit: commit.id.clone() });
            }
        }
        Ok(releases)
    }

    fn understates(&self, member: &Member, last: Option<&Release>, next: &Release) -> Result<bool> {
        let Some(last) = last else { return Ok(false) };
        if !self.is_sealed(member, next)? {
            return Ok(true);
        }
        let (changes, waivers) = self.claims(member.name, Some(&last.commit), Some(&next.commit));
        let old = (&*last.commit, self.released_from(member, &last.commit)?);
        let findings = self.findings(member, old, Some(&next.commit), &waivers)?;
        let inherited = self.inherited(member, &last.commit, Some(&next.commit))?;
        let bumps = (changes.iter().map(|change| change.claim))
            .chain(findings.iter().map(|finding| finding.bump))
            .chain(inherited.iter().map(|Reason { bump, .. }| *bump));
        Ok(bumps.max() > Some(version::announced(&last.version, &next.version)))
    }

    fn is_sealed(&self, member: &Member, release: &Release) -> Result<bool> {
        let dir = self.released_from(member, &release.commit)?;
        let text = self.objects.read(&release.commit, &format!("{dir}/{}", changelog::FILE))?;
        let seal = seal(&self.workspace.git(), &release.commit, dir)?;
        Ok(text.is_some_and(|text| changelog::newest_section(&text).contains(&seal)))
    }

    /// Whether, at a commit, a package has API that none of its releases has. What is built on it
    /// there cannot name a version that it needs.
    fn has_unreleased_api(&self, package: &Standing, commit: &str) -> bool {
        let within = self.history.within(commit);
        let earlier = |release: &&Release| self.history.place(&release.commit).is_none_or(&within);
        let Lineage { tagged, prepared, .. } = &package.lineage;
        tagged.iter().chain(prepared).rfind(earlier).is_some_and(|release| {
            let (changes, _) = self.claims(&package.name, Some(&release.commit), Some(commit));
            changes.iter().any(|change| change.claim >= Bump::Minor)
        })
    }
}
