//! Clients for tests of a real `agent-skills` process. They speak the wire formats by hand, so that
//! a test can send what no library would.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod http;
mod stdio;
mod upstream;

use std::ffi::OsStr;
use std::process::{Child, Command};
use std::time::Duration;

pub use crate::http::{Reply, Serving};
pub use crate::stdio::Session;
pub use crate::upstream::{Held, Upstream};

/// How long a test waits before it takes something for hung. It measures nothing.
const PATIENCE: Duration = Duration::from_secs(60);

/// The program, with none of the user's own settings.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("AGENT_SKILLS_") {
            command.env_remove(name);
        }
    }
    command.env("AGENT_SKILLS_HOME", concat!(env!("CARGO_MANIFEST_DIR"), "/no-settings"));
    command
}

/// A child that does not outlive its test.
struct Process(Child);

impl Process {
    fn terminate(&self) {
        let pid = self.0.id().to_string();
        assert!(Command::new("sh").args(["-c", "kill $0", &pid]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
