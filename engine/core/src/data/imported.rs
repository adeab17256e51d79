//! Files that another program makes, such as models. A game reads them and never writes them.

use std::sync::Arc;

use crate::{Bytes, Files, LinkedFiles, names};

/// The memory that a game's imported files may take together, once they are read.
pub(super) const MAX_IMPORTED_MIB: usize = 256;
/// The most other files that one may name.
const MAX_LINKS: usize = 1024;

/// What rules keep of a file that another program has made, and that may name other files.
pub trait ImportedFile: PartialEq + Send + Sync + Sized + 'static {
    /// The endings of such files, in lower case.
    const ENDINGS: &'static [&'static str];

    /// Reads it.
    ///
    /// # Errors
    /// What is wrong with the file, and what to do.
    fn import(bytes: &[u8], import: &mut Import<'_>) -> Result<Self, String>;

    /// Bytes that name no other file, and that are imported as this again. A run file holds them.
    fn encode(&self) -> Vec<u8>;

    /// The bytes of memory that it holds.
    fn weight(&self) -> usize;
}

/// Why a file that another names cannot be had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// It is not a path inside the project.
    #[error(
        "it names {0}, which is outside the project's assets: put that file beside this one, or export with all in one file"
    )]
    Outside(String),
    /// It is not there.
    #[error("it needs {0}, which is missing")]
    Missing(String),
    /// It is there, but was not read.
    #[error("it needs {0}, and {1}")]
    Refused(String, String),
    /// Too many are named.
    #[error("it names more than the limit of {MAX_LINKS} other files")]
    TooMany,
}

/// The reading of one file: it fetches the others that this names, and remembers which they were.
#[derive(Debug)]
pub struct Import<'a> {
    files: &'a Files,
    path: &'a str,
    folder: &'a str,
    file_name: &'a str,
    pub(super) notes: ImportNotes,
    /// What each link led to, if anything.
    sources: Vec<Option<Bytes>>,
}

/// What was found in an imported file that is no concern of the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportNotes {
    /// The paths of the files that it names, whether or not they are there.
    pub links: Vec<String>,
    /// The names of the things in it that data may refer to, such as a model's clips.
    pub labels: Vec<String>,
}

impl<'a> Import<'a> {
    /// For the file at `path` among `files`.
    pub fn new(files: &'a Files, path: &'a str) -> Self {
        let (folder, file_name) = path.rsplit_once('/').unwrap_or(("", path));
        Self { files, path, folder, file_name, notes: ImportNotes::default(), sources: Vec::new() }
    }

    /// The name of the file that is being read.
    pub fn file_name(&self) -> &str {
        self.file_name
    }

    /// The path in the project and the bytes of the file at `relative`, from this one's folder.
    pub fn read(&mut self, relative: &str) -> Result<(String, Bytes), LinkError> {
        let shown = || crate::text::clean(relative, 200);
        let path = names::join(self.folder, relative).ok_or_else(|| LinkError::Outside(shown()))?;
        let bytes = self.files.get_in_any_case(&path).cloned();
        if !self.notes.links.contains(&path) {
            if self.notes.links.len() == MAX_LINKS {
                return Err(LinkError::TooMany);
            }
            self.notes.links.push(path.clone());
            self.sources.push(bytes.clone());
        }
        let is_unread = || self.files.unread().any(|other| names::is_same_name(other, &path));
        match (bytes, self.files.find(&path).and_then(|path| self.files.refusal(path))) {
            (Some(bytes), _) => Ok((path, bytes)),
            (None, Some(refusal)) => Err(LinkError::Refused(shown(), refusal.to_owned())),
            (None, None) if is_unread() => {
                Err(LinkError::Refused(shown(), "that is not a .bin, PNG or JPEG file".to_owned()))
            }
            (None, None) => Err(LinkError::Missing(shown())),
        }
    }

    /// What the watcher has [made already](crate::Project::watch_and_preload) of this file, if that
    /// was from these `bytes` and from the files that it names as they are now. Those count as read.
    pub fn preloaded<T: Preload>(&mut self, bytes: &[u8]) -> Option<Arc<T>> {
        let preloads = self.files.preloads.upgrade()?;
        let file = preloads.get(self.path).filter(|file| *file.bytes == *bytes)?;
        let decoded = file.decoded.as_ref().filter(|it| it.linked.are_as_in(self.files))?;
        let value = decoded.value.clone().downcast().ok()?;
        self.notes.links = decoded.linked.0.iter().map(|(path, _)| path.clone()).collect();
        let source = |path: &String| self.files.get_in_any_case(path).cloned();
        self.sources = self.notes.links.iter().map(source).collect();
        Some(value)
    }

    /// Notes the name of something in the file.
    pub fn label(&mut self, name: &str) {
        self.notes.labels.push(name.to_owned());
    }

    /// What has been noted so far.
    pub fn notes(&self) -> &ImportNotes {
        &self.notes
    }

    /// The files that have been asked for so far.
    pub fn linked_files(&self) -> LinkedFiles {
        LinkedFiles(self.notes.links.iter().cloned().zip(self.sources.iter().cloned()).collect())
    }
}

/// What is slow to make from a file that another program exports. See [`Project::watch_and_preload`].
///
/// [`Project::watch_and_preload`]: crate::Project::watch_and_preload
pub trait Preload: Send + Sync + Sized + 'static {
    /// The endings of such files, in lower case.
    const ENDINGS: &'static [&'static str];

    /// Makes it, unless the file has a fault.
    fn preload(bytes: &[u8], import: &mut Import<'_>) -> Option<Self>;

    /// About how many bytes of memory it holds.
    fn weight(&self) -> usize;
}
