//! The way to stdout. It has a thread of its own, so a client that sends many requests before it
//! reads an answer blocks nobody.

use std::io::{self, Write};
use std::thread;

use serde::Serialize;
use tokio::sync::{mpsc, oneshot};

/// How many writes may wait for a client that does not read, before we stop reading too.
const MOST_WAITING: usize = 1 << 14;

/// Takes whole lines. A failed write is reported once, by the future from [`Outbox::open`].
pub(super) struct Outbox(mpsc::Sender<Option<Vec<u8>>>);

impl Outbox {
    /// Also returns a future that ends when a write fails, or all is written after `close`.
    pub(super) fn open(
        mut stdout: impl Write + Send + 'static,
    ) -> io::Result<(Self, impl Future<Output = io::Result<()>>)> {
        let (sender, mut waiting) = mpsc::channel::<Option<Vec<u8>>>(MOST_WAITING);
        let (finish, finished) = oneshot::channel();
        thread::Builder::new().name("mcp-stdout".into()).spawn(move || {
            let mut writes = std::iter::from_fn(|| waiting.blocking_recv().flatten());
            finish.send(writes.try_for_each(|lines| stdout.write_all(&lines)))
        })?;
        Ok((Self(sender), async { finished.await.map_err(io::Error::other)? }))
    }

    pub(super) async fn send(&self, message: &impl Serialize) {
        let mut line = Vec::new();
        append(&mut line, message);
        _ = self.0.send(Some(line)).await;
    }

    /// Sends what was [appended](append), from a thread that may block.
    pub(super) fn flush(&self, lines: &mut Vec<u8>) {
        if !lines.is_empty() {
            _ = self.0.blocking_send(Some(lines.clone()));
            lines.clear();
        }
    }

    pub(super) async fn close(&self) {
        _ = self.0.send(None).await;
    }
}

pub(super) fn append(lines: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *lines, message).expect("a message holds only JSON");
    lines.push(b'\n');
}
