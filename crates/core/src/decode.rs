//! From JSON that a schema has accepted to the Rust type that the schema describes.

use std::fmt;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

/// A value that its Rust type cannot hold, such as five billion in a `u32`.
#[derive(Debug)]
pub(crate) struct Misfit {
    /// Where it is, as a JSON pointer.
    pub(crate) path: String,
    pub(crate) message: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => f.write_str(&self.message),
            path => write!(f, "{path}: {}", self.message),
        }
    }
}

pub(crate) fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, Misfit> {
    T::deserialize(value).or_else(|_| {
        let mut value = value.clone();
        make_whole_numbers_integers(&mut value);
        serde_path_to_error::deserialize(value).map_err(|error| Misfit {
            path: error.path().iter().map(pointer_step).collect(),
            message: error.inner().to_string(),
        })
    })
}

/// JSON Schema counts `5.0` as an integer, and serde does not.
fn make_whole_numbers_integers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(float) = number.as_f64() {
                *value = number_value(float);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(make_whole_numbers_integers),
        Value::Object(fields) => fields.values_mut().for_each(make_whole_numbers_integers),
        _ => {}
    }
}

/// The number as JSON: an integer when it is one, and small enough to be exact.
pub(crate) fn number_value(number: f64) -> Value {
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if number.fract() == 0.0 && number.abs() <= EXACT {
        (number as i64).into()
    } else {
        number.into()
    }
}

fn pointer_step(segment: &Segment) -> String {
    match segment {
        Segment::Seq { index } => format!("/{index}"),
        other => format!("/{}", other.to_string().replace('~', "~0").replace('/', "~1")),
    }
}
