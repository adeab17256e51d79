//! `start.toml`, which makes the program beside it play one game from its own folder.

use std::{fs, path::PathBuf};

use nightjar_core::{Problems, internal::toml::Format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an export plays.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct StartFile {
    /// The game that the program beside this file plays.
    pub game: String,
    /// The map that its title menu opens on.
    pub map: Option<String>,
}

impl StartFile {
    /// Its path in an export.
    pub const NAME: &str = "start.toml";

    /// Its contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::default().write(self, None)
    }

    pub(crate) fn read(path: &str, bytes: &[u8]) -> Result<Self, Problems> {
        Format::default().read_valid(path, bytes).map_err(Problems::from_iter)
    }

    /// The one that this program was exported with, if it was, and their folder.
    pub fn beside_program() -> Result<Option<(Self, PathBuf)>, Problems> {
        let Ok(path) = std::env::current_exe().map(|this| this.with_file_name(Self::NAME)) else {
            return Ok(None);
        };
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        let start = Self::read(&path.display().to_string(), &bytes)?;
        Ok(path.parent().map(|folder| (start, folder.to_owned())))
    }
}
