//! A proxy on loopback in front of a registry, which can make one request go wrong.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The registry never sees the upload, and the answer is 503.
    Refuse,
    /// The registry stores the upload, and its answer is lost.
    LoseReply,
}

#[derive(Default)]
struct State {
    /// How many uploads succeed before the fault.
    armed: Option<(usize, Fault)>,
    down: bool,
    stored: Vec<String>,
}

pub(crate) struct Proxy {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
}

impl Proxy {
    pub(super) fn to(registry: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), state: Arc::default() };
        let state = Arc::clone(&proxy.state);
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (state, registry) = (Arc::clone(&state), registry.clone());
                thread::spawn(move || relay(client, &registry, &state));
            }
        });
        proxy
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Lets this many uploads through, and spoils the next.
    pub(crate) fn fail_after(&self, uploads: usize, fault: Fault) {
        self.state.lock().unwrap().armed = Some((uploads, fault));
    }

    /// While it is down, every request gets a 503.
    pub(crate) fn set_down(&self, down: bool) {
        self.state.lock().unwrap().down = down;
    }

    /// `NAME VERSION` of each upload that reached the registry, in order.
    pub(crate) fn uploads(&self) -> Vec<String> {
        self.state.lock().unwrap().stored.clone()
    }

    /// The body of a 200, and nothing for a 404.
    pub(super) fn get(&self, path: &str, token: &str) -> Option<String> {
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\r\n").unwrap();
        let answer = io::read_to_string(stream).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        assert!(matches!(&head[9..12], "200" | "404"), "{answer}");
        (&head[9..12] == "200").then(|| body.to_owned())
    }
}

/// Passes on one request and its answer.
fn relay(mut client: TcpStream, registry: &Path, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(client.try_clone()?);
    let (mut head, mut length) = (String::new(), 0);
    for line in reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
        match line.to_ascii_lowercase().split_once(": ") {
            Some(("expect", _)) => client.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?,
            Some(("connection", _)) => {}
            header => {
                if let Some(("content-length", value)) = header {
                    length = value.parse().unwrap();
                }
                head += &format!("{line}\r\n");
            }
        }
    }
    let mut body = vec![0; length];
    reader.read_exact(&mut body)?;

    let fault = state.lock().unwrap().meet(&head, &body);
    if fault == Some(Fault::Refuse) {
        return client.write_all(b"HTTP/1.1 503 Unavailable\r\nConnection: close\r\n\r\n");
    }
    let mut server = UnixStream::connect(registry)?;
    server.write_all(&[head.as_bytes(), b"Connection: close\r\n\r\n", &body].concat())?;
    let mut answer = Vec::new();
    server.read_to_end(&mut answer)?;
    if fault == Some(Fault::LoseReply) { Ok(()) } else { client.write_all(&answer) }
}

impl State {
    fn meet(&mut self, head: &str, body: &[u8]) -> Option<Fault> {
        if self.down || !head.contains("/crates/new ") {
            return self.down.then_some(Fault::Refuse);
        }
        let fault = self.armed.take_if(|(left, _)| *left == 0).map(|(_, fault)| fault);
        self.armed.iter_mut().for_each(|(left, _)| *left -= 1);
        if fault != Some(Fault::Refuse) {
            // An upload starts with the length of its metadata, then the metadata.
            let mut values = serde_json::Deserializer::from_slice(&body[4..]).into_iter();
            let metadata: serde_json::Value = values.next().unwrap().unwrap();
            let [name, version] = ["name", "vers"].map(|key| metadata[key].as_str().unwrap());
            self.stored.push(format!("{name} {version}"));
        }
        fault
    }
}
