//! The buttons, sliders and signs round and over the viewport.

pub(super) mod bar;
pub(super) mod compass;
pub(super) mod labels;
pub(super) mod menu;
pub(super) mod menu_line;
mod model_picture;
pub(super) mod palette;
mod picture_view;
pub(super) mod readout;
pub(super) mod selection;
mod thumbnails;
