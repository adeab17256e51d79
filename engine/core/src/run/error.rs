//! Why a run cannot be read or written.

use std::io;

use crate::Panicked;

/// Why a run cannot be read or written. Each message completes a sentence about the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The system refused.
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    /// The system refused.
    #[error("it could not be written: {0}")]
    Unwritable(io::Error),
    /// It is some other kind of file.
    #[error("it is not a Nightjar run file")]
    Foreign,
    /// It is a run of another game.
    #[error(
        "it is a run of {0:?}, which this program does not play here: open it with that game's own"
    )]
    OtherGame(String),
    /// A later release wrote it.
    #[error(
        "its format {0} is newer than format {ours}, which this release reads: update Nightjar",
        ours = super::FORMAT
    )]
    Newer(u32),
    /// It is past this limit.
    #[error("it is larger than the limit of {0}")]
    Oversized(String),
    /// It ends before its first state does.
    #[error("it is empty, or cut off before its first whole part")]
    Empty,
    /// It is not as any release wrote it.
    #[error("it is a damaged run: {0}")]
    Damaged(String),
    /// The game's types have changed in a way that stored values cannot follow.
    #[error("its {0} does not fit this version of the game: {1}")]
    Misfit(&'static str, String),
    /// Its data fails the game's checks.
    #[error("its data is not valid: {0}")]
    InvalidData(String),
    /// Nobody wanted it any more.
    #[error("opening it was cancelled")]
    Cancelled,
}

impl From<Panicked> for RunError {
    fn from(panic: Panicked) -> Self {
        Self::Damaged(panic.message)
    }
}

impl RunError {
    /// The rules have been tried on the run, but showing it has ended in `panic`.
    pub fn unshown(panic: &Panicked) -> Self {
        Self::Damaged(format!("the game panics on it: {}", panic.message))
    }

    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(super) fn past_mb(limit_bytes: usize, of: &str) -> Self {
        Self::Oversized(format!("{} MB {of}", limit_bytes / 1_000_000))
    }
}
