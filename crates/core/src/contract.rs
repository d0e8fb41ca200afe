//! `contract.json`: everything that a skill promises.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Capability, Effect, ErrorKind, Layer, Tier};

/// What a skill takes, gives, may do and is for.
///
/// It holds no version, because the next version is computed by comparing two contracts. Schemas
/// are JSON Schema 2020-12, and each property records its Rust type under `x-rust-type`,
/// and each newtype what it wraps under `x-rust-inner`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contract {
    /// The version of this file's layout: [`Contract::FORMAT`].
    pub format: u32,
    /// The kebab-case name that every interface uses.
    pub name: String,
    /// The folder under `skills/`.
    pub domain: String,
    /// What the skill is for, as a model reads it.
    pub description: String,
    /// When to use it.
    pub use_when: Vec<String>,
    /// When not to.
    pub do_not_use_when: Vec<String>,
    /// What a successful call means.
    pub success: String,
    /// Who reviews its changes.
    pub owner: String,
    /// How widely it is reused.
    pub tier: Tier,
    /// Where it stands among skills that call each other.
    pub layer: Layer,
    /// The most that a call can do to the world.
    pub effect: Effect,
    /// How long a call may take.
    pub timeout_ms: u64,
    /// Whether it may run on its caller's thread.
    pub inline: bool,
    /// What the host must supply.
    pub capabilities: Vec<Capability>,
    /// The output fields that other skills may build on.
    pub exports: Vec<String>,
    /// The skills that it calls, by name.
    pub calls: BTreeMap<String, CallContract>,
    /// The schema of its settings. A secret has `writeOnly`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Value>,
    /// The schema of its input.
    pub input: Value,
    /// The schema of its output.
    pub output: Value,
    /// The codes that it may fail with, besides [`PlatformError`](crate::PlatformError).
    pub errors: Vec<ErrorContract>,
    /// Calls that are known to pass.
    pub examples: Vec<Example>,
}

/// How a skill uses another.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CallContract {
    /// The requirement on the callee's version, as Cargo writes one.
    pub version: String,
    /// The schema of what it sends.
    pub sends: Value,
    /// The schema of what it needs in the answer.
    pub reads: Value,
}

/// One declared error code.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ErrorContract {
    /// The code, in `SCREAMING_SNAKE_CASE`.
    pub code: String,
    /// Its family.
    pub kind: ErrorKind,
    /// When it happens.
    pub description: String,
    /// What the caller can do about it.
    pub hint: String,
}

/// A call that the skill's contract tests run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// What it shows.
    pub name: String,
    /// What is sent.
    pub input: Value,
    /// What comes back.
    pub output: Value,
}

impl Example {
    /// An example with these three parts.
    pub fn new(name: impl Into<String>, input: Value, output: Value) -> Self {
        Self { name: name.into(), input, output }
    }
}

impl Contract {
    /// The layout that this release reads and writes.
    pub const FORMAT: u32 = 1;

    /// Reads the text of a `contract.json`.
    pub fn from_json(text: &str) -> Result<Self, ContractError> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }

        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str::<Header>(text).map_err(ContractError::Malformed)?.format {
            None => Err(ContractError::NotGenerated),
            Some(Self::FORMAT) => serde_json::from_str(text).map_err(ContractError::Malformed),
            Some(other) => Err(ContractError::UnknownFormat(other)),
        }
    }

    /// The text of a `contract.json`.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    /// How long a call may take.
    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout_ms)
    }

    /// Whether the skill declares this capability.
    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }
}

/// Why a `contract.json` cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum ContractError {
    /// It has no `format`, like the placeholder of a new skill.
    NotGenerated,
    /// Its `format` is one that this release does not know.
    UnknownFormat(u32),
    /// It is not JSON, or not a contract.
    Malformed(serde_json::Error),
}

impl fmt::Display for ContractError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotGenerated => write!(f, "it holds no contract yet; run `cargo xtask sync`"),
            Self::UnknownFormat(format) => write!(
                f,
                "it has format {format}, and this release reads {}; update agent-skills",
                Contract::FORMAT
            ),
            Self::Malformed(error) => write!(f, "{error}; `cargo xtask sync` writes it anew"),
        }
    }
}

impl std::error::Error for ContractError {}
