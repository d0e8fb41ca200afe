//! The policy, on the contract of a real skill.

use agent_skills_compat::Bump::{self, Major, Minor, Patch};
use agent_skills_compat::{Report, diff, diff_documents};
use agent_skills_core::Contract;
use serde_json::{Value, json};

use crate::support::{accepts, expect};

/// A copy of `check-transaction`'s, so that the skill can change without these tests.
pub(crate) fn payment() -> Value {
    serde_json::from_str(include_str!("payment.json")).unwrap()
}

/// The contract with these JSON pointers set, or removed where the value is null.
pub(crate) fn with(edits: &[(&str, Value)]) -> Value {
    let mut contract = payment();
    for (pointer, value) in edits {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match (contract.pointer_mut(parent).unwrap(), value.clone()) {
            (Value::Array(items), Value::Null) => drop(items.remove(key.parse().unwrap())),
            (Value::Array(items), value) => items.push(value),
            (Value::Object(members), Value::Null) => drop(members.shift_remove(key).unwrap()),
            (parent, value) => parent[key] = value,
        }
    }
    contract
}

pub(crate) fn parsed(contract: &Value) -> Contract {
    Contract::from_json(&contract.to_string()).unwrap()
}

fn between(old: &Value, new: &Value) -> Report {
    let report = diff(&parsed(old), &parsed(new));
    assert_eq!(report, diff_documents(old, new).unwrap());
    for witness in report.findings.iter().filter_map(|it| it.witness.as_ref()) {
        let tells_apart = |side: &str| {
            new[side].is_object() && accepts(&old[side], witness) != accepts(&new[side], witness)
        };
        assert!(["input", "output", "settings"].into_iter().any(tells_apart), "{witness}");
    }
    report
}

/// Asserts what an edit needs, and what undoing it does.
#[track_caller]
fn edit(edits: &[(&str, Value)], (bump, finding): (Bump, &str), undone: (Bump, &str)) {
    let (old, new) = (payment(), with(edits));
    expect(&between(&old, &new), bump, &finding.lines().collect::<Vec<_>>());
    expect(&between(&new, &old), undone.0, &undone.1.lines().collect::<Vec<_>>());
}

