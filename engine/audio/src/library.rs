//! A project's sounds, decoded ahead of time so that playing one costs nothing.

use std::{collections::BTreeMap, io::Cursor, ops::RangeInclusive};

use kira::sound::{FromFileError, static_sound::StaticSoundData, streaming::StreamingSoundData};
use nightjar_core::{Bytes, Files, Problem};

/// The longest sound or piece of music, in seconds at 48 kHz or less.
const MAX_SECONDS: usize = 300;
const MAX_FRAMES: usize = MAX_SECONDS * 48_000;
/// All of a project's sounds together. Decoded, a minute takes 23 MB.
const MAX_TOTAL_MINUTES: usize = 15;
const MAX_TOTAL_FRAMES: usize = MAX_TOTAL_MINUTES * 60 * 48_000;
const SAMPLE_RATES_HZ: RangeInclusive<u32> = 4_000..=192_000;

/// Why a sound cannot be played.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("this sound is not a readable WAV or Ogg Vorbis file: {0}")]
    Unreadable(#[from] FromFileError),
    #[error("this sound is past the limit of {MAX_SECONDS} s at 48 kHz")]
    TooLong,
    #[error(
        "the project's sounds come to more than the limit of {MAX_TOTAL_MINUTES} minutes at 48 kHz"
    )]
    NoRoom,
    #[error("this sound's rate is {0} Hz; it must be {low} to {high} Hz", low = SAMPLE_RATES_HZ.start(), high = SAMPLE_RATES_HZ.end())]
    Rate(u32),
    #[error("this sound has no samples")]
    Empty,
    #[error("this sound has samples that are not numbers")]
    NotNumbers,
}

/// A warning for each sound in `files` that cannot be played. If they pass their total, only their
/// headers are checked, since decoding that much takes seconds.
pub fn check(files: &Files) -> Vec<Problem> {
    let mut room = MAX_TOTAL_FRAMES;
    let headers: Vec<_> = sounds(files)
        .map(|(path, bytes)| (path, bytes, frames(bytes, room).map(|frames| room -= frames)))
        .collect();
    let is_over = headers.iter().any(|(.., header)| matches!(header, Err(Fault::NoRoom)));
    let problems = headers.into_iter().filter_map(|(path, bytes, header)| {
        let fault = if is_over { header.err() } else { decode(bytes, MAX_TOTAL_FRAMES).err() };
        Some(Problem::warning(path, fault?.to_string()))
    });
    problems.collect()
}

fn sounds(files: &Files) -> impl Iterator<Item = (&str, &Bytes)> {
    let paths = files.paths().filter(|path| path.ends_with(".wav") || path.ends_with(".ogg"));
    paths.filter_map(|path| Some((path, files.get(path)?)))
}

/// A sound's length, if it is at most `room` frames.
fn frames(bytes: &Bytes, room: usize) -> Result<usize, Fault> {
    // A stream reads only the header, so a small file that unpacks to hours takes no memory.
    match StreamingSoundData::from_cursor(Cursor::new(bytes.clone()))?.num_frames() {
        frames if frames > MAX_FRAMES => Err(Fault::TooLong),
        frames if frames > room => Err(Fault::NoRoom),
        frames => Ok(frames),
    }
}

/// Decodes a sound, if it has at most `room` frames.
fn decode(bytes: &Bytes, room: usize) -> Result<StaticSoundData, Fault> {
    frames(bytes, room)?;
    let sound = StaticSoundData::from_cursor(Cursor::new(bytes.clone()))?;
    if !SAMPLE_RATES_HZ.contains(&sound.sample_rate) {
        Err(Fault::Rate(sound.sample_rate))
    } else if sound.num_frames() > MAX_SECONDS * sound.sample_rate as usize {
        Err(Fault::TooLong)
    } else if sound.frames.is_empty() {
        Err(Fault::Empty)
    } else if !sound.frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()) {
        Err(Fault::NotNumbers)
    } else {
        Ok(sound)
    }
}

#[derive(Default)]
struct Entry {
    /// The file as it was last seen.
    bytes: Option<Bytes>,
    is_there: bool,
    /// The last version that decoded, so that a file that is half written or moved away for a
    /// moment leaves no gap.
    sound: Option<StaticSoundData>,
    problem: Option<Problem>,
    /// Whether to try it again at every reload, since other sounds may have gone.
    waits_for_room: bool,
}

impl Entry {
    fn frames(&self) -> usize {
        self.sound.as_ref().filter(|_| self.is_there).map_or(0, StaticSoundData::num_frames)
    }

    fn warn(&mut self, path: &str, message: impl Into<String>) {
        let problem = Problem::warning(path, message);
        tracing::warn!("{problem}");
        self.problem = Some(problem);
    }
}

#[derive(Default)]
pub(crate) struct Library {
    entries: BTreeMap<String, Entry>,
    /// Until there is a project, no sound is missing from it.
    loaded: bool,
}

impl Library {
    /// Takes in what differs in `files`, and returns the paths that now sound different.
    pub(crate) fn reload(&mut self, files: &Files) -> Vec<String> {
        self.loaded = true;
        let mut changed = Vec::new();
        for (path, entry) in &mut self.entries {
            if entry.is_there && files.get(path).is_none() {
                (entry.is_there, entry.problem) = (false, None);
            }
        }
        let mut held: usize = self.entries.values().map(Entry::frames).sum();
        for (path, bytes) in sounds(files) {
            let entry = self.entries.entry(path.to_owned()).or_default();
            let is_same = entry.bytes.replace(bytes.clone()).as_ref() == Some(bytes);
            let is_known = is_same && entry.is_there;
            if is_known && !entry.waits_for_room {
                continue;
            }
            held -= entry.frames();
            let decoded = decode(bytes, MAX_TOTAL_FRAMES.saturating_sub(held));
            let waited = entry.waits_for_room;
            (entry.is_there, entry.waits_for_room) = (true, matches!(decoded, Err(Fault::NoRoom)));
            match decoded {
                Ok(sound) => {
                    (entry.sound, entry.problem) = (Some(sound), None);
                    changed.extend((!is_same || waited).then(|| path.to_owned()));
                }
                Err(Fault::NoRoom) if is_known => {}
                Err(why) => entry.warn(path, why.to_string()),
            }
            held += entry.frames();
        }
        changed
    }

    pub(crate) fn get(&mut self, path: &str) -> Option<&StaticSoundData> {
        let entry = self.entries.entry(path.to_owned()).or_default();
        if self.loaded && !entry.is_there && entry.problem.is_none() {
            entry.warn(path, "the game plays this sound, but there is no such WAV or Ogg file");
        }
        entry.sound.as_ref()
    }

    pub(crate) fn problems(&self) -> Vec<Problem> {
        self.entries.values().filter_map(|entry| entry.problem.clone()).collect()
    }
}
