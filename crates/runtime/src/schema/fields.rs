//! A schema as a flat list of fields, for tables that people read.

use serde_json::Value;

use super::Shape;

/// One field of an input, an output or a skill's settings.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Field<'a> {
    /// Its name, after those of the fields that hold it: `lines[].count`.
    pub path: String,
    /// What it holds, in words: `list of string`, `"CNY" or "USD"`.
    pub kind: String,
    /// Its bounds, in words: `above 0`.
    pub bounds: Vec<String>,
    /// Whether the object that holds it must have it.
    pub required: bool,
    /// The value that it has when left out.
    pub default: Option<&'a Value>,
    /// Its doc comment, on one line. Empty if it has none.
    pub description: String,
    /// Whether it is a [`Secret`](agent_skills_core::Secret).
    pub is_secret: bool,
    /// Whether the object that holds it ignores unknown fields.
    pub in_open_object: bool,
}

/// Every field of a contract's schema, nested ones after the field that holds them.
pub fn fields(schema: &Value) -> Vec<Field<'_>> {
    let mut found = Vec::new();
    collect(Shape::of(schema), "", &mut Vec::new(), &mut found);
    found
}

fn collect<'a>(
    shape: Shape<'a>,
    path: &str,
    inside: &mut Vec<Shape<'a>>,
    found: &mut Vec<Field<'a>>,
) {
    for plain in shape.alternatives() {
        if inside.iter().any(|outer| outer.is(plain)) {
            continue;
        }
        inside.push(plain);
        for (name, field) in plain.properties() {
            let path = if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") };
            // An enum's tag has no doc comment of its own, so its variant's speaks for it.
            let described = if field.get("const").is_some() { plain } else { field };
            let description =
                described.get("description").and_then(Value::as_str).unwrap_or_default();
            found.push(Field {
                path: path.clone(),
                kind: kind(field, 0),
                bounds: field
                    .alternatives()
                    .into_iter()
                    .filter(|plain| !plain.is_secret())
                    .flat_map(bounds)
                    .collect(),
                required: plain.list("required").iter().any(|required| required == name),
                default: field.get("default"),
                description: description.split_whitespace().collect::<Vec<_>>().join(" "),
                is_secret: field.is_secret(),
                in_open_object: plain.get("additionalProperties") != Some(&Value::Bool(false)),
            });
            collect(field, &path, inside, found);
        }
        for (keyword, step) in [("items", "[]"), ("additionalProperties", ".*")] {
            if let Some(inner) = plain.child(keyword) {
                collect(inner, &format!("{path}{step}"), inside, found);
            }
        }
        inside.pop();
    }
}

fn kind(shape: Shape, nesting: usize) -> String {
    const DEEPEST: usize = 3;
    if shape.is_secret() {
        return "secret".to_owned();
    }
    let mut words: Vec<String> = Vec::new();
    for plain in shape.alternatives() {
        if let Some(choices) = plain.choices() {
            words.extend(choices.iter().map(ToString::to_string));
            continue;
        }
        let inner = |keyword| {
            plain.child(keyword).filter(|_| nesting < DEEPEST).map(|inner| kind(inner, nesting + 1))
        };
        let names =
            plain.get("type").into_iter().chain(plain.list("type")).filter_map(Value::as_str);
        words.extend(names.map(|name| {
            match (name, inner("items"), inner("additionalProperties")) {
                ("array", Some(items), _) => format!("list of {items}"),
                ("object", _, Some(values)) => format!("map of {values}"),
                (name, ..) => name.to_owned(),
            }
        }));
    }
    words.dedup();
    if words.is_empty() { "any JSON".to_owned() } else { words.join(" or ") }
}

fn bounds(plain: Shape) -> Vec<String> {
    let mut words = Vec::new();
    for (least, most, unit) in [
        ("minimum", "maximum", ""),
        ("minLength", "maxLength", " characters"),
        ("minItems", "maxItems", " items"),
        ("minProperties", "maxProperties", " entries"),
    ] {
        words.extend(match (plain.get(least), plain.get(most)) {
            (Some(least), Some(most)) if least == most => Some(format!("exactly {least}{unit}")),
            (Some(least), Some(most)) => Some(format!("{least} to {most}{unit}")),
            (Some(least), None) => Some(format!("at least {least}{unit}")),
            (None, Some(most)) => Some(format!("at most {most}{unit}")),
            (None, None) => None,
        });
    }
    for (keyword, wording) in
        [("exclusiveMinimum", "above"), ("exclusiveMaximum", "below"), ("pattern", "matching")]
    {
        words.extend(plain.get(keyword).map(|bound| format!("{wording} {bound}")));
    }
    words
}
