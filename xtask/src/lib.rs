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

mod bench;
mod check;
mod ci;
mod cli;
mod commits;
mod diagnostic;
mod files;
mod gate;
mod git;
mod graph;
mod harness;
mod history;
mod init;
mod names;
mod plan;
mod process;
mod release;
mod scaffold;
mod sync;
mod template;
mod terminal;
mod test;
mod toml_file;
mod tools;
mod workspace;

pub use cli::main;
