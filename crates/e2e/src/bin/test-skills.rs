//! The whole command line, on skills that echo, print, panic, wait and compute.

use std::io::Read;
use std::net::TcpStream;

use agent_skills_app::AnySkill;
use agent_skills_core::prelude::*;

#[contract(input)]
struct Note {
    text: String,
    #[field(max = 9, default = 1)]
    page_count: u8,
    #[field(default)]
    urgent: bool,
    #[field(default)]
    tags: Vec<String>,
    #[field(default)]
    sizes: Vec<i32>,
    extra: Option<Value>,
}

#[contract]
struct Echoed {
    note: Note,
}

#[skill(manifest = "inline = true")]
async fn echo(note: Note) -> Result<Echoed> {
    Ok(Echoed { note })
}

#[contract(input)]
struct Nothing {}

#[contract]
struct Done {}

#[skill(manifest = "capabilities = ['log']")]
async fn chatter(_: Nothing, ctx: &Context) -> Result<Done> {
    println!("printed by a skill");
    ctx.log(Level::Error, "logged by a skill").await?;
    Ok(Done {})
}

#[skill(manifest = "inline = true")]
async fn crash(_: Nothing) -> Result<Done> {
    panic!("on purpose")
}

#[skill(manifest = "effect = 'write'")]
async fn erase(_: Nothing) -> Result<Done> {
    Ok(Done {})
}

#[contract(settings)]
struct Account {
    user: String,
}

#[skill(manifest = "capabilities = ['settings']", settings = Account)]
async fn sign_in(_: Nothing, ctx: &Context) -> Result<Done> {
    ctx.settings::<Account>().await.map(|_| Done {})
}

#[contract(input)]
struct Peer {
    port: u16,
}

/// Waits on an effect.
#[skill(manifest = "capabilities = ['http']\ntimeout = '10m'")]
async fn fetch(peer: Peer, ctx: &Context) -> Result<Done> {
    ctx.http(HttpRequest::get(format!("http://127.0.0.1:{}/", peer.port))).await.map(|_| Done {})
}

/// Holds its thread, as a long computation does, until the peer hangs up.
#[skill(manifest = "timeout = '10m'")]
async fn hog(peer: Peer) -> Result<Done> {
    _ = TcpStream::connect(("127.0.0.1", peer.port)).and_then(|mut peer| peer.read(&mut [0]));
    Ok(Done {})
}

fn main() -> std::process::ExitCode {
    agent_skills_app::run([
        AnySkill::of::<Chatter>(),
        AnySkill::of::<Crash>(),
        AnySkill::of::<Echo>(),
        AnySkill::of::<Erase>(),
        AnySkill::of::<Fetch>(),
        AnySkill::of::<Hog>(),
        AnySkill::of::<SignIn>(),
    ])
}
