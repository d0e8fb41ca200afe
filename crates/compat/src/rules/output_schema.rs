//! An MCP tool stopped, or started, promising structured output.

use super::Findings;
use crate::Bump;
use crate::surface::Surface;

pub(super) fn check(old: &Surface, new: &Surface, found: &mut Findings) {
    let (rule, bump, message) = match (&old.output, &new.output) {
        (Some(_), None) => ("output-schema-removed", Bump::Major, "the output has no schema now"),
        (None, Some(_)) => ("output-schema-added", Bump::Minor, "the output now has a schema"),
        _ => return,
    };
    found.add(rule, bump, message.to_owned());
}