#[test]
fn the_input_accepts_less_or_more() {
    let edits = [("/input/$defs/Currency/oneOf/2", Value::Null)];
    edit(
        &edits,
        (Major, r#"input-narrowed: input `currency` no longer accepts "EUR""#),
        (Minor, r#"input-widened: input `currency` now accepts "EUR""#),
    );
    assert_eq!(
        json!(between(&payment(), &with(&edits)).findings[0]),
        json!({
            "skill": "check-transaction",
            "rule": "input-narrowed",
            "bump": "major",
            "message": "input `currency` no longer accepts \"EUR\"",
            "witness": {"amount": 1, "currency": "EUR", "merchant_id": "aaaaaaaaaaaa"},
        })
    );
    edit(
        &[("/input/required/-", json!("risk_score_threshold"))],
        (Major, "input-narrowed: input `risk_score_threshold` is now required"),
        (Minor, "input-widened: input `risk_score_threshold` is no longer required"),
    );
}

#[test]
fn each_narrowed_field_is_named() {
    let new = with(&[
        ("/input/properties/amount/maximum", json!(10)),
        ("/input/properties/merchant_id/pattern", json!("^M")),
    ]);
    let findings = [
        r#"input-narrowed: input `merchant_id` no longer accepts "aaaaaaaaaaaa""#,
        "input-narrowed: input `amount` no longer accepts 11",
    ];
    expect(&between(&payment(), &new), Major, &findings);
}

#[test]
fn the_output_can_be_more_or_less() {
    edit(
        &[("/output/$defs/Decider/oneOf/-", json!({"type": "string", "const": "cache"}))],
        (Major, r#"output-widened: output `decided_by` can now be "cache""#),
        (Minor, r#"output-narrowed: output `decided_by` can no longer be "cache""#),
    );
    edit(
        &[("/output/properties/approved/type", json!(["boolean", "null"]))],
        (Major, "output-widened: output `approved` can now be null"),
        (Minor, "output-narrowed: output `approved` can no longer be null"),
    );
}

#[test]
fn a_field_is_added_or_removed() {
    let text = json!({"type": "string", "x-rust-type": "String"});
    edit(
        &[("/input/properties/note", text.clone())],
        (Minor, "field-added: input `note` was added"),
        (Major, "field-removed: input `note` was removed"),
    );
    let (added, removed) = (
        (Minor, "field-added: output `note` was added"),
        (Major, "field-removed: output `note` was removed"),
    );
    edit(&[("/output/properties/note", text.clone())], added, removed);
    edit(
        &[("/output/properties/note", text), ("/output/required/-", json!("note"))],
        added,
        removed,
    );
}

#[test]
fn a_field_is_removed_from_an_open_input() {
    let open = ("/input/additionalProperties", Value::Null);
    let new = with(&[open.clone(), ("/input/properties/risk_score_threshold", Value::Null)]);
    let report = between(&with(&[open]), &new);
    expect(&report, Major, &["field-removed: input `risk_score_threshold` was removed"]);
}

#[test]
fn an_input_is_opened_or_closed() {
    edit(
        &[("/input/additionalProperties", Value::Null)],
        (Minor, "object-opened: the input now accepts any field that it does not declare"),
        (Major, "object-closed: the input no longer accepts every field that it does not declare"),
    );
}

#[test]
fn a_renamed_skill_is_a_removed_one() {
    edit(
        &[("/name", json!("vet-payment"))],
        (Major, "skill-removed: `check-transaction` is gone"),
        (Major, "skill-removed: `vet-payment` is gone"),
    );
}

#[test]
fn a_default_changes() {
    let default = "/input/properties/risk_score_threshold/default";
    edit(
        &[(default, json!(70))],
        (Major, "default-changed: input `risk_score_threshold` now defaults to 70, not 85"),
        (Major, "default-changed: input `risk_score_threshold` now defaults to 85, not 70"),
    );
    edit(
        &[(default, Value::Null)],
        (Major, "default-changed: input `risk_score_threshold` no longer defaults to 85"),
        (Minor, "default-added: input `risk_score_threshold` now defaults to 85"),
    );
    edit(&[(default, json!(85.0))], (Bump::None, ""), (Bump::None, ""));
}

#[test]
fn a_format_narrows_or_widens() {
    edit(
        &[("/input/properties/amount/format", json!("float"))],
        (Major, "format-narrowed: input `amount` had format `double` and now has format `float`"),
        (Minor, "format-widened: input `amount` had format `float` and now has format `double`"),
    );
    let [wide, narrow] = ["uint64", "uint32"]
        .map(|it| with(&[("/input/properties/risk_score_threshold/format", json!(it))]));
    assert_eq!([between(&wide, &narrow).bump, between(&narrow, &wide).bump], [Major, Minor]);
    edit(
        &[("/output/properties/risk_score/format", json!("int16"))],
        (
            Major,
            "format-widened: output `risk_score` had format `uint8` and now has format `int16`",
        ),
        (
            Minor,
            "format-narrowed: output `risk_score` had format `int16` and now has format `uint8`",
        ),
    );
}

#[test]
fn an_error_code_goes_comes_or_moves() {
    edit(
        &[("/errors/1", Value::Null)],
        (Major, "error-removed: error `MERCHANT_BLOCKED` was removed"),
        (Minor, "error-added: error `MERCHANT_BLOCKED` was added"),
    );
    let moved = between(&payment(), &with(&[("/errors/1/kind", json!("PERMISSION_DENIED"))]));
    let finding = "error-kind-changed: error `MERCHANT_BLOCKED` moved from BUSINESS_RULE_VIOLATED to PERMISSION_DENIED";
    expect(&moved, Major, &[finding]);
}

#[test]
fn exports_effect_and_timeout_change() {
    edit(
        &[("/exports/2", Value::Null)],
        (Major, "export-removed: `reasons` is no longer exported"),
        (Minor, "export-added: `reasons` is now exported"),
    );
    edit(
        &[("/effect", json!("write"))],
        (Major, "effect-raised: the effect was `read` and is now `write`"),
        (Minor, "effect-lowered: the effect was `write` and is now `read`"),
    );
    edit(
        &[("/timeout_ms", json!(500))],
        (Major, "timeout-shortened: the timeout was 5s and is now 500ms"),
        (Minor, "timeout-lengthened: the timeout was 500ms and is now 5s"),
    );
}

#[test]
fn the_host_must_supply_more() {
    edit(
        &[("/capabilities/-", json!("clock"))],
        (Major, "capability-added: the host must now supply `clock`"),
        (Minor, "capability-removed: the host need not supply `clock` now"),
    );
    let region = ("/settings/properties/region", json!({"type": "string"}));
    let removed = (Major, "field-removed: setting `region` was removed");
    edit(
        std::slice::from_ref(&region),
        (Minor, "field-added: setting `region` was added"),
        removed,
    );
    edit(
        &[region, ("/settings/required", json!(["region"]))],
        (Major, "settings-narrowed: setting `region` is now required"),
        removed,
    );
}

#[test]
fn a_callee_comes_or_is_required_at_another_version() {
    let calling =
        |version: &str| ("/calls/rates", json!({"version": version, "sends": {}, "reads": {}}));
    edit(
        &[calling("1")],
        (Major, "callee-added: the host must now supply `rates`"),
        (Minor, "callee-removed: `rates` is no longer called"),
    );
    for (old, new, bump) in [
        ("1", "2", Major),
        ("0.3", "0.4", Major),
        ("1", "=1.2.0", Major),
        ("1", "~1.2", Major),
        ("1", "1.2", Minor),
        ("1.2", "1", Minor),
        ("1", ">=1, <3", Minor),
        ("1", "^1.0.0", Bump::None),
    ] {
        assert_eq!(
            between(&with(&[calling(old)]), &with(&[calling(new)])).bump,
            bump,
            "{old} to {new}"
        );
    }
}

#[test]
fn a_rust_type_changes_although_the_json_accepts_more() {
    let new = with(&[
        ("/input/properties/merchant_id/type", json!(["string", "null"])),
        ("/input/properties/merchant_id/x-rust-type", json!("Option<MerchantId>")),
        ("/input/required/2", Value::Null),
    ]);
    let finding = "rust-type-changed: input `merchant_id` was `MerchantId` in Rust and is now `Option<MerchantId>`";
    expect(&between(&payment(), &new), Major, &[finding]);
}

#[test]
fn words_are_a_patch_and_are_shown() {
    for (pointer, finding) in [
        ("/description", r#"description-changed: `description` is now "New.""#),
        (
            "/input/properties/amount/description",
            r#"description-changed: input `amount` now has `description` "New.""#,
        ),
        (
            "/output/$defs/Decider/oneOf/0/description",
            r#"description-changed: output `decided_by` now has `description` "New.""#,
        ),
        ("/examples/0/name", "examples-changed: the examples changed"),
    ] {
        expect(&between(&payment(), &with(&[(pointer, json!("New."))])), Patch, &[finding]);
    }
    assert_eq!(between(&payment(), &with(&[("/errors/0/hint", json!("New."))])).bump, Patch);
}

#[test]
fn definitions_renamed_or_inlined_and_keys_reordered_are_no_change() {
    let renamed = payment().to_string().replace("$defs/Currency", "$defs/Unit");
    let renamed = serde_json::from_str(&renamed.replace("\"Currency\":", "\"Unit\":")).unwrap();

    let variants = payment()["input"]["$defs"]["Currency"].clone();
    let inlined = with(&[
        ("/input/properties/currency/$ref", Value::Null),
        ("/input/properties/currency/oneOf", variants["oneOf"].clone()),
        ("/input/$defs", Value::Null),
    ]);

    let mut reordered = payment();
    reordered.sort_all_objects();
    for list in
        ["/input/required", "/errors", "/exports", "/capabilities", "/input/$defs/Currency/oneOf"]
    {
        reordered.pointer_mut(list).unwrap().as_array_mut().unwrap().reverse();
    }
    for same in [payment(), renamed, inlined, reordered] {
        assert_eq!(between(&payment(), &same), Report::default());
        assert_eq!(between(&same, &payment()), Report::default());
    }
}

#[test]
fn undecided_is_never_safe() {
    let [old, new] = [r"^(a+)\1$", "^(aa)+$"].map(|it| {
        with(&[("/input/properties/merchant_id", json!({"type": "string", "pattern": it}))])
    });
    let report = between(&old, &new);
    expect(
        &report,
        Major,
        &["input-narrowed: cannot decide whether the input allows fewer values"],
    );
    assert_eq!(json!(report.findings[0])["undecided"], true);
}
