//! A skill under test: its code, its callees and its folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use agent_skills_core::{AnySkill, Contract};
use agent_skills_runtime::{BuildError, Config, Registry, World};

use crate::Problem;

/// A skill under test.
#[derive(Debug, Clone)]
pub struct Subject {
    /// The skill, then everything that it calls, directly or not.
    skills: Vec<AnySkill>,
    pub(crate) declared: Arc<Contract>,
    pub(crate) folder: PathBuf,
}

impl Subject {
    /// Pairs each skill with its folder, `skills_dir/DOMAIN/NAME`.
    pub fn all(skills: &[AnySkill], skills_dir: &Path) -> Vec<Self> {
        let subject = |skill: &AnySkill| {
            let declared = Arc::new(skill.declared_contract());
            let folder = skills_dir.join(&declared.domain).join(skill.name());
            Self { skills: with_callees(*skill, skills), declared, folder }
        };
        skills.iter().map(subject).collect()
    }

    /// The skill's name.
    pub fn name(&self) -> &'static str {
        self.skills[0].name()
    }

    pub(crate) fn registry(
        &self,
        config: Config,
        world: Arc<dyn World>,
    ) -> Result<Registry, BuildError> {
        Registry::builder().unsynced_skills(self.skills.clone()).config(config).world(world).build()
    }

    pub(crate) fn read(&self, file: &'static str) -> Result<String, Problem> {
        let path = self.folder.join(file);
        fs::read_to_string(&path).map_err(|error| {
            let message = format!("cannot read {}: {error}", path.display());
            let help = "save it there as UTF-8; `domain` in Cargo.toml must name the folder that holds the skill";
            Problem::new("unreadable-file", file, message, help)
        })
    }
}

fn with_callees(skill: AnySkill, catalog: &[AnySkill]) -> Vec<AnySkill> {
    let mut found = vec![skill];
    let mut next = 0;
    while let Some(caller) = found.get(next) {
        for name in caller.declared_contract().calls.keys() {
            if found.iter().all(|known| known.name() != name) {
                found.extend(catalog.iter().find(|callee| callee.name() == name));
            }
        }
        next += 1;
    }
    found
}

/// Text as it would be with no byte-order mark and with Unix line endings.
pub(crate) fn clean(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
