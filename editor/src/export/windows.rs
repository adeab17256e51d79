//! Making a Windows program a game's own.

use anyhow::Context;
use editpe::{Image, constants::IMAGE_SUBSYSTEM_WINDOWS_GUI};
use nightjar_app::{
    Game,
    internal::{icon, png},
};
use nightjar_core::Files;

const ICON_SIDES_PX: [u32; 4] = [256, 48, 32, 16];

/// `program` with the icon of `game`, and opening no console.
pub(super) fn branded(program: &[u8], game: &Game, files: &Files) -> anyhow::Result<Vec<u8>> {
    let mut image = Image::parse(program).context("the Windows player is damaged")?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico(game, files))?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

/// An ICO file: a header, an entry for each size, and then their PNGs.
fn ico(game: &Game, files: &Files) -> Vec<u8> {
    const ENTRY_BYTES: usize = 16;
    let pictures = ICON_SIDES_PX.map(|side| png(&icon(game, files, side)));
    let mut file = vec![0, 0, 1, 0, pictures.len() as u8, 0];
    let mut offset = file.len() + ENTRY_BYTES * pictures.len();
    for (side, picture) in ICON_SIDES_PX.into_iter().zip(&pictures) {
        // A side of 256 is written as 0. There is no palette, and one plane of 32 bits.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([picture.len(), offset].into_iter().flat_map(|it| (it as u32).to_le_bytes()));
        offset += picture.len();
    }
    [file, pictures.concat()].concat()
}
