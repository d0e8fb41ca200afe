//! MCP's conformance scenarios, but for those that need its fixture tools, prompts or resources.

use std::fs;

use agent_skills_e2e::command;

use crate::{serve, succeed};

const IN_BOTH: [&str; 6] = [
    "completion-complete",
    "dns-rebinding-protection",
    "prompts-list",
    "resources-list",
    "server-sse-multiple-streams",
    "tools-list",
];

/// The checks of `server-stateless` that call a fixture tool.
const BASELINE: &str = "\
server:
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
  - server-stateless:sep-2575-http-server-no-independent-requests-on-stream
  - server-stateless:sep-2575-server-no-log-without-loglevel
";

fn conforms(revision: &str, scenarios: &[&str]) {
    let (_server, url) = serve();
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("baseline.yaml"), BASELINE).unwrap();
    for scenario in IN_BOTH.iter().chain(scenarios) {
        let mut suite = command("conformance");
        suite.current_dir(&dir).args(["server", "--url", &url, "--spec-version", revision]);
        let output =
            succeed(suite.args(["--scenario", scenario, "--expected-failures", "baseline.yaml"]));
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("SUCCESS"),
            "{scenario} did not run"
        );
    }
}

#[test]
#[ignore = "needs conformance"]
fn the_current_revision() {
    let own =
        ["caching", "http-header-validation", "sep-2164-resource-not-found", "server-stateless"];
    conforms("2026-07-28", &own);
}

#[test]
#[ignore = "needs conformance"]
fn the_last_revision_with_a_handshake() {
    let own = ["logging-set-level", "ping", "server-initialize", "server-session-lifecycle"];
    conforms("2025-11-25", &own);
}
