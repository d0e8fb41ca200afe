//! What a commit message claims.
//!
//! Reading never fails. A message that is misspelt gets the reading that releases the most, along
//! with the problems for which `gate` refuses it.

mod header;
mod lint;
mod message;

use agent_skills_compat::Bump;

pub(crate) use self::header::Kind;
pub(crate) use self::lint::{lint, lint_range};
pub(crate) use self::message::Message;

/// One change that a message describes. A squash describes several.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The line as it was written.
    pub(crate) line: String,
    pub(crate) kind: Kind,
    pub(crate) scopes: Vec<String>,
    pub(crate) breaking: bool,
    /// What follows the colon.
    pub(crate) summary: String,
    /// The text of its `BREAKING CHANGE` footer.
    pub(crate) migration: Option<String>,
    /// Whether it was misspelt, so that this is only the safe reading.
    pub(crate) guessed: bool,
}

impl Entry {
    /// The bump that it claims for a package that its `!` does not reach.
    pub(crate) fn compatible_claim(&self) -> Bump {
        match self.kind {
            Kind::Feat => Bump::Minor,
            Kind::Docs | Kind::Test | Kind::Ci | Kind::Chore | Kind::Style if !self.guessed => {
                Bump::None
            }
            _ => Bump::Patch,
        }
    }

    /// Whether a scope names this package: in full, without its prefix, or as `DOMAIN/NAME`.
    pub(crate) fn names(&self, package: &str) -> bool {
        self.scopes
            .iter()
            .filter_map(|scope| scope.rsplit('/').next())
            .any(|scope| [package, scope_of(package)].iter().any(|n| n.eq_ignore_ascii_case(scope)))
    }
}

/// A package's name as a scope usually has it: without its prefix.
pub(crate) fn scope_of(package: &str) -> &str {
    ["skill-", "agent-skills-"].iter().find_map(|p| package.strip_prefix(p)).unwrap_or(package)
}

/// A footer that accepts, with a reason, what the gate cannot prove safe.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Waiver {
    /// The released case of `Waive-Case: CASE: REASON`. `Waive-Undecided: REASON` has none.
    pub(crate) case: Option<String>,
    pub(crate) reason: String,
}

/// A line that is not spelt as it must be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) line: String,
    pub(crate) cause: &'static str,
    /// What to write instead.
    pub(crate) spelling: String,
}
