//! Each game's `sounds.toml`, as it was when it was last valid.

use nightjar_core::{
    Bytes, Files,
    internal::{SoundLevels, is_in_folder_of},
    names,
};

use crate::Sound;

#[derive(Default)]
pub(crate) struct Levels(Vec<GameLevels>);

struct GameLevels {
    game: String,
    /// The file as it was last seen, valid or not.
    source: Bytes,
    levels: SoundLevels,
}

impl Levels {
    /// Returns whether any file has come, gone or changed.
    pub(crate) fn reload(&mut self, files: &Files) -> bool {
        let mut before = std::mem::take(&mut self.0);
        let mut has_changed = false;
        for (path, bytes) in files.readable() {
            let Some(game) = game_of(path) else { continue };
            let old =
                before.iter().position(|it| it.game == game).map(|index| before.swap_remove(index));
            let is_same = old.as_ref().is_some_and(|old| old.source == *bytes);
            let read = if is_same { None } else { SoundLevels::read(bytes) };
            let levels = read.or(old.map(|old| old.levels)).unwrap_or_default();
            self.0.push(GameLevels { game: game.to_owned(), source: bytes.clone(), levels });
            has_changed |= !is_same;
        }
        has_changed || !before.is_empty()
    }

    /// `sound` at the level of the file at `path`.
    pub(crate) fn apply(&self, path: &str, sound: Sound) -> Sound {
        let own = self.0.iter().filter(|it| is_in_folder_of(&it.game, path));
        let level = own.flat_map(|it| &it.levels.sounds).find(|level| level.is_for(path));
        level.map_or(sound, |level| sound.at_level(level))
    }
}

/// The game whose levels the file at `path` holds.
fn game_of(path: &str) -> Option<&str> {
    let (game, name) = path.strip_prefix("assets/")?.split_once('/')?;
    names::is_same_name(name, "sounds.toml").then_some(game)
}
