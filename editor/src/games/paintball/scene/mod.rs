//! The open map as something to point at and draw on.

mod draft;
mod kind;
mod marks;
mod piece;
mod site;
mod sketch;
pub(super) mod wire;

pub(crate) use draft::Draft;
pub(crate) use kind::Kind;
pub(crate) use marks::{Marked, Marks};
pub(crate) use piece::{Piece, Pose};
pub(crate) use site::{Site, snapped};
pub(crate) use sketch::{HOVERED, Pen, SELECTED, Sketch};
