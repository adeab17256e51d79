//! Importing and exporting a map's sculpted layer.

mod dialogs;
mod height_image;
mod preview;
mod raw;

pub(super) use dialogs::HeightmapDialogs;
