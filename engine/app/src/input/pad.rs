//! A gamepad's buttons. Each way of a stick counts as one, so that any of them can do any action.

use egui::Key;
use glam::Vec2;

/// A gamepad's button, named as on an Xbox pad, or one way of a stick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Back,
    /// It opens the pause menu, so no action can have it.
    Start,
    LeftStickPress,
    RightStickPress,
    DPadLeft,
    DPadRight,
    DPadUp,
    DPadDown,
    LeftStickLeft,
    LeftStickRight,
    LeftStickUp,
    LeftStickDown,
    RightStickLeft,
    RightStickRight,
    RightStickUp,
    RightStickDown,
}

use PadButton::*;

/// In the order of their declaration. The names are those in `gamepad.toml`.
const NAMES: [(PadButton, &str); 24] = [
    (A, "Pad A"),
    (B, "Pad B"),
    (X, "Pad X"),
    (Y, "Pad Y"),
    (LeftBumper, "Left bumper"),
    (RightBumper, "Right bumper"),
    (LeftTrigger, "Left trigger"),
    (RightTrigger, "Right trigger"),
    (Back, "Pad Back"),
    (Start, "Pad Start"),
    (LeftStickPress, "Left stick press"),
    (RightStickPress, "Right stick press"),
    (DPadLeft, "D-pad left"),
    (DPadRight, "D-pad right"),
    (DPadUp, "D-pad up"),
    (DPadDown, "D-pad down"),
    (LeftStickLeft, "Left stick left"),
    (LeftStickRight, "Left stick right"),
    (LeftStickUp, "Left stick up"),
    (LeftStickDown, "Left stick down"),
    (RightStickLeft, "Right stick left"),
    (RightStickRight, "Right stick right"),
    (RightStickUp, "Right stick up"),
    (RightStickDown, "Right stick down"),
];

impl PadButton {
    /// Left, right, up and down.
    pub(crate) const D_PAD: [Self; 4] = [DPadLeft, DPadRight, DPadUp, DPadDown];
    pub(crate) const LEFT_STICK: [Self; 4] =
        [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown];
    const RIGHT_STICK: [Self; 4] = [RightStickLeft, RightStickRight, RightStickUp, RightStickDown];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(button, _)| button)
    }

    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The arrow key that it stands for outside a game.
    pub(crate) fn arrow(self) -> Option<Key> {
        match self {
            DPadLeft | LeftStickLeft => Some(Key::ArrowLeft),
            DPadRight | LeftStickRight => Some(Key::ArrowRight),
            DPadUp | LeftStickUp => Some(Key::ArrowUp),
            DPadDown | LeftStickDown => Some(Key::ArrowDown),
            _ => None,
        }
    }

    pub(crate) fn is_way_of_stick(self) -> bool {
        Self::LEFT_STICK.contains(&self) || Self::RIGHT_STICK.contains(&self)
    }
}

/// What a gamepad has done. `pad` tells it from the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    /// A button has moved.
    Moved {
        /// Which gamepad.
        pad: usize,
        /// Which button.
        button: PadButton,
        /// How far it is down, from 0 to 1, with no dead zone.
        value: f32,
    },
    /// It has gone.
    Unplugged {
        /// Which gamepad.
        pad: usize,
    },
}

/// How far each button is down, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PadState([f32; NAMES.len()]);

impl PadState {
    pub(crate) fn value(&self, button: PadButton) -> f32 {
        self.0[button as usize]
    }

    pub(super) fn set(&mut self, button: PadButton, value: f32) {
        self.0[button as usize] = if value > 0.0 { value.min(1.0) } else { 0.0 };
    }

    /// Two pads as one.
    pub(super) fn merged(self, other: &Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index].max(other.0[index])))
    }

    /// With the first `dead_zone` of each stick's and trigger's travel counting for nothing.
    pub(super) fn past_dead_zone(mut self, dead_zone: f32) -> Self {
        for ways in [PadButton::LEFT_STICK, PadButton::RIGHT_STICK] {
            let [left, right, up, down] = ways.map(|way| self.value(way));
            let lean = Vec2::new(right - left, down - up);
            for (way, value) in ways.into_iter().zip(ways_of_stick(lean, dead_zone)) {
                self.set(way, value);
            }
        }
        for trigger in [LeftTrigger, RightTrigger] {
            self.set(trigger, (self.value(trigger) - dead_zone) / (1.0 - dead_zone));
        }
        self
    }
}

/// How far a stick is to the left, right, up and down. The dead zone is round, so that it bends no
/// direction, and the rest of the travel is stretched to start from 0.
pub(super) fn ways_of_stick(lean: Vec2, dead_zone: f32) -> [f32; 4] {
    let reach = ((lean.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
    let Vec2 { x, y } = lean.normalize_or_zero() * reach;
    [-x, x, -y, y].map(|value| value.max(0.0))
}
