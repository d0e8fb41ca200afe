#![allow(unused)]
use agent_skills_core::prelude::*;

#[contract(input)]
struct Input {}

#[contract]
struct Output {}

#[contract(settings)]
struct Settings {}

#[contract(call = "query-stock", reads = Output)]
struct Query {}

#[skill]
async fn in_a_package_of_another_name(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = r#"timeuot = "5s""#)]
async fn misspelt_key(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = r#"effect = "delete""#)]
async fn unknown_word(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = r#"timeout = "5""#)]
async fn timeout_without_unit(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = r#"calls = { query-stock = "latest" }"#)]
async fn bad_requirement(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = r#"calls = { query-stock = "1" }"#)]
async fn call_not_described(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(calls(Query), manifest = "")]
async fn call_not_listed(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(settings = Settings, manifest = "")]
async fn settings_not_declared(input: Input) -> Result<Output> {
    Ok(Output {})
}

fn main() {}
