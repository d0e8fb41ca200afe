//! The real effects behind a skill's `Context`.
//!
//! The runtime decides whether a skill may ask for an effect. This crate performs it, under the
//! guards that the operator has set.

mod http;

pub use http::{HostPattern, Http, HttpConfig, HttpConfigError, SkillHttpConfig};
