//! Head Lander's cast, scenery, sounds and music.

mod cast;
mod music;
mod scenery;
mod sounds;

use anyhow::Result;

use crate::Folder;

pub(crate) fn make(folder: &Folder) -> Result<()> {
    cast::make(folder)?;
    scenery::make(folder)?;
    sounds::make(folder)?;
    music::make(folder)
}
