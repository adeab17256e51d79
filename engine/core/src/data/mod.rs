//! From a project's files to a game's data: parse each, gather them, validate the whole.

mod changes;
mod codec;
mod file;
mod findings;
mod imported;
mod kind;
mod list_diff;
mod list_patch;
mod loader;
mod long_list;
mod parsed;
mod problems;
mod spelling;
mod validator;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use changes::Change;
pub(crate) use file::name_in;
pub use file::{BinaryFile, DataFile, is_in_folder_of};
pub use findings::Review;
pub use imported::{Import, ImportNotes, ImportedFile, LinkError, Preload};
pub use kind::FileKind;
pub use loader::{Loader, Reload};
pub use parsed::Parsed;
pub use problems::{Locator, Problems};
pub use validator::Validator;

use crate::{Files, Rules};

/// The files of one type, by name.
pub type Named<T> = BTreeMap<String, Arc<T>>;

/// The files of one type that cannot be used, by name, each with its values if it parses.
pub type Broken<T> = BTreeMap<String, Option<Arc<T>>>;

/// Everything that a designer edits in one game. It is reloaded whole, since its files refer to
/// each other, and holds each file in an `Arc`, so that its versions share what did not change.
pub trait GameData: Sized + Send + Sync + 'static {
    /// The game's name on the command line, and its folder under `assets/`.
    const NAME: &'static str;

    /// The types of its files.
    fn kinds() -> Vec<FileKind>;

    /// Puts the parsed files together. `None` if one that it cannot do without is absent.
    fn gather(parsed: &Parsed) -> Option<Self>;

    /// Finds what ranges cannot. It runs at every step of a drag, on values that are all in range.
    fn validate(&self, problems: &mut Problems);

    /// Finds what takes too long for [`validate`](Self::validate), as warnings. It runs on valid
    /// data, after a gesture and in `nightjar check`.
    fn review(&self, _problems: &mut Problems) {}

    /// As [`validate`](Self::validate), for one [standalone](FileKind::standalone) file. It runs
    /// again only when that file changes, or one that it [`uses`](Self::uses).
    fn validate_file(&self, _path: &str, _problems: &mut Problems) {}

    /// As [`review`](Self::review), for one standalone file.
    fn review_file(&self, _path: &str, _problems: &mut Problems) {}

    /// The paths of the other files that the checks of the standalone file at `path` read, whether
    /// or not they exist. While one of them is broken, so is this one.
    fn uses(_parsed: &Parsed, _path: &str) -> Vec<String> {
        Vec::new()
    }

    /// The paths of the standalone files that `map` is made of. By default it needs them all.
    fn map_files(parsed: &Parsed, _map: &str) -> Vec<String> {
        parsed.paths().map(str::to_owned).collect()
    }

    /// The paths of the sprites, textures and sounds that it needs. `nightjar check` warns of each that is
    /// missing, and of any other in the game's folder.
    fn media(&self) -> Vec<String> {
        Vec::new()
    }

    /// The paths of the files that only the picture of `map` needs: its sprites or textures. Guests
    /// are sent them, and run files leave them out.
    fn shown_files(&self, _map: &str) -> Vec<String> {
        Vec::new()
    }

    /// The names that a text marked `extend("names" = set)` may pick from. The sets `sprites` and
    /// `sounds` need no code: unless this gives some, they are the files in the game's folders
    /// called that.
    fn names(&self, _set: &str) -> Vec<String> {
        Vec::new()
    }
}

/// A game's data at one moment, known to be valid. Cloning it is cheap.
#[derive(Debug)]
pub struct Version<D> {
    data: Arc<D>,
    parsed: Parsed,
    /// The standalone files that were left out of it.
    broken: Arc<BTreeSet<String>>,
}

impl<D: GameData> Version<D> {
    /// The paths of all the files that `map` is played from.
    pub fn files_for(&self, map: &str) -> BTreeSet<String> {
        let own = D::map_files(&self.parsed, map);
        let used = own.iter().flat_map(|path| D::uses(&self.parsed, path));
        let common = self.parsed.paths().filter(|path| !self.parsed.is_standalone(path));
        let all = common.map(str::to_owned).chain(used).chain(own.iter().cloned());
        all.filter(|path| !self.parsed.is_presentation(path)).collect()
    }

    /// The paths of all the files that a run of the game `R` on `map` can come to read.
    pub fn played_files<R: Rules<Data = D>>(&self, map: &str) -> BTreeSet<String> {
        let (own, listed) = (self.files_for(map), R::maps(self));
        if listed.iter().any(|listed| listed.name == map) {
            return own;
        }
        // A map that no menu lists starts in the middle of one, and goes on through its files.
        let wholes = listed.iter().map(|listed| self.files_for(&listed.name));
        wholes.filter(|whole| whole.is_superset(&own)).flatten().chain(own.clone()).collect()
    }

    /// The paths of the files that a run of `R` on `map` reads, and whose values differ in `other`.
    pub fn played_differences<R: Rules<Data = D>>(&self, other: &Self, map: &str) -> Vec<String> {
        let mut paths = self.parsed.differences(&other.parsed);
        if !paths.is_empty() {
            let played = [self, other].map(|version| version.played_files::<R>(map));
            paths.retain(|path| played.iter().any(|played| played.contains(path)));
        }
        paths
    }

    /// Whether none of the files that `map` is played from is broken.
    pub fn can_play(&self, map: &str) -> bool {
        self.broken.is_empty() || self.files_for(map).is_disjoint(&self.broken)
    }

    /// Whether the game `R` finds `map` here, valid or not. Its menu need not list it.
    pub fn has_map<R: Rules<Data = D>>(&self, map: &str) -> bool {
        !self.can_play(map) || R::build(self, map).is_some()
    }
}

impl<D> Version<D> {
    /// Whether the file at `path` was left out of it, for an error there or in one that it uses.
    pub fn is_broken(&self, path: &str) -> bool {
        self.broken.contains(path)
    }

    /// The files that it was gathered from.
    pub fn parsed(&self) -> &Parsed {
        &self.parsed
    }

    /// Whether `other` is a clone of this one.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }
}

impl<D> Clone for Version<D> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), parsed: self.parsed.clone(), broken: self.broken.clone() }
    }
}

impl<D> std::ops::Deref for Version<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.data
    }
}

/// Reads a game's data once.
///
/// # Errors
/// Every problem found, with its location, if any of them is an error.
pub fn load<D: GameData>(files: &Files) -> Result<Version<D>, Problems> {
    let loader = Loader::<D>::new(files);
    let problems = loader.problems();
    loader.version().filter(|_| !problems.has_errors()).cloned().ok_or(problems)
}
