//! Whether a value contains what a case expects.

use serde_json::Value;

/// Each place where `actual` departs from `expected`. An object may have more fields than
/// expected, since outputs are open; a list must have the same length.
pub(crate) fn differences(expected: &Value, actual: &Value) -> Vec<String> {
    let mut found = Vec::new();
    compare("", expected, Some(actual), &mut found);
    found
}

fn compare(path: &str, expected: &Value, actual: Option<&Value>, found: &mut Vec<String>) {
    match (expected, actual) {
        (Value::Object(expected), Some(Value::Object(actual))) => {
            for (name, expected) in expected {
                compare(&format!("{path}/{name}"), expected, actual.get(name), found);
            }
        }
        (Value::Array(expected), Some(Value::Array(actual))) if expected.len() == actual.len() => {
            for (index, (expected, actual)) in expected.iter().zip(actual).enumerate() {
                compare(&format!("{path}/{index}"), expected, Some(actual), found);
            }
        }
        (_, Some(actual)) if expected == actual => {}
        // `2` and `2.0` are one number.
        (Value::Number(a), Some(Value::Number(b)))
            if a.is_f64() != b.is_f64() && a.as_f64() == b.as_f64() => {}
        (_, Some(actual)) => found.push(format!("{path}: expected {expected}, got {actual}")),
        (_, None) => found.push(format!("{path}: expected {expected}, and there is no such field")),
    }
}
