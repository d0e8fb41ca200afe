//! Plain schemas, as sets of values.

use agent_skills_compat::{Subset, check_schema, subset};
use serde_json::{Value, json};

use crate::support::accepts;

#[track_caller]
fn witness(a: &Value, b: &Value) -> Value {
    let Subset::No { witness: Some(witness) } = subset(a, b) else { panic!("{:?}", subset(a, b)) };
    assert!(accepts(a, &witness) && !accepts(b, &witness));
    witness
}

/// `narrow` is within `wide`, and a value shows that `wide` is not within `narrow`.
#[track_caller]
fn strictly(narrow: Value, wide: Value) -> Value {
    assert_eq!(subset(&narrow, &wide), Subset::Yes);
    witness(&wide, &narrow)
}

fn pattern(pattern: &str) -> Value {
    json!({"type": "string", "pattern": pattern})
}

#[test]
fn the_three_answers_serialize() {
    let shown = |a, b| json!(subset(&a, &b));
    assert_eq!(shown(json!(false), json!({})), json!({"subset": true}));
    assert_eq!(
        shown(json!({"type": "null"}), json!(false)),
        json!({"subset": false, "witness": null})
    );
    assert_eq!(shown(pattern(r"^(a+)\1$"), pattern("^(aa)+$")), json!({"subset": null}));
}

#[test]
fn patterns_are_compared_as_languages() {
    assert_eq!(strictly(pattern("^[a-z]+$"), pattern("^[a-z0-9]+$")), "0");
    assert_eq!(strictly(pattern(r"^\d{4}-\d{2}$"), pattern(r"^\d+-\d+$")), "0-0");
    assert_eq!(strictly(pattern("^(?!admin$)[a-z]+$"), pattern("^[a-z]+$")), "admin");
    assert_eq!(strictly(pattern("^.+$"), pattern(r"^[\s\S]+$")), "\n");
    assert_eq!(strictly(pattern(r"^[\x00-\x7f]*$"), json!({"type": "string"})), "é");
    strictly(pattern(r"^(?=.*\d)(?=.*[A-Z]).{8,}$"), pattern(r"^(?=.*\d).{8,}$"));
    strictly(pattern("^[A-Z]{3}$"), json!({"type": "string", "maxLength": 3}));
    strictly(pattern(r"^\p{Lu}+$"), pattern(r"^\p{L}+$"));
    strictly(pattern("^(red|green)$"), json!({"enum": ["red", "green", "blue"]}));
}

#[test]
fn patterns_that_no_automaton_reads_still_get_counterexamples() {
    witness(&pattern("^[a-z-]+$"), &pattern("^[a-z-]+(?<!-)$"));
    witness(&pattern("^[a-z.]+$"), &pattern(r"^(?:[a-z]|\.(?!\.))+$"));
    witness(&pattern(r"^([a-z])\1$"), &pattern("^aa$"));
    witness(&pattern(r"^v(?!0)\d+$"), &pattern(r"^v\d$"));
}

#[test]
fn numbers_are_exact() {
    let up_to = |most: u64| json!({"type": "integer", "minimum": 0, "maximum": most});
    assert_eq!(strictly(up_to(1 << 53), up_to((1 << 53) + 1)), (1_u64 << 53) + 1);
    assert_eq!(strictly(up_to(u64::MAX - 1), up_to(u64::MAX)), u64::MAX);
    let step = |step: f64| json!({"type": "number", "multipleOf": step, "minimum": 0.25});
    assert_eq!(strictly(step(0.5), step(0.1)), 0.3);
    let between = json!({"type": "number", "exclusiveMinimum": 1e-30, "exclusiveMaximum": 2e-30});
    witness(&between, &json!({"type": "integer"}));
}

