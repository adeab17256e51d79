//! What one build of the editor leaves for the next, and starting that one.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    time::SystemTime,
};

use nightjar_app::WindowPlace;
use serde::{Deserialize, Serialize};

use crate::workspace::SuspendedWorkspace;

#[derive(Serialize, Deserialize)]
pub(crate) struct Handover {
    pub place: WindowPlace,
    pub zoom: f32,
    /// When the new program's build began.
    pub built_from: SystemTime,
    /// The name of the game that is shown.
    pub game: String,
    /// Each game's, by its name.
    pub workspaces: Vec<(String, SuspendedWorkspace)>,
}

impl Handover {
    /// Writes it to a file that only this user can read, and returns its path.
    pub(crate) fn write(&self) -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().prefix("nightjar-handover-").tempfile()?;
        file.write_all(&postcard::to_stdvec(self).map_err(io::Error::other)?)?;
        Ok(file.keep()?.1)
    }

    /// Reads the file at `path`, and deletes it.
    pub(crate) fn take(path: &Path) -> io::Result<Self> {
        let bytes = fs::read(path)?;
        fs::remove_file(path)?;
        postcard::from_bytes(&bytes).map_err(io::Error::other)
    }
}

/// The program that is to take this one's place, once its window has closed.
pub(crate) struct Successor(pub Command);

impl Successor {
    /// The process stays the same, so the terminal and Ctrl+C still reach it.
    #[cfg(unix)]
    pub(crate) fn start(mut self) -> io::Result<()> {
        Err(std::os::unix::process::CommandExt::exec(&mut self.0))
    }

    /// This process waits for it, so that the terminal does.
    #[cfg(not(unix))]
    pub(crate) fn start(mut self) -> io::Result<()> {
        self.0.status().map(drop)
    }
}
