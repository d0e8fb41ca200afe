//! What callers send: slips that are mended, mistakes that are explained, sizes that are refused.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use agent_skills_core::prelude::*;
use agent_skills_runtime::{Config, Outcome, Registry};
use proptest::prelude::{ProptestConfig, prop_assert, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

#[contract]
enum Speed {
    /// Tomorrow.
    Express,
    /// This week.
    Standard,
}

#[contract(input)]
struct Line {
    #[field(min = 1)]
    count: u8,
}

#[contract(input)]
#[serde(tag = "by")]
enum Payment {
    Card { instalments: u8 },
    Voucher { code: String },
}

#[contract(input)]
struct Order {
    reference: String,
    #[field(default)]
    gift: bool,
    #[field(default = 1.0)]
    weight: f64,
    speed: Option<Speed>,
    first: Option<Line>,
    #[field(default)]
    lines: Vec<Line>,
    #[field(default)]
    stock: BTreeMap<String, u64>,
    payment: Option<Payment>,
    extra: Option<Value>,
}

#[contract]
struct Echo {
    order: Order,
}

#[skill(manifest = "inline = true")]
async fn echoes(order: Order) -> Result<Echo> {
    Ok(Echo { order })
}

#[contract(input, one_of(url, html))]
struct Page {
    url: Option<String>,
    html: Option<String>,
}

#[contract]
struct Nothing {}

#[skill(manifest = "")]
async fn read_page(_: Page) -> Result<Nothing> {
    Ok(Nothing {})
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let config = Config::from_toml("limits = { max_input_bytes = 100000, max_input_depth = 10 }");
    Registry::builder()
        .skill::<Echoes>()
        .skill::<ReadPage>()
        .config(config.unwrap())
        .build()
        .unwrap()
});

fn invoke(input: Value) -> Outcome {
    pollster::block_on(REGISTRY.invoke(REGISTRY.resolve("echoes").unwrap(), input))
}

fn refusal(input: Value) -> SkillError {
    invoke(input).result.unwrap_err()
}

#[test]
fn slips_with_one_reading_are_mended_and_noted() {
    let outcome = invoke(json!({
        "reference": "007",
        "gift": "True",
        "weight": null,
        "lines": r#"[{"count": "200"}]"#,
        "stock": { "a/b": "18446744073709551615" },
        "payment": { "by": "card", "instalments": "3" },
        "extra": "12",
    }));
    assert_eq!(
        outcome.result.unwrap()["order"],
        json!({
            "reference": "007", "gift": true, "weight": 1.0, "speed": null, "first": null,
            "lines": [{ "count": 200 }], "stock": { "a/b": u64::MAX },
            "payment": { "by": "card", "instalments": 3 }, "extra": "12",
        })
    );
    let paths: Vec<_> = outcome.repairs.iter().map(|repair| repair.path.as_str()).collect();
    assert_eq!(
        paths,
        ["/weight", "/gift", "/lines", "/lines/0/count", "/stock/a~1b", "/payment/instalments"]
    );
}

