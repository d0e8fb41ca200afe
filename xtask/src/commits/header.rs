//! `type(scope)!: summary`, and the ways in which people misspell it.

use super::Entry;

/// The type of a conventional commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Feat,
    Fix,
    Perf,
    Refactor,
    Build,
    Revert,
    Docs,
    Test,
    Ci,
    Chore,
    Style,
    /// None of these.
    Unknown,
}

/// Each type's spelling, then the words that are mistaken for it.
const WORDS: [(Kind, &[&str]); 11] = [
    (Kind::Feat, &["feat", "feats", "feature", "features"]),
    (Kind::Fix, &["fix", "fixes", "fixed", "bug", "bugfix", "hotfix"]),
    (Kind::Perf, &["perf", "performance"]),
    (Kind::Refactor, &["refactor", "refactoring"]),
    (Kind::Build, &["build", "deps"]),
    (Kind::Revert, &["revert"]),
    (Kind::Docs, &["docs", "doc"]),
    (Kind::Test, &["test", "tests"]),
    (Kind::Ci, &["ci"]),
    (Kind::Chore, &["chore", "chores"]),
    (Kind::Style, &["style"]),
];

impl Kind {
    /// The word to write. `fix` stands in for an unknown type, as it makes the same claim.
    pub(crate) fn as_str(self) -> &'static str {
        WORDS.iter().find(|(kind, _)| *kind == self).map_or("fix", |(_, words)| words[0])
    }

    pub(super) fn spellings() -> impl Iterator<Item = &'static str> {
        WORDS.iter().map(|(_, words)| words[0])
    }

    fn meant_by(word: &str) -> Self {
        let known = WORDS.iter().find(|(_, all)| all.iter().any(|w| w.eq_ignore_ascii_case(word)));
        known.map_or(Self::Unknown, |(kind, _)| *kind)
    }
}

/// Reads a line that has the shape of a header, however its marks are ordered and spaced.
pub(super) fn read(line: &str) -> Option<Entry> {
    if let Some(summary) = reverted_subject(line) {
        return Some(Entry { summary: summary.to_owned(), ..entry(line, Kind::Revert) });
    }
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic())?);
    let rest = rest.trim_start_matches([' ', '!']);
    let (scope, rest) = match rest.strip_prefix('(') {
        Some(inner) => inner.split_once(')')?,
        None => ("", rest),
    };
    let rest = rest.trim_start_matches([' ', '!']).strip_prefix([':', '：'])?;
    let summary = rest.strip_prefix('!').unwrap_or(rest).trim();
    let head = line.strip_suffix(summary)?;
    let scopes = scope.split([',', '!']).map(str::trim).filter(|scope| !scope.is_empty());

    let mut entry = Entry {
        scopes: scopes.map(str::to_owned).collect(),
        breaking: head.contains('!') || word.eq_ignore_ascii_case("breaking"),
        summary: summary.to_owned(),
        ..entry(line, Kind::meant_by(word))
    };
    let right = head_of(&entry).replace(", ", ",");
    let written = format!("{} ", head.trim_end()).replace(", ", ",");
    entry.guessed = !written.eq_ignore_ascii_case(&right) || !head.ends_with(' ');
    Some(entry)
}

/// The safe reading of a subject that is no header at all.
pub(super) fn guess(line: &str) -> Entry {
    let word = line.split(['(', '!']).next().unwrap_or_default();
    let kind = Kind::meant_by(word);
    let marked = kind != Kind::Unknown && line.split(' ').next().is_some_and(|w| w.contains('!'));
    let breaking = marked || line.contains("BREAKING");
    Entry { breaking, guessed: true, ..entry(line, kind) }
}

/// The header that says what this entry was read as.
pub(super) fn spell(entry: &Entry) -> String {
    let summary = if entry.summary.is_empty() { "what changed" } else { &entry.summary };
    format!("{}{summary}", head_of(entry))
}

fn head_of(entry: &Entry) -> String {
    let scope = match entry.scopes.as_slice() {
        [] => String::new(),
        scopes => format!("({})", scopes.join(", ")),
    };
    format!("{}{scope}{}: ", entry.kind.as_str(), if entry.breaking { "!" } else { "" })
}

/// What `git revert` quotes. GitHub adds the pull request's number after the quote.
fn reverted_subject(line: &str) -> Option<&str> {
    let quoted = line.strip_prefix("Revert \"").or_else(|| line.strip_prefix("Reapply \""))?;
    Some(quoted.rsplit_once('"')?.0)
}

fn entry(line: &str, kind: Kind) -> Entry {
    Entry {
        line: line.to_owned(),
        kind,
        scopes: Vec::new(),
        breaking: false,
        summary: line.to_owned(),
        migration: None,
        guessed: false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn a_misspelt_header_is_given_its_spelling() {
        for (written, right) in [
            ("feat!(a): x", "feat(a)!: x"),
            ("feat(a!): x", "feat(a)!: x"),
            ("feat(a):! x", "feat(a)!: x"),
            ("feat (a) : x", "feat(a): x"),
            ("feat:x", "feat: x"),
            ("feat(): x", "feat: x"),
            ("feat：支持欧元", "feat: 支持欧元"),
            ("feature: x", "feat: x"),
            ("hotfix(a,b): x", "fix(a, b): x"),
            ("breaking: x", "fix!: x"),
            ("wip: x", "fix: x"),
            ("fix:", "fix: what changed"),
        ] {
            let entry = read(written).unwrap();
            assert!(entry.guessed, "{written}");
            assert_eq!(spell(&entry), right);
        }
    }

    #[test]
    fn letter_case_and_a_later_mark_change_nothing() {
        for line in ["Feat: x", "FEAT(a, b): x", "feat(a,b):  x", "feat: now! with: marks"] {
            let entry = read(line).unwrap();
            assert_eq!((entry.kind, entry.breaking, entry.guessed), (Kind::Feat, false, false));
        }
    }

    #[test]
    fn a_header_without_its_colon_keeps_its_claim() {
        let entry = guess("feat(a)! drop the euro");
        assert_eq!((entry.kind, entry.breaking), (Kind::Feat, true));
        assert!(!guess("fixup! feat: x").breaking);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Config::default() })]

        #[test]
        fn what_we_accept_the_reference_parser_reads_alike(
            line in "(feat|fix|Docs|wip)[ !]?(\\([aé!, ]{0,3}\\))?[ !]?[:：][ !]?[xé!: ]{0,3}"
        ) {
            let entry = read(line.trim()).unwrap();
            let spelt = if entry.guessed { spell(&entry) } else { line };
            let reference = git_conventional::Commit::parse(spelt.trim()).unwrap();
            prop_assert_eq!(reference.breaking(), entry.breaking);
            prop_assert!(reference.type_().eq_ignore_ascii_case(entry.kind.as_str()));
            prop_assert!(!read(spelt.trim()).unwrap().guessed, "{}", spelt);
        }
    }
}
