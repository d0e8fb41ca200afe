use agent_skills_core::prelude::*;
use agent_skills_core::{Contract, serde_json};

#[derive(ErrorCode)]
enum Code {
    /// The order has left
    /// the warehouse.
    #[code(kind = BusinessRule, hint = "Ask the carrier.")]
    AlreadyShipped,
}

#[test]
fn an_error_is_written_with_its_action_and_reads_back() {
    let error = Code::AlreadyShipped.because("order 7 left on Monday").with_detail("order", 7);
    let written = json!({
        "kind": "BUSINESS_RULE_VIOLATED",
        "code": "ALREADY_SHIPPED",
        "action": "escalate",
        "message": "order 7 left on Monday",
        "hint": "Ask the carrier.",
        "details": { "order": 7 },
    });
    assert_eq!(error.to_json().to_string(), json!({ "error": written }).to_string());
    assert_eq!(serde_json::from_value::<SkillError>(written).unwrap(), error);
    assert!(error.is(Code::AlreadyShipped) && !error.is(PlatformError::Panic));
    assert_eq!(Code::ALL[0].description, "The order has left the warehouse.");
}

#[test]
fn each_kind_has_its_action_status_and_exit_code() {
    let table: Vec<_> = ErrorKind::ALL
        .iter()
        .map(|kind| format!("{kind} {} {} {}", kind.action(), kind.http_status(), kind.exit_code()))
        .collect();
    assert_eq!(
        table,
        [
            "VALIDATION_ERROR fix_input 422 2",
            "BUSINESS_RULE_VIOLATED escalate 409 3",
            "EXTERNAL_SERVICE_UNAVAILABLE retry_later 503 4",
            "TIMEOUT retry_later 504 5",
            "PERMISSION_DENIED stop 403 6",
            "INTERNAL stop 500 1",
        ]
    );
}

#[test]
fn a_contract_that_cannot_be_read_says_what_to_do() {
    for (text, remedy) in [
        ("{}", "run `cargo xtask sync`"),
        (r#"{"format": 2}"#, "update agent-skills"),
        (r#"{"format": 1}"#, "missing field `name`"),
        ("<<<<<<< HEAD", "`cargo xtask sync` writes it anew"),
    ] {
        let error = Contract::from_json(text).unwrap_err().to_string();
        assert!(error.contains(remedy), "{text}: {error}");
    }
}
