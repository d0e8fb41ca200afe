//! The stated limits on a call.

use agent_skills_core::{ErrorCode, PlatformError, Result, SkillError};
use serde::Deserialize;
use serde_json::Value;

/// The `[limits]` section of the settings.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// The size of an input, as JSON.
    pub max_input_bytes: usize,
    /// How deeply an input's arrays and objects nest. JSON text is never read past 127 levels.
    pub max_input_depth: usize,
    /// How many skills one chain of calls holds.
    pub max_call_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_input_bytes: 16 << 20, max_input_depth: 64, max_call_depth: 8 }
    }
}

impl Limits {
    /// The error for an input of more than [`max_input_bytes`](Self::max_input_bytes).
    pub fn too_large(&self) -> SkillError {
        let limit = self.max_input_bytes;
        PlatformError::InputTooLarge
            .because(format!("the input is over the limit of {limit} bytes"))
    }

    fn too_deep(&self) -> SkillError {
        let limit = self.max_input_depth;
        PlatformError::InputTooDeep
            .because(format!("the input nests more than {limit} levels deep"))
    }

    pub(crate) fn parse(&self, json: &[u8]) -> Result<Value> {
        if json.len() > self.max_input_bytes {
            return Err(self.too_large());
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        serde_json::from_slice(json).map_err(|error| {
            // serde_json has no code for its nesting limit, only this message.
            if error.to_string().starts_with("recursion limit exceeded") {
                return self.too_deep();
            }
            PlatformError::InvalidInput
                .because(format!("the input is not JSON: {error}"))
                .with_hint(r#"Send one JSON object in UTF-8, such as {"name": "value"}."#)
        })
    }

    /// Refuses an input past the limits. Returns its size, which is never more than that of any
    /// JSON text for it, so what [`parse`](Self::parse) lets in is not refused here for its size.
    pub(crate) fn admit(&self, input: &Value) -> Result<usize> {
        match size_within(input, self.max_input_depth) {
            None => Err(self.too_deep()),
            Some(size) if size > self.max_input_bytes => Err(self.too_large()),
            Some(size) => Ok(size),
        }
    }
}

fn size_within(value: &Value, depth: usize) -> Option<usize> {
    match value {
        Value::String(text) => Some(text.len() + 2),
        Value::Array(items) => {
            let depth = depth.checked_sub(1)?;
            items.iter().try_fold(1, |size, item| Some(size + size_within(item, depth)? + 1))
        }
        Value::Object(fields) => {
            let depth = depth.checked_sub(1)?;
            let field = |size, (key, value): (&String, _)| {
                Some(size + key.len() + size_within(value, depth)? + 4)
            };
            fields.iter().try_fold(1, field)
        }
        _ => Some(1),
    }
}
