//! What a skill and an MCP tool have in common.

use std::collections::BTreeMap;

use agent_skills_core::Contract;
use serde_json::{Value, json};

use crate::schema::dialect::standard;

const NO_TASKS: &str = "forbidden";

/// One version of something that can be called.
pub(crate) struct Surface {
    pub(crate) name: String,
    pub(crate) input: Value,
    pub(crate) output: Option<Value>,
    pub(crate) settings: Value,
    /// What a model or a person reads, and no program relies on, by name.
    pub(crate) words: BTreeMap<&'static str, Value>,
    /// How much a call can do to the world, as a rank and as a word.
    pub(crate) effect: (u8, &'static str),
    /// Whether MCP clients may or must call it as a task.
    pub(crate) task_support: String,
    /// The rest, which only a skill has.
    pub(crate) contract: Option<Contract>,
}

fn no_settings() -> Value {
    json!({"type": "object", "properties": {}, "additionalProperties": false})
}

impl Surface {
    pub(crate) fn of_contract(contract: &Contract) -> Self {
        let words = [
            ("description", json!(contract.description)),
            ("use_when", json!(contract.use_when)),
            ("do_not_use_when", json!(contract.do_not_use_when)),
            ("success", json!(contract.success)),
            ("examples", json!(contract.examples)),
            ("domain", json!(contract.domain)),
            ("owner", json!(contract.owner)),
            ("tier", json!(contract.tier)),
            ("layer", json!(contract.layer)),
            ("inline", json!(contract.inline)),
        ];
        Self {
            name: contract.name.clone(),
            input: contract.input.clone(),
            output: Some(contract.output.clone()),
            settings: contract.settings.clone().unwrap_or_else(no_settings),
            words: words.into(),
            effect: (contract.effect as u8, contract.effect.as_str()),
            task_support: NO_TASKS.to_owned(),
            contract: Some(contract.clone()),
        }
    }

    /// Reads one entry of a `tools/list` result. A missing hint has the protocol's default.
    pub(crate) fn of_tool(name: &str, tool: &Value) -> Self {
        let hints = &tool["annotations"];
        let effect = match (hints["readOnlyHint"] == true, hints["destructiveHint"] == false) {
            (true, _) => (0, "read-only"),
            (_, true) => (1, "additive"),
            _ => (2, "destructive"),
        };
        let words = [
            ("description", &tool["description"]),
            ("title", tool.get("title").unwrap_or(&hints["title"])),
            ("idempotentHint", &(hints["idempotentHint"] == true).into()),
            ("openWorldHint", &(hints["openWorldHint"] != false).into()),
        ];
        Self {
            name: name.to_owned(),
            input: standard(&tool["inputSchema"]),
            output: tool.get("outputSchema").filter(|it| !it.is_null()).map(standard),
            settings: no_settings(),
            words: words.map(|(name, value)| (name, value.clone())).into(),
            effect,
            task_support: tool["execution"]["taskSupport"].as_str().unwrap_or(NO_TASKS).to_owned(),
            contract: None,
        }
    }
}
