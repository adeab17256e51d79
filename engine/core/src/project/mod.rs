//! A project: a folder that holds `assets/`, or the files built into a program.

mod disk;
mod files;
mod format;
mod watcher;

use std::{
    fmt, io,
    path::{Component, Path, PathBuf},
};

pub(crate) use disk::is_read;
pub use disk::save_atomically;
pub use files::{Bytes, Files};
use format::MANIFEST;
pub use format::format_problem;
pub(crate) use format::{FORMAT, newer_format, newer_than_ours};
use watcher::Watcher;

/// Why a project cannot be opened, watched or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    /// The folder has no `assets/`.
    #[error("{} is not a project: {}", .0.display(), why_not_a_project(.0))]
    NotAProject(PathBuf),
    /// A later release made it.
    #[error("{}: {}", .0.join(MANIFEST).display(), newer_format(*.1))]
    NewerFormat(PathBuf, f64),
    /// The system would not watch its folders.
    #[error("changes in {} cannot be followed: {}", .0.display(), .1)]
    Unwatchable(PathBuf, String),
    /// The built-in project has no folder to write to.
    #[error("the built-in project cannot be changed: make your own with `nightjar new DIR`")]
    BuiltIn,
    /// The path leads out of the project.
    #[error("{0} is outside the project")]
    Outside(String),
    /// A file could not be written or deleted.
    #[error("{} could not be written: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

/// A project's files. A game's window keeps them up to date.
pub struct Project {
    root: Option<PathBuf>,
    files: Files,
    watcher: Option<Watcher>,
}

impl Project {
    /// Reads the project in `folder`. Broken files do not stop it from opening.
    ///
    /// # Errors
    /// If the folder is not a project, or is one of a newer format.
    pub fn open(folder: &Path) -> Result<Self, ProjectError> {
        let root = folder.canonicalize().ok().filter(|root| Self::is_in(root));
        let root = root.ok_or_else(|| ProjectError::NotAProject(folder.to_owned()))?;
        let files = disk::scan(&root, &Files::default(), |_| true);
        match files.get(MANIFEST).and_then(|bytes| newer_than_ours(bytes)) {
            Some(format) => Err(ProjectError::NewerFormat(root, format)),
            None => Ok(Self { root: Some(root), files, watcher: None }),
        }
    }

    /// A project with no folder, which never changes.
    pub fn built_in(files: Files) -> Self {
        Self { root: None, files, watcher: None }
    }

    /// Whether `folder` is a project.
    pub fn is_in(folder: &Path) -> bool {
        folder.join("assets").is_dir()
    }

    /// Its folder, unless it is built in.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Its files as they were last read or saved.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Starts following the folder. `wake` is called, on another thread, when it is time to
    /// [`refresh`](Self::refresh).
    ///
    /// # Errors
    /// If the system will not watch the folder.
    #[doc(hidden)]
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Result<(), ProjectError> {
        let Some(root) = &self.root else { return Ok(()) };
        let unwatchable =
            |error: notify::Error| ProjectError::Unwatchable(root.clone(), error.to_string());
        self.watcher = Some(Watcher::start(root, wake).map_err(unwatchable)?);
        Ok(())
    }

    /// Reads again what has been touched, and returns the paths whose contents have changed.
    #[doc(hidden)]
    pub fn refresh(&mut self) -> Vec<String> {
        let touched = self.watcher.as_mut().map(Watcher::touched).unwrap_or_default();
        let Some(root) = self.root.as_ref().filter(|_| !touched.is_empty()) else {
            return Vec::new();
        };
        let is_touched = |path: &Path| touched.iter().any(|touched| path.starts_with(touched));
        let files = disk::scan(root, &self.files, is_touched);
        let before = std::mem::replace(&mut self.files, files);
        self.files.differences(&before)
    }

    /// Reads `paths` and the project's format again, before a save. The watcher may be a moment
    /// behind, or on a network share may never report.
    #[doc(hidden)]
    pub fn reread<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) {
        let Some(root) = &self.root else { return };
        let paths: Vec<_> = paths.into_iter().chain([MANIFEST]).collect();
        let is_asked = |on_disk: &Path| paths.iter().any(|path| on_disk == root.join(path));
        let now = disk::scan(root, &self.files, is_asked);
        for path in paths {
            match now.get(path) {
                Some(bytes) => self.files.insert(path, bytes.clone()),
                None if now.refusal(path).is_none() => self.files.remove(path),
                None => {}
            }
        }
    }

    /// Writes a file atomically. That is no change to [`refresh`](Self::refresh).
    #[doc(hidden)]
    pub fn save(&mut self, path: &str, bytes: Bytes) -> Result<(), ProjectError> {
        let on_disk = self.on_disk(path)?;
        save_atomically(&on_disk, &bytes)
            .map_err(|error| ProjectError::Unwritable(on_disk, error))?;
        self.files.insert(path, bytes);
        Ok(())
    }

    /// Deletes a file, if it is there.
    #[doc(hidden)]
    pub fn delete(&mut self, path: &str) -> Result<(), ProjectError> {
        let on_disk = self.on_disk(path)?;
        match std::fs::remove_file(&on_disk) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(ProjectError::Unwritable(on_disk, error));
            }
            _ => self.files.remove(path),
        }
        Ok(())
    }

    fn on_disk(&self, path: &str) -> Result<PathBuf, ProjectError> {
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(ProjectError::Outside(path.to_owned()));
        }
        let root = self.root.as_ref().ok_or(ProjectError::BuiltIn)?;
        match self.files.get(MANIFEST).and_then(|bytes| newer_than_ours(bytes)) {
            Some(format) => Err(ProjectError::NewerFormat(root.clone(), format)),
            None => Ok(root.join(path)),
        }
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Project").field(&self.root).finish()
    }
}

fn why_not_a_project(folder: &Path) -> &'static str {
    if !folder.is_dir() {
        "there is no such folder"
    } else if folder.ends_with("assets") {
        "the project is the folder that holds this one"
    } else {
        "it has no assets folder. `nightjar new DIR` makes a project"
    }
}

/// Logs the one line that scripts wait for when changed files have been applied.
pub fn log_reload(paths: &[String]) {
    if !paths.is_empty() {
        tracing::info!("reloaded {}", paths.join(", "));
    }
}
