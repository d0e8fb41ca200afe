//! A caller that leaves a field out gets something else.

use serde_json::Value;

use super::{Findings, Side};
use crate::Bump;
use crate::schema::loss::quote;
use crate::schema::place::{Pair, Place};
use crate::search::equal;

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    let (old, new) = (defaults(&pair.old), defaults(&pair.new));
    let place = side.at(&pair.path);
    let keeps = |old, new| keeps(old, new, pair.new.keyword("properties").next().is_some());
    let lost = old.iter().find(|old| !new.iter().any(|new| keeps(old, new)));
    let gained = new.iter().find(|new| !old.iter().any(|old| keeps(old, new)));
    let (rule, bump, message) = match (lost, gained) {
        (Some(old), Some(new)) => {
            let message = format!("{place} now defaults to {}, not {}", quote(new), quote(old));
            ("default-changed", Bump::Major, message)
        }
        // Generators differ on whether an optional field says that it defaults to null.
        (Some(old), None) if !old.is_null() => (
            "default-changed",
            Bump::Major,
            format!("{place} no longer defaults to {}", quote(old)),
        ),
        (None, Some(new)) if !new.is_null() => {
            ("default-added", Bump::Minor, format!("{place} now defaults to {}", quote(new)))
        }
        _ => return,
    };
    found.add(rule, bump, message);
}

fn defaults<'a>(place: &Place<'a>) -> Vec<&'a Value> {
    place.keyword("default").collect()
}

/// A struct's default grows with each optional field that is added to the struct.
fn keeps(old: &Value, new: &Value, is_struct: bool) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) if is_struct => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| keeps(old, new, true)))
        }
        _ => equal(old, new),
    }
}
