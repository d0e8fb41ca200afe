//! One skill's section of the settings, checked against its schema and parted from its secrets.

use std::collections::BTreeMap;
use std::sync::Arc;

use agent_skills_core::effect::SettingsValue;
use agent_skills_core::{ErrorCode, PlatformError, Secret, SkillError};
use serde_json::{Map, Value, json};

use crate::ConfigError;
use crate::config::variable_of_key;
use crate::schema::{Schema, Shape, Values, repair};

pub(crate) struct Settings {
    /// What the skill reads.
    pub(crate) visible: Arc<SettingsValue>,
    /// What only the host reads, by dotted name.
    pub(crate) secrets: Arc<BTreeMap<String, String>>,
    /// The dotted names of required settings that have no value.
    pub(crate) missing: Vec<String>,
}

impl Settings {
    pub(crate) fn read(
        skill: &str,
        schema: Option<&Value>,
        section: Option<Value>,
    ) -> Result<Self, ConfigError> {
        let key = format!("skills.{skill}");
        let mut values = section.unwrap_or_else(|| Map::new().into());
        let mut secrets = BTreeMap::new();
        let mut missing = Vec::new();
        // Most skills are left unconfigured, and start-up should not compile a schema for that.
        let is_empty = values.as_object().is_some_and(Map::is_empty);
        match schema {
            None if is_empty => {}
            None => return Err(ConfigError::invalid(key, "this skill has no settings")),
            Some(schema) if is_empty && schema.get("required").is_none() => {}
            Some(schema) => {
                repair(Shape::of(schema), &mut values);
                for problem in Schema::default().problems(schema, &values, Values::Hidden) {
                    let name = format!("{key}{}", problem.path.replace('/', "."));
                    if !problem.is_missing {
                        return Err(ConfigError::invalid(name, problem.message));
                    }
                    missing.push(name);
                }
                withhold(Shape::of(schema), &mut values, &key, &mut secrets);
            }
        }
        Ok(Self {
            visible: Arc::new(SettingsValue::new(values)),
            secrets: Arc::new(secrets),
            missing,
        })
    }

    /// The error for a call to a skill that lacks a setting.
    pub(crate) fn lacking(&self) -> Option<SkillError> {
        let variable = variable_of_key(self.missing.first()?);
        let error = PlatformError::NeedsSetup
            .because(format!("the skill needs a value for {}", self.missing.join(", ")))
            .with_hint(format!("The operator must set it in agent-skills.toml, or as {variable}."));
        Some(error.with_detail("missing_settings", self.missing.clone()))
    }
}

/// Moves each secret into `secrets`, and leaves its handle.
fn withhold(shape: Shape, value: &mut Value, key: &str, secrets: &mut BTreeMap<String, String>) {
    if let Value::String(text) = value
        && shape.is_secret()
    {
        secrets.insert(key.to_owned(), std::mem::take(text));
        *value = json!(Secret::named(key));
    } else {
        shape.each_child(value, |step, shape, child| {
            withhold(shape, child, &format!("{key}.{step}"), secrets)
        });
    }
}
