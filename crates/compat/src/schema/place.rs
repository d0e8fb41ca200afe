//! The same field in two versions of a schema, wherever `$ref` and `allOf` have put it.

use std::collections::{BTreeMap, HashSet, VecDeque};

use serde_json::Value;

use super::{elements, members, parts, reach, target};

/// Everything that a schema says about one position in a value.
#[derive(Clone)]
pub(crate) struct Place<'a> {
    root: &'a Value,
    schemas: Vec<&'a Value>,
}

/// One position, before and after. A field that one version lacks has an empty place there.
pub(crate) struct Pair<'a> {
    /// Such as `lines[].price`, or nothing for the whole value.
    pub(crate) path: String,
    pub(crate) is_field: bool,
    pub(crate) old: Place<'a>,
    pub(crate) new: Place<'a>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step<'a> {
    Field(&'a str),
    Position(usize),
    Items,
    Values,
}

impl<'a> Place<'a> {
    fn new(root: &'a Value, schemas: Vec<&'a Value>) -> Self {
        Self { root, schemas: reach(schemas, |schema| parts(root, schema)) }
    }

    pub(crate) fn exists(&self) -> bool {
        !self.schemas.is_empty()
    }

    pub(crate) fn schemas(&self) -> impl Iterator<Item = &'a Value> {
        self.schemas.iter().copied()
    }

    /// Each value that a keyword has here.
    pub(crate) fn keyword(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        self.schemas().filter_map(move |schema| schema.get(keyword))
    }

    /// Each value of an annotation, but for a definition's that its reference overrides.
    pub(crate) fn annotation(&self, keyword: &str) -> impl Iterator<Item = &'a Value> {
        let annotated = move || self.schemas().filter(move |it| it.get(keyword).is_some());
        let overridden: Vec<_> = annotated().filter_map(|it| target(self.root, it)).collect();
        let stands = move |schema: &&Value| !overridden.iter().any(|it| std::ptr::eq(*it, *schema));
        annotated().filter(stands).map(move |schema| &schema[keyword])
    }

    fn steps(&self) -> BTreeMap<Step<'a>, Vec<&'a Value>> {
        let mut steps = BTreeMap::<_, Vec<_>>::new();
        for schema in self.schemas() {
            let fields = members(&schema["properties"]).map(|(name, it)| (Step::Field(name), it));
            let tuple = elements(&schema["prefixItems"]).iter().chain(elements(&schema["items"]));
            let tuple = tuple.enumerate().map(|(at, it)| (Step::Position(at), it));
            let patterned = members(&schema["patternProperties"]).map(|(_, it)| (Step::Values, it));
            let rest = [(Step::Items, "items"), (Step::Values, "additionalProperties")];
            let rest = rest.into_iter().map(|(step, keyword)| (step, &schema[keyword]));
            for (step, inner) in fields.chain(tuple).chain(patterned).chain(rest) {
                if inner.is_object() || *inner == true && matches!(step, Step::Field(_)) {
                    steps.entry(step).or_default().push(inner);
                }
            }
        }
        steps
    }

    /// The branches of a union that a tag tells apart, by that tag.
    fn variants(&self) -> BTreeMap<String, &'a Value> {
        let branches = self.keyword("oneOf").chain(self.keyword("anyOf")).flat_map(elements);
        let tagged: Vec<_> = branches.filter_map(|it| Some((tag(self.root, it)?, it))).collect();
        let variants: BTreeMap<_, _> = tagged.iter().cloned().collect();
        if variants.len() == tagged.len() { variants } else { BTreeMap::new() }
    }

    fn without(&self, variants: &BTreeMap<String, &'a Value>) -> Self {
        let inside = Self::new(self.root, variants.values().copied().collect());
        let outside = |schema: &&Value| !inside.schemas().any(|it| std::ptr::eq(it, *schema));
        Self { root: self.root, schemas: self.schemas().filter(outside).collect() }
    }

    fn identity(&self) -> Vec<*const Value> {
        self.schemas().map(std::ptr::from_ref).collect()
    }
}

/// The constant members of a branch or, as serde tags by default, its only member.
fn tag(root: &Value, branch: &Value) -> Option<String> {
    let branch = target(root, branch).unwrap_or(branch);
    let constant = |(name, schema): (&String, &Value)| match elements(&schema["enum"]) {
        [only] => Some(format!("{name}={only}")),
        _ => Some(format!("{name}={}", schema.get("const")?)),
    };
    let only = match (elements(&branch["required"]), members(&branch["properties"]).count()) {
        ([name], 1) if branch["additionalProperties"] == false => name.as_str(),
        _ => None,
    };
    members(&branch["properties"]).filter_map(constant).min().or(only.map(str::to_owned))
}

/// Every position that both versions have, and each field that only one has, outermost first.
///
/// A definition that is used in several places, or within itself, is reported at the first.
pub(crate) fn pairs<'a>(old: &'a Value, new: &'a Value) -> Vec<Pair<'a>> {
    let pair = |path, is_field, before, after| Pair {
        path,
        is_field,
        old: Place::new(old, before),
        new: Place::new(new, after),
    };
    let mut queue = VecDeque::from([pair(String::new(), false, vec![old], vec![new])]);
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    while let Some(mut here) = queue.pop_front() {
        if !seen.insert((here.old.identity(), here.new.identity())) {
            continue;
        }
        let (before, after) = (here.old.variants(), here.new.variants());
        if !before.is_empty() && !after.is_empty() {
            // A variant that only one version has is a matter of accepted values, not of fields.
            (here.old, here.new) = (here.old.without(&before), here.new.without(&after));
            let both = before.iter().filter_map(|(tag, old)| Some((*old, *after.get(tag)?)));
            queue.extend(
                both.map(|(old, new)| pair(here.path.clone(), false, vec![old], vec![new])),
            );
        }
        if here.old.exists() && here.new.exists() {
            let (before, mut after) = (here.old.steps(), here.new.steps());
            let mut steps: Vec<_> = (before.into_iter())
                .map(|(step, old)| (after.remove(&step).unwrap_or_default(), old, step))
                .collect();
            steps.extend(after.into_iter().map(|(step, new)| (new, Vec::new(), step)));
            for (new, old, step) in steps {
                let path = match step {
                    Step::Field(name) if here.path.is_empty() => name.to_owned(),
                    Step::Field(name) => format!("{}.{name}", here.path),
                    Step::Position(at) => format!("{}[{at}]", here.path),
                    Step::Items => format!("{}[]", here.path),
                    Step::Values => format!("{}.*", here.path),
                };
                queue.push_back(pair(path, matches!(step, Step::Field(_)), old, new));
            }
        }
        pairs.push(here);
    }
    pairs
}
