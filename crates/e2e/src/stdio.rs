//! A client of `mcp`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;

use crate::{PATIENCE, Process};

/// A running `mcp`.
pub struct Session {
    process: Process,
    lines: Receiver<String>,
}

impl Session {
    /// Adds `mcp` to the command, and starts it.
    pub fn start(command: &mut Command, flags: &[&str]) -> Self {
        command.arg("mcp").args(flags).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        // With no room in the channel, nothing is read until the test asks for it.
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { process: Process(child), lines }
    }

    /// Writes bytes as they are.
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.process.0.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    /// Writes one message.
    pub fn send(&mut self, message: &Value) {
        self.write(format!("{message}\n"));
    }

    /// The next line, which must be JSON.
    pub fn receive(&mut self) -> Value {
        let line = self.lines.recv_timeout(PATIENCE).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"))
    }

    /// Writes one message and reads one.
    pub fn ask(&mut self, message: &Value) -> Value {
        self.send(message);
        self.receive()
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        self.process.terminate();
    }

    /// Closes its stdin.
    pub fn hang_up(&mut self) {
        self.process.0.stdin.take();
    }

    /// Its exit status, and the lines that were not yet received.
    pub fn finish(mut self) -> (ExitStatus, Vec<String>) {
        let rest = self.lines.iter().collect();
        (self.process.0.wait().unwrap(), rest)
    }
}
