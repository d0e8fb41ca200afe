//! The line that tells a model, which reads no changelog, that a skill has changed.

use anyhow::{Context, Result};
use semver::Version;
use serde_json::Value;

use super::notes::Notes;
use crate::plan;
use crate::workspace::{Skill, Workspace};

const START: &str = "Changed in ";
/// The Agent Skills standard's limit on a description, in characters.
const LONGEST_DESCRIPTION: usize = 1024;
/// The most of it that is spent on what broke.
const LONGEST_CHANGE: usize = 200;

/// Puts the notice at the top of the description in `SKILL.md`, in place of the last one.
pub(super) fn post(
    workspace: &Workspace,
    skill: &Skill,
    next: &Version,
    notes: &Notes,
) -> Result<()> {
    let description = skill.contract(workspace)?.description;
    let own = without_notice(&description);
    let room = LONGEST_DESCRIPTION.saturating_sub(own.chars().count() + 1);
    let path = skill.file("SKILL.md");
    let change = notes
        .broke
        .first()
        .map_or("", |change| change.split("; for example ").next().unwrap_or(change));
    let notice = line(next, change, notes.example.as_ref(), room).with_context(|| {
        format!("the description in {path} leaves no room for the notice of a major; shorten it")
    })?;
    let text = describe(&workspace.read(&path)?, &format!("{notice}\n{own}"))
        .with_context(|| format!("{path} has no `description:` in its frontmatter"))?;
    Ok(fs_err::write(workspace.root.join(path), text)?)
}

fn without_notice(description: &str) -> &str {
    let is_notice = |line: &str| {
        let version = line.strip_prefix(START).and_then(|rest| rest.split_once(':'));
        version.is_some_and(|(version, _)| Version::parse(version).is_ok())
    };
    description
        .split_once('\n')
        .filter(|(first, _)| is_notice(first))
        .map_or(description, |(_, own)| own)
}

/// The notice in at most `room` characters. An example is given whole or not at all.
fn line(next: &Version, change: &str, example: Option<&Value>, room: usize) -> Option<String> {
    const SHORTEST_CHANGE: usize = 20;
    let head = format!("{START}{}: ", plan::stable(next));
    let room = room.checked_sub(head.len() + SHORTEST_CHANGE + 1)?;
    // Some readers end the frontmatter at any `---`.
    let example = example.map(|input| format!(" Example: {input}").replace("---", r"--\u002d"));
    let example = example.filter(|example| example.chars().count() <= room).unwrap_or_default();
    let room = (room + SHORTEST_CHANGE - example.chars().count()).min(LONGEST_CHANGE);
    let change = change.split_whitespace().collect::<Vec<_>>().join(" ").replace("---", "—");
    let mut change = change.trim_end_matches('.').to_owned();
    if change.chars().count() > room {
        change = change.chars().take(room - 1).chain(['…']).collect();
    }
    Some(format!("{head}{change}.{example}"))
}

/// The file with another description, and all else as it was.
fn describe(file: &str, description: &str) -> Option<String> {
    let newline = if file.contains("\r\n") { "\r\n" } else { "\n" };
    let lines: Vec<_> = file.split_inclusive('\n').collect();
    let frontmatter = 1 + lines.iter().skip(1).position(|line| line.starts_with("---"))?;
    let start = lines[..frontmatter].iter().position(|line| line.starts_with("description:"))?;
    let continues = |line: &&&str| line.starts_with(char::is_whitespace);
    let end = start + 1 + lines[start + 1..].iter().take_while(continues).count();
    let block: String = description.lines().map(|line| format!("  {line}{newline}")).collect();
    Some(format!(
        "{}description: |-{newline}{block}{}",
        lines[..start].concat(),
        lines[end..].concat()
    ))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_description_of_any_style_is_replaced() {
        for old in ["description: a\n", "description: >\n  a\n\n  b\n", "description: \"a\n  b\"\n"]
        {
            let file = format!("\u{feff}---\nname: x\n{old}license: MIT\n---\ndescription: c\n");
            let new = "\u{feff}---\nname: x\ndescription: |-\n  d\n  e\nlicense: MIT\n---\ndescription: c\n";
            assert_eq!(describe(&file, "d\ne").unwrap(), new);
            let crlf = |text: &str| text.replace('\n', "\r\n");
            assert_eq!(describe(&crlf(&file), "d\ne").unwrap(), crlf(new));
        }
    }

    #[test]
    fn a_notice_fits_its_room_and_is_known_again() {
        let (next, example) = ("2.0.0-rc.1".parse().unwrap(), json!({"text": "a---b"}));
        for room in 0..400 {
            let Some(notice) = line(&next, &"欧元\n".repeat(99), Some(&example), room) else {
                assert!(room < 40);
                continue;
            };
            assert!(notice.chars().count() <= room && !notice.contains("---"), "{notice}");
            assert_eq!(without_notice(&format!("{notice}\nCounts.")), "Counts.");
            match notice.split_once(" Example: ") {
                Some((_, input)) => assert_eq!(input.parse::<Value>().unwrap(), example),
                None => assert!(room < 70),
            }
        }
        assert_eq!(without_notice("Changed in place: a\nb"), "Changed in place: a\nb");
    }
}
