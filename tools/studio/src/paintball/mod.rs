//! Night Paintball's files.

mod models;
mod sounds;
mod textures;

use anyhow::Result;

use crate::Folder;

pub(crate) fn make(folder: &Folder) -> Result<()> {
    sounds::make(folder)?;
    models::make(folder)?;
    textures::make(folder)
}
