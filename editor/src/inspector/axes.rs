//! Which axis each number of a position, a size or a turn belongs to.

use egui::RichText;
use nightjar_core::schema::Field;

use crate::widgets::AXIS_COLORS;

/// Words in the key of a pair that lies in the game's plane. Any other pair may be a range.
const PLANAR_WORDS: [&str; 12] = [
    "at",
    "cell",
    "center",
    "centre",
    "direction",
    "goal",
    "offset",
    "position",
    "start",
    "target",
    "tilt",
    "velocity",
];

/// The letters of the `count` numbers that `field` holds, or that each item of its list does.
pub(super) fn letters<'a>(
    field: &'a Field,
    count: usize,
    is_item: bool,
    plane: &'a str,
) -> &'a str {
    let mut words = field.key.split('_');
    match (&field.axes, count) {
        (Some(axes), _) => axes,
        (None, 2) if is_item || words.any(|word| PLANAR_WORDS.contains(&word)) => plane,
        (None, 3) if !words.any(|word| ["color", "colour", "rgb"].contains(&word)) => "xyz",
        (None, _) => "",
    }
}

/// An axis's letter, in the colour that the gizmo gives it.
pub(super) fn label(letter: char) -> RichText {
    let text = RichText::new(format!("{} ", letter.to_ascii_uppercase())).size(10.5);
    match "xyz".find(letter.to_ascii_lowercase()) {
        Some(axis) => text.color(AXIS_COLORS[axis]),
        None => text.weak(),
    }
}