#[test]
fn a_whole_input_sent_as_a_string_is_read() {
    assert_eq!(invoke(json!(r#"{"reference": "a"}"#)).result.unwrap()["order"]["reference"], "a");
}

#[test]
fn nothing_is_mended_at_a_loss() {
    for input in [
        json!({ "reference": 7 }),
        json!({ "reference": null }),
        json!({ "reference": "a", "gift": "yes" }),
        json!({ "reference": "a", "gift": 1 }),
        json!({ "reference": "a", "weight": "007" }),
        json!({ "reference": "a", "weight": "1,5" }),
        json!({ "reference": "a", "weight": "1e-999" }),
        json!({ "reference": "a", "weight": "0.12345678901234567890123" }),
        json!({ "reference": "a", "first": { "count": "2.5" } }),
        json!({ "reference": "a", "first": r#"{"count": 1.00000000000000000001}"# }),
        json!({ "reference": "a", "unknown": null }),
    ] {
        assert!(refusal(input.clone()).is(PlatformError::InvalidInput), "{input}");
    }
}

#[test]
fn a_typed_call_is_never_mended() {
    let order = Order::builder().reference("a").weight(f64::NAN).build();
    assert!(REGISTRY.call_blocking::<Echoes>(order).unwrap_err().is(PlatformError::InvalidInput));
}

#[test]
fn one_error_lists_every_problem_with_the_nearest_name_or_value() {
    let error = refusal(json!({
        "referense": "a",
        "gift": "true",
        "speed": "Expres",
        "first": { "count": 0 },
        "lines": [{ "count": 1 }, {}],
        "payment": { "by": "voucher", "code": 5 },
    }));
    assert_eq!(error.details["missing_fields"], json!(["reference", "lines/1/count"]));
    let mut problems: Vec<_> = error.message.split("; ").collect();
    problems.sort_unstable();
    assert_eq!(
        problems,
        [
            "/first/count: 0 is less than the minimum of 1",
            "/lines/1/count: this field is required",
            r#"/payment/code: 5 is not of type "string""#,
            "/reference: this field is required",
            r#"/referense: there is no such field (did you mean "reference"?)"#,
            r#"/speed: "Expres" is not one of "express", "standard" (did you mean "express"?)"#,
        ]
    );
    assert_eq!(error.details["problems"].as_array().unwrap().len(), 6);
}

#[test]
fn exactly_one_of_two_fields_is_asked_for_in_words() {
    let call = |input| REGISTRY.call_json_blocking("read-page", input);
    assert!(call(json!({ "url": null, "html": "a" })).is_ok());
    for input in [json!({}), json!({ "url": null }), json!({ "url": "a", "html": "b" })] {
        assert_eq!(call(input).unwrap_err().message, "give exactly one of url, html");
    }
}

#[test]
fn an_error_stays_short_however_wrong_the_input() {
    let long = "x".repeat(20_000);
    let error = refusal(
        json!({ "gift": long, &long: 1, "stock": { &long: true }, "lines": vec![0; 5_000] }),
    );
    assert!(error.to_json().to_string().len() < 10_000);
    assert!(error.message.ends_with("; and more"));
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!([inner]));
    assert!(invoke(json!({ "reference": "a", "extra": nested(9) })).result.is_ok());
    assert!(
        refusal(json!({ "reference": "a", "extra": nested(10) })).is(PlatformError::InputTooDeep)
    );
    let smuggled = json!({ "reference": "a", "extra": nested(10) }).to_string();
    assert!(refusal(json!(smuggled)).is(PlatformError::InputTooDeep));
    assert!(refusal(json!({ "reference": "x".repeat(100_000) })).is(PlatformError::InputTooLarge));

    let parse = |text: &str| REGISTRY.parse_input(text.as_bytes());
    assert!(parse(&"[".repeat(90_000)).unwrap_err().is(PlatformError::InputTooDeep));
    assert!(parse(&" ".repeat(100_001)).unwrap_err().is(PlatformError::InputTooLarge));
    assert!(parse("{'a': 1}").unwrap_err().message.contains("line 1 column 2"));
    assert_eq!(parse("\u{feff}{\r\n}\r\n").unwrap(), json!({}));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn quoting_a_value_changes_nothing(
        reference in "[0-9]{1,5}|true|null|\\[\\]",
        gift: bool,
        weight in proptest::num::f64::NORMAL,
        counts in proptest::collection::vec(1..=u8::MAX, 0..4),
    ) {
        let lines: Value = counts.iter().map(|count| json!({ "count": count })).collect();
        let plain = invoke(json!({ "reference": reference, "gift": gift, "weight": weight, "lines": lines }));
        let quoted = invoke(json!({
            "reference": reference, "gift": gift.to_string(), "weight": weight.to_string(), "lines": lines.to_string(),
        }));
        prop_assert!(plain.repairs.is_empty());
        prop_assert_eq!(&plain.result.as_ref().unwrap()["order"]["reference"], &reference);
        prop_assert_eq!(plain.result, quoted.result);
    }
}
