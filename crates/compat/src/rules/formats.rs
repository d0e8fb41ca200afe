//! A `format` says less, or more. No validator checks one, but the code behind the schema does.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::{Findings, Side};
use crate::schema::elements;
use crate::schema::place::{Pair, Place};

pub(super) fn check(side: Side, pair: &Pair<'_>, found: &mut Findings) {
    for kinds in [&["string"][..], &["integer", "number"]] {
        let (old, new) = (formats(&pair.old, kinds), formats(&pair.new, kinds));
        let restates = |bare: &[_], other: &[Option<&str>], place| {
            bare == [None] && matches!(other, [Some(format)] if is_implied(format, place))
        };
        if old.is_empty()
            || new.is_empty()
            || restates(&old, &new, &pair.old)
            || restates(&new, &old, &pair.new)
        {
            continue;
        }
        let covers = |wide: &[Option<&str>], narrow: &[Option<&str>]| {
            narrow.iter().all(|narrow| wide.iter().any(|wide| includes(*wide, *narrow)))
        };
        let changes = [
            ("format-narrowed", true, covers(&new, &old)),
            ("format-widened", false, covers(&old, &new)),
        ];
        let changes = changes.into_iter().filter(|(.., covered)| !covered);
        if let Some((rule, narrowed, _)) = changes.max_by_key(|it| side.bump(it.1)) {
            let (place, old, new) = (side.at(&pair.path), spell(&old), spell(&new));
            found.add(rule, side.bump(narrowed), format!("{place} had {old} and now has {new}"));
        }
    }
}

/// The format of each branch of one of these types, with `None` for a branch that has none.
fn formats<'a>(place: &Place<'a>, kinds: &[&str]) -> Vec<Option<&'a str>> {
    let is_kind = |schema: &&Value| {
        let types = elements(&schema["type"]).iter().chain([&schema["type"]]);
        types.filter_map(Value::as_str).any(|it| kinds.contains(&it))
    };
    // A format with no type beside it, as next to a `$ref`, holds for every branch.
    let untyped = place.schemas().filter(|it| it.get("type").is_none());
    let shared = untyped.filter_map(|it| it["format"].as_str()).next();
    place.schemas().filter(is_kind).map(|it| it["format"].as_str().or(shared)).collect()
}

/// Whether the bounds of an integer say all that a format would.
fn is_implied(format: &str, place: &Place<'_>) -> bool {
    let fits = |keyword| {
        let mut limits = place.keyword(keyword).filter_map(Value::as_f64);
        range(format)
            .is_some_and(|range| limits.any(|it| *range.start() <= it && it < *range.end()))
    };
    place.keyword("type").any(|it| it == "integer") && fits("minimum") && fits("maximum")
}

fn spell(formats: &[Option<&str>]) -> String {
    let name = |it: &Option<&str>| it.map_or("no format".to_owned(), |it| format!("format `{it}`"));
    let mut names: Vec<_> = formats.iter().map(name).collect();
    names.dedup();
    names.join(" or ")
}

fn includes(wide: Option<&str>, narrow: Option<&str>) -> bool {
    let (Some(wide), Some(narrow)) = (wide, narrow) else { return wide.is_none() };
    match (range(wide), range(narrow)) {
        (Some(wide), Some(narrow)) => wide.start() <= narrow.start() && narrow.end() <= wide.end(),
        _ => {
            wide == narrow
                || matches!(
                    (wide, narrow),
                    ("uri-reference" | "iri", "uri")
                        | ("iri-reference", "uri" | "iri" | "uri-reference")
                        | ("idn-email", "email")
                        | ("idn-hostname", "hostname")
                        | ("ip", "ipv4" | "ipv6")
                )
        }
    }
}

/// The numbers that a format of schemars or OpenAPI can hold.
fn range(format: &str) -> Option<RangeInclusive<f64>> {
    let size =
        |bits: &str| Some(2_f64.powi(if bits.is_empty() { 64 } else { bits.parse().ok()? }));
    Some(match format {
        "double" => f64::MIN..=f64::MAX,
        "float" => f32::MIN.into()..=f32::MAX.into(),
        _ => match format.split_once("int")? {
            ("u", bits) => 0.0..=size(bits)?,
            ("", bits) => -size(bits)? / 2.0..=size(bits)? / 2.0,
            _ => return None,
        },
    })
}
