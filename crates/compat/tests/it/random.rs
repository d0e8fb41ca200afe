//! Random schemas and values, over so few names and numbers that they often meet.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const NAMES: [&str; 3] = ["a", "b", "ab"];
const TYPES: [&str; 7] = ["null", "boolean", "integer", "number", "string", "array", "object"];
const PATTERNS: [&str; 8] = ["^a", "b$", "^a+$", "^[ab]*$", "^.$", "a|1", "^(?!ab)a", r"^\d+$"];
const WORDS: [&str; 10] = ["", "a", "b", "ab", "aa", "ba", "1", "é", "a\n", "abab"];

fn one<T: Copy>(rng: &mut Rng, of: &[T]) -> T {
    of[rng.usize(..of.len())]
}

pub(crate) fn value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 12 }) {
        0 => one(rng, &[None, Some(true), Some(false)]).into(),
        1 | 2 => rng.i8(-2..7).into(),
        3 => (f64::from(rng.i8(-6..14)) / 4.0).into(),
        4 | 5 => one(rng, &WORDS).into(),
        6..9 => (0..rng.u8(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..4))
            .map(|_| (one(rng, &["a", "b", "ab", "c", "1"]), value(rng, depth - 1)))
            .collect(),
    }
}

pub(crate) fn schema(rng: &mut Rng, depth: u8) -> Value {
    if rng.u8(..12) == 0 {
        return rng.bool().into();
    }
    let keywords = (0..rng.u8(1..4)).map(|_| keyword(rng, depth));
    keywords.map(|(keyword, value)| (keyword.to_owned(), value)).collect::<Map<_, _>>().into()
}

/// The schema of an item or a member, which may be the whole schema again.
fn inner(rng: &mut Rng, depth: u8) -> Value {
    if rng.u8(..10) == 0 { json!({"$ref": "#"}) } else { schema(rng, depth - 1) }
}

fn keyword(rng: &mut Rng, depth: u8) -> (&'static str, Value) {
    const BOUNDS: [&str; 4] = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
    const SIZES: [&str; 6] =
        ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"];
    const INNER: [&str; 6] = [
        "items",
        "contains",
        "additionalProperties",
        "propertyNames",
        "unevaluatedProperties",
        "unevaluatedItems",
    ];
    match rng.u8(..if depth == 0 { 13 } else { 26 }) {
        0..3 => ("type", one(rng, &TYPES).into()),
        3 => ("enum", (0..rng.u8(1..4)).map(|_| value(rng, 1)).collect()),
        4 | 5 => (one(rng, &BOUNDS), (f64::from(rng.i8(-2..8)) / 2.0).into()),
        6 => ("multipleOf", one(rng, &[0.5, 1.0, 2.0, 3.0]).into()),
        7 | 8 => (one(rng, &SIZES), rng.u8(..4).into()),
        9 => ("pattern", one(rng, &PATTERNS).into()),
        10 => ("required", json!([one(rng, &NAMES)])),
        11 => ("uniqueItems", true.into()),
        12 => match rng.bool() {
            true => ("dependentRequired", json!({one(rng, &NAMES): [one(rng, &NAMES)]})),
            false => (one(rng, &["minContains", "maxContains"]), rng.u8(..3).into()),
        },
        13..16 => {
            let name = one(rng, &["allOf", "anyOf", "oneOf"]);
            (name, (0..rng.u8(1..4)).map(|_| schema(rng, depth - 1)).collect())
        }
        16..18 => (one(rng, &["not", "if", "then", "else"]), schema(rng, depth - 1)),
        18..21 => (one(rng, &INNER), inner(rng, depth)),
        21 => ("prefixItems", (0..rng.u8(1..3)).map(|_| inner(rng, depth)).collect()),
        22 => ("patternProperties", json!({one(rng, &PATTERNS): inner(rng, depth)})),
        _ => (
            "properties",
            (0..rng.u8(1..3)).map(|_| (one(rng, &NAMES), inner(rng, depth))).collect(),
        ),
    }
}

/// The schema with one small edit somewhere in it, as a commit would make.
pub(crate) fn edited(rng: &mut Rng, schema: &Value) -> Value {
    let Some(mut keywords) = schema.as_object().cloned() else { return self::schema(rng, 1) };
    let chosen = rng.choice(keywords.keys().cloned().collect::<Vec<_>>()).unwrap_or_default();
    match (chosen.as_str(), keywords.get_mut(&chosen), rng.u8(..4)) {
        (_, _, 0) => drop(keywords.remove(&chosen)),
        ("allOf" | "anyOf" | "oneOf" | "prefixItems", Some(Value::Array(all)), 1 | 2) => {
            let at = rng.usize(..all.len());
            all[at] = edited(rng, &all[at]);
        }
        ("properties" | "patternProperties", Some(Value::Object(all)), 1 | 2) => {
            all.values_mut().take(1).for_each(|it| *it = edited(rng, it));
        }
        ("not" | "items" | "contains" | "additionalProperties", Some(it), 1 | 2) => {
            *it = edited(rng, it)
        }
        _ => {
            let (keyword, value) = keyword(rng, 1);
            keywords.insert(keyword.to_owned(), value);
        }
    }
    keywords.into()
}
