//! `start.toml`, which makes the program beside it play one game from its own folder.

use std::{fs, path::PathBuf};

use nightjar_core::{Problems, internal::toml::Format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an export plays.
#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct StartFile {
    /// The game that the program beside this file plays.
    pub game: String,
    /// The map that its title menu opens on.
    pub map: Option<String>,
}

impl StartFile {
    pub(super) const NAME: &str = "start.toml";

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        Format::default().write(self, None)
    }
}

/// The game and the folder that this executable was exported with, if it was.
pub(crate) fn exported() -> Result<Option<(StartFile, PathBuf)>, Problems> {
    let Ok(path) = std::env::current_exe().map(|this| this.with_file_name(StartFile::NAME)) else {
        return Ok(None);
    };
    let Ok(bytes) = fs::read(&path) else { return Ok(None) };
    let start = Format::<StartFile>::default().read_valid(&path.display().to_string(), &bytes);
    let start = start.map_err(Problems::from_iter)?;
    Ok(path.parent().map(|folder| (start, folder.to_owned())))
}
