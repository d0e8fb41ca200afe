//! Scratch workspaces, and the programs that run in them.

pub(crate) mod faults;
mod gitea;
mod ran;
mod scratch;
mod skills;

pub(crate) use self::gitea::Gitea;
pub(crate) use self::ran::Ran;
pub(crate) use self::scratch::{Scratch, checkout};
