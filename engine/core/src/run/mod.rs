//! Run files: a game's seed, inputs, test controls, marks, states and data, in one file that
//! replays with no project.
//!
//! A [`Session`](crate::Session) gives a [`Recording`], which writes itself and answers "what if".
//! The way back has two steps, since a file may come from anyone. [`RunFile`] reads any game's file
//! within fixed limits, and [`RunFile::load`] decodes it and plays it through once.

mod check;
mod decode;
mod delta;
mod error;
mod file;
pub(crate) mod folder;
mod keeper;
pub(crate) mod named;
pub(crate) mod opening;
mod parts;
mod record;
mod recording;
mod suspend;
mod watchdog;
mod what_if;
mod writer;

pub use check::Replay;
pub use error::RunError;
pub use file::{RunFile, RunInfo};
pub use folder::{KeptRun, RunFolder};
pub use keeper::RunKeeper;
pub(crate) use record::Standing;
pub use record::Viewer;
pub use recording::Recording;
pub use suspend::{Restored, Suspended};
pub use what_if::{Ending, Verdict};

/// The format that this release writes. It reads all earlier ones.
const FORMAT: u32 = 1;

/// The ending of a run file's name.
pub const EXTENSION: &str = "run";
/// A run file holds a state every five seconds of the game's time, and at each edit and test control.
pub(crate) fn state_every_ticks(tick_rate: u32) -> u64 {
    (5 * u64::from(tick_rate)).clamp(1, record::MAX_SEGMENT_TICKS / 2)
}

/// Whether the file at `path` is named as a run is.
pub fn is_run_file(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
}
