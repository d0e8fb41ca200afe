//! Skills that call skills.

use agent_skills_core::prelude::*;
use agent_skills_runtime::Registry;

#[contract(input)]
pub(crate) struct Input {
    #[field(max_len = 8)]
    sku: String,
    #[field(default = 1)]
    shelves: u32,
}

#[contract]
pub(crate) struct Stock {
    available: u32,
}

#[derive(ErrorCode)]
enum Code {
    /// The warehouse does not answer.
    #[code(kind = Unavailable, hint = "Try again.")]
    WarehouseDown,
}

#[skill(errors = Code, manifest = "version = '1.4.0'\ntimeout = '60m'")]
pub(crate) async fn query_stock(input: Input) -> Result<Stock> {
    match input.sku.as_str() {
        "down" => Err(Code::WarehouseDown.because("no answer")),
        "hang" => std::future::pending().await,
        _ => Ok(Stock { available: 7 * input.shelves }),
    }
}

#[contract(input)]
pub(crate) struct Wish {
    sku: String,
}

#[contract(call = "query-stock", reads = Stock)]
struct Query {
    sku: String,
    shelves: Option<u32>,
}

#[skill(calls(Query), manifest = "timeout = '500ms'\ncalls = { query-stock = '1.2' }")]
pub(crate) async fn plan_order(wish: Wish, ctx: &Context) -> Result<Stock> {
    ctx.call(Query { sku: wish.sku, shelves: None }).await
}

#[skill(errors = Code, calls(Query), manifest = "calls = { query-stock = '1' }")]
async fn share_codes(wish: Wish, ctx: &Context) -> Result<Stock> {
    ctx.call(Query { sku: wish.sku, shelves: None }).await
}

#[skill(manifest = "")]
async fn call_unannounced(wish: Wish, ctx: &Context) -> Result<Stock> {
    ctx.call(Query { sku: wish.sku, shelves: None }).await
}

#[contract(call = "recurse", reads = Stock)]
struct Again {
    sku: String,
}

#[skill(calls(Again), manifest = "calls = { recurse = '1' }")]
async fn recurse(wish: Wish, ctx: &Context) -> Result<Stock> {
    match ctx.call(Again { sku: wish.sku }).await {
        Err(error) if error.is(PlatformError::CallTooDeep) => Ok(Stock { available: 1 }),
        below => Ok(Stock { available: below?.available + 1 }),
    }
}

fn call(skill: &str, sku: &str) -> Result<Value> {
    let registry =
        Registry::builder().skill::<QueryStock>().skill::<PlanOrder>().skill::<ShareCodes>();
    let registry = registry.skill::<CallUnannounced>().skill::<Recurse>().build().unwrap();
    registry.call_json_blocking(skill, json!({ "sku": sku }))
}

#[test]
fn a_declared_callee_answers_with_its_own_defaults() {
    assert_eq!(call("plan-order", "tea").unwrap(), json!({ "available": 7 }));
}

#[test]
fn an_undeclared_callee_is_refused() {
    assert!(call("call-unannounced", "tea").unwrap_err().is(PlatformError::UndeclaredCapability));
}

#[test]
fn a_callees_error_keeps_its_kind_and_shows_its_code_only_if_the_caller_declares_it() {
    let error = call("plan-order", "down").unwrap_err();
    assert_eq!((&*error.code, error.kind), ("CALLEE_FAILED", ErrorKind::Unavailable));
    assert_eq!(error.details["cause"]["code"], "WAREHOUSE_DOWN");
    assert!(call("share-codes", "down").unwrap_err().is(Code::WarehouseDown));
}

#[test]
fn an_input_that_the_callee_refuses_is_the_calling_skills_fault() {
    let error = call("plan-order", "much too long").unwrap_err();
    assert_eq!((&*error.code, error.kind), ("CALLEE_FAILED", ErrorKind::Internal));
}

#[test]
fn a_callee_has_no_more_time_than_its_caller() {
    assert_eq!(call("plan-order", "hang").unwrap_err().kind, ErrorKind::Timeout);
}

#[test]
fn a_chain_ends_at_the_stated_depth() {
    assert_eq!(call("recurse", "tea").unwrap(), json!({ "available": 8 }));
}
