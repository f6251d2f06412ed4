//! Threads that outlive a call, in a process that may fork.

use std::num::NonZero;
use std::process;

use ludii_rs::STACK_BYTES;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A forked process has none of its parent's threads, so it starts its own.
pub(crate) struct Pool {
    /// Only the process that started them may stop them: in another their locks could be held for ever.
    threads: Option<ThreadPool>,
    count: Option<NonZero<usize>>,
    process: u32,
}

impl Pool {
    /// Starts so many threads, or one for each core.
    pub(crate) fn new(count: Option<NonZero<usize>>) -> PyResult<Self> {
        let threads =
            ThreadPoolBuilder::new().num_threads(count.map_or(0, NonZero::get)).stack_size(STACK_BYTES).build();
        let threads = threads.map_err(|error| PyOSError::new_err(format!("cannot start the threads: {error}")))?;
        Ok(Self { threads: Some(threads), count, process: process::id() })
    }

    pub(crate) fn threads(&mut self) -> PyResult<&ThreadPool> {
        if self.process != process::id() {
            *self = Self::new(self.count)?;
        }
        Ok(self.threads.as_ref().expect("the threads are there until the pool is dropped"))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.process != process::id() {
            std::mem::forget(self.threads.take());
        }
    }
}
