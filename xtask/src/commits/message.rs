//! A whole message: its subject, the commits that a squash lists, and its footers.

use super::{Entry, Kind, Problem, Waiver, header};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Message {
    /// The subject's entry, then those that the body lists.
    pub(crate) entries: Vec<Entry>,
    /// The commits of its `This reverts commit` lines.
    pub(crate) reverts: Vec<String>,
    pub(crate) waivers: Vec<Waiver>,
    pub(crate) problems: Vec<Problem>,
}

/// The footer that the next line may continue.
#[derive(Clone, Copy)]
enum Open {
    Nothing,
    Migration,
    Waiver,
}

impl Message {
    /// Reads the message of an ordinary commit, or a pull request's title and body.
    pub(crate) fn parse(text: &str) -> Self {
        Self::read(text, false)
    }

    /// Reads the message of a merge, whose subject git writes and which need claim nothing.
    pub(crate) fn parse_merge(text: &str) -> Self {
        Self::read(text, true)
    }

    fn read(text: &str, merge: bool) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim();
        let (subject, body) = text.split_once('\n').unwrap_or((text, ""));
        let (subject, body) = (subject.trim(), own_words(body));
        let mut message = Self::default();
        match header::read(subject) {
            Some(entry) if !merge || entry.kind != Kind::Unknown => message.add(entry),
            _ if merge => {}
            _ => message.add(header::guess(subject)),
        }
        let (mut open, mut starts_paragraph, mut fenced) = (Open::Nothing, true, false);
        for line in body.lines().map(str::trim) {
            fenced ^= line.starts_with("```");
            let footer = if fenced { None } else { message.take(line, starts_paragraph) };
            open = footer.unwrap_or_else(|| message.continue_footer(open, line));
            starts_paragraph = line.is_empty();
        }
        message
    }

    /// Takes in a line of the body that means something by itself.
    fn take(&mut self, line: &str, starts_paragraph: bool) -> Option<Open> {
        let item = line.strip_prefix("* ").or_else(|| line.strip_prefix("- "));
        if let Some(text) = breaking_footer(line) {
            let answer = text.trim_end_matches('.').to_lowercase();
            if ["none", "no", "n/a"].contains(&answer.as_str()) {
                return Some(Open::Nothing);
            }
            self.mark_breaking(item.unwrap_or(line), text);
            return Some(Open::Migration);
        }
        if let Some(rest) = line.strip_prefix("This reverts commit ") {
            self.reverts.push(rest.chars().take_while(char::is_ascii_hexdigit).collect());
            return Some(Open::Nothing);
        }
        if let Some(open) = self.waive(line) {
            return Some(open);
        }
        // Prose has colons too. A misspelt line counts only when it marks a break.
        let counts = |it: &Entry| it.kind != Kind::Unknown && (!it.guessed || it.breaking);
        if let Some(listed) =
            header::read(item.or(starts_paragraph.then_some(line))?).filter(counts)
        {
            self.add(listed);
            return Some(Open::Nothing);
        }
        // In a squash this is the next commit, conventional or not.
        (starts_paragraph && line.starts_with("* ") && self.entries.len() > 1)
            .then_some(Open::Nothing)
    }

    fn add(&mut self, entry: Entry) {
        if entry.guessed {
            let cause = "is not a conventional commit";
            self.complain(&entry.line, cause, header::spell(&entry));
        }
        // A squash may list both a commit and its revert. Its title stands whatever follows.
        let listed = |other: &Entry| entry.kind == Kind::Revert && other.line == entry.summary;
        match self.entries.iter().rposition(listed) {
            Some(reverted @ 1..) => drop(self.entries.remove(reverted)),
            _ => self.entries.push(entry),
        }
    }

    fn mark_breaking(&mut self, line: &str, text: &str) {
        let spelt = ["BREAKING CHANGE: ", "BREAKING-CHANGE: "].iter().any(|s| line.starts_with(s));
        if !spelt {
            let text = if text.is_empty() { "how to migrate" } else { text };
            self.complain(line, "is not a footer", format!("BREAKING CHANGE: {text}"));
        }
        if self.entries.is_empty() {
            self.entries.push(Entry { guessed: false, ..header::guess(text) });
        }
        if let Some(entry) = self.entries.last_mut() {
            entry.breaking = true;
            entry.guessed |= !spelt;
            append(entry.migration.get_or_insert_default(), text);
        }
    }

    fn waive(&mut self, line: &str) -> Option<Open> {
        line.get(..6).filter(|start| start.eq_ignore_ascii_case("waive-"))?;
        let (token, value) = line.split_once(':').unwrap_or((line, ""));
        let waiver = match &*token.to_ascii_lowercase() {
            "waive-undecided" => Some((None, value)),
            "waive-case" => case_and_reason(value.trim()).map(|(case, why)| (Some(case), why)),
            _ => None,
        };
        if let Some((case, reason)) = waiver.filter(|(_, reason)| !reason.trim().is_empty()) {
            let (case, reason) = (case.map(str::to_owned), reason.trim().to_owned());
            self.waivers.push(Waiver { case, reason });
            return Some(Open::Waiver);
        }
        let about_case = token.to_ascii_lowercase().contains("case");
        let form = if about_case { "Waive-Case: CASE: REASON" } else { "Waive-Undecided: REASON" };
        self.complain(line, "waives nothing", form.to_owned());
        Some(Open::Nothing)
    }

    fn continue_footer(&mut self, open: Open, line: &str) -> Open {
        let text = match open {
            _ if is_trailer(line) => None,
            Open::Migration => self.entries.last_mut().and_then(|entry| entry.migration.as_mut()),
            Open::Waiver if !line.is_empty() => self.waivers.last_mut().map(|w| &mut w.reason),
            _ => None,
        };
        text.map_or(Open::Nothing, |text| {
            append(text, line);
            open
        })
    }

    fn complain(&mut self, line: &str, cause: &'static str, spelling: String) {
        self.problems.push(Problem { line: line.to_owned(), cause, spelling });
    }
}

