//! `cargo xtask` as a library: it scaffolds, checks, tests and releases the skills of whichever
//! workspace holds the current directory.
//!
//! A workspace's own xtask is one function:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     agent_skills_xtask::main()
//! }
//! ```
//!
//! It links no skill. What only a compiled skill can tell, it asks of the catalog's test harness.

mod cli;
mod diagnostic;
mod git;
mod harness;
mod process;
mod terminal;
mod tools;
mod workspace;

pub use cli::main;
