//! Direct I/O that only name resolution reveals, such as `path.exists()` or `println!`.

use anyhow::{Result, ensure};
use cargo_metadata::Message;

use super::source::direct_io;
use crate::diagnostic::Diagnostic;
use crate::process::Run;
use crate::workspace::{SKILLS_DIR, Skill, Workspace};

const LINTS: [&str; 4] = [
    "clippy::disallowed_macros",
    "clippy::disallowed_methods",
    "clippy::disallowed_types",
    "unsafe_code",
];

pub(super) fn check(workspace: &Workspace, skills: &[&Skill]) -> Result<Vec<Diagnostic>> {
    if skills.is_empty() {
        return Ok(Vec::new());
    }
    let installed = workspace.cargo().args(["clippy", "--version"]).capture()?.status.success();
    ensure!(installed, "`check` needs Clippy; run `rustup component add clippy`");
    let output = workspace
        .cargo()
        .args(["clippy", "--no-deps", "--keep-going", "--message-format=json"])
        .args(skills.iter().flat_map(|skill| ["--package", &skill.package]))
        // No `#[allow]` silences a forced warning, and no nearer clippy.toml replaces this one.
        .args(["--", "--cap-lints=warn"])
        .args(LINTS.map(|lint| format!("--force-warn={lint}")))
        .env("CLIPPY_CONF_DIR", workspace.root.join(SKILLS_DIR))
        .capture()?;
    // A skill that does not compile is reported by its build.
    let diagnostic = |message| {
        let Ok(Message::CompilerMessage(compiled)) = message else { return None };
        let lint = compiled.message;
        lint.code.filter(|code| LINTS.contains(&code.code.as_str()))?;
        let span = lint.spans.iter().find(|span| span.is_primary)?;
        let error = direct_io(lint.message).file(&span.file_name).line(span.line_start);
        let reason = lint.children.first().filter(|note| !note.message.contains("--force-warn"));
        Some(reason.iter().fold(error, |error, reason| error.note(&reason.message)))
    };
    let found = Message::parse_stream(output.stdout.as_slice()).filter_map(diagnostic);
    Ok(found
        .filter(|found| found.file.as_ref().is_some_and(|f| f.starts_with(SKILLS_DIR)))
        .collect())
}
