//! The 3D viewport's tools and shortcuts.

use egui::Key;

use crate::Tool;

/// Picks objects, and moves them.
pub const SELECT: Tool = Tool {
    help: "Click or drag a box to select, then drag it or its arrows. A right click opens a menu; held, it flies with WASD.",
    ..Tool::SELECT
};
/// Rotates the selection.
pub const ROTATE: Tool = Tool {
    name: "Rotate",
    icon: "↻",
    key: Key::R,
    help: "Drag the green ring to rotate the selection about its middle, or another to tilt it. ",
};
/// Scales the selection.
pub const SCALE: Tool = Tool {
    name: "Scale",
    icon: "⬌",
    key: Key::T,
    help: "Drag an arm to stretch the selection one way, or the white square to scale it every way.",
};
/// Adds an object.
pub const PLACE: Tool = Tool {
    help: "Click to put what you have chosen on whatever is under the pointer. Drag before letting go to rotate it.",
    ..Tool::PLACE
};
/// Adds many objects, or clears them away.
pub const SCATTER: Tool = Tool {
    name: "Scatter",
    icon: "🌲",
    key: Key::G,
    help: "Drag to scatter what you have chosen over the ground. With Shift, the brush clears its kind away.",
};

/// Builds.
pub const BLOCK: Tool = Tool {
    name: "Block",
    icon: "⬛",
    key: Key::O,
    help: "Drag out a block on any surface, then drag its handles. With Shift, a drag pushes or pulls any face.",
};

/// Makes doors and windows.
pub const CUT: Tool = Tool {
    name: "Cut",
    icon: "🚪",
    key: Key::U,
    help: "Drag over a wall or floor to cut a hole through it. A click cuts a door low down, or a window higher up.",
};

/// Its lines for [`Tools::SHORTCUTS`](crate::Tools::SHORTCUTS). The last is the [`Sculptor`](super::Sculptor)'s.
pub const SHORTCUTS: &[(&str, &str)] = &[
    ("Orbit", "Alt+drag"),
    ("Pan by dragging", "Alt+Shift+drag"),
    ("Fly", "Right button and WASD"),
    ("Fly down, up", "Q, E"),
    ("Work light", "L"),
    ("Top, front, side view", "M, comma, period"),
    ("Cutaway, grid", "J, slash"),
    ("Colliders, slopes", "C, X"),
    ("Walkable floors", "I"),
    ("Hide, show all", "H, Shift+H"),
    ("Lock, unlock all", "K, Shift+K"),
    ("Drop to the ground", "End"),
    ("Settle", "Shift+End"),
    ("Size a brush", "[ and ]"),
    ("Pick a brush", "1 to 6"),
];
