//! The files that change how any game is shown and heard, and never how it plays.
//!
//! They are optional and each player's own: no run file holds them, no guest is sent them, and an
//! edit to one voids no score.

use std::marker::PhantomData;

use crate::GameData;

const MAX_PATH_BYTES: usize = 300;

/// The paths of those files in the game `D`.
pub struct PresentationFiles<D>(PhantomData<D>);

impl<D: GameData> PresentationFiles<D> {
    /// `assets/GAME/words.toml`.
    pub const WORDS: &'static str = Self::WORDS_PATH.as_str();
    /// `assets/GAME/sounds.toml`.
    pub const SOUNDS: &'static str = Self::SOUNDS_PATH.as_str();

    const WORDS_PATH: &'static ConstPath = &ConstPath::join(&["assets/", D::NAME, "/words.toml"]);
    const SOUNDS_PATH: &'static ConstPath = &ConstPath::join(&["assets/", D::NAME, "/sounds.toml"]);
}

/// A path that is joined at compile time, since a kind of file has a constant pattern.
struct ConstPath {
    bytes: [u8; MAX_PATH_BYTES],
    length: usize,
}

impl ConstPath {
    const fn join(mut parts: &[&str]) -> Self {
        let mut path = Self { bytes: [0; MAX_PATH_BYTES], length: 0 };
        while let [part, rest @ ..] = parts {
            let (_, free) = path.bytes.split_at_mut(path.length);
            free.split_at_mut(part.len()).0.copy_from_slice(part.as_bytes());
            path.length += part.len();
            parts = rest;
        }
        path
    }

    const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(path) => path,
            Err(_) => panic!("texts that are joined are text"),
        }
    }
}
