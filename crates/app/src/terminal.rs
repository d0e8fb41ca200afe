//! Writing for people, and JSON for scripts.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use agent_skills_runtime::SkillError;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use serde_json::Value;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default().bold();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const CYAN: Style = AnsiColor::Cyan.on_default().bold();

/// Writes styled text to stdout, without its styles unless that is a terminal.
pub(crate) fn print(text: impl Display) -> Result<ExitCode> {
    write(anstream::stdout().lock(), &text.to_string())
}

/// Writes one JSON document to stdout: indented on a terminal, on one line otherwise.
pub(crate) fn print_json(value: &Value) -> Result<ExitCode> {
    write(io::stdout().lock(), &json(value, io::stdout().is_terminal()))
}

pub(crate) fn json(value: &Value, indented: bool) -> String {
    if indented { format!("{value:#}\n") } else { format!("{value}\n") }
}

/// A reader that has gone away, as `head` does, is no failure.
pub(crate) fn write(mut stdout: impl Write, text: &str) -> Result<ExitCode> {
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write to stdout")
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Tells a person why the command failed, and gives the exit status.
pub(crate) fn fail(error: &anyhow::Error) -> ExitCode {
    let (text, status) = match error.downcast_ref::<SkillError>() {
        Some(error) => (explain(error), error.kind.exit_code()),
        None => (format!("{RED}error{RED:#}: {}\n", inert(&format!("{error:#}"))), 1),
    };
    _ = anstream::stderr().write_all(text.as_bytes());
    status.into()
}

fn explain(error: &SkillError) -> String {
    let (code, message, hint) = (&error.code, inert(&error.message), inert(&error.hint));
    format!("{RED}error[{code}]{RED:#}: {BOLD}{message}{BOLD:#}\n{CYAN}help{CYAN:#}: {hint}\n")
}

/// Text from elsewhere, such as a web page, with nothing in it that a terminal would obey.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    let is_command = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    if !text.contains(is_command) {
        return text.into();
    }
    let escape = |c: char| if is_command(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// Whole lines that fit the terminal, the first after `lead` and the rest below it.
pub(crate) fn paragraph(lead: &str, text: &str) -> String {
    const WIDEST: usize = 100;
    let indent = " ".repeat(textwrap::core::display_width(lead));
    let layout = textwrap::Options::new(textwrap::termwidth().min(WIDEST).max(indent.len() + 30))
        .initial_indent(lead)
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(&inert(text), layout) + "\n"
}

#[test]
fn escape_sequences_are_shown_and_not_obeyed() {
    assert_eq!(inert("a\u{1b}[2J\r\u{9b}\n\té"), "a\\u{1b}[2J\\r\\u{9b}\n\té");
}
