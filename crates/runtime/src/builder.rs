//! Putting a registry together, and refusing one that could not run its skills.

use std::collections::BTreeMap;
use std::sync::Arc;

use agent_skills_core::{AnySkill, Capability, Contract, Skill};
use heck::{ToKebabCase, ToSnakeCase, ToUpperCamelCase};
use semver::VersionReq;
use serde_json::Value;

use crate::entry::Loaded;
use crate::registry::Shared;
use crate::schema::Schema;
use crate::settings::Settings;
use crate::{Config, ConfigError, Entry, LiveWorld, Registry, World};

/// Collects the skills and settings of a [`Registry`].
#[derive(Default)]
#[must_use]
pub struct RegistryBuilder {
    skills: Vec<(AnySkill, Option<Contract>)>,
    config: Config,
    world: Option<Arc<dyn World>>,
}

/// Why a registry cannot be built.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message describes its fields")]
pub enum BuildError {
    #[error(
        "{skill} calls {callee} {requirement}, and the registry has {found}.\n\
         Add to Cargo.toml, with the name of your registry:\n\n    \
         skill-{callee} = {{ version = \"{requirement}\", registry = \"…\" }}\n\n\
         and register `skill_{}::{}`.",
        callee.to_snake_case(),
        callee.to_upper_camel_case()
    )]
    MissingCallee { skill: &'static str, callee: String, requirement: String, found: String },
    #[error(
        "{skill} needs the capability `{capability}`, and this build lacks it.\n\
         Write in Cargo.toml, with the name of your registry:\n\n    \
         agent-skills-runtime = {{ version = \"{}\", registry = \"…\", features = [\"{feature}\"] }}",
        env!("CARGO_PKG_VERSION")
    )]
    MissingCapability { skill: &'static str, capability: Capability, feature: &'static str },
    #[error("{skill} is registered at both {first} and {second}; keep one")]
    TwoVersions { skill: &'static str, first: &'static str, second: &'static str },
    #[error("cannot use the contract.json of {skill}: {cause}")]
    BadContract { skill: &'static str, cause: String },
    #[error(transparent)]
    Config(#[from] ConfigError),
}

/// The message itself, since `main` and `unwrap` print this form and it holds a line to copy.
impl std::fmt::Debug for BuildError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

impl RegistryBuilder {
    /// Adds a skill.
    pub fn skill<S: Skill>(self) -> Self {
        self.skills([AnySkill::of::<S>()])
    }

    /// Adds several skills.
    pub fn skills(mut self, skills: impl IntoIterator<Item = AnySkill>) -> Self {
        self.skills.extend(skills.into_iter().map(|skill| (skill, None)));
        self
    }

    /// Adds skills under the contracts that their code declares now, not their `contract.json`.
    /// Contract tests do, so that an edit can be tested before it is synced. None runs inline, so
    /// that even an endless loop ends at its deadline.
    pub fn unsynced_skills(mut self, skills: impl IntoIterator<Item = AnySkill>) -> Self {
        for skill in skills {
            let mut contract = skill.declared_contract();
            contract.inline = false;
            self.skills.push((skill, Some(contract)));
        }
        self
    }

    /// Uses these settings, in place of none.
    pub fn config(mut self, config: Config) -> Self {
        self.config = config;
        self
    }

    /// Sends effects to this world, in place of the [`LiveWorld`].
    pub fn world(mut self, world: Arc<dyn World>) -> Self {
        self.world = Some(world);
        self
    }

    /// Checks the settings, and that every declared callee and capability is here.
    pub fn build(self) -> Result<Registry, BuildError> {
        let mut sections: BTreeMap<String, Value> = self.config.section("skills")?;
        let mut entries = BTreeMap::<_, Entry>::new();
        for (skill, contract) in self.skills {
            match entries.get(skill.name()).map(|entry| entry.0.skill.version()) {
                None => {
                    let entry = load(skill, contract, sections.remove(skill.name()))?;
                    entries.insert(skill.name(), entry);
                }
                Some(first) if first == skill.version() => {}
                Some(first) => {
                    return Err(BuildError::TwoVersions {
                        skill: skill.name(),
                        first,
                        second: skill.version(),
                    });
                }
            }
        }
        for section in sections.keys() {
            refuse_misspelling(section, &entries)?;
        }
        for entry in entries.values() {
            check_callees(entry, &entries)?;
        }
        let world = match self.world {
            Some(world) => world,
            None => {
                entries.values().try_for_each(check_capabilities)?;
                Arc::new(LiveWorld::new(&self.config)?)
            }
        };
        Ok(Registry(Arc::new(Shared { entries, limits: self.config.section("limits")?, world })))
    }
}

fn bad_contract(skill: &'static str, cause: impl ToString) -> BuildError {
    BuildError::BadContract { skill, cause: cause.to_string() }
}

fn load(
    skill: AnySkill,
    contract: Option<Contract>,
    section: Option<Value>,
) -> Result<Entry, BuildError> {
    let name = skill.name();
    let contract =
        contract.map_or_else(|| skill.contract(), Ok).map_err(|error| bad_contract(name, error))?;
    Ok(Entry(Arc::new(Loaded {
        skill,
        version: skill.version().parse().map_err(|error| bad_contract(name, error))?,
        settings: Settings::read(name, contract.settings.as_ref(), section)?,
        contract,
        input: Schema::default(),
        output: Schema::default(),
    })))
}

/// One file may serve several programs, so a section for an absent skill is no mistake. One that is
/// a slip away from a skill that is here would leave that skill on its defaults, unnoticed.
fn refuse_misspelling(section: &str, entries: &BTreeMap<&str, Entry>) -> Result<(), ConfigError> {
    let written = section.to_kebab_case();
    let written = written.strip_prefix("skill-").unwrap_or(&written);
    match entries.keys().find(|name| strsim::damerau_levenshtein(written, name) <= 1) {
        Some(name) => {
            let cause = format!("there is no such skill; write [skills.{name}]");
            Err(ConfigError::invalid(format!("skills.{section}"), cause))
        }
        None => Ok(()),
    }
}

fn check_callees(entry: &Entry, entries: &BTreeMap<&str, Entry>) -> Result<(), BuildError> {
    for (callee, call) in &entry.contract().calls {
        let requirement =
            VersionReq::parse(&call.version).map_err(|error| bad_contract(entry.name(), error))?;
        let found = entries.get(callee.as_str());
        let together = |it: &Entry| [it, entry].iter().all(|it| it.0.skill.is_in_workspace());
        if !found.is_some_and(|found| together(found) || found.satisfies(&requirement)) {
            return Err(BuildError::MissingCallee {
                skill: entry.name(),
                callee: callee.clone(),
                requirement: call.version.clone(),
                found: found
                    .map_or("no such skill".to_owned(), |found| found.version().to_string()),
            });
        }
    }
    Ok(())
}

fn check_capabilities(entry: &Entry) -> Result<(), BuildError> {
    for &capability in &entry.contract().capabilities {
        if let Some(feature) = LiveWorld::missing_feature(capability) {
            return Err(BuildError::MissingCapability { skill: entry.name(), capability, feature });
        }
    }
    Ok(())
}
