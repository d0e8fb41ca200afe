//! What a model is told about a skill, in the form that each API takes.

use std::fmt::{self, Write};
use std::str::FromStr;

use agent_skills_core::{Capability, Contract, Effect};
use serde_json::{Value, json};

use super::dialect::Dialect;
use crate::Entry;
use crate::schema::{Side, portable};

/// An API that takes tool definitions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// OpenAI's Chat Completions.
    OpenAi,
    /// The same, with `strict` on for each skill whose input that mode can express.
    OpenAiStrict,
    /// OpenAI's Responses.
    OpenAiResponses,
    /// Anthropic's Messages.
    Anthropic,
    /// Gemini's function declarations.
    Gemini,
    /// The tools of an MCP `tools/list` result.
    Mcp,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::OpenAi,
        Self::OpenAiStrict,
        Self::OpenAiResponses,
        Self::Anthropic,
        Self::Gemini,
        Self::Mcp,
    ];

    /// Its name on the command line and in a URL.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::OpenAi => "openai",
            Self::OpenAiStrict => "openai-strict",
            Self::OpenAiResponses => "openai-responses",
            Self::Anthropic => "anthropic",
            Self::Gemini => "gemini",
            Self::Mcp => "mcp",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A name that no [`Format`] has.
#[derive(Debug, thiserror::Error)]
#[error("the formats are {}", Format::ALL.iter().map(|format| format.as_str()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct UnknownFormat;

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        let named = |format: &&Self| format.as_str().eq_ignore_ascii_case(name);
        Self::ALL.iter().find(named).copied().ok_or(UnknownFormat)
    }
}

/// The value of a request's `tools` parameter.
pub fn definitions<'a>(entries: impl IntoIterator<Item = &'a Entry>, format: Format) -> Value {
    let tools: Value = entries.into_iter().map(|entry| definition(entry, format)).collect();
    if format == Format::Gemini { json!([{ "functionDeclarations": tools }]) } else { tools }
}

/// The definition of one tool.
pub fn definition(entry: &Entry, format: Format) -> Value {
    let contract = entry.contract();
    let input = input_schema(contract);
    let mut tool = json!({ "name": entry.name(), "description": description(contract) });
    match format {
        Format::OpenAi => {
            tool["parameters"] = input;
            return json!({ "type": "function", "function": tool });
        }
        Format::OpenAiStrict => {
            let strict = Dialect::OpenAiStrict.express(&input);
            tool["strict"] = strict.is_some().into();
            tool["parameters"] = strict.unwrap_or(input);
            return json!({ "type": "function", "function": tool });
        }
        Format::OpenAiResponses => {
            tool["type"] = "function".into();
            tool["strict"] = false.into();
            tool["parameters"] = input;
        }
        Format::Anthropic => tool["input_schema"] = input,
        Format::Gemini => match Dialect::Gemini.express(&input) {
            Some(parameters) => tool["parameters"] = parameters,
            None => tool["parametersJsonSchema"] = input,
        },
        Format::Mcp => {
            tool["inputSchema"] = input;
            tool["outputSchema"] = output_schema(contract);
            tool["annotations"] = annotations(contract);
            tool["_meta"] = json!({ "agent-skills/version": entry.version() });
        }
    }
    tool
}

/// What the skill is for, when to use it and when not to.
pub fn description(contract: &Contract) -> String {
    let mut text = contract.description.clone();
    for (heading, cases) in
        [("Use when", &contract.use_when), ("Do not use when", &contract.do_not_use_when)]
    {
        if !cases.is_empty() {
            _ = write!(text, "\n\n{heading}:\n- {}", cases.join("\n- "));
        }
    }
    text
}

/// The input's schema without `$ref`, lists of types, a root `oneOf` and the other things that some
/// clients refuse. Calls are still validated against the contract's own.
pub fn input_schema(contract: &Contract) -> Value {
    portable(&contract.input, Side::Input).into()
}

/// The output's schema in the same form. Every output of the contract is valid under it.
pub fn output_schema(contract: &Contract) -> Value {
    portable(&contract.output, Side::Output).into()
}

/// All four are set, since a client takes an unset one for the worst.
fn annotations(contract: &Contract) -> Value {
    let reads = contract.effect == Effect::Read;
    // What a callee reaches is not in this contract.
    let reaches_out = contract.has(Capability::Http)
        || contract.effect == Effect::Send
        || !contract.calls.is_empty();
    json!({
        "readOnlyHint": reads,
        "destructiveHint": !reads,
        "idempotentHint": reads,
        "openWorldHint": reaches_out,
    })
}
