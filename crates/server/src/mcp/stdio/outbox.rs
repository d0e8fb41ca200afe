//! The way to stdout. It has a thread of its own, so a client that sends many requests before it
//! reads an answer blocks nobody.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use filedescriptor::{AsRawSocketDescriptor, FileDescriptor, POLLOUT, poll, pollfd};
use serde::Serialize;
use tokio::sync::{mpsc, oneshot};

/// How many writes may wait for a client that does not read, before we stop reading too.
const MOST_WAITING: usize = 1 << 14;
/// `PIPE_BUF`: how much a pipe that has any room takes without blocking.
const SURE_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// Takes whole lines. A failed write is reported once, by the future from [`Outbox::open`].
pub(super) struct Outbox {
    queue: mpsc::Sender<Option<Vec<u8>>>,
    stdout: Arc<Mutex<FileDescriptor>>,
}

impl Outbox {
    /// Also returns a future that ends when a write fails, or all is written after `close`.
    pub(super) fn open(
        stdout: FileDescriptor,
    ) -> io::Result<(Self, impl Future<Output = io::Result<()>>)> {
        let stdout = Arc::new(Mutex::new(stdout));
        let shared = stdout.clone();
        let (queue, mut waiting) = mpsc::channel::<Option<Vec<u8>>>(MOST_WAITING);
        let (finish, finished) = oneshot::channel();
        thread::Builder::new().name("mcp-stdout".into()).spawn(move || {
            let mut writes = std::iter::from_fn(|| waiting.blocking_recv().flatten());
            let turn = || shared.lock().unwrap_or_else(PoisonError::into_inner);
            finish.send(writes.try_for_each(|lines| turn().write_all(&lines)))
        })?;
        Ok((Self { queue, stdout }, async { finished.await.map_err(io::Error::other)? }))
    }

    pub(super) async fn send(&self, message: &impl Serialize) {
        let mut line = Vec::new();
        append(&mut line, message);
        _ = self.queue.send(Some(line)).await;
    }

    /// Sends what was [appended](append), from a thread that may block.
    pub(super) fn flush(&self, lines: &mut Vec<u8>) {
        if !lines.is_empty() && !self.write_at_once(lines) {
            _ = self.queue.blocking_send(Some(lines.clone()));
        }
        lines.clear();
    }

    /// Writes from this thread if that cannot block, since waking the other costs more than a call.
    fn write_at_once(&self, lines: &[u8]) -> bool {
        if lines.len() > SURE_BYTES || self.queue.capacity() < MOST_WAITING {
            return false;
        }
        let Ok(mut stdout) = self.stdout.try_lock() else { return false };
        let mut room = [pollfd { fd: stdout.as_socket_descriptor(), events: POLLOUT, revents: 0 }];
        poll(&mut room, Some(Duration::ZERO)).is_ok()
            && room[0].revents == POLLOUT
            && stdout.write_all(lines).is_ok()
    }

    pub(super) async fn close(&self) {
        _ = self.queue.send(None).await;
    }
}

pub(super) fn append(lines: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *lines, message).expect("a message holds only JSON");
    lines.push(b'\n');
}
