//! From a project's files to a game's data: parse each, gather them, validate the whole.

mod abridged;
mod kind;
mod loader;
mod parsed;

use std::{collections::BTreeMap, sync::Arc};

pub use abridged::Abridged;
pub use kind::{BinaryFile, DataFile, FileKind};
pub use loader::{Loader, Reload};
pub use parsed::Parsed;

use crate::{Files, Problems};

/// The files of one type, by name.
pub type Named<T> = BTreeMap<String, Arc<T>>;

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

    /// The paths of the sprites and sounds that it needs. `nightjar check` warns of each that is
    /// missing.
    fn media(&self) -> Vec<String> {
        Vec::new()
    }

    /// The names that a text marked `extend("names" = set)` may pick from.
    fn names(&self, _set: &str) -> Vec<String> {
        Vec::new()
    }
}

/// A game's data at one moment, known to be valid. Cloning it is cheap.
#[derive(Debug)]
pub struct Version<D> {
    data: Arc<D>,
    parsed: Parsed,
}

impl<D> Version<D> {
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
        Self { data: self.data.clone(), parsed: self.parsed.clone() }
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
    let (version, mut problems) = Parsed::read::<D>(files).assemble();
    version.ok_or_else(|| {
        problems.locate(files);
        problems
    })
}
