//! A call can do more to the world, or less.

use std::cmp::Ordering;

use super::Findings;
use crate::Bump;
use crate::surface::Surface;

pub(super) fn check(old: &Surface, new: &Surface, found: &mut Findings) {
    let (rule, bump) = match new.effect.cmp(&old.effect) {
        Ordering::Greater => ("effect-raised", Bump::Major),
        Ordering::Less => ("effect-lowered", Bump::Minor),
        Ordering::Equal => return,
    };
    found.add(
        rule,
        bump,
        format!("the effect was `{}` and is now `{}`", old.effect.1, new.effect.1),
    );
}
