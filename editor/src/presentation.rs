//! A game's `words.toml` and `sounds.toml`, which the engine reads for any game.

use nightjar_app::{View, internal::vocabulary};
use nightjar_core::{
    Files, GameData, Problem, Rules,
    internal::{PresentationFiles, SoundLevels},
};

/// One of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PresentationFile {
    Words,
    Sounds,
}

impl PresentationFile {
    pub(crate) const ALL: [Self; 2] = [Self::Words, Self::Sounds];

    /// Its path in the game `V`.
    pub(crate) fn path<V: View>(self) -> &'static str {
        match self {
            Self::Words => PresentationFiles::<<V::Rules as Rules>::Data>::WORDS,
            Self::Sounds => PresentationFiles::<<V::Rules as Rules>::Data>::SOUNDS,
        }
    }

    /// Its path, and its bytes with every word or sound that the one in `files` leaves out.
    ///
    /// # Errors
    /// If that one cannot be read, since its values would be lost.
    pub(crate) fn completed<V: View>(
        self,
        files: &Files,
    ) -> Result<(String, Vec<u8>), Vec<Problem>> {
        let path = files.find(self.path::<V>()).unwrap_or(self.path::<V>());
        if let Some(refusal) = files.refusal(path) {
            return Err(vec![Problem::error(path, refusal)]);
        }
        let bytes = match self {
            Self::Words => vocabulary::<V>().complete_file(path, files.get(path).map(|it| &**it)),
            Self::Sounds => {
                SoundLevels::complete_file(<V::Rules as Rules>::Data::NAME, path, files)
            }
        };
        Ok((path.to_owned(), bytes?))
    }
}
