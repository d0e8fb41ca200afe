//! Scratch workspaces, and the programs that run in them.

mod ran;
mod scratch;

pub(crate) use self::ran::Ran;
pub(crate) use self::scratch::{Scratch, checkout};
