//! A field has another Rust type, which breaks Rust callers even when the JSON is compatible.

use serde_json::Value;

use super::{Findings, Side};
use crate::Bump;
use crate::schema::place::{Pair, Place};

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    // Only the operator writes settings, and never in Rust.
    if side == Side::Settings {
        return;
    }
    for (keyword, was, is) in
        [("x-rust-type", "was", "is now"), ("x-rust-inner", "wrapped", "now wraps")]
    {
        if let (Some(old), Some(new)) = (named(&pair.old, keyword), named(&pair.new, keyword))
            && old != new
        {
            let message = format!("{} {was} `{old}` in Rust and {is} `{new}`", side.at(&pair.path));
            found.add("rust-type-changed", Bump::Major, message);
            return;
        }
    }
}

fn named<'a>(place: &Place<'a>, keyword: &str) -> Option<&'a str> {
    place.keyword(keyword).find_map(Value::as_str)
}
