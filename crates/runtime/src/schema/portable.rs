//! A contract's schema in the plain form that every model and client can read.
//!
//! Clients drop a tool, or every tool of a server, over `$ref`, a list of types, a root `oneOf`, an
//! unknown `format` or the schema `true`. The portable form has none of them. It may say less than
//! the contract, which is still what a call is validated against.

use serde_json::{Map, Value};

use super::Shape;

type Schema = Map<String, Value>;

/// The keywords that carry over as they are.
const BOUNDS: [&str; 13] = [
    "minimum",
    "exclusiveMinimum",
    "maximum",
    "exclusiveMaximum",
    "multipleOf",
    "minLength",
    "maxLength",
    "pattern",
    "minItems",
    "maxItems",
    "uniqueItems",
    "minProperties",
    "maxProperties",
];

/// The formats of JSON Schema itself that validators in use know.
const FORMATS: [&str; 10] =
    ["date", "date-time", "duration", "email", "hostname", "ipv4", "ipv6", "time", "uri", "uuid"];

/// Every type but `array`.
const FLAT_TYPES: [&str; 5] = ["string", "number", "boolean", "object", "null"];

/// Which end of a call a schema describes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    /// An optional field loses its `null`, since leaving it out says the same.
    Input,
    /// Every value of the contract stays valid, since clients check results against this.
    Output,
}

pub(crate) fn portable(schema: &Value, side: Side) -> Schema {
    Rewriter { side, inside: Vec::new() }.place(Shape::of(schema), true)
}

/// Adds to the end of a schema's description.
pub(crate) fn add_sentence(schema: &mut Schema, sentence: &str) {
    let text = match schema.get("description").and_then(Value::as_str) {
        Some(before) => format!("{before} {sentence}"),
        None => sentence.to_owned(),
    };
    schema.insert("description".to_owned(), text.into());
}

struct Rewriter<'a> {
    side: Side,
    /// The schemas that hold the current one, to cut a recursive type short.
    inside: Vec<Shape<'a>>,
}

impl<'a> Rewriter<'a> {
    /// What can stand at one place: a field, an item or the root.
    fn place(&mut self, shape: Shape<'a>, keep_null: bool) -> Schema {
        let mut options = Vec::new();
        for plain in shape.alternatives() {
            options.extend(self.options(plain));
        }
        if !keep_null && options.len() > 1 {
            options.retain(|option| option["type"] != "null");
        }
        let meanings = merge_constants(&mut options);
        let mut schema = any_of(options);
        if let Some(description) = shape.get("description") {
            schema.insert("description".to_owned(), description.clone());
        }
        for sentence in meanings.iter().chain(&exactly_one_of(shape)) {
            add_sentence(&mut schema, sentence);
        }
        if let Some(default) = shape.get("default").filter(|default| !default.is_null()) {
            schema.insert("default".to_owned(), default.clone());
        }
        schema
    }

    /// One schema for each type that a plain schema takes.
    fn options(&mut self, plain: Shape<'a>) -> Vec<Schema> {
        let describe = |mut option: Schema| {
            option.extend(plain.get("description").map(|text| entry("description", text.clone())));
            option
        };
        let listed: Vec<_> = plain.get("const").into_iter().chain(plain.list("enum")).collect();
        if !listed.is_empty() {
            return listed.into_iter().map(constant).map(describe).collect();
        }
        let Some(types) = plain.get("type") else { return self.any_json() };
        let names = [types].into_iter().chain(plain.list("type")).filter_map(Value::as_str);
        let options: Vec<_> = names.map(|name| self.typed(plain, name)).collect();
        if options.len() == 1 { options.into_iter().map(describe).collect() } else { options }
    }

    fn typed(&mut self, plain: Shape<'a>, name: &str) -> Schema {
        let mut schema = of_type(name);
        if name == "null" {
            return schema;
        }
        for (keyword, value) in plain.keywords() {
            let known_format = keyword == "format" && FORMATS.iter().any(|format| value == format);
            if known_format || BOUNDS.contains(&keyword.as_str()) {
                schema.insert(keyword.clone(), value.clone());
            }
        }
        if self.inside.iter().any(|outer| outer.is(plain)) {
            return if name == "array" { self.any_array() } else { schema };
        }
        self.inside.push(plain);
        match name {
            "array" => schema.extend([entry("items", self.items(plain))]),
            "object" => self.object(plain, &mut schema),
            _ => {}
        }
        self.inside.pop();
        schema
    }

    fn any_json(&self) -> Vec<Schema> {
        FLAT_TYPES.map(of_type).into_iter().chain([self.any_array()]).collect()
    }

    /// Models' APIs refuse an array without `items`, and clients an `items` without a type. So an
    /// input names all types but one, and takes that one all the same.
    fn any_array(&self) -> Schema {
        let mut schema = of_type("array");
        if self.side == Side::Input {
            schema.extend([entry("items", any_of(FLAT_TYPES.map(of_type).into()))]);
        }
        schema
    }

