//! What the 2D and 3D viewport kits share: a map's lists of objects, read and written by their keys.

pub(crate) mod keys;
mod list;
mod maps;
mod pose;

pub use keys::ObjectList;
pub(crate) use list::ListLayout;

pub(crate) use maps::{MapFiles, has_a_map};
pub use pose::Pose;

/// `value` without the noise that adding binary fractions leaves, so that files stay readable.
pub fn tidy(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}
