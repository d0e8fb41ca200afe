//! How a call fails.

use std::borrow::Cow;
use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::ErrorKind;

/// The result of a skill or of one of its effects.
pub type Result<T, E = SkillError> = std::result::Result<T, E>;

/// A failed call, as every interface reports it. Make one with [`ErrorCode::because`].
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct SkillError {
    /// The family, which gives the next action, the HTTP status and the exit status.
    pub kind: ErrorKind,
    /// A stable name to match on, such as `HIGH_RISK_BLOCKED`.
    pub code: Cow<'static, str>,
    /// What went wrong this time.
    pub message: String,
    /// What to do about it.
    pub hint: Cow<'static, str>,
    /// Facts for programs. Boxed, so that a `Result` stays small.
    #[serde(default)]
    pub details: Box<Map<String, Value>>,
}

impl SkillError {
    /// Adds a fact to [`details`](Self::details).
    #[must_use]
    pub fn with_detail(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.details.insert(key.to_owned(), value.into());
        self
    }

    /// Replaces the code's general hint with one for this case.
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<Cow<'static, str>>) -> Self {
        self.hint = hint.into();
        self
    }

    /// Whether the error has this code.
    pub fn is(&self, code: impl ErrorCode) -> bool {
        self.code == code.info().code
    }

    /// The document that interfaces answer with: `{"error": {…}}`.
    pub fn to_json(&self) -> Value {
        serde_json::json!({ "error": self })
    }
}

impl Serialize for SkillError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(6))?;
        map.serialize_entry("kind", &self.kind)?;
        map.serialize_entry("code", &self.code)?;
        map.serialize_entry("action", &self.kind.action())?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("hint", &self.hint)?;
        map.serialize_entry("details", &self.details)?;
        map.end()
    }
}

impl fmt::Display for SkillError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}

impl std::error::Error for SkillError {}

/// What is declared about one error code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeInfo {
    /// The code, in `SCREAMING_SNAKE_CASE`.
    pub code: &'static str,
    /// Its family.
    pub kind: ErrorKind,
    /// When it happens.
    pub description: &'static str,
    /// What the caller can do about it.
    pub hint: &'static str,
}

impl CodeInfo {
    /// An error with this code.
    pub fn because(&self, message: impl Into<String>) -> SkillError {
        SkillError {
            kind: self.kind,
            code: self.code.into(),
            message: message.into(),
            hint: self.hint.into(),
            details: Box::default(),
        }
    }
}

/// An enum of error codes. Derive it: see [`macro@crate::ErrorCode`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an enum of error codes",
    note = "put `#[derive(ErrorCode)]` on it"
)]
pub trait ErrorCode: Sized {
    /// Every code of the enum.
    const ALL: &'static [CodeInfo];

    /// What is declared about this code.
    fn info(&self) -> &'static CodeInfo;

    /// An error with this code. The message says what went wrong this time.
    fn because(self, message: impl Into<String>) -> SkillError {
        self.info().because(message)
    }
}
