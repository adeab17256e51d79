//! Opening a run file off the interface's thread.

use std::path::{Path, PathBuf};

use super::{Replay, RunError, RunFile};
use crate::{Rules, job::Job};

/// A run file that is being read and checked. Dropping it gives up.
pub struct OpeningRun<R: Rules> {
    path: PathBuf,
    job: Job<Result<Replay<R>, RunError>>,
}

impl<R: Rules> OpeningRun<R> {
    /// Starts on the file at `path`.
    pub fn start(path: PathBuf) -> Self {
        let file = path.clone();
        let open = move |progress: &_| Some(RunFile::open(&file).and_then(|it| it.load(progress)));
        Self { path, job: Job::spawn(open, || {}) }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The share that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.job.fraction()
    }

    /// The run or the reason why there is none, the first time that this is called after the work.
    pub fn take(&self) -> Option<Result<Replay<R>, RunError>> {
        Some(self.job.take()?.unwrap_or_else(|panic| Err(panic.into())))
    }
}
