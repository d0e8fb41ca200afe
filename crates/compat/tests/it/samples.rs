//! Generated inputs.

use agent_skills_compat::samples;
use serde_json::{Value, json};

use crate::contracts::payment;
use crate::support::accepts;

#[test]
fn samples_are_valid_distinct_and_reach_the_edges() {
    let schema = &payment()["input"];
    let all = samples(schema, 7, 100);
    assert_eq!(all.len(), 100);
    assert!(all.iter().enumerate().all(|(at, it)| accepts(schema, it) && !all[..at].contains(it)));
    assert_eq!(all[0], json!({"amount": 1, "currency": "CNY", "merchant_id": "aaaaaaaaaaaa"}));

    let some = |field: &str, value: Value| all.iter().any(|it| it[field] == value);
    assert!(["CNY", "USD", "EUR"].into_iter().all(|it| some("currency", it.into())));
    assert!(
        [json!(0), json!(100), Value::Null].into_iter().all(|it| some("risk_score_threshold", it))
    );
    assert!(all.iter().any(|it| !it["merchant_id"].as_str().unwrap().is_ascii()));
}

#[test]
fn a_seed_decides_them() {
    let schema = &payment()["input"];
    assert_eq!(samples(schema, 1, 20), samples(schema, 1, 20));
    assert_ne!(samples(schema, 1, 20), samples(schema, 2, 20));
}

#[test]
fn patterns_maps_and_recursion_have_many() {
    for schema in [
        json!({"type": "string", "pattern": r"^[A-Z]{2}-\d{4}$"}),
        json!({"type": "object", "additionalProperties": {"type": "integer"}}),
        json!({"type": "object", "properties": {"kids": {"type": "array", "items": {"$ref": "#"}}}}),
    ] {
        let all = samples(&schema, 3, 10);
        assert_eq!(all.len(), 10, "{schema}");
        assert!(all.iter().all(|it| accepts(&schema, it)));
    }
}

#[test]
fn a_small_schema_has_few() {
    assert_eq!(samples(&json!({"type": "boolean"}), 0, 10), [true, false]);
    assert_eq!(samples(&json!(false), 0, 10), [(); 0].map(|()| Value::Null));
    assert!(samples(&json!({"type": 3}), 0, 10).is_empty());
}
