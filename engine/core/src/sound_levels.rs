//! A game's `sounds.toml`: each sound's volume, pitch and reach.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    DataFile, FileKind, Files, GameData, Problem,
    data::is_in_folder_of,
    field, names,
    presentation::PresentationFiles,
    toml::{Format, nearest},
};

/// How each of a game's sounds is played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SoundLevels {
    /// One sound or piece of music. One that is not listed plays as the game asks.
    #[serde(default)]
    #[schemars(length(max = 2000))]
    pub sounds: Vec<SoundLevel>,
}

/// One sound's share of the volume, pitch and reach that the game asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SoundLevel {
    /// The name of its file, without the folder and the ending.
    #[schemars(length(min = 1, max = 255))]
    pub name: String,
    /// How loud it is. At 0 it is not played.
    #[serde(default = "unchanged")]
    #[schemars(range(min = 0, max = 400))]
    pub volume_percent: f64,
    /// How high and fast it is. 200 is an octave up.
    #[serde(default = "unchanged")]
    #[schemars(range(min = 25, max = 400))]
    pub pitch_percent: f64,
    /// How far it carries, if the game plays it at a place in a 3D world.
    #[serde(default = "unchanged")]
    #[schemars(range(min = 1, max = 1000))]
    pub reach_percent: f64,
}

fn unchanged() -> f64 {
    100.0
}

impl DataFile for SoundLevels {
    const PATH: &'static str = "assets/*/sounds.toml";
}

impl SoundLevel {
    /// Whether it is about the sound at `path`. Case does not count, nor does an ending in its name.
    pub fn is_for(&self, path: &str) -> bool {
        names::is_same_name(sound_name(&self.name), sound_name(path))
    }
}

impl SoundLevels {
    /// The kind of this file in the game `D`.
    pub fn kind<D: GameData>() -> FileKind {
        let format = Format::<Self>::default();
        FileKind::presentation(PresentationFiles::<D>::SOUNDS, format, |_, _, _| Vec::new())
    }

    /// The levels in a file of these bytes, unless it has errors.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        Format::default().read_valid("", bytes).ok()
    }

    /// A file that lists every sound that `game` has in `files`, with the values and comments of
    /// the one that is at `file` there.
    ///
    /// # Errors
    /// If that one cannot be read.
    pub fn complete_file(game: &str, file: &str, files: &Files) -> Result<Vec<u8>, Vec<Problem>> {
        let (format, previous) = (Format::<Self>::default(), files.get_in_any_case(file));
        let previous = previous.map(|bytes| &**bytes);
        let mut levels = previous.map_or(Ok(Self::default()), |bytes| format.read(file, bytes))?;
        for path in sounds_of(game, files) {
            if !levels.sounds.iter().any(|level| level.is_for(path)) {
                levels.sounds.push(SoundLevel {
                    name: sound_name(path).to_owned(),
                    volume_percent: unchanged(),
                    pitch_percent: unchanged(),
                    reach_percent: unchanged(),
                });
            }
        }
        Ok(format.write_in_full(&levels, previous))
    }

    /// A warning for each entry of the file at `file` that has no effect on `game`.
    pub(crate) fn problems(game: &str, file: &str, files: &Files) -> Vec<Problem> {
        let Some(file) = files.find(file) else { return Vec::new() };
        let levels = files.get(file).and_then(|bytes| Self::read(bytes)).unwrap_or_default();
        let known: BTreeSet<_> = sounds_of(game, files).map(sound_name).collect();
        let problem = |(index, level): (usize, &SoundLevel)| {
            let name = &level.name;
            let message = if levels.sounds[..index].iter().any(|earlier| earlier.is_for(name)) {
                format!("{name:?} is listed above, and only that entry counts")
            } else if sounds_of(game, files).any(|path| level.is_for(path)) {
                return None;
            } else if let Some(meant) = nearest(name, known.iter().copied()) {
                format!("there is no sound called {name:?}: did you mean {meant:?}?")
            } else {
                format!("there is no sound called {name:?} in assets/{game}")
            };
            Some(Problem::warning(file, message).in_field(field!["sounds", index, "name"]))
        };
        levels.sounds.iter().enumerate().filter_map(problem).collect()
    }
}

fn sounds_of<'a>(game: &str, files: &'a Files) -> impl Iterator<Item = &'a str> {
    files.paths().filter(move |path| names::is_sound(path) && is_in_folder_of(game, path))
}

/// The name of the file at `path`, without a sound's ending.
fn sound_name(path: &str) -> &str {
    let name = names::file_name(path);
    name.rsplit_once('.').filter(|_| names::is_sound(name)).map_or(name, |(stem, _)| stem)
}
