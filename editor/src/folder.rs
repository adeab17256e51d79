//! Writing a folder so that it appears whole or not at all.

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
};

use nightjar_core::{Files, Project, ProjectId, names};

use crate::{GameEntry, schemas};

/// The start of the name of a folder that is being written. Only a killed program leaves one.
const PARTIAL: &str = ".nightjar-partial-";

/// Why a folder was not written. It is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    /// Something is there already.
    #[error("{} is not empty: name a new or an empty folder", .0.display())]
    NotEmpty(PathBuf),
    /// The system refused.
    #[error("{} could not be written: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

/// Makes `folder`, which must be new or empty, the project `id` with these `files`, and with the
/// JSON Schemas of `games`.
pub fn write_project(
    files: &Files,
    id: &ProjectId,
    games: &[GameEntry],
    folder: &Path,
) -> Result<(), FolderError> {
    if !entries(folder).is_empty() {
        return Err(FolderError::NotEmpty(folder.to_owned()));
    }
    replace(
        folder,
        |_| false,
        |staged| {
            write_files(&with_id(files, id), staged)?;
            schemas::write(staged, files, games)
        },
    )
}

/// Has a project's folder hold its identity. A failure is only logged: nothing is lost until it moves.
pub(crate) fn keep_id(project: &mut Project) {
    if project.root().is_some()
        && let Err(error) = project.keep_id()
    {
        tracing::warn!("scores will not follow this project if it moves: {error}");
    }
}

/// `files`, with `id` in place of any identity that they have.
pub(crate) fn with_id(files: &Files, id: &ProjectId) -> Files {
    let mut marked = files.clone();
    if ProjectId::read(files).ok().flatten().as_ref() != Some(id) {
        marked.insert(files.find(ProjectId::PATH).unwrap_or(ProjectId::PATH), id.to_bytes());
    }
    marked
}

/// Whether a file or folder called `name` does not count as being there.
pub(crate) fn is_negligible(name: &str) -> bool {
    name.starts_with(PARTIAL) || names::is_folder_litter(name)
}

/// The names of what `folder` holds. None if it is not there.
pub(crate) fn entries(folder: &Path) -> Vec<OsString> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.file_name())
        .filter(|it| !is_negligible(&it.to_string_lossy()))
        .collect()
}

/// Writes those of `files` that could be read.
pub(crate) fn write_files(files: &Files, folder: &Path) -> io::Result<()> {
    for (path, bytes) in files.readable() {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// Has `write` fill an empty folder, which then takes the place of all that `folder` holds but
/// the names that `stays` is true of.
pub(crate) fn replace(
    folder: &Path,
    stays: fn(&str) -> bool,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), FolderError> {
    let staged = || {
        // A folder that exists is kept: it may be a mount point, or where a terminal stands.
        let exists = folder.is_dir();
        let folder = std::path::absolute(folder)?;
        let beside = folder.parent().filter(|_| !exists).unwrap_or(&folder);
        fs::create_dir_all(beside)?;
        let partial = tempfile::Builder::new().prefix(PARTIAL).tempdir_in(beside)?;
        let [new, old] = ["new", "old"].map(|name| partial.path().join(name));
        fs::create_dir(&new)?;
        write(&new)?;
        if !exists {
            return fs::rename(&new, &folder);
        }
        fs::create_dir(&old)?;
        move_all(&folder, &old, stays)?;
        move_all(&new, &folder, |_| false)
            .or_else(|error| move_all(&old, &folder, stays).and(Err(error)))
    };
    staged().map_err(|error| FolderError::Unwritable(folder.to_owned(), error))
}

/// Moves all but what `stays` or, failing that, nothing. Windows holds on to a program while it runs.
fn move_all(from: &Path, to: &Path, stays: fn(&str) -> bool) -> io::Result<()> {
    let mut names = entries(from);
    names.retain(|name| !stays(&name.to_string_lossy()));
    for (moved, name) in names.iter().enumerate() {
        if let Err(error) = fs::rename(from.join(name), to.join(name)) {
            names[..moved]
                .iter()
                .try_for_each(|name| fs::rename(to.join(name), from.join(name)))?;
            return Err(error);
        }
    }
    Ok(())
}
