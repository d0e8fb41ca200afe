//! Tool schemas as servers really write them, put into JSON Schema's own terms.

use serde_json::{Map, Value, json};

use super::check_schema;

/// Holds a `pattern` that is no regular expression to us, so that the rest can still be compared.
pub(crate) const UNREAD_PATTERN: &str = "x-unread-pattern";

/// The keywords whose values are data, and those that map names to schemas.
const DATA: [&str; 4] = ["const", "default", "enum", "examples"];
const MAPS: [&str; 5] =
    ["$defs", "definitions", "dependentSchemas", "patternProperties", "properties"];

pub(crate) fn standard(schema: &Value) -> Value {
    let mut schema = schema.clone();
    rewrite(&mut schema);
    schema
}

fn rewrite(schema: &mut Value) {
    let keywords = match schema {
        Value::Array(schemas) => return schemas.iter_mut().for_each(rewrite),
        Value::Object(keywords) => keywords,
        _ => return,
    };
    // Go writes an empty list or map as null.
    keywords
        .retain(|keyword, value| !value.is_null() || ["const", "default"].contains(&&**keyword));
    hoist_required(keywords);
    for (keyword, value) in keywords.iter_mut() {
        match value {
            _ if DATA.contains(&keyword.as_str()) => {}
            Value::Object(map) if MAPS.contains(&keyword.as_str()) => {
                map.values_mut().for_each(rewrite)
            }
            _ => rewrite(value),
        }
    }

    let is_unread = |it: &Value| check_schema(&json!({"pattern": it})).is_err();
    if keywords.get("pattern").is_some_and(is_unread)
        && let Some(pattern) = keywords.shift_remove("pattern")
    {
        keywords.insert(UNREAD_PATTERN.to_owned(), pattern);
    }
    // OpenAPI 3.0's way to allow null.
    if keywords.shift_remove("nullable") == Some(Value::Bool(true)) {
        match keywords.get("type") {
            Some(Value::String(kind)) => keywords["type"] = json!([kind, "null"]),
            _ => *schema = json!({"anyOf": [schema.take(), {"type": "null"}]}),
        }
    }
}

/// Draft 3 says `"required": true` in the property itself, and people still write it so.
fn hoist_required(object: &mut Map<String, Value>) {
    let properties = object.get_mut("properties").and_then(Value::as_object_mut);
    let marked = properties.into_iter().flatten().filter(|(_, it)| it["required"].is_boolean());
    let required = marked.filter_map(|(name, it)| {
        (it.as_object_mut()?.shift_remove("required")? == true).then(|| json!(name))
    });
    for name in required.collect::<Vec<_>>() {
        if let Value::Array(names) = object.entry("required").or_insert(json!([]))
            && !names.contains(&name)
        {
            names.push(name);
        }
    }
}
