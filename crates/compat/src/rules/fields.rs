//! A field was removed or added.
//!
//! An open object goes on accepting a removed field, but no longer acts on it.

use super::{Findings, Side};
use crate::Bump;
use crate::schema::place::Pair;

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    if pair.is_field && !pair.new.exists() {
        found.add("field-removed", Bump::Major, removed(side, &pair.path));
    } else if pair.is_field && !pair.old.exists() {
        found.add("field-added", Bump::Minor, added(side, &pair.path));
    }
}

pub(super) fn removed(side: Side, path: &str) -> String {
    format!("{} was removed", side.at(path))
}

pub(super) fn added(side: Side, path: &str) -> String {
    format!("{} was added", side.at(path))
}
