//! A credential that a skill can send and cannot read.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// A setting whose value stays with the host.
///
/// The skill holds only the setting's name, and the host fills the value in as a request leaves
/// (see [`HttpRequest::secret_header`](crate::http::HttpRequest::secret_header)). So no output,
/// error, log or recording that the skill produces can contain it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secret {
    #[serde(rename = "secret")]
    name: String,
}

impl Secret {
    /// The handle for a setting. Hosts make these; a skill gets them in its settings.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }

    /// The setting's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Describes what the operator writes, which is the value.
impl JsonSchema for Secret {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Secret".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "minLength": 1, "writeOnly": true })
    }
}
