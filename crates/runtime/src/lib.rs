//! Runs skills: the registry, and the one path that every call takes.
//!
//! ```
//! # mod skill_count_words {
//! #     use agent_skills_core::prelude::*;
//! #     #[contract(input)] pub struct Input { pub text: String }
//! #     #[contract] pub struct Output { pub words: usize }
//! #     #[skill(manifest = "")]
//! #     pub async fn count_words(input: Input) -> Result<Output> {
//! #         Ok(Output { words: input.text.split_whitespace().count() })
//! #     }
//! # }
//! use agent_skills_runtime::{Registry, json};
//! use skill_count_words::{CountWords, Input};
//!
//! let registry = Registry::builder().skill::<CountWords>().build()?;
//!
//! let typed = registry.call_blocking::<CountWords>(Input::builder().text("a b").build())?;
//! assert_eq!(typed.words, 2);
//!
//! let output = registry.call_json_blocking("count-words@1", json!({ "text": "a b c" }))?;
//! assert_eq!(output, json!({ "words": 3 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Calls work under any executor, or none. The feature `http` supplies that capability.

mod background;
mod builder;
mod call;
mod config;
mod entry;
mod limits;
mod nearest;
mod registry;
mod schema;
mod settings;
pub mod tools;
mod world;

pub use agent_skills_core::{AnySkill, Contract, ErrorKind, PlatformError, Skill, SkillError};
pub use serde_json::{Value, json};

pub use crate::builder::{BuildError, RegistryBuilder};
pub use crate::call::Outcome;
pub use crate::config::{Config, ConfigError};
pub use crate::entry::Entry;
pub use crate::limits::Limits;
pub use crate::nearest::nearest;
pub use crate::registry::Registry;
pub use crate::schema::{Field, Repair, fields};
pub use crate::world::{LiveWorld, World};
