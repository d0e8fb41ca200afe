//! The contracts that every skill is written against.
//!
//! A skill is two structs and a function. The types become its JSON Schemas, their doc comments
//! become the descriptions that a model reads, and the manifest says what it may do.
//!
//! ```
//! use agent_skills_core::prelude::*;
//!
//! #[contract(input)]
//! pub struct Input {
//!     /// The text to count.
//!     #[field(max_len = 100_000)]
//!     pub text: String,
//! }
//!
//! #[contract]
//! pub struct Output {
//!     /// How many words the text has.
//!     pub words: usize,
//! }
//!
//! # #[skill(manifest = "")] /*
//! #[skill]
//! # */
//! pub async fn count_words(input: Input) -> Result<Output> {
//!     Ok(Output { words: input.text.split_whitespace().count() })
//! }
//! # fn main() { assert_eq!(CountWords::NAME, "count-words"); }
//! ```
//!
//! - [`macro@contract`] describes inputs, outputs, settings and validated newtypes.
//! - [`macro@ErrorCode`] declares the ways a skill can fail.
//! - [`macro@skill`] ties them to the function.
//! - [`Context`] is a skill's only way to the outside world.
//!
//! This crate does no I/O and starts no runtime. `agent-skills-runtime` runs skills.

// The macros name this crate by its full path, here as elsewhere.
extern crate self as agent_skills_core;

mod context;
mod contract;
mod decode;
pub mod effect;
mod error;
#[doc(hidden)]
pub mod generated;
pub mod http;
mod kind;
mod manifest;
mod platform;
mod secret;
mod skill;

pub use {schemars, serde, serde_json};

/// Makes a struct or an enum part of a skill's contract.
///
/// It derives serde's and schemars' traits, so their attributes (`#[serde(rename = "…")]`) apply.
/// The type is non-exhaustive, which lets a minor release add to it.
///
/// | Form | Use |
/// |---|---|
/// | `#[contract(input)]` | What callers send. An unknown field is an error. Has a builder. |
/// | `#[contract(input, one_of(a, b))]` | The same, with exactly one of these optional fields set. |
/// | `#[contract]` | What the skill answers, or an enum. Variants are written in `snake_case`. |
/// | `#[contract(settings)]` | What the operator configures. |
/// | `#[contract(call = "name", reads = Type)]` | What this skill sends to another, and reads back. |
/// | `#[contract(BOUNDS)] struct Name(T);` | A string or number that cannot hold a wrong value. |
///
/// Fields take `#[field(BOUNDS)]`, `#[field(default)]` and `#[field(default = VALUE)]`. The bounds
/// are `min`, `max`, `above` and `below` for numbers; `len`, `min_len` and `max_len` for strings
/// (in characters), lists and maps; and `pattern` for strings.
///
/// ```
/// use agent_skills_core::prelude::*;
///
/// /// A product's code.
/// #[contract(pattern = "^[A-Z]{3}-[0-9]{4}$")]
/// pub struct Sku(String);
///
/// #[contract(input)]
/// pub struct Input {
///     /// What to order.
///     pub sku: Sku,
///     /// How many.
///     #[field(min = 1, max = 99, default = 1)]
///     pub quantity: u8,
/// }
///
/// let input = Input::builder().sku("TEA-0042".parse()?).build();
/// assert_eq!(input.quantity, 1);
/// assert!("tea".parse::<Sku>().is_err());
/// # Ok::<(), SkillError>(())
/// ```
pub use agent_skills_macros::contract;

/// Turns an `async fn(Input) -> Result<Output>`, or one that also takes `&Context`, into a
/// [`Skill`].
///
/// The skill's type is named after the package: `skill-count-words` gives `CountWords`. The macro
/// reads `[package.metadata.skill]`, `SKILL.md` and `contract.json` from the crate's folder.
///
/// | Option | Meaning |
/// |---|---|
/// | `errors = Type` | The enum of its error codes. |
/// | `settings = Type` | Its `#[contract(settings)]` struct. |
/// | `calls(Type, …)` | One `#[contract(call = …)]` struct for each skill that it calls. |
/// | `manifest = "TOML"` | For tests: the manifest table in place, every key optional, and no files. The function gives the name. |
pub use agent_skills_macros::skill;

/// Declares a skill's error codes: each variant has a description, a [kind](ErrorKind) and a hint.
///
/// ```
/// use agent_skills_core::prelude::*;
///
/// #[derive(ErrorCode)]
/// pub enum Code {
///     /// No product has this code.
///     #[code(kind = Validation, hint = "Look the product up with search-products.")]
///     UnknownSku,
/// }
///
/// let error = Code::UnknownSku.because("there is no product TEA-0042");
/// assert_eq!(error.code, "UNKNOWN_SKU");
/// assert_eq!(error.kind.http_status(), 422);
/// ```
pub use agent_skills_macros::ErrorCode;

pub use crate::context::{Call, Context, Settings};
pub use crate::contract::{CallContract, Contract, ContractError, ErrorContract, Example};
pub use crate::error::{CodeInfo, ErrorCode, Result, SkillError};
pub use crate::kind::{Action, ErrorKind};
pub use crate::manifest::{Capability, Effect, Layer, Manifest, Tier, Timeout};
pub use crate::platform::PlatformError;
pub use crate::secret::Secret;
pub use crate::skill::{AnySkill, BoxFuture, Skill, SkillInput, SkillOutput};

/// What a skill's author needs: `use agent_skills_core::prelude::*;`.
pub mod prelude {
    pub use serde_json::{Value, json};

    pub use crate::effect::Level;
    pub use crate::http::{Body, HttpRequest, HttpResponse};
    pub use crate::{
        Context, ErrorCode, ErrorKind, PlatformError, Result, Secret, Skill, SkillError, contract,
        skill,
    };
}

/// The version of this crate, which a new workspace requires.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
