//! Schemas as their authors mean them: nobody sends a field that is not declared, and nobody minds
//! reading one.
//!
//! Taken literally, an open object accepts any value under an undeclared name, so declaring a new
//! optional field would narrow it.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value, json};

use super::{members, parts, reach, resolve, target};

/// `schema`, with each object that declares properties refusing all others.
pub(crate) fn closed(schema: &Value) -> Value {
    Rewrite::run(schema, true)
}

/// `schema`, with each object that declares properties accepting all others.
pub(crate) fn opened(schema: &Value) -> Value {
    Rewrite::run(schema, false)
}

/// Whether a keyword's schema is absent or says nothing.
pub(crate) fn allows_anything(schema: &Value) -> bool {
    matches!(schema, Value::Null | Value::Bool(true))
        || schema.as_object().is_some_and(Map::is_empty)
}

/// What other schemas say of the same value, as under `allOf`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Beside<'a> {
    /// The properties that they declare.
    names: BTreeSet<&'a str>,
    /// Whether they describe its items.
    items: bool,
    /// Whether they give a meaning to undeclared names.
    map: bool,
}

struct Rewrite<'a> {
    root: &'a Value,
    close: bool,
    /// A definition is rewritten once for each company that it is used in.
    names: HashMap<(&'a str, Beside<'a>), String>,
    pending: Vec<(String, &'a Value, Beside<'a>)>,
}

impl<'a> Rewrite<'a> {
    /// Past this many, references keep their literal meaning.
    const MOST_DEFINITIONS: usize = 4096;

    fn run(root: &'a Value, close: bool) -> Value {
        let mut rewrite = Self { root, close, names: HashMap::new(), pending: Vec::new() };
        let mut result = rewrite.schema(root, &Beside::default());
        while let Some((name, target, beside)) = rewrite.pending.pop() {
            let mut definition = rewrite.schema(target, &beside);
            if let Some(keywords) = definition.as_object_mut() {
                keywords
                    .retain(|it, _| !["$id", "$schema", "$defs", "definitions"].contains(&&**it));
            }
            if let Some(Value::Object(definitions)) =
                result.as_object_mut().map(|it| it.entry("$defs").or_insert(json!({})))
            {
                definitions.insert(name, definition);
            }
        }
        result
    }

    /// Adds what `schema` says, leaving out the parts under `skipped`.
    fn beside(&self, outer: &Beside<'a>, schema: &'a Value, skipped: &[&'a Value]) -> Beside<'a> {
        let mut beside = outer.clone();
        let mut others = parts(self.root, schema);
        others.retain(|part| !skipped.iter().any(|it| std::ptr::eq(*it, *part)));
        let own = (!skipped.is_empty()).then_some(schema);
        for other in reach(others, |it| parts(self.root, it)).into_iter().chain(own) {
            beside.names.extend(declared(other));
            beside.items |= other.get("items").or(other.get("prefixItems")).is_some();
            beside.map |= is_map(other);
        }
        beside
    }

    fn schema(&mut self, schema: &'a Value, outer: &Beside<'a>) -> Value {
        let Value::Object(keywords) = schema else { return schema.clone() };
        let beside = self.beside(outer, schema, &[]);
        // A part of the value that two schemas describe is left as it is written.
        let inner = |this: &mut Self, schema: &'a Value, shared: bool| match shared && this.close {
            true => schema.clone(),
            false => this.schema(schema, &Beside::default()),
        };

        let mut result = Map::new();
        for (keyword, value) in keywords {
            let value = match (keyword.as_str(), value) {
                ("$ref", Value::String(reference)) => {
                    let beside = self.beside(outer, schema, target(self.root, schema).as_slice());
                    self.reference(reference, beside).into()
                }
                ("allOf", Value::Array(all)) => all
                    .iter()
                    .map(|it| self.schema(it, &self.beside(outer, schema, &[it])))
                    .collect(),
                ("anyOf" | "oneOf", Value::Array(branches)) => {
                    let beside = self.beside(outer, schema, &Vec::from_iter(branches));
                    branches.iter().map(|branch| self.schema(branch, &beside)).collect()
                }
                ("properties", _) => members(value)
                    .map(|(name, it)| {
                        let shared = beside.map || beside.names.contains(name.as_str());
                        (name, inner(self, it, shared && !self.only_tested(outer, schema, name)))
                    })
                    .collect(),
                ("items" | "prefixItems", Value::Array(items)) => {
                    items.iter().map(|it| inner(self, it, beside.items)).collect()
                }
                ("items", _) => inner(self, value, beside.items),
                ("additionalProperties", _) => {
                    inner(self, value, beside.map || !beside.names.is_empty())
                }
                _ => value.clone(),
            };
            result.insert(keyword.clone(), value);
        }

        let mut result = Value::Object(result);
        if members(&schema["properties"]).next().is_none() && !self.is_empty_record(schema) {
            return result;
        }
        if !self.close {
            for keyword in ["additionalProperties", "unevaluatedProperties"] {
                if schema[keyword] == false {
                    result[keyword] = true.into();
                }
            }
        } else if allows_anything(&schema["additionalProperties"]) && !is_map(schema) && !beside.map
        {
            for name in beside.names.into_iter().chain(declared(schema)) {
                if result["properties"].get(name).is_none() {
                    result["properties"][name] = true.into();
                }
            }
            result["additionalProperties"] = false.into();
        }
        result
    }

    /// Whether no other schema of this value says what is inside its member `name`.
    fn only_tested(&self, outer: &Beside<'a>, schema: &'a Value, name: &str) -> bool {
        let others = reach(parts(self.root, schema), |it| parts(self.root, it));
        let says_nothing = |it: &Value| members(it).all(|(keyword, _)| keyword == "not");
        !outer.map
            && !outer.names.contains(name)
            && others.iter().all(|it| !is_map(it) && says_nothing(&it["properties"][name]))
    }

    /// A tool that takes nothing is written `{"type": "object"}`, with or without `properties`.
    fn is_empty_record(&self, schema: &Value) -> bool {
        let bare = std::ptr::eq(schema, self.root) && schema["type"] == "object";
        let stated = schema["properties"].is_object();
        (bare || stated) && schema["properties"].as_object().is_none_or(Map::is_empty)
    }

    fn reference(&mut self, reference: &'a str, beside: Beside<'a>) -> String {
        let next = self.names.len();
        let Some(target) = resolve(self.root, reference).filter(|_| next < Self::MOST_DEFINITIONS)
        else {
            return reference.to_owned();
        };
        let name = self.names.entry((reference, beside.clone())).or_insert_with(|| {
            let name = format!("as-meant-{next}");
            self.pending.push((name.clone(), target, beside));
            name
        });
        format!("#/$defs/{name}")
    }
}

/// The names that a schema describes or requires.
fn declared(schema: &Value) -> impl Iterator<Item = &str> {
    let dependent = members(&schema["dependentRequired"]).map(|(_, names)| names);
    let required = dependent.chain([&schema["required"]]).flat_map(super::elements);
    let described = members(&schema["properties"]).map(|(name, _)| name.as_str());
    described.chain(required.filter_map(Value::as_str))
}

fn is_map(schema: &Value) -> bool {
    let typed = |it| schema[it].is_object() && !allows_anything(&schema[it]);
    ["additionalProperties", "unevaluatedProperties", "patternProperties", "propertyNames"]
        .into_iter()
        .any(typed)
        || schema["minProperties"].as_f64() > Some(members(&schema["properties"]).count() as f64)
}
