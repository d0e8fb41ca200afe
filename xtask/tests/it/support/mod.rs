//! Scratch workspaces, and the programs that run in them.

mod ran;
mod scratch;
mod skills;

pub(crate) use self::ran::Ran;
pub(crate) use self::scratch::{Scratch, checkout};
