//! From JSON Schema keywords to a formula.

use std::cmp::Ordering::{Greater, Less};
use std::collections::HashMap;

use jsonschema::Draft;
use serde_json::{Map, Value};

use super::formula::{Formula, Kind, Literal, Term};
use super::lookahead;
use crate::schema::{self, elements, members};

/// How many schemas may stand inside one another, references followed.
const DEEPEST: usize = 200;

pub(super) fn read(formula: &mut Formula, root: &Value) -> Literal {
    let draft = schema::draft(root);
    // Draft 4 has other bounds, and an `integer` that refuses `1.0`.
    formula.exact &= draft != Draft::Draft4;
    let mut reader = Reader { formula, root, draft, targets: HashMap::new(), depth: 0 };
    reader.schema(root)
}

struct Reader<'a> {
    formula: &'a mut Formula,
    root: &'a Value,
    draft: Draft,
    targets: HashMap<&'a str, Literal>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn schema(&mut self, schema: &'a Value) -> Literal {
        let keywords = match schema {
            Value::Bool(false) => return !Literal::TRUE,
            Value::Object(_) if self.depth > DEEPEST => return self.unread(),
            Value::Object(keywords) => keywords,
            _ => return Literal::TRUE,
        };
        if keywords.contains_key("$id") && !std::ptr::eq(schema, self.root) {
            self.unread();
        }
        let only_ref = self.draft <= Draft::Draft7 && keywords.contains_key("$ref");
        self.depth += 1;
        let parts: Vec<_> = keywords
            .iter()
            .filter(|(keyword, _)| !only_ref || *keyword == "$ref")
            .filter_map(|(keyword, value)| self.keyword(keyword, value, keywords))
            .collect();
        self.depth -= 1;
        self.formula.all(parts)
    }

    /// Stands for something that the formula cannot say.
    fn unread(&mut self) -> Literal {
        self.formula.exact = false;
        Literal::TRUE
    }

    fn each(&mut self, schemas: &'a Value) -> Vec<Literal> {
        elements(schemas).iter().map(|schema| self.schema(schema)).collect()
    }

    fn keyword(
        &mut self,
        keyword: &str,
        value: &'a Value,
        siblings: &'a Map<String, Value>,
    ) -> Option<Literal> {
        if !self.draft.is_known_keyword(keyword) && keyword != "dependencies" {
            return None;
        }
        Some(match keyword {
            "$ref" => self.reference(value.as_str()?),
            "type" => self.types(value),
            "const" => self.formula.equal_to(value),
            "enum" => self.among(elements(value)),
            "allOf" => {
                let parts = self.each(value);
                self.formula.all(parts)
            }
            "anyOf" => {
                let parts = self.each(value);
                self.formula.any(parts)
            }
            "oneOf" => self.exactly_one(value),
            "not" => !self.schema(value),
            "if" => {
                let condition = self.schema(value);
                let parts = [("then", !condition), ("else", condition)].map(|(arm, skipped)| {
                    let arm = siblings.get(arm).map_or(Literal::TRUE, |arm| self.schema(arm));
                    self.formula.any([skipped, arm])
                });
                self.formula.all(parts)
            }
            "unevaluatedProperties" | "unevaluatedItems" | "$dynamicRef" | "$recursiveRef" => {
                self.unread()
            }
            _ => {
                return (self.scalar(keyword, value))
                    .or_else(|| self.array(keyword, value, siblings))
                    .or_else(|| self.object(keyword, value, siblings));
            }
        })
    }

    fn reference(&mut self, reference: &'a str) -> Literal {
        if let Some(known) = self.targets.get(reference) {
            return *known;
        }
        let Some(target) = schema::resolve(self.root, reference) else { return self.unread() };
        // A cycle that never steps into the value has no meaning to evaluate.
        if schema::loops_in_place(self.root, target) {
            return self.unread();
        }
        let reserved = self.formula.reserve();
        self.targets.insert(reference, reserved);
        let meaning = self.schema(target);
        self.formula.define(reserved, meaning);
        self.targets.insert(reference, meaning);
        meaning
    }

    fn types(&mut self, names: &Value) -> Literal {
        let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
        let kinds = names.iter().flat_map(|name| match name.as_str() {
            Some("null") => &[Kind::Null][..],
            Some("boolean") => &[Kind::Boolean],
            Some("integer") => &[Kind::Integer],
            Some("number") => &[Kind::Integer, Kind::Fraction],
            Some("string") => &[Kind::String],
            Some("array") => &[Kind::Array],
            _ => &[Kind::Object],
        });
        let kinds: Vec<_> = kinds.map(|kind| self.formula.add(Term::Is(*kind))).collect();
        self.formula.any(kinds)
    }

    fn among(&mut self, values: &[Value]) -> Literal {
        let (nested, scalars): (Vec<_>, _) =
            values.iter().cloned().partition(|value| value.is_array() || value.is_object());
        let mut parts = vec![self.formula.add(Term::Among(scalars))];
        parts.extend(nested.iter().map(|value| self.formula.equal_to(value)));
        self.formula.any(parts)
    }

    fn exactly_one(&mut self, schemas: &'a Value) -> Literal {
        let parts = self.each(schemas);
        let alone = |chosen| {
            let others = parts.iter().enumerate().filter(|(at, _)| *at != chosen);
            self.formula.all([parts[chosen]].into_iter().chain(others.map(|(_, other)| !*other)))
        };
        let alone: Vec<_> = (0..parts.len()).map(alone).collect();
        self.formula.any(alone)
    }

    /// Holds of every value of another kind, as keywords do.
    fn when(&mut self, kinds: &[Kind], then: Literal) -> Literal {
        let others: Vec<_> = kinds.iter().map(|kind| !self.formula.add(Term::Is(*kind))).collect();
        let other = self.formula.all(others);
        self.formula.any([other, then])
    }

    fn require(&mut self, kinds: &[Kind], term: Term) -> Literal {
        let then = self.formula.add(term);
        self.when(kinds, then)
    }

    fn scalar(&mut self, keyword: &str, value: &Value) -> Option<Literal> {
        const NUMBER: &[Kind] = &[Kind::Integer, Kind::Fraction];
        let number = || value.as_number().cloned();
        Some(match keyword {
            "minimum" => !self.formula.add(Term::Beyond(Less, number()?)),
            "maximum" => !self.formula.add(Term::Beyond(Greater, number()?)),
            "exclusiveMinimum" => self.require(NUMBER, Term::Beyond(Greater, number()?)),
            "exclusiveMaximum" => self.require(NUMBER, Term::Beyond(Less, number()?)),
            "multipleOf" => self.require(NUMBER, Term::MultipleOf(number()?)),
            "minLength" => self.at_least(Kind::String, value)?,
            "maxLength" => self.at_most(Kind::String, value)?,
            "pattern" => {
                let matches = self.matches(value.as_str()?);
                self.when(&[Kind::String], matches)
            }
            _ => return None,
        })
    }

    fn matches(&mut self, pattern: &str) -> Literal {
        let part = |(positive, pattern)| {
            let matches = self.formula.add(Term::Matches(pattern));
            if positive { matches } else { !matches }
        };
        let parts: Vec<_> = lookahead::split(pattern).into_iter().map(part).collect();
        self.formula.all(parts)
    }

    fn at_least(&mut self, kind: Kind, size: &Value) -> Option<Literal> {
        Some(self.require(&[kind], Term::Size(kind, count(size)?)))
    }

    fn at_most(&mut self, kind: Kind, size: &Value) -> Option<Literal> {
        Some(!self.formula.add(Term::Size(kind, count(size)?.checked_add(1)?)))
    }

    fn every_item(&mut self, from: usize, to: usize, schema: &'a Value) -> Literal {
        let item = !self.schema(schema);
        !self.formula.add(Term::Items { count: 1, from, to, item })
    }

    fn array(
        &mut self,
        keyword: &str,
        value: &'a Value,
        siblings: &'a Map<String, Value>,
    ) -> Option<Literal> {
        let length = |keyword| siblings.get(keyword)?.as_array().map(Vec::len);
        Some(match (keyword, value) {
            ("minItems", _) => self.at_least(Kind::Array, value)?,
            ("maxItems", _) => self.at_most(Kind::Array, value)?,
            ("uniqueItems", Value::Bool(true)) => !self.formula.add(Term::Repeats),
            ("prefixItems" | "items", Value::Array(prefix)) => {
                let prefix = prefix.iter().enumerate();
                let parts: Vec<_> =
                    prefix.map(|(at, it)| self.every_item(at, at + 1, it)).collect();
                self.formula.all(parts)
            }
            ("items", _) => {
                let from = length("prefixItems").filter(|_| self.draft >= Draft::Draft202012);
                self.every_item(from.unwrap_or(0), usize::MAX, value)
            }
            ("additionalItems", _) => self.every_item(length("items")?, usize::MAX, value),
            ("contains", _) => {
                let item = self.schema(value);
                let counted = self.draft >= Draft::Draft201909;
                let bound = |keyword| siblings.get(keyword).filter(|_| counted).and_then(count);
                let items = |count| Term::Items { count, from: 0, to: usize::MAX, item };
                let least = self.require(&[Kind::Array], items(bound("minContains").unwrap_or(1)));
                let most = bound("maxContains").and_then(|most| most.checked_add(1));
                let most = most.map_or(Literal::TRUE, |most| !self.formula.add(items(most)));
                self.formula.all([least, most])
            }
            _ => return None,
        })
    }

    fn required(&mut self, names: &Value) -> Literal {
        let has = |name: &str| self.formula.add(Term::Has(name.to_owned(), Literal::TRUE));
        let parts: Vec<_> = elements(names).iter().filter_map(Value::as_str).map(has).collect();
        let all = self.formula.all(parts);
        self.when(&[Kind::Object], all)
    }

    fn every_member(&mut self, key: Literal, schema: &'a Value) -> Literal {
        let value = !self.schema(schema);
        !self.formula.add(Term::HasSome(key, value))
    }

    fn object(
        &mut self,
        keyword: &str,
        value: &'a Value,
        siblings: &'a Map<String, Value>,
    ) -> Option<Literal> {
        let names = |keyword| siblings.get(keyword).into_iter().flat_map(members).map(|it| it.0);
        let parts: Vec<_> = match keyword {
            "minProperties" => return self.at_least(Kind::Object, value),
            "maxProperties" => return self.at_most(Kind::Object, value),
            "required" => return Some(self.required(value)),
            "propertyNames" => {
                let key = !self.schema(value);
                return Some(!self.formula.add(Term::HasSome(key, Literal::TRUE)));
            }
            "additionalProperties" => {
                let declared = names("properties").map(|name| name.as_str().into()).collect();
                let mut keys = vec![self.formula.add(Term::Among(declared))];
                keys.extend(names("patternProperties").map(|pattern| self.matches(pattern)));
                let key = !self.formula.any(keys);
                return Some(self.every_member(key, value));
            }
            "properties" => members(value)
                .map(|(name, schema)| {
                    let broken = !self.schema(schema);
                    !self.formula.add(Term::Has(name.clone(), broken))
                })
                .collect(),
            "patternProperties" => members(value)
                .map(|(pattern, schema)| {
                    let key = self.matches(pattern);
                    self.every_member(key, schema)
                })
                .collect(),
            "dependencies" | "dependentRequired" | "dependentSchemas" => members(value)
                .map(|(name, then)| {
                    let then =
                        if then.is_array() { self.required(then) } else { self.schema(then) };
                    let has = self.formula.add(Term::Has(name.clone(), Literal::TRUE));
                    self.formula.any([!has, then])
                })
                .collect(),
            _ => return None,
        };
        Some(self.formula.all(parts))
    }
}

/// A size, which may be written `2.0`. One too large to be reached saturates.
fn count(value: &Value) -> Option<usize> {
    value.as_f64().map(|size| size as usize)
}
