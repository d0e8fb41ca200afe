//! An MCP tool can no longer be called plainly, or no longer as a task.

use super::Findings;
use crate::Bump;
use crate::surface::Surface;

pub(super) fn check(old: &Surface, new: &Surface, found: &mut Findings) {
    let (old, new) = (&old.task_support, &new.task_support);
    if old != new {
        let bump = if new == "optional" { Bump::Minor } else { Bump::Major };
        found.add(
            "task-support-changed",
            bump,
            format!("`taskSupport` was `{old}` and is now `{new}`"),
        );
    }
}
