//! Slow work kept off the interface's thread.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread::JoinHandle,
    time::Duration,
};

use crate::panics::{Panicked, catch_panic};

/// A web page has none: threads there need headers that a plain host does not send.
pub(crate) const HAS_THREADS: bool = !cfg!(target_arch = "wasm32");

/// Starts `work` on a thread of its own or, where there are none, does it now.
pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    if HAS_THREADS {
        return Some(std::thread::spawn(work));
    }
    work();
    None
}

/// What a long run and whoever waits for it tell each other.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// Says how many pieces the work has.
    pub fn set_total(&self, pieces: u64) {
        self.total.store(pieces, Relaxed);
    }

    /// Says that one more piece is done.
    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The share that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// The pieces that are done, and all of them.
    pub(crate) fn counts(&self) -> [u64; 2] {
        [&self.done, &self.total].map(|count| count.load(Relaxed))
    }

    pub(crate) fn set_counts(&self, [done, total]: [u64; 2]) {
        self.done.store(done, Relaxed);
        self.set_total(total);
    }

    /// Asks the work to stop.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether nobody wants the result any more. Work checks this often, and gives up.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Work on a thread of its own. Dropping it cancels it, so the newest job in a field always wins.
///
/// In a web page, the work is done as it is spawned.
#[derive(Debug)]
pub struct Job<T> {
    progress: Arc<Progress>,
    result: mpsc::Receiver<Result<T, Panicked>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, which returns `None` if it was cancelled, and calls `wake` when it has a result.
    pub fn spawn(
        work: impl FnOnce(&Progress) -> Option<T> + Send + 'static,
        wake: impl FnOnce() + Send + 'static,
    ) -> Self {
        let progress = Arc::<Progress>::default();
        let (sender, result) = mpsc::channel();
        let shared = progress.clone();
        spawn(move || {
            // Nothing that the work has touched is looked at after a panic.
            let ended = catch_panic(|| work(&shared));
            if ended.transpose().is_some_and(|result| sender.send(result).is_ok()) {
                wake();
            }
        });
        Self { progress, result }
    }

    /// The result, the first time that this is called after the work has ended.
    pub fn take(&self) -> Option<Result<T, Panicked>> {
        self.result.try_recv().ok()
    }

    /// As [`take`](Self::take), but it waits up to `patience` for the work to end.
    pub fn take_within(&self, patience: Duration) -> Option<Result<T, Panicked>> {
        if HAS_THREADS { self.result.recv_timeout(patience).ok() } else { self.take() }
    }

    /// The share that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
