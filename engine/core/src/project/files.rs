//! A project's files in memory.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::Arc};

/// A file's bytes, shared by every snapshot that holds them. Comparing two that are shared is free.
pub type Bytes = Arc<[u8]>;

/// A project's files at one moment, by path: `assets/defense/rules.toml`, `shaders/canvas.wgsl`.
///
/// It is all that a game can read, so no name in a data file can reach outside the project. Cloning
/// it is cheap.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Files(Arc<BTreeMap<String, Result<Bytes, String>>>);

impl Files {
    /// The bytes of the file at `path`.
    pub fn get(&self, path: &str) -> Option<&Bytes> {
        self.0.get(path)?.as_ref().ok()
    }

    /// Why the file at `path` could not be read, if it is there and could not.
    #[doc(hidden)]
    pub fn refusal(&self, path: &str) -> Option<&str> {
        self.0.get(path)?.as_ref().err().map(String::as_str)
    }

    /// The text of the file at `path`, whichever byte order mark it has.
    pub fn text(&self, path: &str) -> Option<Cow<'_, str>> {
        Some(encoding_rs::UTF_8.decode(self.get(path)?).0)
    }

    /// Every path in order, those of files that could not be read included.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Every file in order, with its bytes or the reason why it could not be read.
    #[doc(hidden)]
    pub fn entries(&self) -> impl Iterator<Item = (&str, Result<&Bytes, &str>)> {
        self.0.iter().map(|(path, read)| (path.as_str(), read.as_ref().map_err(String::as_str)))
    }

    /// Adds or replaces a file in this snapshot alone.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Bytes>) {
        Arc::make_mut(&mut self.0).insert(path.into(), Ok(bytes.into()));
    }

    /// Takes a file out of this snapshot alone.
    pub fn remove(&mut self, path: &str) {
        Arc::make_mut(&mut self.0).remove(path);
    }

    /// The paths whose contents differ between the two, or that only one has.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let only_there = other.0.keys().filter(|path| !self.0.contains_key(*path));
        let changed = self.0.iter().filter(|(path, read)| other.0.get(*path) != Some(read));
        changed.map(|(path, _)| path).chain(only_there).cloned().collect()
    }

    pub(super) fn from_reads(reads: BTreeMap<String, Result<Bytes, String>>) -> Self {
        Self(Arc::new(reads))
    }
}

impl<P: Into<String>, B: Into<Bytes>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self::from_reads(
            files.into_iter().map(|(path, bytes)| (path.into(), Ok(bytes.into()))).collect(),
        )
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}
