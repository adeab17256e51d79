//! The traits that the types of a game's files implement.

use crate::names;

/// The contents of one of a game's files.
pub trait DataFile: Clone + PartialEq + Send + Sync + 'static {
    /// Its path in the project. A `*` stands for the name, where there can be many files:
    /// `"assets/defense/maps/*.toml"`. It ends in `.toml`, `.png` or a sound's ending: a project
    /// reads no other data. The disk may spell it in any case.
    const PATH: &'static str;

    /// The path of the file called `name`.
    fn path(name: &str) -> String {
        Self::PATH.replace('*', name)
    }

    /// The name of the file at `path`, if it is of this type. Empty for a type with one file.
    fn name(path: &str) -> Option<&str> {
        name_in(Self::PATH, path)
    }
}

/// A data file that is not TOML, such as an image of heights.
pub trait BinaryFile: DataFile {
    /// Reads it.
    ///
    /// # Errors
    /// What is wrong with the file, and what to do.
    fn decode(bytes: &[u8]) -> Result<Self, String>;

    /// What is doubtful about a file that decodes, if anything is.
    fn warning(_bytes: &[u8]) -> Option<String> {
        None
    }

    /// The bytes that [`decode`](Self::decode) reads back as this.
    fn encode(&self) -> Vec<u8>;

    /// The same with no compression, so that a small edit changes few bytes. A run file holds only those.
    fn encode_uncompressed(&self) -> Vec<u8> {
        self.encode()
    }

    /// The bytes of memory that it holds and does not share with the `earlier` version.
    fn weight(&self, earlier: Option<&Self>) -> usize;
}

pub(crate) fn name_in<'a>(pattern: &str, path: &'a str) -> Option<&'a str> {
    let Some((before, after)) = pattern.split_once('*') else {
        return (pattern == path).then_some("");
    };
    path.strip_prefix(before)?.strip_suffix(after).filter(|name| !name.contains('/'))
}

/// Whether the file at `path` is in the folder of the game called `game`.
pub fn is_in_folder_of(game: &str, path: &str) -> bool {
    let mut parts = path.split('/');
    parts.next() == Some("assets") && parts.next().is_some_and(|it| names::is_same_name(it, game))
}
