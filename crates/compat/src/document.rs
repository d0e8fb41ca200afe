//! The two kinds of file that can be compared.

use std::collections::BTreeMap;
use std::fmt;

use agent_skills_core::Contract;
use serde_json::Value;

use crate::surface::Surface;

/// One of the two documents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Which {
    /// The first.
    Old,
    /// The second.
    New,
}

impl fmt::Display for Which {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Old { "old" } else { "new" })
    }
}

/// Why a document cannot be compared.
#[derive(Debug, thiserror::Error)]
#[error("the {which} document {problem}")]
#[non_exhaustive]
pub struct DocumentError {
    /// The document at fault.
    pub which: Which,
    /// The cause and the remedy, worded to follow the document's name.
    pub problem: String,
}

/// The skills or tools of one document, by name.
pub(crate) type Surfaces = BTreeMap<String, Surface>;

pub(crate) fn read(old: &Value, new: &Value) -> Result<(Surfaces, Surfaces), DocumentError> {
    let read = |which, it| surfaces(it).map_err(|problem| DocumentError { which, problem });
    let surfaces = (read(Which::Old, old)?, read(Which::New, new)?);
    if is_contract(old) != is_contract(new) {
        let problem = "is not of the old one's kind; give two contracts or two tools/list results";
        return Err(DocumentError { which: Which::New, problem: problem.to_owned() });
    }
    Ok(surfaces)
}

fn is_contract(document: &Value) -> bool {
    document["format"].is_number()
}

fn surfaces(document: &Value) -> Result<Surfaces, String> {
    if is_contract(document) {
        let contract = Contract::from_json(&document.to_string())
            .map_err(|error| format!("is not a contract: {error}"))?;
        return Ok([(contract.name.clone(), Surface::of_contract(&contract))].into());
    }
    if let Some(error) = document.get("error").filter(|it| !it.is_null()) {
        return Err(format!("is an error reply ({error}); save a successful tools/list reply"));
    }
    let result = document.get("result").unwrap_or(document);
    if result["nextCursor"].as_str().is_some_and(|cursor| !cursor.is_empty()) {
        return Err("is one page of a longer list (it has `nextCursor`); \
                    save the tools of every page in one array"
            .to_owned());
    }
    let tools = result.get("tools").unwrap_or(result).as_array().ok_or(
        "is neither a contract.json nor a tools/list result; \
         to compare two plain JSON Schemas, use `--schemas`",
    )?;

    let mut surfaces = Surfaces::new();
    for (number, tool) in (1..).zip(tools) {
        let name = (tool["name"].as_str())
            .ok_or_else(|| format!("is not a list of tools: entry {number} has no `name`"))?;
        if !tool["inputSchema"].is_object() {
            return Err(format!("has no `inputSchema` for `{name}`; save the list as it was sent"));
        }
        if surfaces.insert(name.to_owned(), Surface::of_tool(name, tool)).is_some() {
            return Err(format!("lists `{name}` twice; keep the one that the server runs"));
        }
    }
    Ok(surfaces)
}
