//! `[workspace.metadata.skills]`: who owns the platform, and what it has granted.

use super::is_ours;
use crate::diagnostic::Diagnostic;
use crate::names;
use crate::toml_file::TomlFile;
use crate::workspace::Workspace;

/// The best-known crates whose purpose is I/O. Reviewers judge the rest.
const IO_CRATES: &str = "async-std curl diesel getrandom hyper isahc lettre libc mio nix postgres \
    redis reqwest rusqlite rustix smol socket2 sqlx tempfile tokio tonic ureq walkdir";

pub(super) fn check(workspace: &Workspace, root: &TomlFile) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut report = |keys: &[&str], diagnostic| {
        found.push(root.place(&[&["workspace", "metadata", "skills"], keys].concat(), diagnostic));
    };
    if names::owner(workspace.settings.platform_owner.as_deref().unwrap_or_default()).is_err() {
        let error = Diagnostic::error("owner", "the platform has no owner to review grants")
            .help("under [workspace.metadata.skills], write `platform-owner = \"@org/team\"`");
        report(&["platform-owner"], error);
    }
    for (skill, grants) in &workspace.settings.grants {
        for (granted, reason) in grants {
            if let Some(problem) = problem(workspace, skill, granted, reason) {
                report(&["grants", skill, granted], problem);
            }
        }
    }
    found
}

fn problem(workspace: &Workspace, skill: &str, granted: &str, reason: &str) -> Option<Diagnostic> {
    let about = |what: &str| format!("the grant of `{granted}` to {skill} {what}");
    let error = |what: &str, help: &str| Some(Diagnostic::error("grant", about(what)).help(help));
    let Some(package) = workspace.skill(skill).and_then(|skill| workspace.package(&skill.package))
    else {
        return error("names no skill", "remove it, or correct the skill's name");
    };
    if is_ours(workspace, granted) {
        error(
            "is for a skill or a crate of the platform",
            "remove it: only a third party's crate can be granted",
        )
    } else if IO_CRATES.split(' ').any(|name| name == granted) {
        error("is for I/O", "remove it: effects come through `Context`")
    } else if reason.trim().is_empty() {
        error("gives no reason", "say what would otherwise be rewritten by hand")
    } else if !package.dependencies.iter().any(|dependency| dependency.name == granted) {
        Some(Diagnostic::warning("grant", about("is not used")).help("remove it"))
    } else {
        None
    }
}
