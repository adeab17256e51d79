//! The win and loss screens.

use egui::{Align2, Rect, Sense, vec2};
use nightjar_app::{InputDevice, Request};
use nightjar_core::Color;

use super::{
    Hud,
    painter::{Type, brief},
};
use crate::view::{
    keys,
    palette::{ACCENT, BAD, DIM, GOOD, PANEL, RULE, SCREEN, TEXT},
};

const SIZE: egui::Vec2 = vec2(480.0, 272.0);
/// How much of that is for the buttons, which a replay does without.
const BUTTONS_HEIGHT: f32 = 68.0;

impl Hud<'_> {
    /// Returns whether it stays up.
    pub(super) fn win(&mut self, room: Rect) -> bool {
        let line = format!("Wave {} is cleared. Endless waves follow.", self.state.cleared);
        !self.ending(room, "CLUSTER SECURED", &line, GOOD, "Keep defending")
    }

    pub(super) fn loss(&mut self, room: Rect) {
        let line = format!("The control plane fell on wave {}.", self.state.wave_number);
        if self.ending(room, "CLUSTER DOWN", &line, BAD, "Try again") {
            self.request = Some(Request::Restart);
        }
    }

    /// Returns whether the button called `onward` was clicked.
    fn ending(
        &mut self,
        room: Rect,
        headline: &str,
        line: &str,
        color: Color,
        onward: &str,
    ) -> bool {
        let (painter, state) = (&self.painter, self.state);
        painter.fill(room, 0.0, SCREEN.faded(0.66));
        painter.sense(room, Sense::CLICK);
        // On a phone, all that runs across is drawn narrower.
        let across = ((room.width() - 20.0) / SIZE.x).min(1.0);
        let size =
            vec2(SIZE.x * across, SIZE.y - if self.frame.is_replay { BUTTONS_HEIGHT } else { 0.0 });
        let card = Rect::from_center_size(room.center() - vec2(0.0, 24.0), size);
        let glow = egui::Shadow {
            offset: [0, 0],
            blur: 60,
            spread: 0,
            color: nightjar_app::theme::color(color.faded(0.22)),
        };
        painter.0.painter().add(glow.as_shape(card, 6));
        painter.plate(card, PANEL, color);
        let down = |points| card.center_top() + vec2(0.0, points);
        painter.label(
            down(50.0),
            Align2::CENTER_CENTER,
            headline,
            Type::mono(32.0 * across, color).spaced(4.0 * across),
        );
        painter.label(
            down(88.0),
            Align2::CENTER_CENTER,
            line,
            Type::plain(15.0, DIM.mixed(TEXT, 0.5)),
        );
        painter.fill(Rect::from_center_size(down(112.0), vec2(size.x - 56.0, 1.0)), 0.0, RULE);

        let best = self.frame.best.first().map_or("-".into(), i64::to_string);
        let figures = [
            ("CLEARED", state.cleared.to_string()),
            ("BEST", best),
            ("TOWERS", state.towers.len().to_string()),
            ("NODE HP", brief(state.node_hp.into())),
        ];
        for (nth, (caption, value)) in figures.into_iter().enumerate() {
            let aside = vec2((nth as f32 - 1.5) * 106.0 * across, 0.0);
            painter.text(down(136.0) + aside, Align2::CENTER_CENTER, caption, Type::CAPTION);
            painter.text(
                down(162.0) + aside,
                Align2::CENTER_CENTER,
                &value,
                Type::mono(26.0, TEXT),
            );
        }

        if self.frame.is_replay {
            return false;
        }
        let [left, right] = [-1.0, 1.0].map(|side| {
            Rect::from_center_size(
                down(222.0) + vec2(side * 108.0 * across, 0.0),
                vec2(208.0 * across, 44.0),
            )
        });
        if painter.button(right, "Main menu", ACCENT, false) {
            self.request = Some(Request::Leave);
        }
        let onward = match self.frame.controls.device() {
            InputDevice::Gamepad => {
                &format!("{onward}: {}", self.frame.controls.button(keys::CONFIRM))
            }
            _ => onward,
        };
        painter.button(left, onward, GOOD, true) || self.input_mapper.goes_on
    }
}
