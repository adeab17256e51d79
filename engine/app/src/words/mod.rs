//! A game's words: the engine's, the view's, and those derived from its constants and options.

mod derived;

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
    vocabulary
}

/// The kinds of all of the files of the game `V`: its own, then its words and its sounds' levels.
pub fn file_kinds<V: View>() -> Vec<FileKind> {
    let mut kinds = DataOf::<V>::kinds();
    kinds.extend([vocabulary::<V>().kind::<DataOf<V>>(), SoundLevels::kind::<DataOf<V>>()]);
    kinds
}

/// The words that `files` give the game `V`, unless their file has errors.
pub(crate) fn read<V: View>(files: &Files) -> Option<Words> {
    match files.get_in_any_case(PresentationFiles::<DataOf<V>>::WORDS) {
        Some(bytes) => vocabulary::<V>().read(bytes),
        None => Some(Words::default()),
    }
}

/// `words` with the title that the project in `files` has given `game`, if it has.
pub(crate) fn branded(mut words: Words, game: &str, files: &Files) -> Words {
    if let Some(title) = Branding::of(game, files).title {
        words.change(GAME.name, TITLE_KEY, title);
    }
    words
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
