//! Deadlines, cancellation, panics, and what a skill may answer.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, LazyLock, Mutex, mpsc};
use std::time::Duration;

use agent_skills_core::BoxFuture;
use agent_skills_core::effect::{Request, Response, Scope};
use agent_skills_core::prelude::*;
use agent_skills_runtime::{Registry, World};
use tokio::sync::Notify;

#[contract(input)]
struct Input {
    #[field(default)]
    mode: String,
}

#[contract]
struct Output {
    #[field(max = 10)]
    score: f64,
}

#[derive(ErrorCode)]
enum Declared {
    /// It is closed.
    #[code(kind = BusinessRule, hint = "Come back tomorrow.")]
    Closed,
}

#[derive(ErrorCode)]
enum Undeclared {
    /// Nobody was told.
    #[code(kind = Validation, hint = "None.")]
    Surprise,
}

async fn misbehave(input: Input, ctx: &Context) -> Result<Output> {
    match input.mode.as_str() {
        "panic" => panic!("a password"),
        "hang" => std::future::pending().await,
        "off contract" => Ok(Output { score: 4711.0 }),
        "not a number" => Ok(Output { score: f64::NAN }),
        "declared" => Err(Declared::Closed.because("it is Sunday")),
        "undeclared" => Err(Undeclared::Surprise.because("boo")),
        "clock" => ctx.now().await.map(|_| Output { score: 0.0 }),
        _ => Ok(Output { score: 1.0 }),
    }
}

#[skill(errors = Declared, manifest = "timeout = '500ms'\ninline = true")]
async fn here(input: Input, ctx: &Context) -> Result<Output> {
    misbehave(input, ctx).await
}

#[skill(errors = Declared, manifest = "timeout = '500ms'")]
async fn elsewhere(input: Input, ctx: &Context) -> Result<Output> {
    misbehave(input, ctx).await
}

#[test]
fn each_fault_has_its_code_on_any_thread_and_harms_only_its_own_call() {
    let registry = Registry::builder().skill::<Here>().skill::<Elsewhere>().build().unwrap();
    for skill in ["here", "elsewhere"] {
        for (mode, code, kind) in [
            ("panic", "PANIC", ErrorKind::Internal),
            ("hang", "DEADLINE_EXCEEDED", ErrorKind::Timeout),
            ("off contract", "OUTPUT_OFF_CONTRACT", ErrorKind::Internal),
            ("not a number", "OUTPUT_OFF_CONTRACT", ErrorKind::Internal),
            ("declared", "CLOSED", ErrorKind::BusinessRule),
            ("undeclared", "UNDECLARED_ERROR", ErrorKind::Internal),
            ("clock", "UNDECLARED_CAPABILITY", ErrorKind::Internal),
        ] {
            let error = registry.call_json_blocking(skill, json!({ "mode": mode })).unwrap_err();
            assert_eq!((&*error.code, error.kind), (code, kind), "{skill}: {mode}");
            let shown = error.to_json().to_string();
            assert!(!shown.contains("password") && !shown.contains("4711"), "{shown}");
            assert!(registry.call_json_blocking(skill, json!({})).is_ok());
        }
    }
}

#[tokio::test]
async fn a_blocking_call_works_inside_an_async_runtime() {
    let registry = Registry::builder().skill::<Elsewhere>().build().unwrap();
    // More calls than a Tokio task's budget allows waits.
    for _ in 0..300 {
        assert!(registry.call_json_blocking("elsewhere", json!({})).is_ok());
    }
}

const BUSY_CALLS: usize = 40;
static ALL_BUSY: LazyLock<Barrier> = LazyLock::new(|| Barrier::new(BUSY_CALLS + 1));

#[skill(manifest = "timeout = '1m'")]
async fn compute(_: Input) -> Result<Output> {
    ALL_BUSY.wait();
    ALL_BUSY.wait();
    Ok(Output { score: 0.0 })
}

#[tokio::test]
async fn skills_that_hold_their_threads_delay_no_other_call() {
    let registry = Registry::builder().skill::<Compute>().skill::<Elsewhere>().build().unwrap();
    let mut busy = tokio::task::JoinSet::new();
    for _ in 0..BUSY_CALLS {
        let registry = registry.clone();
        busy.spawn(async move { registry.call_json("compute", json!({})).await });
    }
    tokio::task::spawn_blocking(|| ALL_BUSY.wait()).await.unwrap();
    assert!(registry.call_json("elsewhere", json!({})).await.is_ok());
    ALL_BUSY.wait();
    assert!(busy.join_all().await.iter().all(Result::is_ok));
}

/// A world whose effects never finish, and which counts those begun and those still running.
#[derive(Default)]
struct Stuck {
    begun: AtomicUsize,
    has_begun: Notify,
    stopped: Notify,
}

impl World for Stuck {
    fn perform(&self, _: Request, _: Scope) -> BoxFuture<'_, Result<Response>> {
        struct Running<'a>(&'a Notify);
        impl Drop for Running<'_> {
            fn drop(&mut self) {
                self.0.notify_one();
            }
        }
        Box::pin(async {
            let _running = Running(&self.stopped);
            self.begun.fetch_add(1, Ordering::SeqCst);
            self.has_begun.notify_one();
            std::future::pending().await
        })
    }
}

#[skill(manifest = "timeout = '1m'\ncapabilities = ['http']")]
async fn fetch(_: Input, ctx: &Context) -> Result<Output> {
    ctx.http(HttpRequest::get("https://example.com")).await.map(|_| Output { score: 0.0 })
}

#[tokio::test]
async fn dropping_a_call_stops_its_effect() {
    let world = Arc::new(Stuck::default());
    let registry = Registry::builder().skill::<Fetch>().world(world.clone()).build().unwrap();
    tokio::select! {
        result = registry.call_json("fetch", json!({})) => panic!("{result:?}"),
        () = world.has_begun.notified() => {}
    }
    tokio::time::timeout(Duration::from_secs(30), world.stopped.notified()).await.unwrap();
}

static COMPUTING: Notify = Notify::const_new();
static CANCELLED: LazyLock<Barrier> = LazyLock::new(|| Barrier::new(2));
static LATE_EFFECT: Mutex<Option<mpsc::Sender<SkillError>>> = Mutex::new(None);

#[skill(manifest = "timeout = '1m'\ncapabilities = ['http']")]
async fn compute_then_send(_: Input, ctx: &Context) -> Result<Output> {
    COMPUTING.notify_one();
    CANCELLED.wait();
    let refusal = ctx.http(HttpRequest::post("https://example.com")).await.unwrap_err();
    LATE_EFFECT.lock().unwrap().take().unwrap().send(refusal).unwrap();
    Ok(Output { score: 0.0 })
}

#[tokio::test]
async fn a_skill_that_was_computing_when_cancelled_gets_no_further_effect() {
    let (report, reported) = mpsc::channel();
    *LATE_EFFECT.lock().unwrap() = Some(report);
    let world = Arc::new(Stuck::default());
    let registry =
        Registry::builder().skill::<ComputeThenSend>().world(world.clone()).build().unwrap();
    tokio::select! {
        result = registry.call_json("compute-then-send", json!({})) => panic!("{result:?}"),
        () = COMPUTING.notified() => {}
    }
    CANCELLED.wait();
    let refusal = reported.recv_timeout(Duration::from_secs(30)).unwrap();
    assert!(refusal.is(PlatformError::DeadlineExceeded));
    assert_eq!(world.begun.load(Ordering::SeqCst), 0);
}
