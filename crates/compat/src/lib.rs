//! Two contracts in; the bump, findings and counterexamples out.
//!
//! This crate does no I/O. [`subset`] compares two JSON Schemas as sets of values. [`diff`] and
//! [`diff_documents`] add the policy that says which differences break a caller.
//!
//! ```
//! use agent_skills_compat::{Bump, diff_documents};
//! use serde_json::json;
//!
//! let tools = |units| json!([{"name": "forecast", "inputSchema": {
//!     "type": "object",
//!     "properties": {"unit": {"enum": units}},
//! }}]);
//! let report = diff_documents(&tools(json!(["C", "F"])), &tools(json!(["C"])))?;
//!
//! assert_eq!(report.bump, Bump::Major);
//! assert_eq!(report.findings[0].message, r#"input `unit` no longer accepts "F""#);
//! assert_eq!(report.findings[0].witness, Some(json!({"unit": "F"})));
//! # Ok::<(), agent_skills_compat::DocumentError>(())
//! ```

mod bump;
mod call;
mod diff;
mod document;
mod report;
mod rules;
mod samples;
mod schema;
mod search;
mod subset;
mod surface;

pub use bump::{Bump, UnknownBump};
pub use call::check_call;
pub use diff::{diff, diff_documents};
pub use document::{DocumentError, Which};
pub use report::{Finding, Report};
pub use samples::samples;
pub use schema::{InvalidSchema, check_schema};
pub use subset::{Subset, subset};
