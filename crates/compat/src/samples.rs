//! Seeded values that a schema accepts.

use std::collections::HashSet;

use serde_json::Value;

use crate::schema;
use crate::search::Search;

/// How many draws each wanted sample gets, since a draw may repeat an earlier one.
const DRAWS: usize = 4;

/// Up to `count` different values that are valid under `schema`; the same ones for the same `seed`.
///
/// The first is the smallest. The rest favour edges: bounds, empty and long strings, text outside
/// ASCII, every variant, and optional fields both present and absent. There are fewer when the
/// schema has few values, and none when it is not a schema.
pub fn samples(schema: &Value, seed: u64, count: usize) -> Vec<Value> {
    let Ok(validator) = schema::validator(schema) else { return Vec::new() };
    let mut search = Search::default();
    let goal = search.read(schema);
    let smallest = search.run(vec![goal]);
    search.randomize(seed);

    let mut seen = HashSet::new();
    std::iter::once(smallest)
        .chain((0..count.saturating_mul(DRAWS)).map(|_| search.run(vec![goal])))
        .flatten()
        .filter(|value| validator.is_valid(value) && seen.insert(value.to_string()))
        .take(count)
        .collect()
}
