//! Reading JSON Schemas: the one place that says what a schema means.

pub(crate) mod closure;
pub(crate) mod dialect;
pub(crate) mod loss;
pub(crate) mod place;

use std::collections::{HashMap, HashSet};

use jsonschema::canonical::CanonicalSchema;
use jsonschema::{Draft, Validator};
use serde_json::Value;

const LARGEST_UNFOLDED: usize = 50_000;

/// Why a JSON value is not a schema that can be compared.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidSchema(String);

/// Checks that a value is a JSON Schema whose every `$ref` points into itself.
pub fn check_schema(schema: &Value) -> Result<(), InvalidSchema> {
    validator(schema).map(drop)
}

/// The draft that a schema names, or 2020-12.
pub(crate) fn draft(schema: &Value) -> Draft {
    match Draft::Draft202012.detect(schema) {
        Draft::Unknown => Draft::Draft202012,
        draft => draft,
    }
}

pub(crate) fn validator(schema: &Value) -> Result<Validator, InvalidSchema> {
    // Another crate in the build may turn on the features that fetch references.
    let options = jsonschema::options().offline().with_draft(draft(schema));
    options.should_validate_formats(false).build(schema).map_err(|error| {
        InvalidSchema(match error.instance_path().as_str() {
            "" => error.to_string(),
            path => format!("at {path}, {error}"),
        })
    })
}

/// None for a schema that is too large with its references written out, as `jsonschema` may do.
pub(crate) fn canonical(schema: &Value) -> Option<CanonicalSchema> {
    if unfolded_size(schema, schema, &mut HashMap::new()) > LARGEST_UNFOLDED {
        return None;
    }
    let options = jsonschema::canonical::options().offline().with_draft(draft(schema));
    options.should_validate_formats(false).canonicalize(schema).ok()
}

/// How many JSON values it has with each reference written out, where one within itself counts once.
fn unfolded_size<'a>(
    root: &'a Value,
    value: &'a Value,
    known: &mut HashMap<&'a str, usize>,
) -> usize {
    let mut size = 1_usize;
    if let (Some(reference), Some(target)) = (value["$ref"].as_str(), target(root, value)) {
        if !known.contains_key(reference) {
            known.insert(reference, 1);
            let unfolded = unfolded_size(root, target, known);
            known.insert(reference, unfolded);
        }
        size = known[reference];
    }
    let inner = members(value).filter(|(key, _)| !["$defs", "definitions"].contains(&key.as_str()));
    (inner.map(|(_, it)| it).chain(elements(value)))
        .fold(size, |size, it| size.saturating_add(unfolded_size(root, it, known)))
}

/// The target of a `$ref` that is a JSON pointer into its own document.
pub(crate) fn resolve<'a>(root: &'a Value, reference: &str) -> Option<&'a Value> {
    let pointer = percent_encoding::percent_decode_str(reference.strip_prefix('#')?);
    root.pointer(&pointer.decode_utf8().ok()?)
}

pub(crate) fn target<'a>(root: &'a Value, schema: &Value) -> Option<&'a Value> {
    resolve(root, schema["$ref"].as_str()?)
}

/// The items of an array, and nothing for any other value.
pub(crate) fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The members of an object, and nothing for any other value.
pub(crate) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The schemas right under this one that also describe its value.
pub(crate) fn parts<'a>(root: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    let lists = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|it| elements(&schema[it]));
    let arms = ["then", "else"].into_iter().filter_map(|arm| schema.get(arm));
    let dependent =
        ["dependentSchemas", "dependencies"].into_iter().flat_map(|it| members(&schema[it]));
    target(root, schema)
        .into_iter()
        .chain(lists)
        .chain(arms)
        .chain(dependent.map(|it| it.1))
        .collect()
}

/// These schemas and all that `next` leads to from them, each once.
pub(crate) fn reach<'a>(
    mut schemas: Vec<&'a Value>,
    next: impl Fn(&'a Value) -> Vec<&'a Value>,
) -> Vec<&'a Value> {
    let mut seen = HashSet::new();
    let mut reached = Vec::new();
    schemas.reverse();
    while let Some(schema) = schemas.pop() {
        if seen.insert(std::ptr::from_ref(schema)) {
            reached.push(schema);
            schemas.extend(next(schema).into_iter().rev());
        }
    }
    reached
}

/// Whether a schema leads back to itself without stepping into an item or a member.
pub(crate) fn loops_in_place(root: &Value, schema: &Value) -> bool {
    let next = |schema| {
        let tests = ["not", "if"].into_iter().filter_map(|it| Value::get(schema, it));
        parts(root, schema).into_iter().chain(tests).collect()
    };
    reach(next(schema), next).into_iter().any(|it| std::ptr::eq(it, schema))
}
