//! Runs long work without the GIL, and stops it at Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use ludii_lang::cancellation::Cancellation;
use ludii_rs::STACK_BYTES;
use pyo3::prelude::*;

/// How often Python gets to run its signal handlers.
const PATIENCE: Duration = Duration::from_millis(50);

/// Waits for `work` on a thread of its own. If a signal handler raises, the work is cancelled, the flag for
/// its [`Runner`](ludii_rs::agents::Runner) is set, and nobody waits any longer.
pub(crate) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, mut results)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let (flag, cancellation) = (Arc::clone(&stop), Cancellation::default());
    let cancel = {
        let cancellation = cancellation.clone();
        move |_: &PyErr| {
            stop.store(true, Ordering::Relaxed);
            cancellation.cancel();
        }
    };
    let run = move || drop(sender.send(cancellation.run(|| work(flag))));
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?;
    loop {
        let waiting = &mut results;
        match py.detach(move || waiting.recv_timeout(PATIENCE)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(&cancel)?,
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("a worker that returns has sent its result"))
            }
        }
    }
}
