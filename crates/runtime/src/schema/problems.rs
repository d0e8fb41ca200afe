//! From a validator's errors to words that a model can act on.

use agent_skills_core::{ErrorCode, PlatformError, SkillError};
use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Shape, pointer};
use crate::nearest::{excerpt, nearest};

/// An input can be wrong in a million places, and an error must stay readable.
const MOST_PROBLEMS: usize = 50;

/// Whether messages may quote the value that is wrong.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Values {
    Quoted,
    Hidden,
}

#[derive(Serialize)]
pub(crate) struct Problem {
    /// A JSON pointer.
    pub(crate) path: String,
    pub(crate) message: String,
    /// The nearest valid name or value.
    #[serde(skip_serializing_if = "Option::is_none")]
    did_you_mean: Option<String>,
    #[serde(skip)]
    pub(crate) is_missing: bool,
}

impl Problem {
    pub(super) fn at(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into(), did_you_mean: None, is_missing: false }
    }

    fn suggesting(mut self, nearest: Option<&str>) -> Self {
        if let Some(nearest) = nearest {
            self.message += &format!(" (did you mean {}?)", json!(nearest));
            self.did_you_mean = Some(nearest.to_owned());
        }
        self
    }
}

/// One error that lists every problem.
pub(crate) fn explain(code: PlatformError, mut problems: Vec<Problem>) -> SkillError {
    let more = if problems.len() > MOST_PROBLEMS { "; and more" } else { "" };
    problems.truncate(MOST_PROBLEMS);
    let sentence = |problem: &Problem| match problem.path.as_str() {
        "" => problem.message.clone(),
        path => format!("{path}: {}", problem.message),
    };
    let message = problems.iter().map(sentence).collect::<Vec<_>>().join("; ") + more;
    let missing = problems.iter().filter(|problem| problem.is_missing);
    let missing: Value = missing.map(|problem| problem.path.trim_start_matches('/')).collect();
    code.because(message)
        .with_detail("missing_fields", missing)
        .with_detail("problems", json!(problems))
}

pub(super) fn find(
    validator: &Validator,
    schema: &Value,
    value: &Value,
    values: Values,
) -> Vec<Problem> {
    let mut finder = Finder { root: Shape::of(schema), values, found: Vec::new() };
    for error in validator.iter_errors(value) {
        if finder.is_full() {
            break;
        }
        finder.describe(&error);
    }
    finder.found
}

struct Finder<'a> {
    root: Shape<'a>,
    values: Values,
    found: Vec<Problem>,
}

impl Finder<'_> {
    fn is_full(&self) -> bool {
        self.found.len() > MOST_PROBLEMS
    }

    fn add(&mut self, problem: Problem) {
        let is_new = |old: &Problem| (&old.path, &old.message) != (&problem.path, &problem.message);
        if !self.is_full() && self.found.iter().all(is_new) {
            self.found.push(problem);
        }
    }

    fn describe(&mut self, error: &ValidationError) {
        let path =
            &error.instance_path().as_str().split('/').map(excerpt).collect::<Vec<_>>().join("/");
        let value = error.instance().as_ref();
        let holder = error.schema_path().as_str().rsplit_once('/').map(|(holder, _)| holder);
        let shape = holder.and_then(|holder| self.root.at(holder)).unwrap_or(self.root);

        if let Some(choices) = shape.choices() {
            let listed = choices.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
            let names = choices.iter().filter_map(|choice| choice.as_str());
            let problem = Problem::at(path, format!("{} is not one of {listed}", self.show(value)));
            return self
                .add(problem.suggesting(value.as_str().and_then(|text| nearest(text, names))));
        }
        match error.kind() {
            Kind::Required { property } => {
                let path = pointer(path, property.as_str().unwrap_or_default());
                self.add(Problem {
                    is_missing: true,
                    ..Problem::at(path, "this field is required")
                });
            }
            Kind::AdditionalProperties { unexpected } => {
                for name in unexpected.iter().take(MOST_PROBLEMS + 1) {
                    self.add(unknown_field(shape, path, name));
                }
            }
            Kind::OneOfNotValid { .. } | Kind::OneOfMultipleValid { .. }
                if let Some(names) = exclusive_fields(shape) =>
            {
                if value.is_object() {
                    self.add(Problem::at(path, format!("give exactly one of {names}")));
                }
            }
            Kind::AnyOf { context } | Kind::OneOfNotValid { context }
                if let Some(errors) = meant_branch(error, context) =>
            {
                errors.iter().for_each(|error| self.describe(error));
            }
            _ => self.add(Problem::at(path, error.masked_with(self.show(value)).to_string())),
        }
    }

    fn show(&self, value: &Value) -> String {
        match value {
            _ if self.values == Values::Hidden => "the value".to_owned(),
            Value::Array(_) => "the list".to_owned(),
            Value::Object(_) => "the object".to_owned(),
            Value::String(text) => json!(excerpt(text)).to_string(),
            scalar => scalar.to_string(),
        }
    }
}

fn unknown_field(shape: Shape, path: &str, name: &str) -> Problem {
    let known: Vec<_> = shape.properties().map(|(name, _)| name).collect();
    let path = pointer(path, &excerpt(name));
    match nearest(name, known.iter().copied()) {
        None if !known.is_empty() => {
            Problem::at(path, format!("there is no such field (there are {})", known.join(", ")))
        }
        nearest => Problem::at(path, "there is no such field").suggesting(nearest),
    }
}

/// The fields of a `#[contract(input, one_of(…))]`.
fn exclusive_fields(shape: Shape) -> Option<String> {
    shape.get("properties")?;
    let names = shape.list("oneOf").iter().map(|branch| branch.pointer("/required/0")?.as_str());
    Some(names.collect::<Option<Vec<_>>>()?.join(", "))
}

/// The errors of the only alternative that has the value's type and tag, such as the `T` of an
/// `Option<T>`.
fn meant_branch<'e>(
    error: &ValidationError,
    branches: &'e [Vec<ValidationError<'static>>],
) -> Option<&'e [ValidationError<'static>]> {
    let rules_out = |inner: &ValidationError| match inner.kind() {
        Kind::Type { .. } => inner.instance_path() == error.instance_path(),
        Kind::Constant { .. } => true,
        _ => false,
    };
    let mut possible = branches.iter().filter(|errors| !errors.iter().any(rules_out));
    possible.next().filter(|_| possible.next().is_none()).map(Vec::as_slice)
}
