//! Checking values against a contract's schemas.

mod fields;
mod portable;
mod problems;
mod repair;
mod shape;

use std::sync::OnceLock;

use jsonschema::Validator;
use serde_json::Value;

pub use self::fields::{Field, fields};
pub(crate) use self::portable::{Side, add_sentence, portable};
pub(crate) use self::problems::{Problem, Values, explain};
pub use self::repair::Repair;
pub(crate) use self::repair::repair;
pub(crate) use self::shape::Shape;

/// The validator of one schema. It is compiled on first use, so that a large catalog starts fast.
#[derive(Default)]
pub(crate) struct Schema(OnceLock<Result<Validator, String>>);

impl Schema {
    fn validator(&self, schema: &Value) -> &Result<Validator, String> {
        self.0
            .get_or_init(|| jsonschema::draft202012::new(schema).map_err(|error| error.to_string()))
    }

    /// Why `schema` cannot be compiled, if it cannot.
    pub(crate) fn fault(&self, schema: &Value) -> Option<&str> {
        self.validator(schema).as_ref().err().map(String::as_str)
    }

    pub(crate) fn accepts(&self, schema: &Value, value: &Value) -> bool {
        self.validator(schema).as_ref().is_ok_and(|validator| validator.is_valid(value))
    }

    /// Everything that is wrong with the value.
    pub(crate) fn problems(&self, schema: &Value, value: &Value, values: Values) -> Vec<Problem> {
        match self.validator(schema) {
            Ok(validator) => problems::find(validator, schema, value, values),
            Err(fault) => vec![Problem::at("", format!("the schema is not valid: {fault}"))],
        }
    }
}

/// One more step on a JSON pointer.
fn pointer(parent: &str, step: &str) -> String {
    format!("{parent}/{}", step.replace('~', "~0").replace('/', "~1"))
}
