//! `tools/list` results, as other servers' generators write them.

use agent_skills_compat::Bump::{self, Major, Minor, Patch};
use agent_skills_compat::{Report, Which, diff_documents};
use serde_json::{Value, json};

use crate::contracts::payment;
use crate::support::expect;

fn record(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn tool(key: &str, value: &Value) -> Value {
    let mut tool = json!({"name": "search", "inputSchema": {"type": "object"}});
    tool[key] = value.clone();
    json!([tool])
}

fn between(key: &str, old: &Value, new: &Value) -> Report {
    diff_documents(&tool(key, old), &tool(key, new)).unwrap()
}

/// The bump of a change to the input, and of undoing it.
fn input(old: Value, new: Value) -> [Bump; 2] {
    [between("inputSchema", &old, &new).bump, between("inputSchema", &new, &old).bump]
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    let forms = |names: &[&str]| {
        let tools: Value = names.iter().map(|it| json!({"name": it, "inputSchema": {}})).collect();
        let reply =
            json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": tools, "nextCursor": null}});
        [tools.clone(), json!({"tools": tools}), reply]
    };
    for old in forms(&["a", "b"]) {
        for new in forms(&["c", "b", "a"]) {
            expect(&diff_documents(&old, &new).unwrap(), Minor, &["skill-added: `c` is new"]);
            expect(&diff_documents(&new, &old).unwrap(), Major, &["skill-removed: `c` is gone"]);
        }
    }
}

#[test]
fn what_cannot_be_compared_is_refused_with_its_remedy() {
    let twice = json!({"name": "a", "inputSchema": {}});
    for (document, problem) in [
        (json!({"type": "object"}), "use `--schemas`"),
        (json!({"jsonrpc": "2.0", "error": {"code": -32601}}), "is an error reply"),
        (json!({"tools": [], "nextCursor": "2"}), "every page"),
        (json!([1]), "entry 1 has no `name`"),
        (json!([{"name": "a"}]), "no `inputSchema` for `a`"),
        (json!([twice, twice]), "lists `a` twice"),
        (json!({"format": 99}), "update agent-skills"),
        (payment(), "two contracts or two tools/list results"),
    ] {
        let error = diff_documents(&json!([]), &document).unwrap_err();
        assert!(error.which == Which::New && error.problem.contains(problem), "{error}");
    }
}

#[test]
fn an_optional_field_added_to_an_open_object_is_no_alarm() {
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer"}));
    let (less, more) = (record(json!({"q": text})), record(json!({"q": text, "page": number})));
    let wrappers: [fn(&Value) -> Value; 6] = [
        |it| it.clone(),
        |it| record(json!({"rows": {"type": "array", "items": it}})),
        |it| record(json!({"by": {"type": "object", "additionalProperties": it}})),
        |it| json!({"properties": {"f": {"anyOf": [{"$ref": "#/$defs/F"}, {"type": "null"}]}}, "$defs": {"F": it}}),
        |it| json!({"allOf": [{"properties": {"id": {"type": "string"}}, "required": ["id"]}, it]}),
        |it| json!({"properties": it["properties"], "additionalProperties": true, "minProperties": 1}),
    ];
    for wrap in wrappers {
        assert_eq!(input(wrap(&less), wrap(&more)), [Minor, Major], "{}", wrap(&more));
    }
    // An object that two schemas describe is taken as written, which errs on the safe side.
    let twice = |it| json!({"allOf": [{"properties": {"f": {"properties": {"id": {}}}}}, {"properties": {"f": it}}]});
    assert_eq!(input(twice(&less), twice(&more)), [Major, Major]);
    assert_eq!(input(json!({"type": "object"}), less.clone()), [Minor, Major]);
    assert_eq!(input(record(json!({})), less), [Minor, Major]);
}

#[test]
fn closing_objects_hides_no_break_under_all_of() {
    let both = |most: u8| {
        let part = |name: &str| json!({"properties": {name: {"type": "integer", "maximum": most}}, "required": [name]});
        json!({"allOf": [part("a"), part("b")]})
    };
    assert_eq!(input(both(9), both(5)), [Major, Minor]);
    let nested = |most: u8| {
        let parts = both(most)["allOf"].as_array().unwrap().clone();
        json!({"allOf": parts.iter().map(|it| record(json!({"f": it}))).collect::<Value>()})
    };
    assert_eq!(input(nested(9), nested(5)), [Major, Minor]);
    let merged = json!({
        "properties": {"a": {"type": "integer", "maximum": 9}, "b": {"type": "integer", "maximum": 9}},
        "required": ["a", "b"],
    });
    assert_eq!(input(both(9), merged), [Bump::None, Bump::None]);
}

#[test]
fn a_free_form_object_is_not_taken_for_an_empty_one() {
    let data = |it| record(json!({"data": it}));
    let typed = json!({"type": "object", "additionalProperties": {"type": "string"}});
    assert_eq!(input(data(json!({"type": "object"})), data(typed)), [Major, Minor]);
}

#[test]
fn variants_are_compared_with_their_namesakes() {
    let variant = |tag: &str, mut fields: Value| {
        fields["kind"] = json!({"const": tag});
        json!({"type": "object", "properties": fields, "required": ["kind"]})
    };
    let size = json!({"size": {"type": "integer"}});
    let (cat, bare_cat, dog) =
        (variant("cat", size.clone()), variant("cat", json!({})), variant("dog", size));
    assert_eq!(
        input(json!({"oneOf": [cat, dog]}), json!({"oneOf": [dog, bare_cat]})),
        [Major, Minor]
    );

    let (both, one) = (json!({"oneOf": [bare_cat, dog]}), json!({"oneOf": [bare_cat]}));
    assert_eq!(between("outputSchema", &both, &one).bump, Minor);
    assert_eq!(between("outputSchema", &one, &both).bump, Major);
}

#[test]
fn a_flipped_default_is_a_break() {
    let [old, new] =
        [false, true].map(|it| record(json!({"private": {"type": "boolean", "default": it}})));
    let finding = "default-changed: input `private` now defaults to true, not false";
    expect(&between("inputSchema", &old, &new), Major, &[finding]);
}

#[test]
fn generators_may_spell_the_same_input_differently() {
    let pydantic = json!({
        "title": "searchArguments",
        "type": "object",
        "properties": {"q": {"anyOf": [{"type": "string"}, {"type": "null"}], "default": null, "title": "Q"}},
    });
    let mut zod = record(json!({"q": {"type": ["string", "null"]}}));
    zod["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    assert_eq!(input(pydantic, zod), [Bump::None, Bump::None]);
}

#[test]
fn a_closed_output_may_gain_a_field() {
    let output = |names: &[&str]| {
        let properties: Value = names.iter().map(|it| (*it, json!({"type": "string"}))).collect();
        json!({"type": "object", "properties": properties, "required": names, "additionalProperties": false})
    };
    let (less, more) = (output(&["a"]), output(&["a", "b"]));
    expect(&between("outputSchema", &less, &more), Minor, &["field-added: output `b` was added"]);
    expect(
        &between("outputSchema", &more, &less),
        Major,
        &["field-removed: output `b` was removed"],
    );
    assert_eq!(between("outputSchema", &Value::Null, &less).bump, Minor);
    assert_eq!(between("outputSchema", &less, &Value::Null).bump, Major);
}

#[test]
fn hints_are_the_effect() {
    let hints = |old, new| between("annotations", &old, &new);
    let finding = "effect-raised: the effect was `read-only` and is now `destructive`";
    expect(
        &hints(json!({"readOnlyHint": true}), json!({"readOnlyHint": false})),
        Major,
        &[finding],
    );
    assert_eq!(hints(json!({"destructiveHint": false}), Value::Null).bump, Major);
    assert_eq!(hints(Value::Null, json!({"readOnlyHint": true})).bump, Minor);
    assert_eq!(hints(Value::Null, json!({"readOnlyHint": false})).bump, Bump::None);
    assert_eq!(hints(Value::Null, json!({"title": "Search"})).bump, Patch);
}

#[test]
fn an_invalid_schema_matters_only_when_it_changes() {
    let invalid = record(json!({"q": {"type": "text"}}));
    assert_eq!(between("inputSchema", &invalid, &invalid), Report::default());
    let report = between("inputSchema", &record(json!({"q": {}})), &invalid);
    assert!(report.bump == Major && report.findings[0].undecided);
    assert!(
        report.findings[0]
            .message
            .starts_with("the new input is not a valid schema: at /properties/q/type")
    );
}

#[test]
fn keywords_beside_json_schema_count() {
    let field =
        |old: Value, new: Value| input(record(json!({"a": old})), record(json!({"a": new})));
    let text = json!({"type": "string"});
    assert_eq!(field(json!({"required": false}), json!({"required": true})), [Major, Minor]);
    assert_eq!(field(json!({"type": "string", "nullable": true}), text.clone()), [Major, Minor]);
    assert_eq!(field(json!({"allOf": [text], "nullable": true}), text.clone()), [Major, Minor]);
    assert_eq!(field(text, json!({"type": "string", "contentEncoding": "base64"})), [Major, Minor]);

    let tasks = |old, new| {
        between("execution", &json!({"taskSupport": old}), &json!({"taskSupport": new})).bump
    };
    assert_eq!([tasks("forbidden", "optional"), tasks("optional", "required")], [Minor, Major]);
}

#[test]
fn a_format_that_restates_the_bounds_is_no_change() {
    let page = |most: u64, format: Value| {
        record(json!({"a": {"type": "integer", "minimum": 1, "maximum": most, "format": format}}))
    };
    assert_eq!(input(page(100, Value::Null), page(100, "int32".into())), [Bump::None; 2]);
    assert_eq!(input(page(1 << 31, Value::Null), page(1 << 31, "int32".into())), [Major, Minor]);
}

#[test]
fn a_flaw_that_both_versions_have_hides_nothing_and_raises_no_alarm() {
    let with = |pattern: &str, more: Value| {
        let id = json!({"type": "string", "pattern": pattern});
        json!({"type": "object", "properties": {"id": id, "more": more}, "required": null})
    };
    let (integer, number) = (json!({"type": "integer"}), json!({"type": "number"}));
    assert_eq!(input(with("(", integer.clone()), with("(", number)), [Minor, Major]);
    let changed = between("inputSchema", &with("(", integer.clone()), &with("((", integer));
    assert_eq!((changed.bump, changed.findings[0].undecided), (Major, true));
}
