//! From keys and buttons to a game's actions.

use std::fmt;

use egui::{Event, Key, PointerButton};
use glam::Vec2;

/// A key, by its position on a US keyboard whatever the layout, or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button, or a touch for the primary one.
    Mouse(PointerButton),
}

const MOUSE_BUTTONS: [(PointerButton, &str); 5] = [
    (PointerButton::Primary, "Left mouse"),
    (PointerButton::Secondary, "Right mouse"),
    (PointerButton::Middle, "Middle mouse"),
    (PointerButton::Extra1, "Mouse 4"),
    (PointerButton::Extra2, "Mouse 5"),
];

impl Button {
    /// The button that is displayed as `name`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let keys = Key::ALL.iter().map(|&key| Self::Key(key));
        let mut all = keys.chain(MOUSE_BUTTONS.map(|(button, _)| Self::Mouse(button)));
        all.find(|button| button.to_string().eq_ignore_ascii_case(name))
    }

    /// The button that `event` presses (true) or releases.
    pub(crate) fn in_event(event: &Event) -> Option<(Self, bool)> {
        match *event {
            Event::Key { key, physical_key, pressed, .. } => {
                Some((Self::Key(physical_key.unwrap_or(key)), pressed))
            }
            Event::PointerButton { button, pressed, .. } => Some((Self::Mouse(button), pressed)),
            _ => None,
        }
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Key(key) => key.name(),
            Self::Mouse(button) => MOUSE_BUTTONS[*button as usize].1,
        })
    }
}

/// Something that a player does with a key. Declare each as a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) button: Button,
    pub(crate) spare: Option<Button>,
}

impl Action {
    /// An action that the settings file calls `name` and the card of controls calls `label`.
    pub const fn new(name: &'static str, label: &'static str, button: Button) -> Self {
        Self { name, label, button, spare: None }
    }

    /// This action with a second button, which works unless the player binds it to something else.
    pub const fn or(self, spare: Button) -> Self {
        Self { spare: Some(spare), ..self }
    }
}

/// The state of a game's actions, and of the pointer.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    /// The game's actions, with the player's buttons in place of the defaults.
    bound: Vec<Action>,
    held: Vec<Button>,
    pressed: Vec<Button>,
    mouse_motion: Vec2,
    pointer_px: Option<Vec2>,
    is_touching: bool,
}

impl Controls {
    /// Whether the action is held, or was tapped since the last tick.
    pub fn down(&self, action: Action) -> bool {
        self.has(&self.held, action) || self.pressed(action)
    }

    /// Whether the action began since the last tick. Each press is seen by exactly one tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.has(&self.pressed, action)
    }

    /// How far the mouse has moved in this frame, in its own counts, while the game has taken it.
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse_motion
    }

    /// The pixel that the mouse hovers over. A touch does not hover.
    pub fn hover_px(&self) -> Option<Vec2> {
        self.pointer_px.filter(|_| !self.is_touching)
    }

    /// The button that does `action` now, to name in a hint.
    pub fn button(&self, action: Action) -> Button {
        self.bound(action).button
    }

    /// Whether any action is on `button`.
    pub(crate) fn uses(&self, button: Button) -> bool {
        self.bound.iter().any(|action| action.button == button || action.spare == Some(button))
    }

    fn bound(&self, action: Action) -> Action {
        self.bound.iter().copied().find(|bound| bound.name == action.name).unwrap_or(action)
    }

    fn has(&self, buttons: &[Button], action: Action) -> bool {
        let Action { button, spare, .. } = self.bound(action);
        buttons.contains(&button) || spare.is_some_and(|spare| buttons.contains(&spare))
    }

    /// Takes in one frame's events, whose positions are in pixels.
    pub(crate) fn feed(&mut self, bound: Vec<Action>, events: &[Event]) {
        self.bound = bound;
        self.mouse_motion = Vec2::ZERO;
        for event in events {
            match (event, Button::in_event(event)) {
                // A held key repeats, and is then held already.
                (_, Some((button, true))) if !self.held.contains(&button) => {
                    self.held.push(button);
                    self.pressed.push(button);
                }
                (_, Some((button, false))) => self.held.retain(|&held| held != button),
                (Event::MouseMoved(by), _) => self.mouse_motion += Vec2::new(by.x, by.y),
                (Event::PointerMoved(to), _) => self.pointer_px = Some(Vec2::new(to.x, to.y)),
                (Event::Touch { .. }, _) => self.is_touching = true,
                (Event::PointerGone, _) => (self.pointer_px, self.is_touching) = (None, false),
                _ => {}
            }
        }
    }

    /// Forgets presses, which a tick has now seen or never will.
    pub(crate) fn forget_presses(&mut self) {
        self.pressed.clear();
    }

    /// Lets go of everything, since the releases will go to someone else.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
    }
}
