//! Skills as a model's tools: their definitions, and the answers to its calls.
//!
//! ```
//! # mod skill_count_words {
//! #     use agent_skills_core::prelude::*;
//! #     #[contract(input)] pub struct Input { pub text: String }
//! #     #[contract] pub struct Output { pub words: usize }
//! #     #[skill(manifest = "")]
//! #     pub async fn count_words(input: Input) -> Result<Output> {
//! #         Ok(Output { words: input.text.split_whitespace().count() })
//! #     }
//! # }
//! use agent_skills_runtime::tools::{self, Format};
//! use agent_skills_runtime::{Registry, json};
//!
//! let registry = Registry::builder().skill::<skill_count_words::CountWords>().build()?;
//!
//! let tools = tools::definitions(registry.entries(), Format::Anthropic);
//! assert_eq!(tools[0]["name"], "count-words");
//!
//! let call = json!({ "type": "tool_use", "id": "t1", "name": "count-words", "input": { "text": "a b" } });
//! assert_eq!(
//!     registry.answer_tool_call_blocking(call)?,
//!     json!({ "type": "tool_result", "tool_use_id": "t1", "content": r#"{"words":2}"#, "is_error": false })
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod definition;
mod dialect;

pub use self::call::ToolCall;
pub use self::definition::{
    Format, UnknownFormat, definition, definitions, description, input_schema, output_schema,
};
