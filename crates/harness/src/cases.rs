//! The format of `cases.yaml`.

use std::collections::BTreeMap;

use agent_skills_core::http::HttpResponse;
use agent_skills_core::{CodeInfo, ErrorCode, PlatformError};
use agent_skills_runtime::{Config, ConfigError};
use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use crate::Problem;

pub(crate) const FILE: &str = "cases.yaml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    #[serde(default)]
    cases: Vec<Spanned<Case>>,
    #[serde(default, rename = "triggers")]
    _triggers: Option<Triggers>,
}

/// Requests in words that should, and should not, lead a model to the skill.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Triggers {
    #[serde(default, rename = "should")]
    _should: Vec<String>,
    #[serde(default, rename = "should_not")]
    _should_not: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) kind: Kind,
    #[serde(default)]
    pub(crate) example: bool,
    pub(crate) input: Value,
    settings: Option<Map<String, Value>>,
    #[serde(default)]
    callee_settings: BTreeMap<String, Map<String, Value>>,
    #[serde(default)]
    pub(crate) effects: Vec<Effect>,
    /// What the output must contain.
    pub(crate) output: Option<Value>,
    /// The code that the call must fail with.
    pub(crate) error: Option<String>,
    /// Where the case starts, from 1.
    #[serde(skip)]
    pub(crate) line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Normal,
    Boundary,
    Error,
}

/// One recorded effect with its answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenEffect", into = "WrittenEffect")]
pub(crate) enum Effect {
    Http {
        /// What the request must contain.
        request: Value,
        answer: Result<HttpResponse, &'static CodeInfo>,
    },
    Now(Timestamp),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenEffect {
    #[serde(skip_serializing_if = "Option::is_none")]
    http: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response: Option<HttpResponse>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    now: Option<Timestamp>,
}

pub(crate) fn platform_code(code: &str) -> Option<&'static CodeInfo> {
    PlatformError::ALL.iter().find(|info| info.code == code)
}

impl TryFrom<WrittenEffect> for Effect {
    type Error = String;

    fn try_from(written: WrittenEffect) -> Result<Self, String> {
        match (written.http, written.response, written.error, written.now) {
            (Some(request), Some(response), None, None) => {
                Ok(Self::Http { request, answer: Ok(response) })
            }
            (Some(request), None, Some(code), None) => match platform_code(&code) {
                Some(info) => Ok(Self::Http { request, answer: Err(info) }),
                None => Err(format!(
                    "a request cannot fail with {code}; write HTTP_UNREACHABLE, for one"
                )),
            },
            (None, None, None, Some(time)) => Ok(Self::Now(time)),
            _ => Err("an effect is `http` with a `response` or an `error`, or `now`".to_owned()),
        }
    }
}

impl From<Effect> for WrittenEffect {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Http { request, answer } => Self {
                http: Some(request),
                error: answer.as_ref().err().map(|info| info.code.to_owned()),
                response: answer.ok(),
                now: None,
            },
            Effect::Now(time) => Self { now: Some(time), ..Self::default() },
        }
    }
}

impl Case {
    pub(crate) fn has_settings(&self) -> bool {
        self.settings.is_some() || !self.callee_settings.is_empty()
    }

    pub(crate) fn with_effects(self, effects: Vec<Effect>) -> Self {
        Self { effects, ..self }
    }

    /// The case, wherever it stands in its file.
    pub(crate) fn unplaced(self) -> Self {
        Self { line: 0, ..self }
    }

    /// The settings that the case runs under. The machine's own play no part.
    pub(crate) fn config(&self, skill: &str) -> Result<Config, ConfigError> {
        let own = self.settings.iter().map(|settings| (skill, settings));
        let callees = self.callee_settings.iter().map(|(name, settings)| (name.as_str(), settings));
        let mut config = Config::default();
        for (name, settings) in own.chain(callees) {
            config.set_value(&format!("skills.{name}"), settings.clone().into())?;
        }
        Ok(config)
    }
}

pub(crate) fn parse(text: &str) -> Result<Vec<Case>, Problem> {
    let help = "a case has name, kind (normal, boundary or error), input, and output or error";
    let file: CaseFile = from_yaml(text).map_err(|error| Problem::yaml(FILE, &error, help))?;
    let mut cases: Vec<Case> = Vec::new();
    for Spanned { value, referenced, .. } in file.cases {
        let case = Case { line: referenced.line() as usize, ..value };
        let refuse = |message: &str, help| {
            Err(Problem::new("malformed-case", FILE, format!("`{}` {message}", case.name), help)
                .on_line(case.line))
        };
        if cases.iter().any(|earlier| earlier.name == case.name) {
            return refuse("is the name of two cases", "rename one");
        }
        match (&case.output, &case.error, case.kind) {
            (Some(_), None, Kind::Normal | Kind::Boundary)
            | (None, Some(_), Kind::Error | Kind::Boundary) => {}
            (Some(_), None, Kind::Error) => {
                return refuse("is of kind error and expects an output", "write `error: CODE`");
            }
            (None, Some(_), Kind::Normal) => {
                return refuse("is of kind normal and expects an error", "write `kind: error`");
            }
            _ => return refuse("must expect one thing", "give it either `output` or `error`"),
        }
        cases.push(case);
    }
    Ok(cases)
}

/// Reads YAML so that `no` and `007` stay text, as they would in JSON.
pub(crate) fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T, serde_saphyr::Error> {
    let options =
        serde_saphyr::options! { strict_booleans: true, leading_zero_numbers_as_strings: true };
    serde_saphyr::from_str_with_options(text, options)
}
