//! The frontmatter, held to the Agent Skills standard.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::FILE;
use crate::Problem;
use crate::cases::from_yaml;

const LONGEST_NAME: usize = 64;
const LONGEST_DESCRIPTION: usize = 1024;
const LONGEST_COMPATIBILITY: usize = 500;

/// The standard's six keys.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Frontmatter {
    name: String,
    description: String,
    compatibility: String,
    #[serde(rename = "license")]
    _license: String,
    #[serde(rename = "allowed-tools")]
    _allowed_tools: String,
    #[serde(rename = "metadata")]
    _metadata: BTreeMap<String, String>,
}

/// Returns the description, and the text after the frontmatter.
pub(super) fn read<'a>(
    text: &'a str,
    skill: &str,
    problems: &mut Vec<Problem>,
) -> (String, &'a str) {
    let Some((yaml, body)) = text.strip_prefix("---").and_then(|rest| rest.split_once("\n---"))
    else {
        let help =
            format!("start the file with:\n---\nname: {skill}\ndescription: What it does.\n---");
        problems
            .push(Problem::new("frontmatter", FILE, "there is no frontmatter", help).on_line(1));
        return (String::new(), text);
    };
    let frontmatter: Frontmatter = match from_yaml(yaml) {
        Ok(frontmatter) => frontmatter,
        Err(error) => {
            let help = "the frontmatter is YAML: put a value that has `: ` in it in double quotes";
            problems.push(Problem::yaml(FILE, &error, help));
            return (String::new(), body);
        }
    };

    let mut refuse = |key: &str, message: String, help: &str| {
        let line = yaml.lines().position(|line| line.starts_with(key)).unwrap_or(0) + 1;
        problems.push(Problem::new("frontmatter", FILE, message, help).on_line(line));
    };
    let Frontmatter { name, description, compatibility, .. } = frontmatter;
    if name != skill {
        refuse(
            "name",
            format!("the name is {name:?}, and the skill is {skill}"),
            &format!("write `name: {skill}`"),
        );
    }
    if description.trim().is_empty() {
        refuse(
            "description",
            "there is no description".to_owned(),
            "say what the skill is for: a model chooses by it",
        );
    }
    for (key, value, longest) in [
        ("name", &name, LONGEST_NAME),
        ("description", &description, LONGEST_DESCRIPTION),
        ("compatibility", &compatibility, LONGEST_COMPATIBILITY),
    ] {
        if value.chars().count() > longest {
            refuse(
                key,
                format!("the {key} is over the standard's {longest} characters"),
                "shorten it",
            );
        }
    }
    if yaml.lines().any(|line| {
        line.strip_prefix("metadata:").is_some_and(|rest| rest.trim_start().starts_with('{'))
    }) {
        refuse(
            "metadata",
            "the standard's validator does not read `{…}`".to_owned(),
            "write one key on each line",
        );
    }
    (description.trim().to_owned(), body)
}
