//! Running other programs.

use std::env;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};

/// Ways to run a [`Command`] whose errors name it.
pub(crate) trait Run {
    /// Runs it and tells whether it succeeded. All of its output goes to stderr, because stdout
    /// is for our own result.
    fn passes(&mut self) -> Result<bool>;
    /// Like [`Run::passes`], but a failure is an error.
    fn run(&mut self) -> Result<()>;
    /// Its status and output, whether or not it succeeded.
    fn capture(&mut self) -> Result<Output>;
    /// Its stdout, untrimmed. A failure is an error that quotes its stderr.
    fn read(&mut self) -> Result<String>;
    /// Like [`Run::read`], with `input` on its stdin, and bytes for an answer.
    fn pipe(&mut self, input: &[u8]) -> Result<Vec<u8>>;
}

impl Run for Command {
    fn passes(&mut self) -> Result<bool> {
        Ok(self.stdout(io::stderr()).status().with_context(|| cannot_start(self))?.success())
    }

    fn run(&mut self) -> Result<()> {
        ensure!(self.passes()?, "`{}` failed", display(self));
        Ok(())
    }

    fn capture(&mut self) -> Result<Output> {
        self.output().with_context(|| cannot_start(self))
    }

    fn read(&mut self) -> Result<String> {
        let output = self.capture()?;
        Ok(String::from_utf8_lossy(&stdout_of(self, output)?).into_owned())
    }

    fn pipe(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.spawn().with_context(|| cannot_start(self))?;
        let stdin = child.stdin.take();
        let output = thread::scope(|scope| {
            // A child that stops reading explains itself better than the failed write would.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output()
        })?;
        stdout_of(self, output)
    }
}

fn stdout_of(command: &Command, output: Output) -> Result<Vec<u8>> {
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{}` failed\n{}", display(command), stderr.trim_end());
    Ok(output.stdout)
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start `{}`", command.get_program().display())
}

/// The command as a person would type it. Its environment, which may hold a token, is left out.
pub(crate) fn display(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words = [program].into_iter().chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}

/// A program to run in `dir`, without the variables by which `cargo run` describes the xtask's own
/// package. Build scripts watch them, so passing them on would rebuild what is already built.
pub(crate) fn command(program: impl AsRef<OsStr>, dir: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(dir);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

/// The Cargo that started us, to run in `dir`.
pub(crate) fn cargo(dir: impl AsRef<Path>) -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), dir)
}

/// Where `PATH` has this program.
pub(crate) fn find(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(&file)).find(|path| path.is_file())
}
