//! Running a game's rules on a state from a file, which may make them panic or never return.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use super::RunError;
use crate::{Progress, job::HAS_THREADS, panics::catch_panic};

const POLL: Duration = Duration::from_millis(50);
/// The longest that the rules may take from one stored state or checkpoint to the next. In play they had as long.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// Runs `work` on a thread of its own, and gives up on it when it stops advancing its progress.
/// A thread cannot be ended from outside, so one that has stalled is left behind.
pub(super) fn watch<T: Send + 'static>(
    progress: &Progress,
    work: impl FnOnce(&Progress) -> Result<T, RunError> + Send + 'static,
) -> Result<T, RunError> {
    if !HAS_THREADS {
        return work(progress);
    }
    let (watched, (sender, result)) = (Arc::<Progress>::default(), mpsc::channel());
    let shared = watched.clone();
    std::thread::spawn(move || sender.send(guard(|| work(&shared))).ok());
    let (mut seen, mut still_polls) = (watched.counts(), 0);
    // Polls are counted, so a machine that sleeps in between holds nothing against the run.
    while POLL * still_polls < PATIENCE && !progress.is_cancelled() {
        if let Ok(result) = result.recv_timeout(POLL) {
            return result;
        }
        let before = std::mem::replace(&mut seen, watched.counts());
        still_polls = if seen == before { still_polls + 1 } else { 0 };
        progress.set_counts(seen);
    }
    watched.cancel();
    Err(if progress.is_cancelled() { RunError::Cancelled } else { stall() })
}

pub(super) fn stall() -> RunError {
    RunError::damaged("the game's rules stall on it")
}

/// Runs `work`, and takes a panic for damage.
pub(super) fn guard<T>(work: impl FnOnce() -> Result<T, RunError>) -> Result<T, RunError> {
    catch_panic(work).unwrap_or_else(|panic| {
        Err(RunError::damaged(format!("the game's rules panic on it: {}", panic.message)))
    })
}
