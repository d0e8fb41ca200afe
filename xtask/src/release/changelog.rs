//! `CHANGELOG.md`. We choose what a release says, and git-cliff words it by `cliff.toml`.

use std::time::{SystemTime, UNIX_EPOCH};

use agent_skills_compat::Bump;
use anyhow::{Result, ensure};
use semver::Version;
use serde_json::{Value, json};

use super::notes::Notes;
use crate::commits::Kind;
use crate::plan::{Change, Standing};
use crate::process::Run;
use crate::tools::GIT_CLIFF;
use crate::workspace::Workspace;

pub(crate) const FILE: &str = "CHANGELOG.md";

/// The version of a package's first section.
pub(crate) fn newest(text: &str, package: &str) -> Option<Version> {
    let version = |line: &str| {
        let rest = line.strip_prefix("## ")?.strip_prefix(package)?.strip_prefix(' ')?;
        rest.split_whitespace().next()?.parse().ok()
    };
    text.lines().find_map(version)
}

/// The text of the first section.
pub(crate) fn newest_section(text: &str) -> &str {
    let mut sections = text.split("\n## ").skip(usize::from(!text.starts_with("## ")));
    sections.next().unwrap_or_default()
}

/// The section for a package's planned version.
pub(super) fn section(workspace: &Workspace, standing: &Standing, notes: &Notes) -> Result<String> {
    let lists = |lists: &[(&str, &[String])]| -> Value {
        let filled = lists.iter().filter(|(_, items)| !items.is_empty());
        let escaped = |items: &[String]| items.iter().map(|item| inline(item)).collect::<Value>();
        filled.map(|(title, items)| json!({"title": title, "items": escaped(items)})).collect()
    };
    let listed = standing.changes.iter().filter(|change| change.claim > Bump::None);
    let release = json!({
        "version": standing.planned(),
        "timestamp": SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs(),
        "commits": listed.map(commit).collect::<Value>(),
        "submodule_commits": {},
        "extra": {
            "package": standing.name,
            "before": lists(&[("What broke", &notes.broke), ("How to migrate", &notes.migration)]),
            "after": lists(&[
                ("Contract", &notes.contract),
                ("Notes", &notes.other),
                ("Waived", &notes.waived),
            ]),
        },
    });
    let context = json!([with_forges(release, &json!({"contributors": []}))]).to_string();
    let mut cliff = GIT_CLIFF.command(&workspace.root)?;
    cliff.args(["--config", "cliff.toml", "--from-context", "-"]);
    let text = String::from_utf8(cliff.pipe(context.as_bytes())?)?;
    ensure!(
        newest(&text, &standing.name).as_ref() == Some(standing.planned()),
        "the body in cliff.toml must start with `## {{{{ extra.package }}}} {{{{ version }}}}`, \
         by which a release is found again"
    );
    Ok(format!("{}\n", text.trim()))
}

/// Puts a section above the earlier ones, and keeps whatever else the file says.
pub(super) fn prepend(workspace: &Workspace, standing: &Standing, section: &str) -> Result<()> {
    let path = workspace.root.join(&standing.dir).join(FILE);
    let old = if path.exists() { workspace.read(&path)? } else { "# Changelog\n".to_owned() };
    let text = old.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let (head, earlier) = text.split_at(format!("\n{text}").find("\n## ").unwrap_or(text.len()));
    let new = format!("{}\n\n{section}\n{earlier}", head.trim_end());
    let new = format!("{}\n", new.trim());
    Ok(fs_err::write(path, if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new })?)
}

fn commit(Change { commit, entry, .. }: &Change) -> Value {
    let group = match entry.kind {
        Kind::Feat => "Features",
        Kind::Fix | Kind::Perf => "Fixes",
        _ => "Other changes",
    };
    let summary = match entry.kind {
        Kind::Revert => format!("revert \"{}\"", entry.summary),
        Kind::Unknown => entry.line.clone(),
        _ => entry.summary.clone(),
    };
    let nobody = json!({"timestamp": 0});
    let commit = json!({
        "id": commit, "message": entry.line, "group": group, "links": [],
        "author": nobody, "committer": nobody, "merge_commit": false,
        "extra": {"summary": inline(&summary)},
    });
    with_forges(commit, &json!({"pr_labels": [], "is_first_time": false}))
}

/// A git-cliff that was built with support for forges wants an entry for each.
fn with_forges(mut object: Value, empty: &Value) -> Value {
    for forge in ["github", "gitlab", "gitea", "bitbucket", "azure_devops"] {
        object[forge] = empty.clone();
    }
    object
}

/// Text for one list item: code spans stay, and nothing else becomes a tag, link or heading.
fn inline(text: &str) -> String {
    let text = text.split(['\r', '\n']).collect::<Vec<_>>().join(" ");
    let mut escaped = String::new();
    let mut end = 0;
    let code = pulldown_cmark::Parser::new(&text).into_offset_iter();
    let code = code.filter(|(event, _)| matches!(event, pulldown_cmark::Event::Code(_)));
    for span in code.map(|(_, span)| span).chain(std::iter::once(text.len()..text.len())) {
        for c in text[end..span.start].chars() {
            if "\\<[`*".contains(c) || escaped.is_empty() && "#>".contains(c) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
        escaped.push_str(&text[span.clone()]);
        end = span.end;
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_stays_text() {
        assert_eq!(inline("take `Vec<u8>`, not <b>\n## x"), "take `Vec<u8>`, not \\<b> ## x");
        assert_eq!(inline("# see ![a](b) ` c"), "\\# see !\\[a](b) \\` c");
    }

    #[test]
    fn a_renamed_package_has_no_release_under_its_new_name() {
        let text = "# Changelog\r\n\r\n## skill-a-b 1.1.0 (2027-01-03)\r\n## skill-a-b 1.0.0\r\n";
        assert_eq!(newest(text, "skill-a-b"), Some(Version::new(1, 1, 0)));
        assert_eq!(newest(text, "skill-a"), None);
    }
}
