//! Importing and exporting a map's sculpted layer.

mod dialogs;
mod height_image;

pub(super) use dialogs::HeightmapDialogs;
