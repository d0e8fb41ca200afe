//! Diagnostics as the workflow commands that GitHub Actions shows beside a diff.

use super::{Diagnostic, Level};

pub(super) fn render(diagnostic: &Diagnostic) -> String {
    let command = match diagnostic.level {
        Level::Note => "notice",
        level => level.as_str(),
    };
    let file = diagnostic.file.iter().map(|file| format!("file={}", property(file.as_str())));
    let line = diagnostic.line.iter().map(|line| format!("line={line}"));
    let title = format!("title={}", property(&diagnostic.rule));
    let properties: Vec<_> = file.chain(line).chain([title]).collect();
    let lines: Vec<_> =
        [diagnostic.message.clone()].into_iter().chain(diagnostic.details()).collect();
    format!("::{command} {}::{}", properties.join(","), data(&lines.join("\n")))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_cannot_start_a_command_or_a_property() {
        let diagnostic = Diagnostic::error("rule", "100%\r\n::error::forged")
            .file("a,line=9::b")
            .line(3)
            .help("fix it");
        assert_eq!(
            render(&diagnostic),
            "::error file=a%2Cline=9%3A%3Ab,line=3,title=rule::\
             100%25%0D%0A::error::forged%0Ahelp: fix it"
        );
    }
}