/// A body without a template's hidden advice, or the release notes that a bot quotes in a fold.
fn own_words(body: &str) -> String {
    let mut text = body.to_owned();
    for (open, close) in [("<!--", "-->"), ("<details", "</details>")] {
        let (mut kept, mut rest) = (String::new(), text.as_str());
        while let Some((before, inside)) = rest.split_once(open)
            && let Some((_, after)) = inside.split_once(close)
        {
            kept.push_str(before);
            rest = after;
        }
        text = kept + rest;
    }
    text
}

/// The text of a `BREAKING CHANGE:` footer, however it is spelt or decorated.
///
/// Without a colon only capitals count, since many templates have a heading "Breaking changes".
fn breaking_footer(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(['*', '-', '#', ' ']);
    line.get(..8).filter(|start| start.eq_ignore_ascii_case("breaking"))?;
    let names_a_break = |token: &str| {
        let letters: String = token.chars().filter(|c| c.is_alphabetic()).collect();
        matches!(&*letters.to_lowercase(), "breaking" | "breakingchange" | "breakingchanges")
    };
    let text = match line.split_once([':', '：']) {
        Some((token, text)) if names_a_break(token) => text,
        _ => line.strip_prefix("BREAKING CHANGE")?.trim_start_matches('S'),
    };
    Some(text.trim_start_matches('*').trim())
}

/// `CASE: REASON`. A case whose name has a colon is written in double quotes.
fn case_and_reason(value: &str) -> Option<(&str, &str)> {
    match value.strip_prefix('"') {
        Some(quoted) => quoted.split_once("\":"),
        None => value.split_once(':').map(|(case, reason)| (case.trim(), reason)),
    }
}

/// `Co-authored-by: …`, or the rule that GitHub draws above it.
fn is_trailer(line: &str) -> bool {
    let token = line.split_once(": ").map_or("", |(token, _)| token);
    let named = token.contains('-') || token == "Refs";
    line.starts_with("---") || named && token.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
}

