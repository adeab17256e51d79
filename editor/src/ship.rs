//! Writing a project to a new folder: one's own to edit, or one game to hand to a friend.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use nightjar_core::{Files, Problems, toml::Format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::games::{self, Entry};

/// Beside the executable, this file makes it play one game from its own folder.
const START_FILE: &str = "start.toml";

/// Why a folder was not written.
#[derive(Debug, thiserror::Error)]
pub enum ShipError {
    /// Something is there already.
    #[error("{} is not empty: name a new or an empty folder", .0.display())]
    NotEmpty(PathBuf),
    /// The game's data has errors, or `start.toml` has.
    #[error("{0}")]
    Broken(Problems),
    /// The system refused.
    #[error("{} could not be written: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

/// What an export plays.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct StartFile {
    /// The game that the program beside this file plays.
    pub game: String,
    /// The map that its title menu opens on.
    pub map: Option<String>,
}

/// Writes `files` into `folder`, which must be new or empty.
pub fn new_project(files: &Files, folder: &Path) -> Result<(), ShipError> {
    if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(ShipError::NotEmpty(folder.to_owned()));
    }
    let mut readable =
        files.entries().filter_map(|(path, bytes)| Some((folder.join(path), bytes.ok()?)));
    readable.try_for_each(|(path, bytes)| {
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, bytes));
        written.map_err(|error| ShipError::Unwritable(path, error))
    })
}

/// Writes a folder that plays `game`, with `map` chosen in its menu, and returns the path of the program in it.
pub fn export(
    game: &Entry,
    map: Option<&str>,
    files: &Files,
    folder: &Path,
) -> Result<PathBuf, ShipError> {
    let mut exported = files.clone();
    for other in games::all().iter().filter(|other| other.name() != game.name()) {
        files.paths().filter(|path| other.owns(path)).for_each(|path| exported.remove(path));
    }
    let mut problems = (game.check)(&exported);
    if problems.has_errors() {
        problems.locate(&exported);
        return Err(ShipError::Broken(problems));
    }
    let start = StartFile { game: game.name().into(), map: map.map(str::to_owned) };
    exported.insert(START_FILE, Format::default().write(&start, None));
    new_project(&exported, folder)?;

    let program = folder.join(format!("nightjar{}", std::env::consts::EXE_SUFFIX));
    match std::env::current_exe().and_then(|this| fs::copy(this, &program)) {
        Ok(_) => Ok(program),
        Err(error) => Err(ShipError::Unwritable(program, error)),
    }
}

/// The game and the folder that this executable was exported with, if it was.
pub(crate) fn exported() -> Result<Option<(StartFile, PathBuf)>, ShipError> {
    let Ok(path) = std::env::current_exe().map(|this| this.with_file_name(START_FILE)) else {
        return Ok(None);
    };
    let Ok(bytes) = fs::read(&path) else { return Ok(None) };
    let start = Format::<StartFile>::default().read_valid(&path.display().to_string(), &bytes);
    let start = start.map_err(|problems| ShipError::Broken(problems.into_iter().collect()))?;
    Ok(path.parent().map(|folder| (start, folder.to_owned())))
}
