//! Head Lander's cast, scenery, sounds and music.

mod cast;
mod music;
mod scenery;
mod sounds;

use anyhow::Result;

use crate::Folder;

/// How many bits a sample of sound uses. The hiss that this leaves is 77 dB below full scale.
const BITS: u32 = 12;

pub(crate) fn make(folder: &Folder) -> Result<()> {
    cast::make(folder)?;
    scenery::make(folder)?;
    sounds::make(folder)?;
    music::make(folder)
}