fn append(text: &mut String, line: &str) {
    if !text.is_empty() && !line.is_empty() {
        text.push(' ');
    }
    text.push_str(line);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(message: &Message) -> Vec<String> {
        message.entries.iter().map(header::spell).collect()
    }

    #[test]
    fn a_template_and_quoted_notes_claim_nothing() {
        for body in [
            "<!--\nBREAKING CHANGE: describe it here\n-->",
            "<details open>\n\n- feat!: drop an old runtime\n</details>",
            "Breaking changes: None.",
        ] {
            let message = Message::parse(&format!("fix: a\n\n{body}"));
            assert_eq!((read(&message), message.problems), (vec!["fix: a".into()], vec![]));
        }
        assert_eq!(read(&Message::parse("fix: a\n\n<!-- b\nBREAKING CHANGE: c")), ["fix!: a"]);
    }

    #[test]
    fn a_squash_lists_its_commits_and_each_keeps_its_footer() {
        let text = "fix: a (#7)\n\n* feat(x): b\n\nBREAKING CHANGE: send c,\nnot d\n\n* wip\n\
                    * docs: e\n\n---------\n\nCo-authored-by: A <a@example.com>";
        for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let message = Message::parse(&text);
            assert_eq!(read(&message), ["fix: a (#7)", "feat(x)!: b", "docs: e"]);
            assert_eq!(message.entries[1].migration.as_deref(), Some("send c, not d"));
            assert_eq!(message.problems, []);
        }
    }

    #[test]
    fn git_s_own_squash_and_merge_messages_are_read() {
        let squash = "Squashed commit of the following:\n\ncommit 1a\nAuthor: A\n\n    feat!: b";
        assert!(Message::parse(squash).entries[1].breaking);
        assert_eq!(Message::parse_merge("Merge branch 'a'"), Message::default());
        assert_eq!(read(&Message::parse_merge("Merge pull request #1\n\nfeat!: b")), ["feat!: b"]);
    }

    #[test]
    fn a_revert_claims_nothing_of_what_it_quotes() {
        let revert = Message::parse("Revert \"feat!: a\" (#2)\n\nThis reverts commit 3f2a91c.");
        assert_eq!((revert.entries[0].kind, revert.entries[0].breaking), (Kind::Revert, false));
        assert_eq!(revert.reverts, ["3f2a91c"]);
        let squash = Message::parse("fix: a\n\n* feat!: b\n\n* Revert \"feat!: b\"");
        assert_eq!(read(&squash), ["fix: a"]);
    }

    #[test]
    fn a_misspelt_footer_still_breaks() {
        for footer in
            ["BREAKING CHANGES: b", "Breaking change: b", "**BREAKING:** b", "BREAKING CHANGE b"]
        {
            let message = Message::parse(&format!("fix: a\n\n{footer}"));
            assert!(message.entries[0].breaking, "{footer}");
            assert_eq!(message.problems[0].spelling, "BREAKING CHANGE: b");
        }
    }

    #[test]
    fn prose_and_quoted_text_claim_nothing() {
        let text = "docs: a\n\nNote: b\n\n## Breaking changes\n\nBreaking it up: c\n\n- Feature: d\n\
                    ```\n* feat!: e\nBREAKING CHANGE: f\n```";
        assert_eq!(Message::parse(text), Message::parse("docs: a"));
    }

    #[test]
    fn a_waiver_needs_a_reason() {
        let message = Message::parse(
            "fix: a\n\nWaive-Case: \"b: c\": it was\nwrong\nwaive-undecided: d\nWaive-Case: e",
        );
        let waivers: Vec<_> =
            message.waivers.iter().map(|w| (w.case.as_deref(), &*w.reason)).collect();
        assert_eq!(waivers, [(Some("b: c"), "it was wrong"), (None, "d")]);
        assert_eq!(message.problems[0].spelling, "Waive-Case: CASE: REASON");
    }
}
