//! The whole `agent-skills` command line, for any set of skills.
//!
//! ```no_run
//! # mod skill_count_words {
//! #     use agent_skills_core::prelude::*;
//! #     #[contract(input)] pub struct Input { pub text: String }
//! #     #[contract] pub struct Output { pub words: usize }
//! #     #[skill(manifest = "")]
//! #     pub async fn count_words(input: Input) -> Result<Output> {
//! #         Ok(Output { words: input.text.split_whitespace().count() })
//! #     }
//! # }
//! use agent_skills_app::AnySkill;
//!
//! fn main() -> std::process::ExitCode {
//!     agent_skills_app::run([AnySkill::of::<skill_count_words::CountWords>()])
//! }
//! ```

mod call;
mod cli;
mod diff;
mod export;
mod list;
mod serve;
mod show;
mod source;
mod terminal;

use std::process::ExitCode;

pub use agent_skills_core::AnySkill;

#[cfg(feature = "mimalloc")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs the command that the process was started with, on these skills.
pub fn run(skills: impl IntoIterator<Item = AnySkill>) -> ExitCode {
    run_with_version(env!("CARGO_PKG_VERSION"), skills)
}

/// [`run`], telling users and MCP clients the program's own version in place of this crate's.
pub fn run_with_version(version: &str, skills: impl IntoIterator<Item = AnySkill>) -> ExitCode {
    cli::run(version, skills.into_iter().collect()).unwrap_or_else(|error| terminal::fail(&error))
}
