//! What a run file's parts hold, and what it costs to open them.
//!
//! These types are the file's format: a change to any of them, or to [`Mark`](crate::Mark), needs a
//! new format number. A game's own types are inside them as [named](super::named) bytes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{RunError, delta::Delta};
use crate::{Seat, TimelineMarker};

/// The memory that a run may take once it is open.
pub(super) const MAX_COST: usize = 400_000_000;
/// The most that a state, a second's inputs or a test control may take in named form.
const MAX_VALUE_BYTES: usize = 4_000_000;
const MAX_FILES: usize = 4096;
/// The most ticks from one state to the next, which bounds the work of a seek.
pub(super) const MAX_SEGMENT_TICKS: u64 = 2400;

/// Whose run it is.
// It is part of the file's format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewer {
    /// Their place.
    pub seat: Seat,
    /// Their nickname, if they have given one.
    pub nickname: Option<String>,
    /// Whether it was played with others. Such a run cannot be continued, and sets no score.
    pub is_online: bool,
}

/// How a run stands for its player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// Whether it may set a score.
    pub(crate) is_scored: bool,
    pub(crate) score: Option<i64>,
    pub(crate) is_over: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Record {
    /// The first.
    Start {
        game: String,
        map: String,
        seed: u64,
        tick: u64,
        tick_rate: u32,
    },
    /// The last one counts.
    Viewer(Viewer),
    /// The last one counts.
    Standing(Standing),
    /// One of the data's files from the next state on, or `None` if it has gone.
    File {
        path: String,
        delta: Option<Delta>,
    },
    /// The state at the tick that has been reached. It replaces one that no tick has followed.
    State {
        delta: Delta,
        is_derived: bool,
    },
    /// A test control, as JSON, that the last state has had.
    Control(String),
    /// The last state was set outright.
    Replacement,
    /// A list of each of so many ticks' inputs.
    Inputs {
        ticks: u32,
        bytes: Vec<u8>,
    },
    Mark(TimelineMarker),
}

/// A generous estimate of the memory that some records take once they are decoded. The reader adds
/// it up before it decodes any, and the writer does too, so as to write no file that is refused.
#[derive(Default)]
pub(super) struct Cost {
    bytes: usize,
    paths: BTreeSet<String>,
}

impl Cost {
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn add(&mut self, record: &Record) -> Result<(), RunError> {
        let value = |length: usize, of| match length > MAX_VALUE_BYTES {
            true => Err(RunError::past_mb(MAX_VALUE_BYTES, of)),
            false => Ok(length),
        };
        let bytes = match record {
            Record::Start { game, map, .. } => game.len() + map.len(),
            Record::Viewer(viewer) => viewer.nickname.as_ref().map_or(0, String::len),
            Record::Standing(_) | Record::Replacement => 0,
            Record::File { path, delta } => {
                self.paths.insert(path.clone());
                if self.paths.len() > MAX_FILES {
                    return Err(RunError::Oversized(format!("{MAX_FILES} data files")));
                }
                let length =
                    |it: &Delta| (it.length as usize).saturating_mul(2).saturating_add(it.size());
                // Each version has an index of all its files.
                delta
                    .as_ref()
                    .map_or(0, length)
                    .saturating_add(3 * path.len() + 400 * self.paths.len())
            }
            Record::State { delta, .. } => {
                3 * value(delta.length as usize, "in one state")? + delta.size() + 1000
            }
            Record::Control(json) => 32 * value(json.len(), "in one test control")?,
            Record::Inputs { ticks, bytes } => (*ticks as usize)
                .saturating_mul(64)
                .saturating_add(8 * value(bytes.len(), "of inputs at once")?),
            Record::Mark(marker) => 3 * marker.mark.label.len(),
        };
        // Not by `size_of`, which is less in a browser, whose files must open everywhere.
        const BYTES_PER_RECORD: usize = 256;
        self.bytes = self.bytes.saturating_add(bytes).saturating_add(BYTES_PER_RECORD);
        match self.bytes > MAX_COST {
            true => Err(RunError::past_mb(MAX_COST, "of memory once it is open")),
            false => Ok(()),
        }
    }
}
