//! A model's tool call, and the message that answers it.

use agent_skills_core::{ErrorCode, PlatformError, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Registry;
use crate::background::block_on;

/// One tool call, as a model's API gives it: an item of OpenAI's `tool_calls`, a `function_call`
/// item of its Responses, or a `tool_use` block of Anthropic's.
#[derive(Debug, Clone, PartialEq)]
pub struct ToolCall {
    api: Api,
    id: String,
    name: String,
    arguments: Value,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Api {
    OpenAi,
    OpenAiResponses,
    Anthropic,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Written {
    Function {
        id: String,
        function: Function,
    },
    FunctionCall {
        call_id: String,
        #[serde(flatten)]
        function: Function,
    },
    ToolUse {
        id: String,
        #[serde(flatten)]
        function: Function,
    },
}

#[derive(Deserialize)]
struct Function {
    name: String,
    #[serde(default, alias = "input")]
    arguments: Value,
}

impl ToolCall {
    /// Tells which API the call is from by its `type`.
    pub fn from_json(call: Value) -> Result<Self> {
        let written = Written::deserialize(call).map_err(|error| {
            PlatformError::InvalidInput.because(format!("this is not a tool call: {error}")).with_hint(
                "Send one item of OpenAI's `tool_calls`, or one of Anthropic's `tool_use` blocks.",
            )
        })?;
        let (api, id, Function { name, arguments }) = match written {
            Written::Function { id, function } => (Api::OpenAi, id, function),
            Written::FunctionCall { call_id, function } => {
                (Api::OpenAiResponses, call_id, function)
            }
            Written::ToolUse { id, function } => (Api::Anthropic, id, function),
        };
        Ok(Self { api, id, name, arguments })
    }

    /// The skill that the model asked for.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Calls the skill. A failure is an answer too, which tells the model what to do next.
    pub async fn run(mut self, registry: &Registry) -> Value {
        let input = match self.arguments.take() {
            Value::Null => Ok(json!({})),
            Value::String(text) if text.trim().is_empty() => Ok(json!({})),
            Value::String(text) => registry.parse_input(text.as_bytes()),
            input => Ok(input),
        };
        let result = async { registry.call_json(&self.name, input?).await }.await;
        self.reply(result)
    }

    /// The answer that carries this result, for a host that decides not to [run](Self::run) the
    /// call.
    pub fn reply(self, result: Result<Value>) -> Value {
        let is_error = result.is_err();
        let text = result.unwrap_or_else(|error| error.to_json()).to_string();
        let id = self.id;
        match self.api {
            Api::OpenAi => json!({ "role": "tool", "tool_call_id": id, "content": text }),
            Api::OpenAiResponses => {
                json!({ "type": "function_call_output", "call_id": id, "output": text })
            }
            Api::Anthropic => {
                json!({ "type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error })
            }
        }
    }
}

impl Registry {
    /// Runs a model's [tool call](ToolCall), and returns what to send back: a `tool` message or a
    /// `function_call_output` item for OpenAI, a `tool_result` block for Anthropic.
    ///
    /// It fails only if `call` is not a tool call. The skill's own failure is in the answer.
    pub async fn answer_tool_call(&self, call: Value) -> Result<Value> {
        Ok(ToolCall::from_json(call)?.run(self).await)
    }

    /// [`answer_tool_call`](Self::answer_tool_call), waiting on this thread.
    pub fn answer_tool_call_blocking(&self, call: Value) -> Result<Value> {
        block_on(self.answer_tool_call(call))
    }
}
