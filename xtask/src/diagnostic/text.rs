//! Diagnostics as rustc prints them.

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use camino::Utf8Path;

use super::{Diagnostic, Level};

/// The diagnostic in colour, with the line that it points at.
pub(super) fn render(diagnostic: &Diagnostic, root: &Utf8Path) -> String {
    let level = match diagnostic.level {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning => annotate_snippets::Level::WARNING,
        Level::Note => annotate_snippets::Level::NOTE,
    };
    let mut main = Group::with_title(level.primary_title(&diagnostic.message).id(&diagnostic.rule));
    if let Some(file) = &diagnostic.file {
        let quoted =
            diagnostic.line.and_then(|line| Some((line, line_of(&root.join(file), line)?)));
        main = match quoted {
            Some((line, text)) => {
                let span = text.len() - text.trim_start().len()..text.len();
                let snippet = Snippet::source(text).path(file.as_str()).line_start(line);
                main.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
            None => main.element(Origin::path(file.as_str())),
        };
    }
    let plain = annotate_snippets::Level::NOTE.no_name();
    let notes = diagnostic.notes.iter().map(|note| plain.clone().message(printable(note)));
    let help = diagnostic.help.iter().map(|help| {
        Group::with_title(annotate_snippets::Level::HELP.secondary_title(printable(help)))
    });
    let groups: Vec<_> = [main.elements(notes)].into_iter().chain(help).collect();
    Renderer::styled().render(&groups)
}

fn line_of(file: &Utf8Path, line: usize) -> Option<String> {
    let text = fs_err::read_to_string(file).ok()?;
    Some(text.lines().nth(line.checked_sub(1)?)?.trim_end().to_owned())
}

/// The renderer passes notes on as they are, and they quote text that anyone can write.
fn printable(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && !c.is_whitespace(), "\u{fffd}")
}
