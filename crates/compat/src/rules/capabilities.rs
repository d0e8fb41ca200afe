//! The host must supply more, or less.

use agent_skills_core::Contract;

use super::{Findings, missing};
use crate::Bump;

pub(super) fn check(old: &Contract, new: &Contract, found: &mut Findings) {
    for it in missing(&new.capabilities, &old.capabilities) {
        found.add("capability-added", Bump::Major, format!("the host must now supply `{it}`"));
    }
    for it in missing(&old.capabilities, &new.capabilities) {
        found.add(
            "capability-removed",
            Bump::Minor,
            format!("the host need not supply `{it}` now"),
        );
    }
}
