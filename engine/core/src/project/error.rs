//! Why a project cannot be opened or written.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{MANIFEST, format::newer_format};

/// Why a project cannot be opened or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    /// No project was found for the game of this name.
    #[error("there is no assets/{0} here: run this in its project's folder")]
    NoGame(&'static str),
    /// The folder has no `assets/`.
    #[error("{} is not a project: {}", .0.display(), why_not_a_project(.0))]
    NotAProject(PathBuf),
    /// A later release made it.
    #[error("{}: {}", .0.join(MANIFEST).display(), newer_format(*.1))]
    NewerFormat(PathBuf, f64),
    /// The system would not watch its folders. This is only logged, since they are then polled.
    #[error("changes in {} are not reported: {}", .0.display(), .1)]
    Unwatchable(PathBuf, String),
    /// Its folder has been moved or deleted since it was opened.
    #[error("the project's folder is gone: {} was moved, renamed or deleted", .0.display())]
    Gone(PathBuf),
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

fn why_not_a_project(folder: &Path) -> &'static str {
    if !folder.is_dir() {
        "there is no such folder"
    } else if folder.ends_with("assets") {
        "the project is the folder that holds this one"
    } else {
        "it has no assets folder. `nightjar new DIR` makes a project"
    }
}
