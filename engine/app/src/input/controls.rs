//! The state of a game's actions.

use egui::Event;
use glam::Vec2;

use super::{Action, Bound, Button, InputDevice, PadButton, PadState};

/// A stick or a trigger counts as down past the first, and as up again under the second. A stick
/// that is pushed all the way then has eight directions of about equal width.
const PRESS: f32 = 0.38;
const RELEASE: f32 = 0.3;

/// The state of a game's actions, and of the pointer.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    bound: Vec<Bound>,
    held: Vec<Button>,
    pressed: Vec<Button>,
    mouse_motion: Vec2,
    pointer_px: Option<Vec2>,
    is_touching: bool,
    device: InputDevice,
    /// All gamepads as one, past the dead zone. It is at rest while the game does not listen.
    pad: PadState,
    /// The buttons that were down when it last did not, such as the one that pressed Play.
    stale: Vec<PadButton>,
    /// How far the touch controls hold each action, by its name.
    touched: Vec<(&'static str, f32)>,
    tapped: Vec<&'static str>,
}

impl Controls {
    /// Whether the action is held, or was tapped since the last tick.
    pub fn down(&self, action: Action) -> bool {
        self.has(&self.held, action) || self.touch(action) > PRESS || self.pressed(action)
    }

    /// Whether the action began since the last tick. Each press is seen by exactly one tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.has(&self.pressed, action) || self.tapped.contains(&action.name)
    }

    /// How far the action is held, from 0 to 1. A key gives one or the other, and a stick or a
    /// trigger anything between, with its dead zone taken off.
    pub fn value(&self, action: Action) -> f32 {
        let value = |button| match button {
            Button::Pad(button) if self.pad.value(button) > 0.0 => self.pad.value(button),
            button => f32::from(self.held.contains(&button) || self.pressed.contains(&button)),
        };
        self.buttons(action).map(value).fold(self.touch(action), f32::max)
    }

    /// Two opposite actions as one axis, from -1 to 1.
    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.value(positive) - self.value(negative)
    }

    /// How far the mouse has moved in this frame, in its own counts, while the game has taken it.
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse_motion
    }

    /// The pixel that the mouse hovers over. A touch does not hover.
    pub fn hover_px(&self) -> Option<Vec2> {
        self.pointer_px.filter(|_| !self.is_touching)
    }

    /// What the player last used.
    pub fn device(&self) -> InputDevice {
        self.device
    }

    /// The button that does `action` now, to name in a hint. It is the gamepad's if that is in use.
    pub fn button(&self, action: Action) -> Button {
        let Bound { key, spare, pad, .. } = self.bound(action);
        let in_use = pad.filter(|_| self.device == InputDevice::Gamepad);
        in_use.or(key).or(spare).or(pad).unwrap_or(action.button)
    }

    /// Whether any action is on `button`.
    pub(crate) fn uses(&self, button: Button) -> bool {
        self.bound.iter().any(|it| [it.key, it.spare, it.pad].contains(&Some(button)))
    }

    fn bound(&self, action: Action) -> Bound {
        self.bound.iter().copied().find(|it| it.action.name == action.name).unwrap_or(action.into())
    }

    fn buttons(&self, action: Action) -> impl Iterator<Item = Button> {
        let Bound { key, spare, pad, .. } = self.bound(action);
        let way = PadButton::LEFT_STICK.iter().position(|&way| Some(Button::Pad(way)) == pad);
        let d_pad = way.map(|way| Button::Pad(PadButton::D_PAD[way])).filter(|it| !self.uses(*it));
        [key, spare, pad, d_pad].into_iter().flatten()
    }

    fn has(&self, buttons: &[Button], action: Action) -> bool {
        self.buttons(action).any(|button| buttons.contains(&button))
    }

    fn touch(&self, action: Action) -> f32 {
        let touches = self.touched.iter().filter(|(name, _)| *name == action.name);
        touches.map(|(_, value)| *value).fold(0.0, f32::max)
    }

    fn set(&mut self, button: Button, is_down: bool) {
        if !is_down {
            self.held.retain(|&held| held != button);
        } else if !self.held.contains(&button) {
            // A held key repeats, and is then held already.
            self.held.push(button);
            self.pressed.push(button);
        }
    }

    /// Takes in one frame's events, whose positions are in pixels. In a game that
    /// `has_touch_controls`, a finger is not also the mouse's button.
    pub(crate) fn feed(&mut self, bound: Vec<Bound>, events: &[Event], has_touch_controls: bool) {
        self.bound = bound;
        self.mouse_motion = Vec2::ZERO;
        let is_finger = has_touch_controls && self.device == InputDevice::Touch;
        for event in events {
            match (event, Button::in_event(event)) {
                (_, Some((Button::Mouse(_), true))) if is_finger => {}
                (_, Some((button, is_down))) => self.set(button, is_down),
                (Event::MouseMoved(by), _) => self.mouse_motion += Vec2::new(by.x, by.y),
                (Event::PointerMoved(to), _) => self.pointer_px = Some(Vec2::new(to.x, to.y)),
                (Event::Touch { .. }, _) => self.is_touching = true,
                (Event::PointerGone, _) => (self.pointer_px, self.is_touching) = (None, false),
                _ => {}
            }
        }
    }

    pub(crate) fn set_device(&mut self, device: InputDevice) {
        self.device = device;
    }

    /// Takes in the states that the gamepads have gone through in one frame.
    pub(crate) fn feed_pad(&mut self, states: &[PadState], dead_zone: f32, listens: bool) {
        for state in states {
            self.pad = state.past_dead_zone(dead_zone);
            for button in PadButton::all() {
                let was_down = self.held.contains(&Button::Pad(button));
                let is_down = self.pad.value(button) > if was_down { RELEASE } else { PRESS };
                let is_stale = !listens
                    || (is_down && !button.is_way_of_stick() && self.stale.contains(&button));
                self.stale.retain(|&stale| stale != button);
                if is_stale {
                    self.stale.extend(is_down.then_some(button));
                    self.pad.set(button, 0.0);
                }
                self.set(Button::Pad(button), is_down && !is_stale);
            }
        }
    }

    /// Takes in how far the touch controls now hold each action.
    pub(crate) fn feed_touches(&mut self, touched: Vec<(Action, f32)>) {
        for &(action, value) in &touched {
            if value > PRESS && self.touch(action) <= PRESS {
                self.tapped.push(action.name);
            }
        }
        self.touched = touched.into_iter().map(|(action, value)| (action.name, value)).collect();
    }

    /// Forgets presses, which a tick has now seen or never will.
    pub(crate) fn forget_presses(&mut self) {
        self.pressed.clear();
        self.tapped.clear();
    }

    /// Lets go of everything, since the releases will go to someone else.
    pub(crate) fn release_all(&mut self) {
        self.held.clear();
        self.touched.clear();
        self.pad = PadState::default();
    }
}
