//! The OpenAPI document, under a validator of that standard.

use std::fs;

use agent_skills_e2e::command;

use crate::{serve, succeed};

#[test]
#[ignore = "needs openapi-spec-validator"]
fn the_document_is_valid() {
    let file = tempfile::NamedTempFile::with_suffix(".json").unwrap();
    let document = serve().0.ask("GET /openapi.json", &[], "").json;
    assert!(document["paths"]["/v1/skills/web-extract/call"]["post"].is_object());
    fs::write(&file, document.to_string()).unwrap();
    succeed(command("openapi-spec-validator").arg(file.path()));
}
