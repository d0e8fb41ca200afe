//! Comparing two versions.

use agent_skills_core::Contract;
use serde_json::Value;

use crate::document::{self, Surfaces};
use crate::surface::Surface;
use crate::{Bump, DocumentError, Finding, Report, rules};

/// What changed between two versions of a skill.
pub fn diff(old: &Contract, new: &Contract) -> Report {
    let surfaces = |it: &Contract| [(it.name.clone(), Surface::of_contract(it))].into();
    compare(&surfaces(old), &surfaces(new))
}

/// What changed between two `contract.json` files, or two MCP `tools/list` results.
///
/// A result may be the bare array of tools, the object that holds it, or the whole JSON-RPC reply.
pub fn diff_documents(old: &Value, new: &Value) -> Result<Report, DocumentError> {
    document::read(old, new).map(|(old, new)| compare(&old, &new))
}

fn compare(old: &Surfaces, new: &Surfaces) -> Report {
    let kept = old.iter().flat_map(|(name, old)| match new.get(name) {
        Some(new) => rules::apply(old, new),
        None => vec![Finding::new(name, "skill-removed", Bump::Major, format!("`{name}` is gone"))],
    });
    let added = (new.keys().filter(|name| !old.contains_key(*name)))
        .map(|name| Finding::new(name, "skill-added", Bump::Minor, format!("`{name}` is new")));
    kept.chain(added).collect()
}
