//! `[package.metadata.skill]`: what a skill declares that its types cannot.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

/// The `[package.metadata.skill]` table of a skill's `Cargo.toml`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    /// The folder under `skills/`, which a published crate would otherwise lose.
    pub domain: String,
    /// Who reviews its changes, as CODEOWNERS names them.
    pub owner: String,
    /// How widely it is reused.
    pub tier: Tier,
    /// Where it stands among skills that call each other.
    pub layer: Layer,
    /// The most that a call can do to the world.
    pub effect: Effect,
    /// How long a call may take.
    pub timeout: Timeout,
    /// What it may ask of [`Context`](crate::Context).
    #[serde(default)]
    pub capabilities: Vec<Capability>,
    /// The output fields that other skills may build on.
    #[serde(default)]
    pub exports: Vec<String>,
    /// The skills that it calls, each with a version requirement.
    #[serde(default)]
    pub calls: BTreeMap<String, String>,
    /// A promise never to compute for long, which lets it run on its caller's thread.
    #[serde(default)]
    pub inline: bool,
}

/// Defines an enum of manifest words. `#[skill]` calls `expect` in a constant, so a wrong word is
/// a compile error and the vocabulary is written once.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident for $key:literal { $($(#[$meaning:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$meaning])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// The word that a manifest uses.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            #[doc(hidden)]
            #[track_caller]
            pub const fn expect(word: &str) {
                assert!(
                    crate::generated::contains(&[$($word),+], word),
                    concat!("in Cargo.toml, `", $key, "` takes only:", $(" \"", $word, "\""),+)
                );
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

words! {
    /// How widely a skill is reused.
    Tier for "tier" {
        /// By any domain. A change needs the platform's owners and runs every skill's cases.
        Base = "base",
        /// Within one domain.
        Domain = "domain",
        /// By one product or process.
        Business = "business",
    }
}

words! {
    /// Where a skill stands among those that call each other. It never calls a higher layer.
    Layer for "layer" {
        /// Does one thing.
        Atomic = "atomic",
        /// Combines other skills.
        Composite = "composite",
        /// Carries a whole task.
        Scenario = "scenario",
    }
}

words! {
    /// The most that a call can do to the world, from least to most.
    Effect for "effect" {
        /// Changes nothing.
        Read = "read",
        /// Changes stored data.
        Write = "write",
        /// Reaches people or other systems, and cannot be taken back.
        Send = "send",
    }
}

words! {
    /// Something that a skill may ask of [`Context`](crate::Context).
    Capability for "capabilities" {
        /// Guarded HTTP requests.
        Http = "http",
        /// Its section of the operator's settings.
        Settings = "settings",
        /// Sending a [`Secret`](crate::Secret) from its settings.
        Secrets = "secrets",
        /// The current time.
        Clock = "clock",
        /// Writing to the host's log.
        Log = "log",
    }
}

/// How long a call may take, written `"500ms"`, `"5s"` or `"2m"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timeout(u64);

impl Timeout {
    const SPELLING: &str = r#"in Cargo.toml, `timeout` takes a whole number and a unit, from "1ms" to "1440m", such as "5s""#;
    const LONGEST_MS: u64 = 24 * 60 * 60_000;

    /// The timeout in milliseconds.
    pub const fn as_millis(self) -> u64 {
        self.0
    }

    /// The timeout as a duration.
    pub const fn as_duration(self) -> Duration {
        Duration::from_millis(self.0)
    }

    const fn parse(text: &str) -> Option<Self> {
        let (digits, unit) = match text.as_bytes() {
            [digits @ .., b'm', b's'] => (digits, 1),
            [digits @ .., b's'] => (digits, 1_000),
            [digits @ .., b'm'] => (digits, 60_000),
            _ => return None,
        };
        match u64::from_str_radix(text.split_at(digits.len()).0, 10) {
            Ok(count) if count > 0 && count <= Self::LONGEST_MS / unit => Some(Self(count * unit)),
            _ => None,
        }
    }

    #[doc(hidden)]
    #[track_caller]
    pub const fn expect(text: &str) {
        assert!(Self::parse(text).is_some(), "{}", Self::SPELLING);
    }
}

impl<'de> Deserialize<'de> for Timeout {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text).ok_or_else(|| de::Error::custom(Self::SPELLING))
    }
}

#[cfg(test)]
mod tests {
    use super::Timeout;

    #[test]
    fn a_timeout_is_a_count_and_a_unit() {
        for (text, millis) in [("1ms", 1), ("5s", 5_000), ("1440m", 86_400_000)] {
            assert_eq!(Timeout::parse(text), Some(Timeout(millis)));
        }
        for text in ["", "5", "s", "0s", "1.5s", "-1s", "5 s", "1441m", "99999999999999999999s"] {
            assert_eq!(Timeout::parse(text), None, "{text}");
        }
    }
}
