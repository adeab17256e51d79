//! A project's sounds, decoded ahead of time so that playing one costs nothing.

use std::collections::BTreeMap;

use kira::sound::static_sound::StaticSoundData;
use nightjar_core::{Bytes, Files, Problem, internal::media, names};

use crate::decode::{Fault, MAX_TOTAL_FRAMES, decode, frames};

/// A warning for each sound in `files` that cannot be played. If they pass their total, only their
/// lengths are checked, since decoding that much takes seconds.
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

/// Each sound's file. Of several with one name, only the one that plays.
fn sounds(files: &Files) -> impl Iterator<Item = (&str, &Bytes)> {
    let plays = |path: &&str| names::is_sound(path) && media::find(files, path) == Ok(*path);
    files.paths().filter(plays).filter_map(|path| Some((path, files.get(path)?)))
}

#[derive(Default)]
struct CachedSound {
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

impl CachedSound {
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
    /// By the paths of their files.
    entries: BTreeMap<String, CachedSound>,
    /// The file that each sound which has been asked for was last found in.
    found: BTreeMap<String, String>,
    /// Until there is a project, no sound is missing from it.
    files: Option<Files>,
}

impl Library {
    /// Takes in what differs in `files`, and returns the sounds asked for that now sound different.
    pub(crate) fn reload(&mut self, files: &Files) -> Vec<String> {
        let changed = self.decode_changed(files);
        self.files = Some(files.clone());
        let mut different = Vec::new();
        for (wanted, path) in &mut self.found {
            let now = media::find(files, wanted).unwrap_or(path).to_owned();
            if now != *path || changed.contains(&now) {
                different.push(wanted.clone());
            }
            *path = now;
        }
        let is_wanted = |path: &String| self.found.values().any(|found| found == path);
        self.entries.retain(|path, entry| entry.is_there || is_wanted(path));
        different
    }

    /// Returns the paths of the files that now sound different.
    fn decode_changed(&mut self, files: &Files) -> Vec<String> {
        let (mut changed, sounds) = (Vec::new(), sounds(files).collect::<BTreeMap<_, _>>());
        for (path, entry) in &mut self.entries {
            if entry.is_there && !sounds.contains_key(path.as_str()) {
                entry.is_there = false;
                entry.problem = None;
            }
        }
        let mut held: usize = self.entries.values().map(CachedSound::frames).sum();
        for (path, bytes) in sounds {
            let entry = self.entries.entry(path.to_owned()).or_default();
            let is_same = entry.bytes.replace(bytes.clone()).as_ref() == Some(bytes);
            let is_known = is_same && entry.is_there;
            if is_known && !entry.waits_for_room {
                continue;
            }
            held -= entry.frames();
            let decoded = decode(bytes, MAX_TOTAL_FRAMES.saturating_sub(held));
            let waited = entry.waits_for_room;
            entry.is_there = true;
            entry.waits_for_room = matches!(decoded, Err(Fault::NoRoom));
            match decoded {
                Ok(sound) => {
                    entry.sound = Some(sound);
                    entry.problem = None;
                    changed.extend((!is_same || waited).then(|| path.to_owned()));
                }
                Err(Fault::NoRoom) if is_known => {}
                Err(why) => entry.warn(path, why.to_string()),
            }
            held += entry.frames();
        }
        changed
    }

    pub(crate) fn get(&mut self, wanted: &str) -> Option<&StaticSoundData> {
        let files = self.files.as_ref()?;
        let find = || media::find(files, wanted).unwrap_or(wanted).to_owned();
        let path = self.found.entry(wanted.to_owned()).or_insert_with(find);
        let entry = self.entries.entry(path.clone()).or_default();
        if !entry.is_there && entry.problem.is_none() {
            let cause = media::find(files, wanted).map(|path| files.refusal(path));
            entry.warn(
                path,
                cause.map_or_else(|it| it.message, |why| why.unwrap_or_default().to_owned()),
            );
        }
        entry.sound.as_ref()
    }

    pub(crate) fn problems(&self) -> Vec<Problem> {
        self.entries.values().filter_map(|entry| entry.problem.clone()).collect()
    }
}
