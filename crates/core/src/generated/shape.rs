//! What a contract's schemas say beyond schemars' own.

use schemars::Schema;
use serde_json::{Value, json};

/// Records a property's Rust type, since a change to it breaks Rust callers even when the JSON
/// stays the same.
pub fn rust_type<T>(schema: &mut Schema) {
    schema.insert("x-rust-type".to_owned(), without_paths(std::any::type_name::<T>()).into());
}

/// Records what a newtype wraps, which callers convert from and to.
pub fn inner_type<T>(schema: &mut Schema) {
    schema.insert("x-rust-inner".to_owned(), without_paths(std::any::type_name::<T>()).into());
}

fn without_paths(name: &str) -> String {
    name.split_inclusive(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'))
        .filter_map(|path| path.rsplit("::").next())
        .collect()
}

/// Requires exactly one of these properties to be present and not null.
pub fn one_of(schema: &mut Schema, names: &[&str]) {
    let set = |name: &str| json!({ "required": [name], "properties": { name: { "not": { "type": "null" } } } });
    schema.insert("oneOf".to_owned(), names.iter().copied().map(set).collect::<Value>());
}

#[test]
fn type_names_lose_their_paths() {
    let name =
        std::any::type_name::<Option<std::collections::BTreeMap<String, (u8, Vec<Value>)>>>();
    assert_eq!(without_paths(name), "Option<BTreeMap<String, (u8, Vec<Value>)>>");
}
