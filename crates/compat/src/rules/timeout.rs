//! A call has less time, or more.

use std::cmp::Ordering;

use agent_skills_core::Contract;

use super::Findings;
use crate::Bump;

pub(super) fn check(old: &Contract, new: &Contract, found: &mut Findings) {
    let (old, new) = (old.timeout(), new.timeout());
    let (rule, bump) = match new.cmp(&old) {
        Ordering::Less => ("timeout-shortened", Bump::Major),
        Ordering::Greater => ("timeout-lengthened", Bump::Minor),
        Ordering::Equal => return,
    };
    found.add(rule, bump, format!("the timeout was {old:?} and is now {new:?}"));
}
