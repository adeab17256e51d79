//! The open map as something to point at and draw on.

mod draft;
mod kind;
mod marks;
mod piece;
mod site;
mod sketch;
pub(super) mod wire;

pub use draft::Draft;
pub use kind::Kind;
pub use marks::{Marked, Marks};
pub use piece::{Piece, Pose};
pub use site::{Site, snapped};
pub use sketch::{HOVERED, Pen, SELECTED, Sketch};
