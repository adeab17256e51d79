//! Reading any game's run file, as far as that can be done without the game.

use std::{ops::RangeInclusive, path::Path};

use super::{
    RunError, Standing, Viewer,
    parts::{self, MAX_FILE_BYTES},
    record::{Cost, MAX_SEGMENT_TICKS, Record},
};
use crate::{
    storage,
    text::{clean, minutes_and_seconds},
};

const MAX_LABEL_CHARS: usize = 160;
const MAX_NICKNAME_CHARS: usize = 20;
const MAX_NAME_BYTES: usize = 255;
/// Far past any real game, and far enough from the end of `u64` for sums of ticks.
const MAX_FIRST_TICK: u64 = 1 << 48;

/// What a run file says of itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunInfo {
    /// The game's name.
    pub game: String,
    /// The map's name.
    pub map: String,
    /// The seed that the game started from.
    pub seed: u64,
    /// Whose run it is.
    pub viewer: Viewer,
    /// Its first and last tick.
    pub ticks: RangeInclusive<u64>,
    /// Whether the file ends in the middle of a part.
    pub is_cut: bool,
    /// At most how much memory it takes once it is loaded.
    pub memory_bytes: usize,
    tick_rate: u32,
    pub(super) standing: Standing,
}

impl RunInfo {
    /// How long it lasts, as minutes and seconds.
    pub fn length(&self) -> String {
        minutes_and_seconds((self.ticks.end() - self.ticks.start()) / u64::from(self.tick_rate))
    }

    /// The score that it set.
    pub fn score(&self) -> Option<i64> {
        self.standing.score.filter(|_| !self.viewer.is_online)
    }

    /// Whether its player can go on with it.
    pub fn is_unfinished(&self) -> bool {
        !self.standing.is_over && !self.viewer.is_online
    }
}

/// A run file whose parts are whole and within the limits. Nothing of the game has been decoded.
pub struct RunFile {
    pub(super) info: RunInfo,
    pub(super) records: Vec<Record>,
}

impl RunFile {
    /// Reads the file at `path`.
    ///
    /// # Errors
    /// If it cannot be read, or is foreign, newer, oversized or damaged.
    pub fn open(path: &Path) -> Result<Self, RunError> {
        // Asked first, since opening a pipe waits for a writer.
        let size = storage::file_size(path).map_err(RunError::Unreadable)?;
        let is_oversized = size.ok_or(RunError::Foreign)? > MAX_FILE_BYTES as u64;
        let wanted = if is_oversized { parts::preamble().len() } else { MAX_FILE_BYTES };
        let bytes = storage::read_start(path, wanted).map_err(RunError::Unreadable)?;
        if is_oversized {
            parts::skip_preamble(&bytes)?;
            return Err(RunError::past_mb(MAX_FILE_BYTES, "on disk"));
        }
        Self::from_bytes(&bytes)
    }

    /// Reads a file's bytes, up to its last whole part.
    ///
    /// # Errors
    /// If it is foreign, newer, oversized or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RunError> {
        let mut rest = parts::skip_preamble(bytes)?;
        let (mut records, mut cost) = (Vec::new(), Cost::default());
        while let Some(body) = parts::read(&mut rest)? {
            let mut body = &*body;
            while !body.is_empty() {
                let (record, after) = postcard::take_from_bytes(body)
                    .map_err(|_| RunError::damaged("a part cannot be read"))?;
                cost.add(&record)?;
                records.push(record);
                body = after;
            }
        }
        let info = RunInfo {
            is_cut: !rest.is_empty(),
            memory_bytes: cost.bytes(),
            ..survey(&mut records)?
        };
        Ok(Self { info, records })
    }

    /// What it says of itself.
    pub fn info(&self) -> &RunInfo {
        &self.info
    }

    /// The file `bytes`, which a server sent, as the run of `viewer`.
    ///
    /// # Errors
    /// If they are not a whole run of `game`.
    pub fn received(mut bytes: Vec<u8>, game: &str, viewer: Viewer) -> Result<Vec<u8>, RunError> {
        let info = Self::from_bytes(&bytes)?.info;
        if info.is_cut {
            return Err(RunError::damaged("it is cut off"));
        } else if info.game != game {
            return Err(RunError::OtherGame(info.game));
        }
        let record = Record::Viewer(Viewer { is_online: true, ..viewer });
        parts::write(&postcard::to_stdvec(&record).expect("plain data"), &mut bytes);
        Ok(bytes)
    }
}

/// Checks the order of `records`, makes their text fit to show, and sums them up.
fn survey(records: &mut [Record]) -> Result<RunInfo, RunError> {
    let out_of_order = || RunError::damaged("its parts are out of order");
    let (first, rest) = records.split_first_mut().ok_or(RunError::Empty)?;
    let &mut Record::Start { ref game, ref map, seed, tick: first_tick, tick_rate } = first else {
        return Err(out_of_order());
    };
    let is_name = |it: &String| it.len() <= MAX_NAME_BYTES && !it.contains(char::is_control);
    if !is_name(game) || !is_name(map) || first_tick > MAX_FIRST_TICK {
        return Err(RunError::damaged("its start makes no sense"));
    }
    let (mut viewer, mut standing) = (Viewer::default(), Standing::default());
    let (mut tick, mut state_tick, mut mark_tick) = (first_tick, None, first_tick);
    for record in rest {
        match record {
            Record::Viewer(last) => viewer = last.clone(),
            Record::Standing(last) => standing = *last,
            Record::File { .. } => {}
            Record::State { .. } => state_tick = Some(tick),
            Record::Control(_) | Record::Replacement if state_tick == Some(tick) => {}
            Record::Inputs { ticks, .. } if let Some(state_tick) = state_tick => {
                tick += u64::from(*ticks);
                if tick - state_tick > MAX_SEGMENT_TICKS {
                    return Err(RunError::damaged("it goes on too long with no state"));
                }
            }
            Record::Mark(marker)
                if state_tick.is_some() && (mark_tick..=tick).contains(&marker.tick) =>
            {
                mark_tick = marker.tick;
                marker.mark.label = clean(&marker.mark.label, MAX_LABEL_CHARS);
                marker.mark.place.take_if(|place| !place.as_vec3().is_finite());
            }
            Record::Start { .. }
            | Record::Control(_)
            | Record::Replacement
            | Record::Inputs { .. }
            | Record::Mark(_) => return Err(out_of_order()),
        }
    }
    state_tick.ok_or(RunError::Empty)?;
    let nickname = viewer.nickname.take().map(|name| clean(&name, MAX_NICKNAME_CHARS));
    viewer.nickname = nickname.filter(|name| !name.is_empty());
    Ok(RunInfo {
        game: game.clone(),
        map: map.clone(),
        seed,
        viewer,
        ticks: first_tick..=tick,
        is_cut: false,
        memory_bytes: 0,
        tick_rate: tick_rate.max(1),
        standing,
    })
}
