//! Results go to stdout, and progress to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

const STATUS: Style = AnsiColor::BrightGreen.on_default().bold();
const ERROR: Style = AnsiColor::BrightRed.on_default().bold();

/// Prints a result and a newline. A reader that has gone changes no verdict, so it is no error.
pub(crate) fn print(result: impl Display) -> io::Result<()> {
    match writeln!(anstream::stdout(), "{result}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Reports progress as Cargo does: `     Created skills/common/count-words`.
pub(crate) fn status(verb: &str, subject: impl Display) {
    anstream::eprintln!("{STATUS}{verb:>12}{STATUS:#} {subject}");
}

/// Reports what stopped a command.
pub(crate) fn error(error: &anyhow::Error) {
    anstream::eprintln!("{ERROR}error{ERROR:#}: {error:#}");
}

/// `1 skill`, `2 skills`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
