//! Runs skills' contract tests, and generates their `contract.json` and `SKILL.md`.
//!
//! The xtask links no skill, so whatever needs a skill's code happens here, in the catalog's test
//! binary. With libtest's arguments it runs the tests, and it has three commands for the xtask:
//!
//! | Command | Prints |
//! |---|---|
//! | `inspect NAME…` | The generated files and the admission problems, as JSON. |
//! | `verify NAME --cases FILE` | How another version's cases fare, as JSON. |
//! | `record NAME` | What it wrote into `cases.yaml`. |

mod admission;
mod cases;
mod generated;
mod guide;
mod inspect;
mod problem;
mod record;
mod replay;
mod subject;
mod subset;
mod trials;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use agent_skills_core::AnySkill;
use clap::{CommandFactory, Parser};
use serde_json::json;

pub use crate::inspect::Inspection;
pub use crate::problem::Problem;
pub use crate::record::Recording;
pub use crate::subject::Subject;
pub use crate::trials::Verdict;

#[derive(Parser)]
enum Command {
    Inspect {
        names: Vec<String>,
    },
    Verify {
        name: String,
        #[arg(long)]
        cases: PathBuf,
    },
    Record {
        name: String,
        #[arg(long)]
        case: Option<String>,
        #[arg(long)]
        yes: bool,
    },
}

/// The `main` of a catalog's test binary. `skills_dir` holds a folder `DOMAIN/NAME` for each skill.
pub fn main(skills: Vec<AnySkill>, skills_dir: impl AsRef<Path>) -> ExitCode {
    let subjects = Subject::all(&skills, skills_dir.as_ref());
    let first = std::env::args().nth(1).unwrap_or_default();
    if Command::command().find_subcommand(first).is_none() {
        let trials = subjects.iter().flat_map(Subject::trials).collect();
        return libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code();
    }
    match run(Command::parse(), &subjects) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command, subjects: &[Subject]) -> anyhow::Result<()> {
    let named = |name: &String| {
        let subject = subjects.iter().find(|subject| subject.name() == name);
        subject.ok_or_else(|| {
            anyhow::anyhow!("the catalog has no skill {name}; run `cargo xtask sync`")
        })
    };
    // The answer is the last line, since a skill may have printed before it.
    match command {
        Command::Inspect { names } => {
            let inspections = names.iter().map(|name| Ok(named(name)?.inspect()));
            println!("\n{}", json!(inspections.collect::<anyhow::Result<Vec<_>>>()?));
        }
        Command::Verify { name, cases } => println!("\n{}", json!(named(&name)?.verify(&cases)?)),
        Command::Record { name, case, yes } => {
            record::command(named(&name)?, case.as_deref(), yes)?
        }
    }
    Ok(())
}
