//! What a skill, a domain and an owner may be called.

use std::fmt;
use std::str::FromStr;

use camino::Utf8PathBuf;

use crate::workspace::SKILLS_DIR;

/// The Agent Skills standard's limit, and that of most model providers on a tool's name.
const LONGEST: usize = 64;
/// The catalog's own features. Each skill is another.
const RESERVED: [&str; 2] = ["default", "record"];

/// `DOMAIN/NAME`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) domain: String,
    pub(crate) name: String,
}

impl Place {
    pub(crate) fn dir(&self) -> Utf8PathBuf {
        format!("{SKILLS_DIR}/{self}").into()
    }

    pub(crate) fn package(&self) -> String {
        format!("skill-{}", self.name)
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (domain, name) = match text.trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
            [domain, name] | [SKILLS_DIR, domain, name] => (domain, name),
            _ => return Err("a skill's place is DOMAIN/NAME, such as common/count-words".into()),
        };
        if let Some(word) = [domain, name].into_iter().find(|word| !is_kebab_case(word)) {
            return Err(format!(
                "`{word}` is not kebab-case: use up to {LONGEST} lower-case ASCII letters, digits \
                 and single hyphens, and start with a letter"
            ));
        }
        if RESERVED.contains(&name) {
            return Err(format!("the catalog has a feature called `{name}`, so no skill can be"));
        }
        Ok(Self { domain: domain.to_owned(), name: name.to_owned() })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.domain, self.name)
    }
}

pub(crate) fn is_kebab_case(text: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
    };
    text.len() <= LONGEST
        && text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.split('-').all(is_word)
}

/// Accepts what CODEOWNERS does: `@user`, `@org/team` or an email address.
pub(crate) fn owner(text: &str) -> Result<String, String> {
    let is_part = |part: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.+".contains(c))
    };
    let valid = match text.split_once('@') {
        Some(("", handle)) => handle.splitn(2, '/').all(is_part),
        Some((user, host)) => is_part(user) && is_part(host),
        None => false,
    };
    valid.then(|| text.to_owned()).ok_or_else(|| {
        format!("{text:?} is no owner: write `@org/team`, `@user` or an email address")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_two_kebab_case_words() {
        for text in ["a/b", "skills/a/b/", "a1/b-2", "skills/b"] {
            assert!(text.parse::<Place>().is_ok(), "{text}");
        }
        let long = format!("a/{}", "b".repeat(65));
        for text in
            ["b", "a/b/c", "../b", "a/B", "a/b_c", "a/b--c", "a/2b", "a/é", "a/record", &long]
        {
            assert!(text.parse::<Place>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_owner_is_one_word_of_codeowners() {
        for text in ["@user", "@org/team-1", "a.b+c@example.com"] {
            assert!(owner(text).is_ok(), "{text}");
        }
        for text in ["", "@", "team", "@org/", "@a/b/c", "@a @b", "@a\n* @b", "@a\""] {
            assert!(owner(text).is_err(), "{text}");
        }
    }
}
