#![allow(unused)]
use agent_skills_core::prelude::*;

#[contract(output)]
struct UnknownRole {}

#[contract(input)]
struct UnknownBound {
    #[field(maximum = 5)]
    count: u8,
}

#[contract(input)]
struct BoundOfAnotherType {
    #[field(max = 5)]
    text: String,
}

#[contract(input)]
struct OptionWithDefault {
    #[field(default = 5)]
    count: Option<u8>,
}

#[contract(input, one_of(url, html))]
struct OneOfRequired {
    url: String,
    html: Option<String>,
}

#[contract(pattern = "[a-")]
struct BadPattern(String);

#[contract(len = 12)]
struct OpenNewtype(pub String);

#[contract(len = 12)]
struct MerchantId(String);

#[derive(ErrorCode)]
enum NoHint {
    /// It is gone.
    #[code(kind = Validation)]
    Gone,
}

#[derive(ErrorCode)]
enum NoDescription {
    #[code(kind = Validation, hint = "Pick another.")]
    Gone,
}

fn main() {
    MerchantId(String::from("too short"));
}
