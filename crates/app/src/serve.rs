//! `mcp` and `serve`

use std::io;
use std::net::Ipv4Addr;
use std::process::{self, ExitCode};

use agent_skills_runtime::Registry;
use agent_skills_server::Server;
use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio::runtime::Builder;

use crate::cli::Program;

#[derive(clap::Args)]
pub(crate) struct Mcp {
    #[command(flatten)]
    access: Access,
}

#[derive(clap::Args)]
pub(crate) struct Serve {
    /// A loopback address and port, or just a port. Port 0 takes a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    #[command(flatten)]
    access: Access,
}

#[derive(clap::Args)]
struct Access {
    /// Let callers use this `write` or `send` skill too
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    allow: Vec<String>,
}

impl Access {
    fn server(&self, registry: Registry, program: Program) -> Result<Server> {
        let server = Server::new(registry).identity(program.name, program.version);
        Ok(self.allow.iter().try_fold(server, |server, name| server.allow(name))?)
    }
}

impl Mcp {
    pub(crate) fn run(self, registry: Registry, program: Program) -> Result<ExitCode> {
        let server = self.access.server(registry, program)?;
        let runtime = Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { server.serve_stdio(stop_signal()?).await })?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Serve {
    pub(crate) fn run(self, registry: Registry, program: Program) -> Result<ExitCode> {
        let server = self.access.server(registry, program)?;
        Builder::new_multi_thread().enable_all().build()?.block_on(async {
            let stop = stop_signal()?;
            let listener = match self.listen.trim_start_matches(':').parse() {
                Ok(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await,
                Err(_) => TcpListener::bind(&self.listen).await,
            };
            let listener = listener.with_context(|| {
                format!("cannot listen on `{}` (choose another with --listen)", self.listen)
            })?;
            server.serve_http(listener, stop).await?;
            Ok(ExitCode::SUCCESS)
        })
    }
}

/// Completes at the first request to stop. A second one ends the process at once.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut signals = Signals::listen()?;
    Ok(async move {
        signals.next().await;
        tracing::info!("stopping once the calls in flight have finished");
        tokio::spawn(async move {
            signals.next().await;
            process::exit(130);
        });
    })
}

#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn listen() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn listen() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
