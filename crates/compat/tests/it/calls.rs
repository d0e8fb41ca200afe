//! What a caller sends and reads, against its callee.

use agent_skills_compat::check_call;
use serde_json::{Value, json};

use crate::contracts::{parsed, with};

/// What is wrong with one caller once its callee has these edits.
fn misfits(edits: &[(&str, Value)]) -> Vec<String> {
    let call = json!({
        "version": "1",
        "sends": {
            "type": "object",
            "properties": {
                "amount": {"type": "number", "minimum": 1},
                "currency": {"const": "EUR"},
                "merchant_id": {"type": "string", "pattern": r"^M\d{11}$"},
            },
            "required": ["amount", "currency", "merchant_id"],
        },
        "reads": {
            "type": "object",
            "properties": {"approved": {"type": "boolean"}, "reasons": {"type": ["array", "null"]}},
            "required": ["approved"],
        },
    });
    let found = check_call(&serde_json::from_value(call).unwrap(), &parsed(&with(edits)));
    found.into_iter().map(|it| it.message.replace("`check-transaction`", "it")).collect()
}

#[test]
fn a_call_fits_while_what_it_uses_is_kept() {
    assert_eq!(misfits(&[]), [""; 0]);
    let unused = [
        ("/input/properties/risk_score_threshold", Value::Null),
        ("/input/$defs/Currency/oneOf/0", Value::Null),
        ("/output/properties/risk_score/type", json!("string")),
    ];
    assert_eq!(misfits(&unused), [""; 0]);
}

#[test]
fn the_callee_must_take_what_is_sent() {
    assert_eq!(
        misfits(&[("/input/$defs/Currency/oneOf/2", Value::Null)]),
        [r#"may send "EUR" as `currency`, which it refuses"#]
    );
    assert_eq!(
        misfits(&[("/input/required/-", json!("risk_score_threshold"))]),
        ["may leave out `risk_score_threshold`, which it requires"]
    );
    assert_eq!(
        misfits(&[("/input/properties/amount", Value::Null), ("/input/required/0", Value::Null)]),
        ["sends `amount`, which it does not take"]
    );
}

#[test]
fn the_callee_must_supply_what_is_read() {
    assert_eq!(
        misfits(&[
            ("/output/properties/approved", Value::Null),
            ("/output/required/0", Value::Null)
        ]),
        ["needs `approved`, which it may not give"]
    );
    assert_eq!(
        misfits(&[("/output/properties/approved/type", json!(["boolean", "null"]))]),
        ["cannot read null as `approved`, which it may give"]
    );
    assert_eq!(
        misfits(&[
            ("/output/properties/reasons", Value::Null),
            ("/output/required/2", Value::Null)
        ]),
        ["reads `reasons`, which it does not have"]
    );
    assert_eq!(
        misfits(&[("/exports/0", Value::Null)]),
        ["reads `approved`, which it does not export"]
    );
}
