//! The error codes changed. A caller matches on a code, and acts on its kind.

use agent_skills_core::Contract;

use super::Findings;
use crate::Bump;

pub(super) fn check(old: &Contract, new: &Contract, found: &mut Findings) {
    for old in &old.errors {
        let code = &old.code;
        let (rule, bump, message) = match new.errors.iter().find(|new| new.code == *code) {
            None => ("error-removed", Bump::Major, format!("error `{code}` was removed")),
            Some(new) if new.kind != old.kind => {
                let message = format!("error `{code}` moved from {} to {}", old.kind, new.kind);
                ("error-kind-changed", Bump::Major, message)
            }
            Some(new) if new != old => {
                let message =
                    format!("error `{code}` now reads {:?}, {:?}", new.description, new.hint);
                ("description-changed", Bump::Patch, message)
            }
            Some(_) => continue,
        };
        found.add(rule, bump, message);
    }
    for new in new.errors.iter().filter(|new| old.errors.iter().all(|old| old.code != new.code)) {
        found.add("error-added", Bump::Minor, format!("error `{}` was added", new.code));
    }
}
