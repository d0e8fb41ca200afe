//! `call`

mod flags;
mod readable;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use agent_skills_core::{ErrorCode, PlatformError, SkillError};
use agent_skills_runtime::{Registry, Value, json};
use anyhow::{Context, Result};
use clap::ArgMatches;
use filedescriptor::{FileDescriptor, StdioDescriptor};

pub(crate) use self::flags::with_skills;
use crate::cli::pairs;
use crate::{source, terminal};

#[derive(clap::Args)]
pub(crate) struct Call {
    /// The input as JSON, @FILE, or - for stdin. A field's own flag overrides it
    #[arg(long, short, global = true, value_name = "JSON")]
    input: Option<String>,
    /// Print JSON on a terminal too
    #[arg(long, global = true)]
    json: bool,
}

impl Call {
    pub(crate) fn run(self, registry: &Registry, matches: &ArgMatches) -> Result<ExitCode> {
        let skill = matches.subcommand_matches("call").and_then(ArgMatches::subcommand);
        let (target, flags) = skill.context("name the skill to call")?;
        let (is_terminal, colors) =
            (io::stdout().is_terminal(), anstream::stdout().current_choice());
        // Whatever a skill or one of its libraries prints stays out of the result.
        let stdout = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)?;

        let result = registry.resolve(target).and_then(|entry| {
            let mut input = self.input(registry)?;
            if let Value::Object(input) = &mut input {
                input.extend(flags::fields(entry.contract(), flags));
                for (field, path) in pairs(flags, flags::FROM_FILE) {
                    input.insert(field.clone(), read(path, registry)?.into());
                }
            }
            pollster::block_on(registry.invoke(entry, input)).result
        });

        if is_terminal && !self.json {
            let stdout = anstream::AutoStream::new(Box::new(stdout) as Box<dyn io::Write>, colors);
            return terminal::write(stdout, &readable::render(&result?));
        }
        let status = result.as_ref().map_or_else(|error| error.kind.exit_code(), |_| 0);
        let answer = result.unwrap_or_else(|error| error.to_json());
        terminal::write(stdout, &terminal::json(&answer, is_terminal)).and(Ok(status.into()))
    }

    fn input(&self, registry: &Registry) -> Result<Value, SkillError> {
        let Some(input) = self.input.as_deref() else { return Ok(json!({})) };
        match input.strip_prefix('@').or((input == "-").then_some(input)) {
            Some(path) => registry.parse_input(read(path, registry)?.as_bytes()),
            None => registry.parse_input(input.as_bytes()).map_err(|error| {
                let is_file = Path::new(input).is_file();
                if is_file {
                    error.with_hint(format!("To read the file, write @{input}."))
                } else {
                    error
                }
            }),
        }
    }
}

fn read(path: &str, registry: &Registry) -> Result<String, SkillError> {
    source::read(Path::new(path), registry.limits().max_input_bytes).map_err(|error| {
        if error.kind() == io::ErrorKind::FileTooLarge {
            return registry.limits().too_large();
        }
        PlatformError::InvalidInput
            .because(format!("cannot read {path}: {error}"))
            .with_hint("Name a text file, or - for stdin.")
    })
}
