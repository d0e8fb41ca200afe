//! What the tests share.

use serde_json::Value;

/// The validator's verdict, with nothing of this crate in between.
pub(crate) fn accepts(schema: &Value, value: &Value) -> bool {
    jsonschema::options().should_validate_formats(false).build(schema).unwrap().is_valid(value)
}
