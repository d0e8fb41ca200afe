//! How far a version must move.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The part of a version that a change must raise, from least to most.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Bump {
    /// Nothing that a caller or a model can see has changed.
    #[default]
    None,
    /// Only words have changed.
    Patch,
    /// Every existing caller still works, and new ones can do more.
    Minor,
    /// An existing caller or host may stop working.
    Major,
}

impl Bump {
    /// The lower-case name.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Patch => "patch",
            Self::Minor => "minor",
            Self::Major => "major",
        }
    }
}

impl fmt::Display for Bump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Bump {
    type Err = UnknownBump;

    fn from_str(word: &str) -> Result<Self, UnknownBump> {
        [Self::None, Self::Patch, Self::Minor, Self::Major]
            .into_iter()
            .find(|bump| bump.as_str().eq_ignore_ascii_case(word))
            .ok_or_else(|| UnknownBump(word.to_owned()))
    }
}

/// A word that names no [`Bump`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a bump; write major, minor, patch or none")]
pub struct UnknownBump(String);
