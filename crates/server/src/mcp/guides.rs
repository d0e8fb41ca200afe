//! Each skill's SKILL.md as a resource, for the examples and errors that a tool's description has no
//! room for.

use agent_skills_runtime::Entry;
use rmcp::ErrorData;
use rmcp::model::{ReadResourceResult, Resource, ResourceContents};
use serde_json::json;

use crate::Server;

const MEDIA_TYPE: &str = "text/markdown";

fn uri(entry: &Entry) -> String {
    format!("skill://{}/SKILL.md", entry.name())
}

pub(super) fn list(server: &Server) -> Vec<Resource> {
    let resource = |entry| {
        Resource::new(uri(entry), entry.name())
            .with_description(format!("How to use {}, with examples and its errors.", entry.name()))
            .with_mime_type(MEDIA_TYPE)
    };
    server.offered().map(resource).collect()
}

pub(super) fn read(server: &Server, wanted: &str) -> Result<ReadResourceResult, ErrorData> {
    let entry = server.offered().find(|entry| uri(entry) == wanted).ok_or_else(|| {
        let message = "there is no such resource; a guide is at skill://NAME/SKILL.md";
        ErrorData::resource_not_found(message, Some(json!({ "uri": wanted })))
    })?;
    let guide = ResourceContents::text(entry.guide(), wanted).with_mime_type(MEDIA_TYPE);
    Ok(ReadResourceResult::new(vec![guide]))
}
