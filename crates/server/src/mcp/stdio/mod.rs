//! MCP on stdin and stdout.
//!
//! One thread reads and one writes, both blocking, which is as fast on the sockets that Node gives
//! a child as on pipes, files and terminals. The reader answers the calls that finish at once.

mod inbox;
mod lines;
mod outbox;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use filedescriptor::{AsRawSocketDescriptor, FileDescriptor, StdioDescriptor, poll, pollfd};
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, ServerJsonRpcMessage, ServerResult};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::{RoleServer, ServiceExt};
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::outbox::Outbox;
use super::handler::Handler;
use super::in_flight::InFlight;
use crate::Server;

/// How long calls may go on after the client has closed our stdin, which is how it says goodbye.
const GRACE: Duration = Duration::from_secs(2);
/// As much as a main thread has, since inline skills run on the reader's.
const STACK_BYTES: usize = 8 << 20;

struct Session {
    server: Arc<Server>,
    runtime: Handle,
    outbox: Outbox,
    in_flight: InFlight,
    calls: TaskTracker,
    shook_hands: AtomicBool,
    /// No more requests are taken.
    stopping: CancellationToken,
    /// The client has left, so the calls in flight stop.
    abandoned: CancellationToken,
}

pub(crate) async fn serve(server: Arc<Server>, stop: impl Future<Output = ()>) -> io::Result<()> {
    let stdout = FileDescriptor::redirect_stdio(&io::stderr(), StdioDescriptor::Stdout)
        .map_err(io::Error::other)?;
    let watched = stdout.try_clone().map_err(io::Error::other)?;
    let (outbox, written) = Outbox::open(stdout)?;
    let session = Arc::new(Session {
        server,
        runtime: Handle::current(),
        outbox,
        in_flight: InFlight::default(),
        calls: TaskTracker::new(),
        shook_hands: AtomicBool::new(false),
        stopping: CancellationToken::new(),
        abandoned: CancellationToken::new(),
    });
    let _ends_calls = session.abandoned.clone().drop_guard();

    let (to_rmcp, messages) = mpsc::channel(64);
    let reader = session.clone();
    thread::Builder::new().name("mcp-stdin".into()).stack_size(STACK_BYTES).spawn(move || {
        inbox::read(&reader, io::stdin().lock(), to_rmcp);
        // Returns early if nobody reads our stdout any more.
        let hang_up = pollfd { fd: watched.as_socket_descriptor(), events: 0, revents: 0 };
        _ = poll(&mut [hang_up], Some(GRACE));
        reader.abandoned.cancel();
    })?;

    let conversation = async {
        let ended = converse(Channel { session: session.clone(), messages }).await;
        session.calls.close();
        session.calls.wait().await;
        session.outbox.close().await;
        ended
    };
    let out_of_patience = async {
        stop.await;
        session.stopping.cancel();
        tokio::time::sleep(session.server.drain_time()).await;
    };
    tokio::select! {
        ended = async { tokio::try_join!(conversation, written) } => match ended {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(()),
        },
        () = out_of_patience => Ok(()),
    }
}

async fn converse(channel: Channel) -> io::Result<()> {
    match Handler::new(channel.session.server.clone()).serve(channel).await {
        Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The session as rmcp sees it: every message but the direct calls.
struct Channel {
    session: Arc<Session>,
    messages: mpsc::Receiver<ClientJsonRpcMessage>,
}

impl Transport<RoleServer> for Channel {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        if let JsonRpcMessage::Response(response) = &message
            && let ServerResult::InitializeResult(_) = response.result
        {
            self.session.shook_hands.store(true, Ordering::Release);
        }
        let session = self.session.clone();
        async move {
            session.outbox.send(&message).await;
            Ok(())
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.session.stopping.run_until_cancelled(self.messages.recv()).await.flatten()
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
