//! A field has another Rust type, which breaks Rust callers even when the JSON is compatible.

use serde_json::Value;

use super::{Findings, Side};
use crate::Bump;
use crate::schema::place::{Pair, Place};

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    // Only the operator writes settings, and never in Rust.
    if side != Side::Settings
        && let (Some(old), Some(new)) = (rust_type(&pair.old), rust_type(&pair.new))
        && old != new
    {
        let message = format!("{} was `{old}` in Rust and is now `{new}`", side.at(&pair.path));
        found.add("rust-type-changed", Bump::Major, message);
    }
}

fn rust_type<'a>(place: &Place<'a>) -> Option<&'a str> {
    place.keyword("x-rust-type").find_map(Value::as_str)
}
