//! Ends work that nobody waits for any longer.
//!
//! Whatever may run for long calls [`checkpoint`] now and then. Cancelled work unwinds from there, so it leaves no
//! half-made result that could be taken for a whole one, and no caller has an error to pass on.

use std::cell::RefCell;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static CURRENT: RefCell<Option<Cancellation>> = const { RefCell::new(None) };
}

/// A flag by which one thread cancels the work of others. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// The one under which this thread runs, for a thread that takes over some of its work.
    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone).unwrap_or_default()
    }

    /// Ends the work at its next checkpoint.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Does some work. If that is cancelled, the thread unwinds as after a panic, but prints nothing.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        let _outer = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }
}

struct Restore(Option<Cancellation>);

impl Drop for Restore {
    fn drop(&mut self) {
        CURRENT.set(self.0.take());
    }
}

/// Unwinds if this thread's work has been cancelled. Outside [`Cancellation::run`] it does nothing.
#[inline]
pub fn checkpoint() {
    if CURRENT.with_borrow(|current| current.as_ref().is_some_and(Cancellation::is_cancelled)) {
        panic::resume_unwind(Box::new("the work was cancelled"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_cancelled_work_ends() {
        let cancellation = Cancellation::default();
        cancellation.run(checkpoint);
        cancellation.cancel();
        assert!(panic::catch_unwind(|| cancellation.run(checkpoint)).is_err());
        assert!(panic::catch_unwind(checkpoint).is_ok());
    }
}
