//! The one table from a kind of error to what each interface does with it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The family of an error, which decides what the caller does next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is wrong.
    #[serde(rename = "VALIDATION_ERROR")]
    Validation,
    /// The input is well formed, and a rule of the business forbids it.
    #[serde(rename = "BUSINESS_RULE_VIOLATED")]
    BusinessRule,
    /// A service that the skill relies on did not answer properly.
    #[serde(rename = "EXTERNAL_SERVICE_UNAVAILABLE")]
    Unavailable,
    /// The call ran out of time.
    #[serde(rename = "TIMEOUT")]
    Timeout,
    /// The caller or the skill is not allowed to do this.
    #[serde(rename = "PERMISSION_DENIED")]
    PermissionDenied,
    /// A fault in the skill or in how it is run.
    #[serde(rename = "INTERNAL")]
    Internal,
}

/// What a caller should do about an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Correct the input and call again.
    FixInput,
    /// Hand the matter to a person.
    Escalate,
    /// Call again with the same input, after a while.
    RetryLater,
    /// Give up: calling again changes nothing.
    Stop,
}

impl ErrorKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Validation,
        Self::BusinessRule,
        Self::Unavailable,
        Self::Timeout,
        Self::PermissionDenied,
        Self::Internal,
    ];

    const fn row(self) -> (Action, u16, u8) {
        match self {
            Self::Validation => (Action::FixInput, 422, 2),
            Self::BusinessRule => (Action::Escalate, 409, 3),
            Self::Unavailable => (Action::RetryLater, 503, 4),
            Self::Timeout => (Action::RetryLater, 504, 5),
            Self::PermissionDenied => (Action::Stop, 403, 6),
            Self::Internal => (Action::Stop, 500, 1),
        }
    }

    /// What the caller should do next.
    pub const fn action(self) -> Action {
        self.row().0
    }

    /// The status of a REST answer.
    pub const fn http_status(self) -> u16 {
        self.row().1
    }

    /// The exit status of the command line.
    pub const fn exit_code(self) -> u8 {
        self.row().2
    }
}

/// Writes the name used in JSON, such as `VALIDATION_ERROR`.
impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Writes the name used in JSON, such as `fix_input`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
