//! A loopback server that answers only when its test says so, to hold a skill in mid-call.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::PATIENCE;

/// The server.
pub struct Upstream {
    /// Its port on 127.0.0.1.
    pub port: u16,
    connections: Receiver<TcpStream>,
}

/// A connection from a skill.
pub struct Held(TcpStream);

impl Upstream {
    /// Listens on a free port.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let (sender, connections) = mpsc::channel();
        thread::spawn(move || listener.incoming().try_for_each(|one| sender.send(one.unwrap())));
        Self { port, connections }
    }

    /// Waits for a skill to connect.
    pub fn hold(&self) -> Held {
        let connection = self.connections.recv_timeout(PATIENCE).unwrap();
        connection.set_read_timeout(Some(PATIENCE)).unwrap();
        Held(connection)
    }
}

impl Held {
    /// Answers its HTTP request.
    pub fn release(mut self) {
        BufReader::new(&self.0).lines().map(Result::unwrap).find(String::is_empty);
        self.0.write_all(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n").unwrap();
    }

    /// Whether the skill's side hangs up.
    pub fn is_dropped(mut self) -> bool {
        let ended = io::copy(&mut self.0, &mut io::sink());
        ended.map_or_else(|error| error.kind() == io::ErrorKind::ConnectionReset, |_| true)
    }
}
