//! What a schema expects at one place in a value, seen through `$ref`, `anyOf` and `oneOf`.

use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    root: &'a Value,
    node: &'a Value,
}

impl<'a> Shape<'a> {
    pub(crate) fn of(root: &'a Value) -> Self {
        Self { root, node: root }
    }

    /// The part of the same schema at a JSON pointer.
    pub(super) fn at(self, pointer: &str) -> Option<Self> {
        self.root.pointer(pointer).map(|node| self.part(node))
    }

    pub(super) fn part(self, node: &'a Value) -> Self {
        Self { root: self.root, node }
    }

    pub(super) fn get(self, keyword: &str) -> Option<&'a Value> {
        self.node.get(keyword)
    }

    /// Its keywords. The schemas `true` and `false` have none.
    pub(super) fn keywords(self) -> impl Iterator<Item = (&'a String, &'a Value)> {
        self.node.as_object().into_iter().flatten()
    }

    /// Whether the two are the same place in the schema.
    pub(super) fn is(self, other: Self) -> bool {
        std::ptr::eq(self.node, other.node)
    }

    /// The schema under a keyword, unless it is just `true` or `false`.
    pub(super) fn child(self, keyword: &str) -> Option<Self> {
        self.get(keyword).filter(|node| node.is_object()).map(|node| self.part(node))
    }

    pub(super) fn properties(self) -> impl Iterator<Item = (&'a str, Self)> {
        let properties = self.get("properties").and_then(Value::as_object).into_iter().flatten();
        properties.map(move |(name, node)| (name.as_str(), self.part(node)))
    }

    pub(super) fn list(self, keyword: &str) -> &'a [Value] {
        self.get(keyword).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The plain schemas of which a value here must match one.
    pub(super) fn alternatives(self) -> Vec<Self> {
        let mut plain = Vec::new();
        let mut followed = Vec::new();
        let mut pending = vec![self];
        while let Some(shape) = pending.pop() {
            let branches = || shape.list("anyOf").iter().chain(shape.list("oneOf"));
            if let Some(target) = shape.get("$ref").and_then(Value::as_str) {
                if !followed.contains(&target) {
                    followed.push(target);
                    pending.extend(shape.at(target.trim_start_matches('#')));
                }
            } else if shape.get("type").is_none() && branches().next().is_some() {
                pending.extend(branches().rev().map(|branch| shape.part(branch)));
            } else {
                plain.push(shape);
            }
        }
        plain
    }

    /// Whether a value of this JSON type can stand here, whatever the other bounds say.
    pub(super) fn takes_type_of(self, value: &Value) -> bool {
        self.alternatives().iter().any(|plain| plain.names_type_of(value))
    }

    fn names_type_of(self, value: &Value) -> bool {
        let is = |name: &Value| match (name.as_str(), value) {
            (Some("integer"), Value::Number(number)) => {
                number.as_f64().is_some_and(|n| n.fract() == 0.0)
            }
            (Some("number"), Value::Number(_))
            | (Some("null"), Value::Null)
            | (Some("boolean"), Value::Bool(_))
            | (Some("string"), Value::String(_))
            | (Some("array"), Value::Array(_))
            | (Some("object"), Value::Object(_)) => true,
            _ => false,
        };
        self.get("type").is_none_or(|name| is(name) || self.list("type").iter().any(is))
    }

    /// The only values besides `null` that can stand here, if the schema lists them.
    pub(super) fn choices(self) -> Option<Vec<&'a Value>> {
        let mut choices = Vec::new();
        for plain in self.alternatives() {
            match (plain.get("const"), plain.list("enum")) {
                (Some(only), _) => choices.push(only),
                (None, []) if plain.get("type").is_some_and(|name| name == "null") => {}
                (None, []) => return None,
                (None, listed) => choices.extend(listed.iter().filter(|value| !value.is_null())),
            }
        }
        (!choices.is_empty()).then_some(choices)
    }

    pub(crate) fn is_secret(self) -> bool {
        self.alternatives().iter().any(|plain| plain.get("writeOnly") == Some(&Value::Bool(true)))
    }

    /// The one alternative that this array or object can be meant for.
    pub(super) fn meant_for(self, value: &Value) -> Option<Self> {
        let mut candidates = self.alternatives();
        candidates.retain(|plain| plain.names_type_of(value));
        if let ([_, _, ..], Value::Object(fields)) = (&candidates[..], value) {
            // The variants of an enum differ by a tag's value, or by the name of their only field.
            candidates.retain(|plain| {
                fields.iter().all(|(name, value)| match plain.field(name) {
                    Some(field) => field.get("const").is_none_or(|tag| tag == value),
                    None => false,
                })
            });
        }
        if let [only] = candidates[..] { Some(only) } else { None }
    }

    /// The schema of a field, for a plain schema.
    pub(super) fn field(self, name: &str) -> Option<Self> {
        let named = self.get("properties").and_then(|properties| properties.get(name));
        named.map(|node| self.part(node)).or_else(|| self.child("additionalProperties"))
    }

    /// Visits each field or item of the value that the schema describes.
    pub(crate) fn each_child(
        self,
        value: &mut Value,
        mut visit: impl FnMut(&str, Self, &mut Value),
    ) {
        let Some(plain) = self.meant_for(value) else { return };
        match value {
            Value::Object(fields) => {
                for (name, child) in fields {
                    if let Some(shape) = plain.field(name) {
                        visit(name, shape, child);
                    }
                }
            }
            Value::Array(items) => {
                for (index, child) in items.iter_mut().enumerate() {
                    if let Some(node) = plain.list("prefixItems").get(index).or(plain.get("items"))
                    {
                        visit(&index.to_string(), self.part(node), child);
                    }
                }
            }
            _ => {}
        }
    }
}
