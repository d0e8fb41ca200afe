//! Words changed. No program breaks, but they steer the model, so they are shown.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Findings, Side};
use crate::Bump;
use crate::schema::place::{Pair, Place};
use crate::surface::Surface;

pub(super) fn check(old: &Surface, new: &Surface, found: &mut Findings) {
    for (name, (old, new)) in old.words.keys().zip(old.words.values().zip(new.words.values())) {
        let (rule, message) = match *name {
            _ if old == new => continue,
            "examples" => ("examples-changed", "the examples changed".to_owned()),
            "description" | "title" | "use_when" | "do_not_use_when" | "success" => {
                ("description-changed", format!("`{name}` is now {new}"))
            }
            _ => ("metadata-changed", format!("`{name}` was {old} and is now {new}")),
        };
        found.add(rule, Bump::Patch, message);
    }
}

pub(super) fn check_place(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    for (rule, keyword) in [
        ("description-changed", "description"),
        ("examples-changed", "examples"),
        ("metadata-changed", "deprecated"),
    ] {
        let texts = |it: &Place<'_>| it.annotation(keyword).map(Value::to_string).collect();
        let (old, new): (BTreeSet<_>, BTreeSet<_>) = (texts(&pair.old), texts(&pair.new));
        let place = side.at(&pair.path);
        let message = match (old.difference(&new).next(), new.difference(&old).next()) {
            (_, Some(text)) => format!("{place} now has `{keyword}` {text}"),
            (Some(text), None) => format!("{place} no longer has `{keyword}` {text}"),
            (None, None) => continue,
        };
        found.add(rule, Bump::Patch, message);
    }
}
