//! Runs compilers and agents away from the network's threads, a few at a time, and not for ever.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::{task, time};

use crate::failure::{Code, Result};

/// More jobs than cores run at once, so that a few slow ones leave room for the rest.
const JOBS_PER_CORE: usize = 4;

/// Tells a job that nobody waits for it any longer.
#[derive(Clone, Default)]
pub(crate) struct Stop(Arc<AtomicBool>);

impl Stop {
    pub(crate) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.0.store(true, Ordering::Relaxed);
    }
}

/// A queue for one kind of job.
pub(crate) struct Workers {
    permits: Arc<Semaphore>,
    time: Duration,
}

impl Workers {
    pub(crate) fn new(time: Duration) -> Self {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { permits: Arc::new(Semaphore::new(JOBS_PER_CORE * cores)), time }
    }

    /// Runs a job when its turn comes. It is told to stop when its time is up, or if this future is dropped.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = Arc::clone(&self.permits).acquire_owned().await;
        let guard = StopOnDrop(Stop::default());
        let stop = guard.0.clone();
        let running = task::spawn_blocking(move || {
            let _permit = permit;
            job(stop)
        });
        match time::timeout(self.time, running).await {
            Ok(Ok(result)) => result,
            Ok(Err(_)) => Err(Code::Description.because("The program failed on this game. Please report it.")),
            Err(_) => Err(Code::Busy.because(format!("The game was stopped after {} seconds.", self.time.as_secs()))),
        }
    }
}

/// Locks a cache or an index. These stay sound if a thread panics, so one table's bug does not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn a_job_that_overruns_is_refused_and_told_to_stop() {
        let (stopped, heard) = mpsc::channel();
        let endless = move |stop: Stop| {
            while !stop.is_set() {
                thread::yield_now();
            }
            Ok(stopped.send(()))
        };
        let failure = Workers::new(Duration::from_millis(10)).run(endless).await.unwrap_err();
        assert_eq!(failure.code, Code::Busy);
        heard.recv().unwrap();
    }
}
