//! The win and loss screens.

use egui::{Align2, Rect, Sense, vec2};
use nightjar_app::{InputDevice, Request, theme};
use nightjar_core::{Color, Word};

use super::{Hud, painter::Type};
use crate::{
    brief,
    view::{keys, words},
};

const WIDTH: f32 = 480.0;
/// The heights of its parts, from the top. A replay does without the buttons.
const HEAD_HEIGHT: f32 = 92.0;
const RESULT_HEIGHT: f32 = 76.0;
const FIGURES_HEIGHT: f32 = 72.0;
const BUTTONS_HEIGHT: f32 = 64.0;
/// What the window keeps under the card for its own Save replay.
const ROOM_BELOW: f32 = 48.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    NextMap,
    PlayOn,
    TryAgain,
    MainMenu,
}

impl Hud<'_> {
    /// Returns whether it stays up.
    pub(super) fn win(&mut self, room: Rect) -> bool {
        let line = self.words.fill(words::WON_LINE, &[("wave", &self.state.cleared)]);
        let [result, buttons] = self.ending(room, words::WON, &line, self.colors.good);
        self.stars(result);
        let next = self.frame.next_map.map(|_| Choice::NextMap);
        let choices: Vec<_> = next.into_iter().chain([Choice::PlayOn, Choice::MainMenu]).collect();
        self.choose(buttons, &choices) != Some(Choice::PlayOn)
    }

    pub(super) fn loss(&mut self, room: Rect) {
        let line = self.words.fill(words::LOST_LINE, &[("wave", &self.state.wave_number)]);
        let [result, buttons] = self.ending(room, words::LOST, &line, self.colors.bad);
        self.leaks(result);
        // A game that falls in the endless waves has been won all the same.
        let next = self.frame.next_map.filter(|_| self.state.won).map(|_| Choice::NextMap);
        let choices: Vec<_> =
            next.into_iter().chain([Choice::TryAgain, Choice::MainMenu]).collect();
        self.choose(buttons, &choices);
    }

    /// Draws what both screens have, and returns the rooms for the result and the buttons.
    fn ending(&self, room: Rect, headline: Word, line: &str, color: Color) -> [Rect; 2] {
        let (painter, colors) = (&self.painter, self.colors);
        painter.fill(room, 0.0, colors.shadow.faded(0.66));
        painter.sense(room, Sense::CLICK);
        let buttons_height = if self.frame.is_replay { 0.0 } else { BUTTONS_HEIGHT };
        let heights = [HEAD_HEIGHT, RESULT_HEIGHT, FIGURES_HEIGHT, buttons_height];
        // On a phone it is drawn narrower, or lower.
        let full = vec2(WIDTH, heights.iter().sum());
        let size = full.min(room.size() - vec2(20.0, ROOM_BELOW + 12.0));
        let card = Rect::from_center_size(room.center() - vec2(0.0, ROOM_BELOW / 2.0), size);
        if painter.is_monitor() {
            let glow = egui::Shadow {
                blur: 60,
                color: theme::color(color.faded(0.22)),
                ..egui::Shadow::NONE
            };
            painter.ui.painter().add(glow.as_shape(card, 6));
        }
        painter.plate(card, colors.panel, color);
        let mut rest = card.shrink2(vec2(if size.x < WIDTH { 12.0 } else { 28.0 }, 0.0));
        let [head, result, figures, buttons] = heights.map(|height| {
            let part;
            (part, rest) = rest.split_top_bottom_at_y(rest.top() + height * size.y / full.y);
            part
        });
        let across = size.x / WIDTH;
        let look = Type::mono(32.0 * across, color).spaced(4.0 * across).within(head.width());
        painter.label(
            head.lerp_inside([0.5, 0.44]),
            Align2::CENTER_CENTER,
            self.words.get(headline),
            look,
        );
        let look = Type::plain(15.0, colors.muted.mixed(colors.text, 0.5)).within(head.width());
        painter.label(head.lerp_inside([0.5, 0.82]), Align2::CENTER_CENTER, line, look);
        self.final_figures(figures);
        [result, buttons]
    }

    fn final_figures(&self, room: Rect) {
        let (painter, state) = (&self.painter, self.state);
        painter.fill(room.with_max_y(room.top() + 1.0), 0.0, self.colors.border);
        let figures = [
            (words::CLEARED, state.cleared.to_string()),
            (words::BEST, self.best()),
            (words::TOWER_COUNT, state.towers.len().to_string()),
            (words::HP, brief(state.node_hp.into())),
        ];
        for (nth, (caption, value)) in figures.into_iter().enumerate() {
            let [upper, lower] =
                [0.28, 0.64].map(|y| room.lerp_inside([(nth as f32 + 0.5) / 4.0, y]));
            let look = painter.caption().within(room.width() / 4.0 - 4.0);
            painter.text(upper, Align2::CENTER_CENTER, self.words.get(caption), look);
            painter.text(lower, Align2::CENTER_CENTER, &value, Type::mono(26.0, self.colors.text));
        }
    }

    /// A button for each of `choices`. Confirm presses the first, and Cancel one that leads away from
    /// the next map.
    fn choose(&mut self, room: Rect, choices: &[Choice]) -> Option<Choice> {
        if self.frame.is_replay {
            return None;
        }
        let (on_pad, mut chosen) = (self.frame.controls.device() == InputDevice::Gamepad, None);
        let pitch = (room.width() + 8.0) / choices.len() as f32;
        for (nth, &choice) in choices.iter().enumerate() {
            let key = match nth {
                0 => Some((keys::CONFIRM, self.input_mapper.confirms)),
                1 if choices[0] == Choice::NextMap => {
                    Some((keys::CANCEL, self.input_mapper.cancels))
                }
                _ => None,
            };
            let action = self.words.get(match choice {
                Choice::NextMap => words::NEXT_MAP,
                Choice::PlayOn => words::PLAY_ON,
                Choice::TryAgain => words::TRY_AGAIN,
                Choice::MainMenu => words::MAIN_MENU,
            });
            let text = match key.filter(|_| on_pad).map(|(key, _)| self.button_name(key)) {
                Some(button) => &self
                    .words
                    .fill(words::WITH_BUTTON, &[("action", &action), ("button", &button)]),
                None => action,
            };
            let rect = Rect::from_min_size(
                room.min + vec2(pitch * nth as f32, 2.0),
                vec2(pitch - 8.0, 44.0),
            );
            let color = if nth == 0 { self.colors.good } else { self.colors.accent };
            if self.painter.button(rect, text, color, nth == 0)
                || key.is_some_and(|(_, is_pressed)| is_pressed)
            {
                chosen = Some(choice);
            }
        }
        self.request = match chosen? {
            Choice::NextMap => Some(Request::NextMap),
            Choice::TryAgain => Some(Request::Restart),
            Choice::MainMenu => Some(Request::Leave),
            Choice::PlayOn => self.request,
        };
        chosen
    }
}
