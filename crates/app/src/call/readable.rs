//! An output, for a person to read.

use serde_json::Value;

use crate::terminal::{BOLD, inert};

pub(super) fn render(output: &Value) -> String {
    lines(output).into_iter().map(|line| line + "\n").collect()
}

fn lines(value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) if !fields.is_empty() => {
            fields.iter().flat_map(|(name, value)| field(name, value)).collect()
        }
        Value::Array(items) if !items.is_empty() => {
            items.iter().flat_map(|item| indented("- ", lines(item))).collect()
        }
        Value::String(text) if !text.is_empty() => {
            text.lines().map(|line| inert(line).into_owned()).collect()
        }
        _ => vec![value.to_string()],
    }
}

fn field(name: &str, value: &Value) -> Vec<String> {
    let label = format!("{BOLD}{}:{BOLD:#}", inert(name));
    let is_nested = value.get(0).is_some() || value.as_object().is_some_and(|map| !map.is_empty());
    match &lines(value)[..] {
        [only] if !is_nested => vec![format!("{label} {only}")],
        lines => [label].into_iter().chain(indented("  ", lines.to_vec())).collect(),
    }
}

fn indented(first: &str, lines: Vec<String>) -> impl Iterator<Item = String> {
    let leads = [first].into_iter().chain(std::iter::repeat("  "));
    leads.zip(lines).map(|(lead, line)| format!("{lead}{line}"))
}

#[test]
fn an_output_reads_like_an_outline() {
    let output = serde_json::json!({
        "ok": true, "text": "one\ntwo", "none": [], "rows": [{ "a": 1, "b": null }, "x"],
    });
    assert_eq!(
        anstream::adapter::strip_str(&render(&output)).to_string(),
        "ok: true\ntext:\n  one\n  two\nnone: []\nrows:\n  - a: 1\n    b: null\n  - x\n"
    );
}
