//! Running a skill: under its deadline, with its panics contained, and in no other call's way.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

use agent_skills_core::{BoxFuture, ErrorCode, PlatformError, Result, SkillError};
use serde_json::Value;
use tokio::sync::Notify;

use super::effects::Call;
use crate::background::{BACKGROUND, until};

type Work = BoxFuture<'static, Result<Value>>;

pub(super) async fn execute(call: &Arc<Call>, mut work: Work, inline: bool) -> Result<Value> {
    let _ends = EndOnDrop(call);
    // Most calls of an inline skill finish at once, and then need no timer and no other thread.
    if inline
        && let Poll::Ready(result) = poll_fn(|cx| Poll::Ready(step(call, &mut work, cx))).await
    {
        return result;
    }
    let rest: BoxFuture<'_, _> = if inline {
        Box::pin(poll_fn(move |cx| step(call, &mut work, cx)))
    } else {
        Box::pin(on_other_threads(call, work))
    };
    Box::pin(until(call.deadline, rest)).await.unwrap_or_else(|_| Err(call.out_of_time()))
}

/// Ends the call however this future does: by finishing, or by being dropped.
struct EndOnDrop<'a>(&'a Call);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}

/// Runs the skill up to its next wait.
fn step(call: &Call, work: &mut Work, cx: &mut Context<'_>) -> Poll<Result<Value>> {
    // After a panic the future is dropped unread, and a skill has no other state to leave broken.
    catch_unwind(AssertUnwindSafe(|| work.as_mut().poll(cx)))
        .unwrap_or_else(|_| Poll::Ready(Err(panicked(call))))
}

/// The panic's own text may hold anything, so it goes only where the panic hook puts it.
fn panicked(call: &Call) -> SkillError {
    PlatformError::Panic.because(format!("{} panicked", call.entry.name()))
}

/// Gives each step a thread of its own. A skill that computes then delays no other call, and one
/// that waits holds no thread.
async fn on_other_threads(call: &Arc<Call>, mut work: Work) -> Result<Value> {
    let signal = Arc::new(Signal(Notify::new()));
    loop {
        let (running, waker) = (call.clone(), Waker::from(signal.clone()));
        let stepped = BACKGROUND.spawn_blocking(move || {
            if running.has_ended() {
                return (Poll::Pending, work);
            }
            (step(&running, &mut work, &mut Context::from_waker(&waker)), work)
        });
        match stepped.await.map_err(|_| panicked(call))? {
            (Poll::Ready(result), _) => return result,
            (Poll::Pending, waiting) => work = waiting,
        }
        signal.0.notified().await;
    }
}

/// Remembers a wake-up that comes while a step is still running.
struct Signal(Notify);

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.0.notify_one();
    }
}
