//! A client of `serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;

use crate::{PATIENCE, Process};

/// A running `serve`, on a free loopback port.
pub struct Serving {
    process: Process,
    log: Receiver<String>,
    /// `127.0.0.1:PORT`
    pub address: String,
}

/// An HTTP response.
#[derive(Debug)]
pub struct Reply {
    /// Its status code.
    pub status: u16,
    head: String,
    /// Its body, or `null` if that is not JSON.
    pub json: Value,
}

impl Serving {
    /// Adds `serve` to the command, starts it and waits until it listens.
    pub fn start(command: &mut Command, flags: &[&str]) -> Self {
        command.args(["serve", "--listen", "127.0.0.1:0"]).args(flags);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let (sender, log) = mpsc::channel();
        thread::spawn(move || stderr.lines().try_for_each(|line| sender.send(line.unwrap())));
        let mut serving = Self { process: Process(child), log, address: String::new() };
        serving.address = serving.logged("listening on http://").split(',').next().unwrap().into();
        serving
    }

    /// Waits for these words in the log, and returns the rest of their line.
    pub fn logged(&self, words: &str) -> String {
        loop {
            if let Some((_, rest)) = self.log.recv_timeout(PATIENCE).unwrap().split_once(words) {
                return rest.to_owned();
            }
        }
    }

    /// Sends a request, such as `"GET /healthz"`, and leaves its answer unread. `headers` replace
    /// the usual ones of the same name.
    pub fn open(&self, request: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let length = body.len().to_string();
        let usual =
            [("Host", &*self.address), ("Connection", "close"), ("Content-Length", &length)];
        let usual = usual.iter().filter(|(name, _)| headers.iter().all(|(other, _)| other != name));
        let head: String =
            usual.chain(headers).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(format!("{request} HTTP/1.1\r\n{head}\r\n{body}").as_bytes()).unwrap();
        stream
    }

    /// Sends a request and reads its answer.
    pub fn ask(&self, request: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        Reply::read(self.open(request, headers, body))
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        self.process.terminate();
    }

    /// Its exit status.
    pub fn finish(mut self) -> ExitStatus {
        self.process.0.wait().unwrap()
    }
}

impl Reply {
    /// Reads the answer to a request that was [opened](Serving::open).
    pub fn read(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut stream = BufReader::new(stream);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(stream.read_line(&mut head).unwrap(), 0, "no whole answer: {head}");
        }
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        let mut reply = Self { status, head, json: Value::Null };
        let length = reply.header("content-length").map_or(0, |length| length.parse().unwrap());
        reply.json = serde_json::from_reader(stream.take(length)).unwrap_or_default();
        reply
    }

    /// The value of a header, by its name in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}
