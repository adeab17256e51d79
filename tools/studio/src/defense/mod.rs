//! Cluster Defense's sounds and music. Its pictures are drawn by the game.

mod music;
mod sounds;

use anyhow::Result;

use crate::Folder;

pub(crate) fn make(folder: &Folder) -> Result<()> {
    sounds::make(folder)?;
    music::make(folder)
}
