//! Skills as JSON, the same for REST and for the command line.

use agent_skills_runtime::Entry;
use serde_json::{Value, json};

/// One skill in a list.
pub fn summary(entry: &Entry) -> Value {
    let contract = entry.contract();
    json!({
        "name": entry.name(),
        "version": entry.version(),
        "description": contract.description,
        "domain": contract.domain,
        "owner": contract.owner,
        "effect": contract.effect,
        "ready": entry.missing_settings().is_empty(),
        "missing_settings": entry.missing_settings(),
    })
}

/// The [`summary`] and the whole contract.
pub fn details(entry: &Entry) -> Value {
    let mut details = summary(entry);
    if let (Value::Object(details), Value::Object(contract)) =
        (&mut details, json!(entry.contract()))
    {
        details.extend(contract);
    }
    details
}