    /// A tuple becomes a list of any of its members' types.
    fn items(&mut self, plain: Shape<'a>) -> Schema {
        let members = plain.list("prefixItems").iter().chain(plain.get("items"));
        let options: Vec<_> = members.map(|member| self.place(plain.part(member), true)).collect();
        any_of(if options.is_empty() { self.any_json() } else { options })
    }

    fn object(&mut self, plain: Shape<'a>, schema: &mut Schema) {
        let required = plain.list("required");
        let mut properties = Map::new();
        for (name, field) in plain.properties() {
            let keep_null = self.side == Side::Output || required.iter().any(|other| other == name);
            properties.insert(name.to_owned(), self.place(field, keep_null).into());
        }
        // The fields of a flattened enum's variants, each of them optional.
        let variants = plain.list("oneOf").iter().chain(plain.list("anyOf"));
        let mut flattened = Vec::<(&str, Vec<Schema>)>::new();
        for (name, field) in variants.flat_map(|variant| plain.part(variant).properties()) {
            if !properties.contains_key(name) {
                let option = self.place(field, true);
                match flattened.iter_mut().find(|(other, _)| *other == name) {
                    Some((_, options)) => options.push(option),
                    None => flattened.push((name, vec![option])),
                }
            }
        }
        properties.extend(flattened.into_iter().map(|(name, all)| entry(name, any_of(all))));

        let others = plain.get("additionalProperties");
        let keyed = plain.get("patternProperties").and_then(Value::as_object);
        let values =
            keyed.into_iter().flat_map(Map::values).chain(others.filter(|v| v.is_object()));
        let values: Vec<_> = values.map(|value| self.place(plain.part(value), true)).collect();
        if values.is_empty() || !properties.is_empty() {
            schema.extend([entry("properties", properties)]);
        }
        if !required.is_empty() {
            schema.extend([entry("required", required)]);
        }
        if !values.is_empty() {
            schema.extend([entry("additionalProperties", any_of(values))]);
        } else if others == Some(&Value::Bool(false)) {
            schema.extend([entry("additionalProperties", false)]);
        }
    }
}

fn entry(keyword: &str, value: impl Into<Value>) -> (String, Value) {
    (keyword.to_owned(), value.into())
}

fn of_type(name: &str) -> Schema {
    Schema::from_iter([entry("type", name)])
}

fn any_of(options: Vec<Schema>) -> Schema {
    let mut distinct = Vec::new();
    for option in options {
        if !distinct.contains(&option) {
            distinct.push(option);
        }
    }
    match <[_; 1]>::try_from(distinct) {
        Ok([only]) => only,
        Err(several) => Schema::from_iter([entry("anyOf", several)]),
    }
}

fn constant(value: &Value) -> Schema {
    let mut schema = of_type(match value {
        Value::Null => return of_type("null"),
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    });
    schema.extend([entry("enum", [value.clone()])]);
    schema
}

/// Joins the constants of each type into one `enum`, and returns what each one means.
fn merge_constants(options: &mut Vec<Schema>) -> Vec<String> {
    let mut merged = Vec::<Schema>::new();
    let mut meanings = Vec::new();
    let has_several = options.len() > 1;
    let descriptions: Vec<_> =
        options.iter().filter_map(|option| option.get("description").cloned()).collect();
    for mut option in options.drain(..) {
        let Some(value) = option.get("enum").map(|only| only[0].clone()) else {
            merged.push(option);
            continue;
        };
        // A text that several share is the enum's own, not a variant's.
        let is_own = |text: &Value| descriptions.iter().filter(|other| *other == text).count() == 1;
        if has_several
            && option.get("description").is_some_and(is_own)
            && let Some(Value::String(meaning)) = option.shift_remove("description")
        {
            meanings.push(format!("{value}: {meaning}"));
        }
        let same_type = merged.iter_mut().filter(|other| other["type"] == option["type"]);
        match same_type.filter_map(|other| other.get_mut("enum")?.as_array_mut()).next() {
            Some(values) => values.push(value),
            None => merged.push(option),
        }
    }
    *options = merged;
    meanings
}

/// In words, the `oneOf` by which an object asks for just one of several of its fields.
fn exactly_one_of(shape: Shape) -> Option<String> {
    let [plain] = shape.alternatives()[..] else { return None };
    let name = |branch| match plain.part(branch).list("required") {
        [Value::String(name)] => Some(format!("`{name}`")),
        _ => None,
    };
    let names: Vec<_> = plain.list("oneOf").iter().map(name).collect::<Option<_>>()?;
    (!names.is_empty()).then(|| format!("Give exactly one of {}.", names.join(", ")))
}
