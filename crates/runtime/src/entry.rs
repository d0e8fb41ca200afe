//! A skill as a registry holds it.

use std::fmt;
use std::sync::Arc;

use agent_skills_core::{AnySkill, Contract};
use semver::{Prerelease, Version, VersionReq};

use crate::schema::Schema;
use crate::settings::Settings;

/// A skill in a [`Registry`](crate::Registry), with its contract and its settings. Cheap to clone.
#[derive(Clone)]
pub struct Entry(pub(crate) Arc<Loaded>);

pub(crate) struct Loaded {
    pub(crate) skill: AnySkill,
    pub(crate) version: Version,
    pub(crate) contract: Contract,
    pub(crate) settings: Settings,
    pub(crate) input: Schema,
    pub(crate) output: Schema,
}

impl Entry {
    /// The kebab-case name that every interface uses.
    pub fn name(&self) -> &'static str {
        self.0.skill.name()
    }

    /// The version of its crate.
    pub fn version(&self) -> &Version {
        &self.0.version
    }

    /// What it promises.
    pub fn contract(&self) -> &Contract {
        &self.0.contract
    }

    /// The text of its `SKILL.md`.
    pub fn guide(&self) -> &'static str {
        self.0.skill.guide()
    }

    /// The dotted names of the settings that it needs and lacks. It is ready when there are none.
    pub fn missing_settings(&self) -> &[String] {
        &self.0.settings.missing
    }

    /// Whoever linked a pre-release has already chosen it, so it counts as the release it leads to.
    pub(crate) fn satisfies(&self, requirement: &VersionReq) -> bool {
        let release = Version { pre: Prerelease::EMPTY, ..self.version().clone() };
        requirement.matches(self.version()) || requirement.matches(&release)
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.skill.fmt(f)
    }
}
