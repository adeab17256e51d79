//! Giving a runner's game the gamepads and its touch controls.

use egui::{Rect, Ui};

use super::GameRunner;
use crate::{InputDevice, Platform, Request, View, input::Devices};

impl<V: View> GameRunner<V> {
    /// Takes this frame's input for a game in `rect`, which has touch controls if it `is_steered`.
    pub(super) fn take_pad_and_touches(
        &mut self,
        ui: &Ui,
        rect: Rect,
        platform: &Platform,
        is_steered: bool,
    ) -> Option<Request> {
        let listens = self.feed.has_keys;
        let (device, states) = Devices::read(ui.ctx(), |it| (it.device, it.states.clone()));
        if listens {
            Devices::take_pad(ui.ctx());
        }
        let mut shown = V::TOUCH.to_vec();
        if !(listens && is_steered && device == InputDevice::Touch) {
            shown.clear();
        } else if self.with_frame(|view, frame, _| view.shows_ending(frame)) == Some(true) {
            shown.retain(|control| !control.is_for_play());
        }
        let controls = &mut self.frame_info.controls;
        controls.set_device(device);
        let dead_zone = platform.gamepad.value.dead_zone_percent as f32 / 100.0;
        controls.feed_pad(&states, dead_zone, listens);
        let opens_menu =
            ui.input(|input| self.fingers.update(&shown, rect, &input.events, controls));
        opens_menu.then_some(Request::Menu)
    }
}
