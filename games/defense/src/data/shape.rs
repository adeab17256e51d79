//! The outlines of towers and enemies that have no sprite.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An outline, so that kinds can be told apart without their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Round.
    Circle,
    /// Three corners.
    Triangle,
    /// Four corners, lying on a side.
    Square,
    /// Four corners, standing on one.
    Diamond,
    /// Five corners.
    Pentagon,
    /// Six corners.
    Hexagon,
    /// Spiked all round.
    Star,
    /// Three sharp points.
    Dart,
}
