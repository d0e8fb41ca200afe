//! The output fields that other skills may build on changed.

use agent_skills_core::Contract;

use super::{Findings, missing};
use crate::Bump;

pub(super) fn check(old: &Contract, new: &Contract, found: &mut Findings) {
    for field in missing(&old.exports, &new.exports) {
        found.add("export-removed", Bump::Major, format!("`{field}` is no longer exported"));
    }
    for field in missing(&new.exports, &old.exports) {
        found.add("export-added", Bump::Minor, format!("`{field}` is now exported"));
    }
}
