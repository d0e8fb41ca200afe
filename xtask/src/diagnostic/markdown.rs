//! Diagnostics as Markdown, for a job summary or a comment.

use super::Diagnostic;

/// One fenced block, in which nothing that the diagnostic quotes is markup, a link or a mention.
pub(super) fn render(diagnostic: &Diagnostic) -> String {
    let Diagnostic { level, rule, message, file, line, notes, help } = diagnostic;
    let mut lines = vec![format!("{}[{rule}]: {message}", level.as_str())];
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    lines.extend(file.iter().map(|file| format!("  --> {file}{line}")));
    lines.extend(notes.iter().map(|note| format!("   = {note}")));
    lines.extend(help.iter().map(|help| format!("help: {help}")));
    let text = lines.join("\n");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

/// Text that reads as itself within one line of Markdown, also in a table's cell.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\r' | '\n' => escaped.push(' '),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '|' | '~' | '#' | '$' => {
                escaped.extend(['\\', c]);
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_cannot_close_the_fence() {
        let diagnostic = Diagnostic::error("rule", "a\n```\n# b").file("f").line(2);
        assert_eq!(render(&diagnostic), "````text\nerror[rule]: a\n```\n# b\n  --> f:2\n````");
    }
}
