//! A game's words: the engine's, the view's, and those derived from its constants and options.

mod derived;
pub(crate) mod menus;
pub(crate) mod messages;
pub(crate) mod online;
pub(crate) mod replays;
pub(crate) mod web_page;

use nightjar_core::{
    Branding, FileKind, Files, GameData, Rules, Words,
    internal::{PresentationFiles, SoundLevels, Vocabulary},
};

pub(crate) use derived::*;

use crate::View;

type DataOf<V> = <<V as View>::Rules as Rules>::Data;

/// Every word of the game `V`.
pub fn vocabulary<V: View>() -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    add_names::<V>(&mut vocabulary);
    V::WORDS.iter().for_each(|group| vocabulary.add_group(group));
    add_controls_and_options::<V>(&mut vocabulary);
    let of_menus = [menus::TITLE_MENU, menus::PAUSE_MENU, menus::PAGES, menus::CONTROLS_PAGE];
    let of_online = [online::ONLINE, online::LOBBY, messages::MESSAGES];
    let others = [replays::REPLAYS_PAGE, menus::NOTICES, web_page::WEB_PAGE];
    // A game that goes online later finds these keys at their defaults.
    let of_online = of_online.iter().filter(|_| V::MULTIPLAYER.is_some());
    of_menus.iter().chain(of_online).chain(&others).for_each(|group| vocabulary.add_group(group));
    vocabulary
}

/// The kinds of all of the files of the game `V`: its own, then its words and its sounds' levels.
pub fn file_kinds<V: View>() -> Vec<FileKind> {
    let mut kinds = DataOf::<V>::kinds();
    kinds.extend([vocabulary::<V>().kind::<DataOf<V>>(), SoundLevels::kind::<DataOf<V>>()]);
    kinds
}

/// The words that `files` give the game `V`, unless their file has errors.
fn read<V: View>(files: &Files) -> Option<Words> {
    match files.get_in_any_case(PresentationFiles::<DataOf<V>>::WORDS) {
        Some(bytes) => vocabulary::<V>().read(bytes),
        None => Some(Words::default()),
    }
}

/// `words` with the title that the project in `files` has given `game`, if it has.
fn branded(mut words: Words, game: &str, files: &Files) -> Words {
    if let Some(title) = Branding::of(game, files).title {
        words.change(GAME.name, TITLE_KEY, title);
    }
    words
}

/// The words of the game `V` in the project that has `files`.
pub(crate) fn of_project<V: View>(files: &Files) -> Words {
    branded(read::<V>(files).unwrap_or_default(), DataOf::<V>::NAME, files)
}

/// One game's words, which follow the project.
#[derive(Default)]
pub(crate) struct LiveWords {
    /// What the file last held that was valid.
    valid: Words,
    /// `None` once the files have changed.
    current: Option<Words>,
}

impl LiveWords {
    pub(crate) fn note_change(&mut self) {
        self.current = None;
    }

    pub(crate) fn get<V: View>(&mut self, files: &Files) -> Words {
        let current = self.current.get_or_insert_with(|| {
            if let Some(words) = read::<V>(files) {
                self.valid = words;
            }
            branded(self.valid.clone(), DataOf::<V>::NAME, files)
        });
        current.clone()
    }
}
