//! Whether every value of one schema is a value of another.

use jsonschema::canonical::{CanonicalSchema, Containment};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::schema::{self, check_schema};
use crate::search::{Miss, Search};

/// The answer of [`subset`]. It serializes as `{"subset": true|false|null, "witness"?}`.
#[derive(Debug, Clone, PartialEq)]
pub enum Subset {
    /// Every value of the first schema is a value of the second.
    Yes,
    /// Some value is not.
    No {
        /// A small one, which the validator accepts under the first schema and refuses under the
        /// second. It is missing when such a value is known to exist but none could be built.
        witness: Option<Value>,
    },
    /// Neither could be proved. Never take this for [`Subset::Yes`].
    Undecided,
}

impl Serialize for Subset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let decided = (*self != Self::Undecided).then_some(*self == Self::Yes);
        map.serialize_entry("subset", &decided)?;
        if let Self::No { witness: Some(witness) } = self {
            map.serialize_entry("witness", witness)?;
        }
        map.end()
    }
}

/// Whether every JSON value that is valid under `a` is valid under `b`.
///
/// A schema with no `$schema` is read as draft 2020-12, `format` asserts nothing, and no `$ref` is
/// fetched. A schema that [`check_schema`] refuses gives
/// [`Subset::Undecided`].
pub fn subset(a: &Value, b: &Value) -> Subset {
    if check_schema(a).and(check_schema(b)).is_err() {
        return Subset::Undecided;
    }
    covered(&[a], &[b])
}

/// Whether every value that all of `within` accept is accepted by one of `by`. All must be schemas.
///
/// The first of each list should be the closest: those two are all that `jsonschema` is asked about.
pub(crate) fn covered(within: &[&Value], by: &[&Value]) -> Subset {
    if within.iter().any(|schema| by.contains(schema)) {
        return Subset::Yes;
    }
    let search = |form: fn(&Value) -> Value, mut search: Search| {
        let mut goal: Vec<_> = within.iter().map(|it| search.read(&form(it))).collect();
        goal.extend(by.iter().map(|it| !search.read(&form(it))));
        let value = search.run(goal)?;
        let verdict = |it: &Value| schema::validator(it).ok().map(|it| it.is_valid(&value));
        let is_shown = within.iter().all(|it| verdict(it) == Some(true))
            && by.iter().all(|it| verdict(it) == Some(false));
        if is_shown { Ok(value) } else { Err(Miss::GaveUp) }
    };
    // Most counterexamples are near at hand, and cost far less than a proof that there is one.
    if let Ok(value) = search(Value::clone, Search::brief()) {
        return Subset::No { witness: Some(value) };
    }

    let containment = schema::canonical(within[0])
        .zip(schema::canonical(by[0]))
        .and_then(|(within, by)| by.covers(&within).ok());
    if containment == Some(Containment::Yes) {
        return Subset::Yes;
    }

    // As written, schemas keep exact numbers and the author's order. The canonical form has no
    // `unevaluated*` or `$id` left, which the search does not read.
    let as_canonical = |schema: &Value| {
        let canonical = schema::canonical(schema);
        canonical.as_ref().map_or_else(|| schema.clone(), CanonicalSchema::to_json_schema)
    };
    let refuted = containment == Some(Containment::No) && within.len() + by.len() == 2;
    for form in [Value::clone, as_canonical] {
        match search(form, Search::default()) {
            Ok(value) => return Subset::No { witness: Some(value) },
            Err(Miss::Impossible) if !refuted => return Subset::Yes,
            Err(_) => {}
        }
    }
    if refuted { Subset::No { witness: None } } else { Subset::Undecided }
}
