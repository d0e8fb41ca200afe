#![allow(unused)]
use agent_skills_core::prelude::*;

#[contract(input)]
struct Input {}

#[contract]
struct Output {}

#[skill(manifest = "")]
fn not_async(input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = "")]
async fn loose_parameters(text: String, count: u8) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = "")]
async fn context_first(ctx: &Context, input: Input) -> Result<Output> {
    Ok(Output {})
}

#[skill(manifest = "")]
async fn no_result(input: Input) -> Output {
    Output {}
}

#[skill(manifest = "")]
async fn open_input(input: Output) -> Result<String> {
    Ok(String::new())
}

#[skill(timeout = "5s")]
async fn manifest_key_as_option(input: Input) -> Result<Output> {
    Ok(Output {})
}

fn main() {}
