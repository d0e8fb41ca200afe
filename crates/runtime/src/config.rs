//! The operator's settings: a file, then the environment, then flags.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use etcetera::BaseStrategy;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

const FILE_NAME: &str = "agent-skills.toml";
const ENV_PREFIX: &str = "AGENT_SKILLS_";
const SECTIONS: [&str; 3] = ["skills", "http", "limits"];

/// The operator's settings. The default is empty: a library reads no file and no variable unless
/// it calls [`Config::load`].
#[derive(Clone, Default)]
pub struct Config {
    sections: Map<String, Value>,
}

/// Why the settings cannot be used. No message repeats a value from a skill's section, since it
/// could be a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConfigError {
    /// The file cannot be read.
    #[error("cannot read the settings in {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The text is not TOML.
    #[error("{place}, line {line}, is not valid TOML: {cause}")]
    Malformed {
        /// Where the text came from.
        place: String,
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A setting has a wrong name or value.
    #[error("the setting `{key}` is wrong: {cause}")]
    Invalid {
        /// Its dotted name.
        key: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl ConfigError {
    pub(crate) fn invalid(key: impl Into<String>, cause: impl fmt::Display) -> Self {
        Self::Invalid { key: key.into(), cause: cause.to_string() }
    }
}

impl Config {
    /// Reads `file`, or else `agent-skills.toml` in the [state directory](Self::home) if it is
    /// there, and applies the variables named `AGENT_SKILLS_<SECTION>__<KEY>` on top.
    pub fn load(file: Option<&Path>) -> Result<Self, ConfigError> {
        let usual = || {
            Self::home()
                .map(|home| home.join(FILE_NAME))
                .filter(|path| !matches!(path.try_exists(), Ok(false)))
        };
        let mut config = match file.map(Path::to_owned).or_else(usual) {
            Some(path) => match fs::read_to_string(&path) {
                Ok(text) => Self::parse(&text, &path.display().to_string())?,
                Err(cause) => return Err(ConfigError::Unreadable { path, cause }),
            },
            None => Self::default(),
        };
        let variables = env::vars_os().filter_map(|(name, value)| {
            let key = name.to_str()?.strip_prefix(ENV_PREFIX).filter(|key| key.contains("__"))?;
            Some((key_of_variable(key), value))
        });
        // In order of name, so that a variable for one key wins over one for its whole table.
        for (key, value) in variables.collect::<std::collections::BTreeMap<_, _>>() {
            let value =
                value.to_str().ok_or_else(|| ConfigError::invalid(&key, "it is not UTF-8"))?;
            config.set(&key, value)?;
        }
        Ok(config)
    }

    /// Reads the text of an `agent-skills.toml`.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        Self::parse(text, FILE_NAME)
    }

    /// The state directory: `AGENT_SKILLS_HOME`, or `agent-skills` in the user's data directory.
    pub fn home() -> Option<PathBuf> {
        let chosen = env::var_os("AGENT_SKILLS_HOME").filter(|home| !home.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("agent-skills"));
        chosen.map(PathBuf::from).or_else(usual)
    }

    /// Sets one value from text, as a flag or a variable gives it: `set("limits.max_call_depth",
    /// "4")`. Lists and tables are written as JSON.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), ConfigError> {
        // A skill's schema tells later whether "007" is text; the other sections have no such case.
        let typed = if key.starts_with("skills.") { None } else { serde_json::from_str(text).ok() };
        self.set_value(key, typed.unwrap_or_else(|| text.into()))
    }

    /// Sets one value, or one whole table, by its dotted name.
    pub fn set_value(&mut self, key: &str, value: Value) -> Result<(), ConfigError> {
        let mut steps: Vec<_> = key.split('.').collect();
        known_section(steps[0])?;
        let last = steps.pop().unwrap_or(key);
        let mut table = &mut self.sections;
        for step in steps {
            let inner = table.entry(step).or_insert_with(|| Map::new().into()).as_object_mut();
            table = inner
                .ok_or_else(|| ConfigError::invalid(key, format!("`{step}` is not a table")))?;
        }
        table.insert(last.to_owned(), value);
        Ok(())
    }

    /// Applies other settings on top of these, key by key.
    pub fn overlay(&mut self, top: Self) {
        fn merge(under: &mut Map<String, Value>, top: Map<String, Value>) {
            for (key, value) in top {
                match (under.get_mut(&key), value) {
                    (Some(Value::Object(under)), Value::Object(top)) => merge(under, top),
                    (_, value) => drop(under.insert(key, value)),
                }
            }
        }
        merge(&mut self.sections, top.sections);
    }

    fn parse(text: &str, place: &str) -> Result<Self, ConfigError> {
        let sections: Map<String, Value> = toml::from_str(text).map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
            ConfigError::Malformed {
                place: place.to_owned(),
                line: before.split(|byte| *byte == b'\n').count(),
                cause: error.message().to_owned(),
            }
        })?;
        sections.keys().try_for_each(|name| known_section(name))?;
        Ok(Self { sections })
    }

    /// One section as its type, or the type's default.
    pub(crate) fn section<T: DeserializeOwned + Default>(
        &self,
        name: &str,
    ) -> Result<T, ConfigError> {
        let Some(section) = self.sections.get(name) else { return Ok(T::default()) };
        serde_path_to_error::deserialize(section).map_err(|error| {
            let key = format!("{name}.{}", error.path());
            ConfigError::invalid(key.trim_end_matches('.'), error.inner())
        })
    }
}

fn known_section(name: &str) -> Result<(), ConfigError> {
    if SECTIONS.contains(&name) {
        return Ok(());
    }
    Err(ConfigError::invalid(name, "the sections are [skills.NAME], [http] and [limits]"))
}

/// `SKILLS__WEB_EXTRACT__USER_AGENT` is `skills.web-extract.user_agent`.
fn key_of_variable(name: &str) -> String {
    let mut steps: Vec<String> = name.to_lowercase().split("__").map(str::to_owned).collect();
    if let Some(skill) = steps.iter_mut().skip_while(|step| *step != "skills").nth(1) {
        *skill = skill.replace('_', "-");
    }
    steps.join(".")
}

/// The variable that sets a dotted key.
pub(crate) fn variable_of_key(key: &str) -> String {
    format!("{ENV_PREFIX}{}", key.replace('.', "__").replace('-', "_").to_uppercase())
}

/// Shows no values, since some are secrets.
impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config").finish_non_exhaustive()
    }
}

#[test]
fn a_key_and_its_variable_name_each_other() {
    for (key, variable) in [
        ("limits.max_call_depth", "LIMITS__MAX_CALL_DEPTH"),
        (
            "skills.check-transaction.risk_service.url",
            "SKILLS__CHECK_TRANSACTION__RISK_SERVICE__URL",
        ),
        ("http.skills.web-extract.allow_hosts", "HTTP__SKILLS__WEB_EXTRACT__ALLOW_HOSTS"),
    ] {
        assert_eq!(key_of_variable(variable), key);
        assert_eq!(variable_of_key(key), format!("AGENT_SKILLS_{variable}"));
    }
}
