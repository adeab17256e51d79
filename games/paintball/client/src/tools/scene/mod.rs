//! The open map as something to point at and draw on.

mod editable;
mod kind;
mod marks;
mod overlay;
mod piece;
mod preview;
pub(super) mod wire;

pub use editable::{EditableMap, snapped};
pub use kind::Kind;
pub use marks::{HiddenAndLocked, Marked};
pub use overlay::{HOVERED, LineStyle, Overlay3d, SELECTED};
pub use piece::{ObjectRef, Pose};
pub use preview::PreviewWorld;
