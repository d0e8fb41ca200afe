//! What models are told about a skill, and how their calls are answered.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use agent_skills_core::prelude::*;
use agent_skills_runtime::Registry;
use agent_skills_runtime::tools::{Format, definition, definitions, input_schema, output_schema};

#[contract]
enum Speed {
    /// Tomorrow.
    Express,
    /// This week.
    Standard,
}

#[contract(input)]
#[serde(tag = "by")]
enum Payment {
    Card { instalments: u8 },
    Voucher { code: String },
}

#[contract(input, one_of(street, locker))]
struct Parcel {
    /// How fast.
    speed: Option<Speed>,
    #[field(above = 0, default = 1.0)]
    weight: f64,
    street: Option<String>,
    locker: Option<u32>,
}

#[contract]
struct Receipt {
    parcel: Parcel,
}

#[skill(manifest = "effect = 'send'")]
async fn ship(parcel: Parcel) -> Result<Receipt> {
    Ok(Receipt { parcel })
}

#[contract(input)]
struct Tree {
    anything: Value,
    counts: BTreeMap<String, u64>,
    by_number: BTreeMap<u8, Option<Speed>>,
    pair: (u8, String),
    payment: Option<Payment>,
    children: Vec<Tree>,
}

#[contract]
struct Forest {
    tree: Tree,
}

#[skill(manifest = "capabilities = ['clock']")]
async fn plant(tree: Tree) -> Result<Forest> {
    Ok(Forest { tree })
}

static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::builder().skill::<Ship>().skill::<Plant>().build().unwrap());

fn tool(name: &str, format: Format) -> Value {
    definition(REGISTRY.resolve(name).unwrap(), format)
}

fn assert_portable(schema: &Value) {
    let keywords = schema.as_object().unwrap_or_else(|| panic!("{schema} is a boolean schema"));
    for keyword in ["$ref", "$defs", "$schema", "oneOf", "const", "format", "x-rust-type"] {
        assert!(!keywords.contains_key(keyword), "{keyword} in {schema}");
    }
    assert!(!schema["type"].is_array(), "{schema}");
    assert!(keywords.contains_key("type") || keywords.contains_key("anyOf"), "{schema}");
    let fields = schema["properties"].as_object().into_iter().flat_map(|all| all.values());
    let options = schema["anyOf"].as_array().into_iter().flatten();
    let values = schema.get("additionalProperties").filter(|values| **values != false);
    fields.chain(options).chain(schema.get("items")).chain(values).for_each(assert_portable);
}

#[test]
fn advertised_schemas_have_nothing_that_clients_refuse() {
    for entry in REGISTRY.entries() {
        assert_portable(&input_schema(entry.contract()));
        assert_portable(&output_schema(entry.contract()));
    }
}

#[test]
fn what_the_portable_form_drops_is_said_in_words() {
    assert_eq!(
        tool("ship", Format::Anthropic)["input_schema"],
        json!({
            "type": "object",
            "properties": {
                "speed": {
                    "type": "string",
                    "enum": ["express", "standard"],
                    "description": r#"How fast. "express": Tomorrow. "standard": This week."#,
                },
                "weight": { "type": "number", "exclusiveMinimum": 0, "default": 1.0 },
                "street": { "type": "string" },
                "locker": { "type": "integer", "minimum": 0 },
            },
            "additionalProperties": false,
            "description": "Give exactly one of `street`, `locker`.",
        })
    );
}

#[test]
fn strict_mode_requires_every_field_and_its_nulls_are_accepted() {
    let function = &tool("ship", Format::OpenAiStrict)["function"];
    assert_eq!(function["strict"], true);
    let parameters = &function["parameters"];
    assert_eq!(parameters["required"], json!(["speed", "weight", "street", "locker"]));
    assert_eq!(
        parameters["properties"]["weight"],
        json!({
            "anyOf": [{ "type": "number", "exclusiveMinimum": 0 }, { "type": "null" }],
            "description": "(default: 1.0)",
        })
    );

    let input = json!({ "speed": null, "weight": null, "street": null, "locker": 7 });
    assert!(jsonschema::is_valid(parameters, &input));
    assert_eq!(REGISTRY.call_json_blocking("ship", input).unwrap()["parcel"]["weight"], 1.0);
}

#[test]
fn an_input_that_a_dialect_cannot_express_keeps_its_json_schema() {
    let portable = input_schema(REGISTRY.resolve("plant").unwrap().contract());
    let function = &tool("plant", Format::OpenAiStrict)["function"];
    assert_eq!((&function["strict"], &function["parameters"]), (&json!(false), &portable));
    assert_eq!(tool("plant", Format::Gemini)["parametersJsonSchema"], portable);
}

#[test]
fn gemini_gets_only_keywords_that_it_has() {
    let tools = definitions([REGISTRY.resolve("ship").unwrap()], Format::Gemini);
    let parameters = &tools[0]["functionDeclarations"][0]["parameters"];
    assert_eq!(parameters.get("additionalProperties"), None);
    assert_eq!(
        parameters["properties"]["weight"],
        json!({ "type": "number", "default": 1.0, "description": "(exclusiveMinimum: 0)" })
    );
}

#[test]
fn annotations_follow_the_effect_and_the_capabilities() {
    let hints = |reads: bool, open: bool| {
        json!({
            "readOnlyHint": reads, "destructiveHint": !reads, "idempotentHint": reads, "openWorldHint": open,
        })
    };
    assert_eq!(tool("plant", Format::Mcp)["annotations"], hints(true, false));
    assert_eq!(tool("ship", Format::Mcp)["annotations"], hints(false, true));
}

#[test]
fn each_api_gets_its_own_kind_of_answer() {
    let output = REGISTRY.call_json_blocking("ship", json!({ "locker": 7 })).unwrap().to_string();
    let function = json!({ "name": "ship", "arguments": r#"{"locker": 7}"# });
    for (call, answer) in [
        (
            json!({ "type": "function", "id": "c1", "function": function }),
            json!({ "role": "tool", "tool_call_id": "c1", "content": output }),
        ),
        (
            json!({ "type": "function_call", "id": "f", "call_id": "c2", "name": "ship", "arguments": function["arguments"] }),
            json!({ "type": "function_call_output", "call_id": "c2", "output": output }),
        ),
        (
            json!({ "type": "tool_use", "id": "c3", "name": "ship", "input": { "locker": 7 } }),
            json!({ "type": "tool_result", "tool_use_id": "c3", "content": output, "is_error": false }),
        ),
    ] {
        assert_eq!(REGISTRY.answer_tool_call_blocking(call).unwrap(), answer);
    }
}

#[test]
fn a_models_mistake_is_an_answer_and_a_programs_mistake_is_an_error() {
    for (name, arguments, code) in [
        ("shipp", "{}", "UNKNOWN_SKILL"),
        ("ship", "{\"lock", "INVALID_INPUT"),
        ("ship", "", "INVALID_INPUT"),
    ] {
        let function = json!({ "name": name, "arguments": arguments });
        let call = json!({ "type": "function", "id": "c", "function": function });
        let answer = REGISTRY.answer_tool_call_blocking(call).unwrap();
        let content: Value = serde_json::from_str(answer["content"].as_str().unwrap()).unwrap();
        assert_eq!(content["error"]["code"], code);
    }
    let error = REGISTRY.answer_tool_call_blocking(json!({ "role": "assistant" })).unwrap_err();
    assert_eq!(error.message, "this is not a tool call: missing field `type`");
}
