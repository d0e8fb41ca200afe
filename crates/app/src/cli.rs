//! The commands, and the settings that they share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, iter};

use agent_skills_runtime::{AnySkill, Config, Registry};
use anyhow::{Context, Result};
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::{call, diff, export, list, serve, show, terminal};

const LOG_VARIABLE: &str = "AGENT_SKILLS_LOG";

/// Lists, calls and serves skills: versioned tools for LLM agents.
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Read this file in place of agent-skills.toml in the state directory
    #[arg(long, global = true, value_name = "FILE", help_heading = "Settings")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// List the skills
    List(list::List),
    /// Show what a skill takes, gives and may do
    Show(show::Show),
    /// Call a skill
    Call(call::Call),
    /// Print the skills as tool definitions for a model's API
    Export(export::Export),
    /// Tell which version bump a change of contract needs, and prove it
    Diff(diff::Diff),
    /// Serve MCP on stdin and stdout
    Mcp(serve::Mcp),
    /// Serve MCP and REST over HTTP
    Serve(serve::Serve),
    /// Print a shell's completions, with every skill and its fields
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

/// What a program calls itself.
pub(crate) struct Program {
    pub(crate) name: String,
    pub(crate) version: String,
}

pub(crate) fn run(version: &str, skills: Vec<AnySkill>) -> Result<ExitCode> {
    let words: Vec<OsString> = env::args_os().collect();
    let name = words.first().and_then(|path| Path::new(path).file_stem()?.to_str());
    let program =
        Program { name: name.unwrap_or("agent-skills").to_owned(), version: version.to_owned() };
    let grammar = Cli::command()
        .name(&program.name)
        .version(&program.version)
        .mut_subcommand("call", |command| call::with_skills(command, &skills, &words));
    let mut grammar = with_set_flag(grammar);
    let matches = grammar.try_get_matches_from_mut(&words).unwrap_or_else(|error| error.exit());
    let Cli { command, config } = Cli::from_arg_matches(&matches)?;
    start_logging()?;

    let registry = || -> Result<Registry> {
        let mut config = Config::load(config.as_deref())?;
        let levels = iter::successors(Some(&matches), |level| Some(level.subcommand()?.1));
        for (key, value) in levels.flat_map(|level| pairs(level, "set")) {
            config.set(key, value)?;
        }
        Ok(Registry::builder().skills(skills).config(config).build()?)
    };
    match command {
        Command::List(list) => list.run(&registry()?),
        Command::Show(show) => show.run(&registry()?, &program),
        Command::Call(call) => call.run(&registry()?, &matches),
        Command::Export(export) => export.run(&registry()?),
        Command::Diff(diff) => Ok(diff.run()),
        Command::Mcp(mcp) => mcp.run(registry()?, program),
        Command::Serve(serve) => serve.run(registry()?, program),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar, program.name, &mut script);
            terminal::print(String::from_utf8(script)?)
        }
    }
}

/// Not a global flag, since clap would keep only the values after the last subcommand.
fn with_set_flag(command: clap::Command) -> clap::Command {
    let set = pairs_flag("set", "KEY=VALUE")
        .help("Override one setting, such as limits.max_call_depth=4")
        .help_heading("Settings");
    command.arg(set).mut_subcommands(with_set_flag)
}

/// A flag that takes `NAME=VALUE`, any number of times.
pub(crate) fn pairs_flag(name: &'static str, form: &'static str) -> Arg {
    let pair = move |word: &str| match word.split_once('=') {
        Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
        None => Err(format!("write it as {form}")),
    };
    Arg::new(name).long(name).value_name(form).action(ArgAction::Append).value_parser(pair)
}

/// What a [`pairs_flag`] was given.
pub(crate) fn pairs<'a>(matches: &'a ArgMatches, name: &str) -> Vec<&'a (String, String)> {
    matches.try_get_many(name).into_iter().flatten().flatten().collect()
}

fn start_logging() -> Result<()> {
    let wanted = env::var(LOG_VARIABLE).ok().filter(|wanted| !wanted.is_empty());
    let filter = wanted.as_deref().unwrap_or("error,agent_skills=info").parse::<Targets>();
    let filter = filter.with_context(|| {
        format!("{LOG_VARIABLE} takes a level and targets, such as `warn,agent_skills=debug`")
    })?;
    let to_stderr =
        tracing_subscriber::fmt::layer().with_writer(std::io::stderr).with_target(false);
    // A program that has set up its own logging keeps it.
    _ = tracing_subscriber::registry().with(filter).with(to_stderr).try_init();
    Ok(())
}
