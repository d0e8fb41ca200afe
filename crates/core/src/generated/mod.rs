//! What the macros' output calls. It is no part of the public API: the macros are pinned to this
//! exact version.

mod bounds;
mod declare;
mod shape;

pub use bon;

pub use self::bounds::{Bounds, Checked, Newtype};
pub use self::declare::Declaration;
pub use self::shape::{inner_type, one_of, rust_type};
use crate::{CodeInfo, Contract, ErrorKind};

/// What a skill's crate embeds.
#[derive(Debug)]
pub struct Source {
    pub guide: &'static str,
    /// `None` for a skill with no files, which serves its declared contract.
    pub contract: Option<&'static str>,
    pub declare: fn() -> Contract,
}

pub const fn code(
    code: &'static str,
    kind: ErrorKind,
    description: &'static str,
    hint: &'static str,
) -> CodeInfo {
    CodeInfo { code, kind, description, hint }
}

/// `slice::contains`, for constants.
pub const fn contains(words: &[&str], word: &str) -> bool {
    const fn same(a: &[u8], b: &[u8]) -> bool {
        match (a, b) {
            ([], []) => true,
            ([x, a @ ..], [y, b @ ..]) => *x == *y && same(a, b),
            _ => false,
        }
    }
    match words {
        [] => false,
        [first, rest @ ..] => same(first.as_bytes(), word.as_bytes()) || contains(rest, word),
    }
}
