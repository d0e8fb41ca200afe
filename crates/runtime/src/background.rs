//! The threads that keep time, do I/O and run skills for every registry in the process.
//!
//! Having them means that a call needs nothing of its caller's executor, and that pooled
//! connections outlive it. They start with the first call that needs them.

use std::sync::LazyLock;
use std::time::Instant;

use tokio::runtime::{Builder, Runtime};
use tokio::time::Timeout;

/// As much as a main thread has, so that a skill that works there works here.
const STACK_BYTES: usize = 8 << 20;

pub(crate) static BACKGROUND: LazyLock<Runtime> = LazyLock::new(|| {
    Builder::new_multi_thread()
        .thread_name("agent-skills")
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()
        .expect("the system can start a thread")
});

/// The future, cut off at the deadline.
pub(crate) fn until<F: Future>(deadline: Instant, future: F) -> Timeout<F> {
    let _timers = BACKGROUND.enter();
    tokio::time::timeout_at(deadline.into(), future)
}

/// Waits on this thread, even if it belongs to an async runtime.
pub(crate) fn block_on<F: Future>(future: F) -> F::Output {
    // Inside a Tokio task whose budget is spent, a wake-up would wait for the thread that we hold.
    pollster::block_on(tokio::task::unconstrained(future))
}
