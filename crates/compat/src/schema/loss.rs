//! The values that one side may write and the other refuses, one field at a time.

use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use serde_json::Value;

use super::{closure, validator};
use crate::Subset;
use crate::subset::covered;

/// How many fields of one schema get a counterexample of their own.
const MOST: usize = 16;

/// Whether the reader of a value refuses fields that it does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reader {
    AsWritten,
    IgnoresNewFields,
}

pub(crate) enum Loss {
    Shown {
        witness: Value,
        path: String,
        fault: Fault,
    },
    /// A value is lost, but none could be built.
    Unshown,
    Undecided,
}

/// What the reader has against the field at a path.
#[derive(PartialEq)]
pub(crate) enum Fault {
    Missing,
    Undeclared,
    Value(Value),
}

/// Both must be [schemas](super::check_schema).
pub(crate) fn losses(writer: &Value, reader: &Value, manner: Reader) -> Vec<Loss> {
    let mut losses = Vec::new();
    if writer == reader {
        return losses;
    }
    let written = closure::closed(writer);
    let mut lenient = match manner {
        Reader::AsWritten => reader.clone(),
        Reader::IgnoresNewFields => closure::opened(reader),
    };
    while losses.len() < MOST {
        let readers = if lenient == *reader { &[reader][..] } else { &[&lenient, reader] };
        let witness = match covered(&[&written, writer], readers) {
            Subset::No { witness: Some(witness) } => witness,
            Subset::Yes => break,
            _ if !losses.is_empty() => break,
            Subset::No { witness: None } => return vec![Loss::Unshown],
            Subset::Undecided => return vec![Loss::Undecided],
        };
        let error =
            validator(&lenient).ok().and_then(|it| Some(blame(&it.validate(&witness).err()?)));
        let (steps, fault) = error.unwrap_or_else(|| (Vec::new(), Fault::Value(witness.clone())));
        let path = spell(&steps, &witness);
        let again = |it: &Loss| matches!(it, Loss::Shown { path: known, .. } if *known == path);
        if losses.iter().any(again) {
            break;
        }
        let excused = steps.first().is_some_and(|field| excuse(&mut lenient, field));
        losses.push(Loss::Shown { witness, path, fault });
        if !excused {
            break;
        }
    }
    losses
}

/// Writes steps into `value` as a path such as `lines[].price`.
fn spell(steps: &[String], mut value: &Value) -> String {
    let mut path = String::new();
    for step in steps {
        if let (Value::Array(_), Ok(at)) = (value, step.parse::<usize>()) {
            path.push_str("[]");
            value = &value[at];
        } else {
            path.extend([if path.is_empty() { "" } else { "." }, step]);
            value = &value[step];
        }
    }
    path
}

/// Makes a schema take anything for one field, so that the next search finds another.
fn excuse(schema: &mut Value, field: &str) -> bool {
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| name != field);
    }
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    properties.map(|properties| properties.insert(field.to_owned(), true.into())).is_some()
}

fn blame(error: &ValidationError<'_>) -> (Vec<String>, Fault) {
    let mut path: Vec<_> = error.instance_path().iter().map(|step| step.to_string()).collect();
    let (field, fault) = match error.kind() {
        Kind::Required { property } => (property.as_str(), Fault::Missing),
        Kind::AdditionalProperties { unexpected } | Kind::UnevaluatedProperties { unexpected } => {
            (unexpected.first().map(String::as_str), Fault::Undeclared)
        }
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => {
            // When only one branch is of the value's type, as in an `Option`, the fault is in it.
            let other_type = |it: &ValidationError<'_>| {
                matches!(it.kind(), Kind::Type { .. })
                    && it.instance_path() == error.instance_path()
            };
            let mut near = context.iter().filter(|errors| !errors.iter().any(other_type));
            if let (Some([error, ..]), None) = (near.next().map(Vec::as_slice), near.next()) {
                return blame(error);
            }
            (None, Fault::Value(error.instance().clone().into_owned()))
        }
        _ => (None, Fault::Value(error.instance().clone().into_owned())),
    };
    path.extend(field.map(str::to_owned));
    (path, fault)
}

/// A value as a message quotes it: whole if it is short, and otherwise by its size.
pub(crate) fn quote(value: &Value) -> String {
    let text = value.to_string();
    match value {
        _ if text.chars().count() <= 60 => text,
        Value::String(text) => format!("a string of {} characters", text.chars().count()),
        Value::Array(items) => format!("an array of {} items", items.len()),
        _ => format!("{}…", text.chars().take(60).collect::<String>()),
    }
}
