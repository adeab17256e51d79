//! A project's files in memory.

mod bytes;
pub mod names;
mod preloaded;

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::{Arc, Weak},
};

use self::names::spellings;
pub(crate) use self::preloaded::{Decoded, Preloaded, Preloads};
pub use self::{bytes::Bytes, preloaded::LinkedFiles};

/// A file's bytes, or the reason why it could not be read.
pub(crate) type Read = Result<Bytes, String>;

/// A project's files at one moment, by path: `assets/defense/rules.toml`, `shaders/canvas.wgsl`.
///
/// It is all that a game can read, so no name in a data file can reach outside the project. Cloning
/// it is cheap.
#[derive(Clone, Default)]
pub struct Files {
    reads: Arc<BTreeMap<String, Read>>,
    unread: Arc<BTreeSet<String>>,
    /// The path on disk of each file that is held under another.
    on_disk: Arc<BTreeMap<String, String>>,
    /// What was read ahead of this snapshot. The project lets it go after a frame.
    pub(crate) preloads: Weak<Preloads>,
}

impl Files {
    /// The bytes of the file at `path`.
    pub fn get(&self, path: &str) -> Option<&Bytes> {
        self.reads.get(path)?.as_ref().ok()
    }

    /// The bytes of the file that `path` [means](Self::find).
    pub fn get_in_any_case(&self, path: &str) -> Option<&Bytes> {
        self.get(self.find(path)?)
    }

    /// Why the file at `path` could not be read, if it is there and could not.
    pub fn refusal(&self, path: &str) -> Option<&str> {
        self.reads.get(path)?.as_ref().err().map(String::as_str)
    }

    /// The text of the file at `path`, whichever byte order mark it has.
    pub fn text(&self, path: &str) -> Option<Cow<'_, str>> {
        Some(encoding_rs::UTF_8.decode(self.get(path)?).0)
    }

    /// Every path in order, those of files that could not be read included.
    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.reads.keys().map(String::as_str)
    }

    /// The paths of the project's other files, whose types no game reads.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.unread.iter().map(String::as_str)
    }

    /// The path of the file that `path` means: itself, or else the only one that differs from it in
    /// case alone.
    pub fn find(&self, path: &str) -> Option<&str> {
        if let Some((same, _)) = self.reads.get_key_value(path) {
            return Some(same);
        }
        match spellings(path, self.paths())[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// How the disk spells `path`. The two differ only in [respelt](crate::Parsed::respell) files.
    pub fn on_disk<'a>(&'a self, path: &'a str) -> &'a str {
        self.on_disk.get(path).map_or(path, String::as_str)
    }

    /// Every file in order, with its bytes or the reason why it could not be read.
    pub fn entries(&self) -> impl Iterator<Item = (&str, Result<&Bytes, &str>)> {
        self.reads.iter().map(|(path, read)| (path.as_str(), read.as_ref().map_err(String::as_str)))
    }

    /// Every file that could be read, in order.
    pub fn readable(&self) -> impl Iterator<Item = (&str, &Bytes)> {
        self.entries().filter_map(|(path, bytes)| Some((path, bytes.ok()?)))
    }

    /// Adds or replaces a file in this snapshot alone.
    pub fn insert(&mut self, path: impl Into<String>, bytes: impl Into<Bytes>) {
        self.put(path.into(), Ok(bytes.into()));
    }

    /// Takes a file out of this snapshot alone.
    pub fn remove(&mut self, path: &str) {
        self.take(path);
    }

    /// The paths whose contents differ between the two, or that only one has.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let only_there = other.reads.keys().filter(|path| !self.reads.contains_key(*path));
        let changed = self.reads.iter().filter(|(path, read)| other.reads.get(*path) != Some(read));
        changed.map(|(path, _)| path).chain(only_there).cloned().collect()
    }

    pub(crate) fn put(&mut self, path: String, read: Read) {
        Arc::make_mut(&mut self.reads).insert(path, read);
    }

    pub(crate) fn take(&mut self, path: &str) -> Option<Read> {
        Arc::make_mut(&mut self.reads).remove(path)
    }

    /// Holds under `path` what was read from `on_disk`.
    pub(crate) fn put_respelt(&mut self, path: &str, on_disk: &str, read: Read) {
        Arc::make_mut(&mut self.on_disk).insert(path.to_owned(), on_disk.to_owned());
        self.put(path.to_owned(), read);
    }

    pub(crate) fn new(reads: BTreeMap<String, Read>, unread: BTreeSet<String>) -> Self {
        Self { reads: Arc::new(reads), unread: Arc::new(unread), ..Self::default() }
    }
}

impl PartialEq for Files {
    fn eq(&self, other: &Self) -> bool {
        self.reads == other.reads && self.unread == other.unread && self.on_disk == other.on_disk
    }
}

impl Eq for Files {}

impl<P: Into<String>, B: Into<Bytes>> FromIterator<(P, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        let reads = files.into_iter().map(|(path, bytes)| (path.into(), Ok(bytes.into())));
        Self::new(reads.collect(), BTreeSet::new())
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.paths()).finish()
    }
}
