//! An input object stopped, or started, accepting fields that it does not declare.

use super::{Findings, Side};
use crate::Bump;
use crate::schema::closure::allows_anything;
use crate::schema::place::{Pair, Place};

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    if side == Side::Output || !is_object(&pair.old) || !is_object(&pair.new) {
        return;
    }
    let place = side.at(&pair.path);
    match (is_open(&pair.old), is_open(&pair.new)) {
        (true, false) => {
            let message = format!("{place} no longer accepts every field that it does not declare");
            found.add("object-closed", Bump::Major, message);
        }
        (false, true) => {
            let message = format!("{place} now accepts any field that it does not declare");
            found.add("object-opened", Bump::Minor, message);
        }
        _ => {}
    }
}

fn is_object(place: &Place<'_>) -> bool {
    place.keyword("properties").next().is_some() || place.keyword("type").any(|it| it == "object")
}

fn is_open(place: &Place<'_>) -> bool {
    ["additionalProperties", "unevaluatedProperties"]
        .into_iter()
        .all(|keyword| place.keyword(keyword).all(allows_anything))
}
