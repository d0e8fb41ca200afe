use std::sync::Arc;

use agent_skills_core::effect::{Host, Request, Response};
use agent_skills_core::prelude::*;
use agent_skills_core::{AnySkill, BoxFuture, Contract, serde_json};

/// A warehouse's code.
#[contract(len = 3, pattern = "^[A-Z仓]+$")]
struct Depot(String);

#[contract(above = 0, max = 1)]
struct Share(f64);

#[contract]
enum Speed {
    NextDay,
    Whenever,
}

#[contract(input, one_of(sku, name))]
struct Input {
    /// Its code.
    sku: Option<String>,
    #[field(min_len = 1)]
    name: Option<String>,
    #[field(min = 1, default = 2)]
    count: u32,
    #[field(default = "none")]
    note: String,
    #[field(default = Speed::NextDay)]
    speed: Speed,
    #[field(max_len = 2, default)]
    depots: Vec<Depot>,
}

#[contract]
struct Output {
    count: u32,
    share: Option<Share>,
}

#[contract(settings)]
struct Settings {
    token: Option<Secret>,
}

#[contract(call = "query-stock", reads = Stock)]
struct Query {
    sku: Option<String>,
}

#[contract]
struct Stock {
    available: u32,
}

/// Orders stock.
#[skill(
    settings = Settings,
    calls(Query),
    manifest = r#"
        version = "2.1.0"
        timeout = "2m"
        capabilities = ["secrets", "settings"]
        calls = { query-stock = "1.2" }
    "#
)]
async fn order_stock(input: Input, ctx: &Context) -> Result<Output> {
    let stock = ctx.call(Query { sku: input.sku }).await?;
    Ok(Output { count: input.count.min(stock.available), share: None })
}

const SKILL: AnySkill = AnySkill::of::<OrderStock>();

struct Warehouse;

impl Host for Warehouse {
    fn perform(&self, request: Request) -> BoxFuture<'_, Result<Response>> {
        assert_eq!(request, Request::Call { skill: "query-stock".into(), input: json!({}) });
        Box::pin(async { Ok(Response::Call(json!({ "available": 9, "added_later": true }))) })
    }
}

fn run(input: Value) -> Result<Value> {
    pollster::block_on(SKILL.run(input, Context::new(Arc::new(Warehouse))))
}

#[test]
fn the_manifest_and_the_doc_comment_reach_the_contract() {
    let contract = SKILL.contract().unwrap();
    assert_eq!((SKILL.name(), SKILL.version()), ("order-stock", "2.1.0"));
    assert_eq!((contract.description.as_str(), contract.timeout_ms), ("Orders stock.", 120_000));
    assert_eq!(contract.settings.unwrap()["properties"]["token"]["writeOnly"], true);
}

#[test]
fn an_input_is_closed_and_has_its_bounds_defaults_and_rust_types() {
    let input = SKILL.declared_contract().input;
    assert_eq!(input["additionalProperties"], false);
    assert_eq!(input["oneOf"][1]["required"], json!(["name"]));
    assert_eq!(input["$defs"]["Speed"]["enum"], json!(["next_day", "whenever"]));
    assert_eq!(
        input["properties"],
        json!({
            "sku": { "description": "Its code.", "type": ["string", "null"], "x-rust-type": "Option<String>" },
            "name": { "type": ["string", "null"], "minLength": 1, "x-rust-type": "Option<String>" },
            "count": { "type": "integer", "format": "uint32", "minimum": 1, "default": 2, "x-rust-type": "u32" },
            "note": { "type": "string", "default": "none", "x-rust-type": "String" },
            "speed": { "$ref": "#/$defs/Speed", "default": "next_day", "x-rust-type": "Speed" },
            "depots": {
                "type": "array", "maxItems": 2, "default": [], "x-rust-type": "Vec<Depot>",
                "items": {
                    "description": "A warehouse's code.", "type": "string",
                    "minLength": 3, "maxLength": 3, "pattern": "^[A-Z仓]+$", "x-rust-inner": "String",
                },
            },
        })
    );
}

#[test]
fn an_output_is_open_and_always_has_its_fields() {
    let output = SKILL.declared_contract().output;
    assert_eq!(output.get("additionalProperties"), None);
    assert_eq!(output["required"], json!(["count", "share"]));
    assert_eq!(output["properties"]["share"]["exclusiveMinimum"], 0);
}

#[test]
fn a_call_leaves_out_an_unset_field_and_ignores_new_ones() {
    let call = &SKILL.declared_contract().calls["query-stock"];
    assert_eq!(call.version, "1.2");
    assert_eq!(call.sends["properties"]["sku"]["type"], "string");
    assert_eq!(call.sends.get("required"), None);
    assert_eq!(call.reads["required"], json!(["available"]));
    assert_eq!(run(json!({ "name": "tea" })).unwrap(), json!({ "count": 2, "share": null }));
}

#[test]
fn the_builder_and_json_have_the_same_defaults() {
    let from_json: Input = serde_json::from_value(json!({ "name": "tea" })).unwrap();
    assert_eq!(Input::builder().name("tea").build(), from_json);
}

#[test]
fn a_newtype_holds_no_wrong_value() {
    assert_eq!("A仓B".parse::<Depot>().unwrap().to_string(), "A仓B");
    let refusal = |text: &str| text.parse::<Depot>().unwrap_err().message;
    assert_eq!(refusal("AB"), r#"Depot must have a length of 3, and "AB" does not"#);
    assert_eq!(refusal("abc"), r#"Depot must match ^[A-Z仓]+$, and "abc" does not"#);
    assert!(serde_json::from_value::<Depot>(json!("abc")).is_err());

    assert_eq!(*Share::try_from(1.0).unwrap(), 1.0);
    for wrong in [0.0, 1.01, f64::NAN, f64::INFINITY] {
        assert!(Share::try_from(wrong).is_err(), "{wrong}");
    }
}

#[test]
fn a_whole_number_with_a_decimal_point_is_an_integer() {
    assert_eq!(run(json!({ "name": "tea", "count": 5.0 })).unwrap()["count"], 5);
}

#[test]
fn a_number_too_large_for_its_rust_type_is_the_callers_mistake() {
    let error = run(json!({ "name": "tea", "count": 5_000_000_000_u64 })).unwrap_err();
    assert!(error.is(PlatformError::InvalidInput));
    assert_eq!(error.details["problems"][0]["path"], "/count");
}

#[test]
fn a_contract_reads_back_however_an_editor_saved_it() {
    let contract = SKILL.declared_contract();
    let saved = format!("\u{feff}{}", contract.to_json().replace('\n', "\r\n"));
    assert_eq!(Contract::from_json(&saved).unwrap(), contract);
}