#[test]
fn large_limits_get_large_counterexamples() {
    let text = |most: u32| json!({"type": "string", "maxLength": most});
    assert_eq!(strictly(text(100_000), text(1_000_000)).as_str().unwrap().len(), 100_001);
    let code = |most: u32| json!({"type": "string", "pattern": "^[0-9]+$", "maxLength": most});
    strictly(code(20_000), code(30_000));
    let set = |most: u32| json!({"type": "array", "uniqueItems": true, "items": {"type": "integer"}, "maxItems": most});
    strictly(set(500), set(1_000));
    let tags = |most: u32| json!({"type": "array", "uniqueItems": true, "items": {"type": "string"}, "maxItems": most});
    strictly(tags(200), tags(1_000));
    let map = |most: u32| json!({"type": "object", "maxProperties": most});
    strictly(map(500), map(1_000));
    let endless = json!({"type": "string", "minLength": u64::MAX / 2});
    assert_eq!(subset(&endless, &text(1)), Subset::No { witness: None });
}

#[test]
fn wide_unions_and_records_are_searched() {
    let union = |last: u32| {
        let variant = |tag| {
            let most = if tag == 59 { last } else { 9 };
            let properties =
                json!({"tag": {"const": tag}, "n": {"type": "integer", "maximum": most}});
            json!({"type": "object", "properties": properties, "required": ["tag", "n"]})
        };
        json!({"oneOf": (0..60).map(variant).collect::<Value>()})
    };
    assert_eq!(strictly(union(8), union(9)), json!({"tag": 59, "n": 9}));
    let record = |last: &str| {
        let field = |at| (format!("f{at}"), pattern(if at == 399 { last } else { "^a" }));
        json!({"type": "object", "properties": (0..400).map(field).collect::<Value>()})
    };
    assert_eq!(strictly(record("^ab"), record("^a")), json!({"f399": "a"}));
}

#[test]
fn map_keys_are_searched() {
    let keys = |it: &str| json!({"type": "object", "patternProperties": {it: {"type": "integer"}}, "additionalProperties": false});
    assert_eq!(strictly(keys(r"^\d+$"), keys(r"^-?\d+$")), json!({"-0": 0}));
}

#[test]
fn both_schemas_may_refer_to_their_own_root() {
    let list = |it: &str| json!({"type": "object", "properties": {"next": {"$ref": "#"}, "id": pattern(it)}});
    strictly(list("^a+$"), list("^a"));
}

#[test]
fn older_drafts_keep_their_meaning() {
    let seven = "http://json-schema.org/draft-07/schema#";
    let pair = json!({"$schema": seven, "type": "array", "items": [{"type": "integer"}], "additionalItems": false});
    assert_eq!(
        strictly(pair, json!({"type": "array", "items": {"type": "integer"}})),
        json!([0, 0])
    );
    let email = json!({"$schema": seven, "type": "string", "format": "email"});
    assert_eq!(subset(&json!({"type": "string"}), &email), Subset::Yes);
}

#[test]
fn what_is_no_schema_is_never_compatible() {
    for (schema, cause) in [
        (json!({"type": "text"}), "at /type"),
        (json!({"$ref": "#/$defs/Gone"}), "Gone"),
        (json!({"$ref": "other.json"}), "other.json"),
        (json!(3), "3"),
    ] {
        assert!(check_schema(&schema).unwrap_err().to_string().contains(cause), "{schema}");
        assert_eq!(subset(&schema, &json!(true)), Subset::Undecided);
    }
}

#[test]
fn a_reference_that_loops_in_place_ends() {
    let looping = json!({"anyOf": [{"$ref": "#"}, {"type": "integer"}]});
    assert_ne!(subset(&looping, &json!({"type": "string"})), Subset::Yes);
}

#[test]
fn shared_definitions_are_not_unfolded() {
    let tower = |leaf: Value| {
        let floor = |at: u32| {
            let below = json!({"$ref": format!("#/$defs/d{}", at + 1)});
            (format!("d{at}"), json!({"type": "object", "properties": {"l": below, "r": below}}))
        };
        let defs: Value = (0..40).map(floor).chain([("d40".to_owned(), leaf)]).collect();
        json!({"$ref": "#/$defs/d0", "$defs": defs})
    };
    strictly(tower(pattern("^a+$")), tower(pattern("^a")));
}
