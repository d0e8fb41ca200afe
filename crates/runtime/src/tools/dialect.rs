//! The APIs that take only a part of JSON Schema.

use serde_json::{Map, Value, json};

use crate::schema::add_sentence;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// Every field is required, so an optional one takes `null`, which a call reads as unset.
    OpenAiStrict,
    /// A subset of OpenAPI 3.0's schema object.
    Gemini,
}

impl Dialect {
    /// A portable schema in this dialect, with the bounds that it has no keyword for put in words.
    /// Neither dialect can express a map, any JSON or a recursive type.
    pub(super) fn express(self, schema: &Value) -> Option<Value> {
        let schema = schema.as_object()?;
        let mut expressed = Map::new();
        let mut in_words = Vec::new();
        for (keyword, value) in schema {
            let value = match keyword.as_str() {
                "items" => self.express(value)?,
                "anyOf" => {
                    let options = value.as_array()?.iter();
                    options.map(|option| self.express(option)).collect::<Option<_>>()?
                }
                "properties" => self.properties(value, schema.get("required"))?,
                "additionalProperties" if value.is_object() => return None,
                "additionalProperties" => continue,
                _ if self.has(keyword, value) => value.clone(),
                _ => {
                    in_words.push(format!("{keyword}: {value}"));
                    continue;
                }
            };
            expressed.insert(keyword.clone(), value);
        }
        if !in_words.is_empty() {
            add_sentence(&mut expressed, &format!("({})", in_words.join(", ")));
        }
        match schema.get("type").and_then(Value::as_str) {
            Some("object") => self.finish_object(expressed, schema),
            None if self == Self::Gemini => Some(with_nullable(expressed)),
            _ => Some(expressed.into()),
        }
    }

    fn has(self, keyword: &str, value: &Value) -> bool {
        match (self, keyword) {
            (_, "type" | "description" | "required" | "pattern") => true,
            (_, "minimum" | "maximum" | "minItems" | "maxItems") => true,
            (Self::OpenAiStrict, "enum" | "exclusiveMinimum" | "exclusiveMaximum") => true,
            (Self::OpenAiStrict, "multipleOf") => true,
            (Self::OpenAiStrict, "format") => value != "uri",
            (Self::Gemini, "default" | "minLength" | "maxLength") => true,
            (Self::Gemini, "enum") => value[0].is_string(),
            (Self::Gemini, "format") => value == "date-time",
            _ => false,
        }
    }

    fn properties(self, properties: &Value, required: Option<&Value>) -> Option<Value> {
        let required = required.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let field = |(name, schema): (&String, _)| {
            let mut schema = self.express(schema)?;
            if self == Self::OpenAiStrict && !required.iter().any(|other| other == name) {
                schema = or_null(schema);
            }
            Some((name.clone(), schema))
        };
        properties.as_object()?.iter().map(field).collect::<Option<Map<_, _>>>().map(Value::from)
    }

    fn finish_object(
        self,
        mut expressed: Map<String, Value>,
        portable: &Map<String, Value>,
    ) -> Option<Value> {
        let names: Vec<_> = expressed.get("properties")?.as_object()?.keys().cloned().collect();
        let is_closed = portable.contains_key("additionalProperties");
        if names.is_empty() && (self == Self::Gemini || !is_closed) {
            return None;
        }
        if self == Self::OpenAiStrict {
            expressed.insert("required".to_owned(), names.into());
            expressed.insert("additionalProperties".to_owned(), false.into());
        }
        Some(expressed.into())
    }
}

fn or_null(mut schema: Value) -> Value {
    let nothing = json!({ "type": "null" });
    if let Some(options) = schema.get_mut("anyOf").and_then(Value::as_array_mut) {
        if !options.contains(&nothing) {
            options.push(nothing);
        }
        return schema;
    }
    let description = schema.as_object_mut().and_then(|schema| schema.shift_remove("description"));
    let mut either = json!({ "anyOf": [schema, nothing] });
    if let Some(description) = description {
        either["description"] = description;
    }
    either
}

/// OpenAPI 3.0 has `nullable` in place of the type `null`.
fn with_nullable(mut schema: Map<String, Value>) -> Value {
    if let Some(Value::Array(mut options)) = schema.shift_remove("anyOf") {
        if options.extract_if(.., |option| option["type"] == "null").count() > 0 {
            schema.insert("nullable".to_owned(), true.into());
        }
        match &mut options[..] {
            [Value::Object(only)] => {
                only.append(&mut schema);
                return std::mem::take(only).into();
            }
            _ => schema.insert("anyOf".to_owned(), options.into()),
        };
    }
    schema.into()
}
