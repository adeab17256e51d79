//! A project's sounds, decoded ahead of time so that playing one costs nothing.

use std::{collections::BTreeMap, io::Cursor, ops::RangeInclusive};

use kira::sound::{static_sound::StaticSoundData, streaming::StreamingSoundData};
use nightjar_core::{Bytes, Files, Problem};

/// The longest sound or piece of music, in seconds at 48 kHz or less.
pub const MAX_SECONDS: usize = 300;
const MAX_FRAMES: usize = MAX_SECONDS * 48_000;
const SAMPLE_RATES_HZ: RangeInclusive<u32> = 4_000..=192_000;

/// A warning for each sound in `files` that cannot be played.
pub fn check(files: &Files) -> Vec<Problem> {
    let fault = |(path, bytes)| decode(bytes).err().map(|why| Problem::warning(path, why));
    sounds(files).filter_map(fault).collect()
}

fn sounds(files: &Files) -> impl Iterator<Item = (&str, &Bytes)> {
    let paths = files.paths().filter(|path| path.ends_with(".wav") || path.ends_with(".ogg"));
    paths.filter_map(|path| Some((path, files.get(path)?)))
}

fn decode(bytes: &Bytes) -> Result<StaticSoundData, String> {
    let unreadable =
        |error| format!("this sound is not a readable WAV or Ogg Vorbis file: {error}");
    let too_long = || format!("this sound is past the limit of {MAX_SECONDS} s at 48 kHz");
    // A stream reads only the header, so a small file that unpacks to hours takes no memory.
    let header = StreamingSoundData::from_cursor(Cursor::new(bytes.clone())).map_err(unreadable)?;
    if header.num_frames() > MAX_FRAMES {
        return Err(too_long());
    }
    let sound = StaticSoundData::from_cursor(Cursor::new(bytes.clone())).map_err(unreadable)?;
    if !SAMPLE_RATES_HZ.contains(&sound.sample_rate) {
        let (rate, (low, high)) = (sound.sample_rate, SAMPLE_RATES_HZ.into_inner());
        return Err(format!("this sound's rate is {rate} Hz; it must be {low} to {high} Hz"));
    }
    if sound.num_frames() > MAX_SECONDS * sound.sample_rate as usize {
        return Err(too_long());
    }
    if sound.frames.is_empty() {
        return Err("this sound has no samples".into());
    }
    if !sound.frames.iter().all(|frame| frame.left.is_finite() && frame.right.is_finite()) {
        return Err("this sound has samples that are not numbers".into());
    }
    Ok(sound)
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
}

impl Entry {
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
        for (path, bytes) in sounds(files) {
            let entry = self.entries.entry(path.to_owned()).or_default();
            let is_same = entry.bytes.replace(bytes.clone()).as_ref() == Some(bytes);
            if std::mem::replace(&mut entry.is_there, true) && is_same {
                continue;
            }
            entry.problem = None;
            match decode(bytes) {
                Ok(sound) => {
                    entry.sound = Some(sound);
                    changed.extend((!is_same).then(|| path.to_owned()));
                }
                Err(why) => entry.warn(path, why),
            }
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
