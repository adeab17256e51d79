//! The bars on a phone: the same figures and buttons, fewer of them and large enough for a thumb.

use egui::{Rect, vec2};
use nightjar_app::Request;

use super::{
    Hud,
    layout::{LINE_HEIGHT, Regions},
    status::Figure,
};
use crate::view::palette::ACCENT;

const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;
const BUTTON_HEIGHT: f32 = 42.0;
const GO_HEIGHT: f32 = 52.0;
const GO_WIDTH: f32 = 136.0;
/// What the next wave has of a line that it shares.
const NEXT_WIDTH: f32 = 200.0;

impl Hud<'_> {
    pub(super) fn upright_bars(&mut self, regions: &Regions) {
        let [top, bottom] =
            [regions.status, regions.bottom].map(|it| it.shrink2(vec2(MARGIN, 0.0)));
        for (figure, x) in [(Figure::Hp, 0.0), (Figure::Credits, 78.0), (Figure::Wave, 160.0)] {
            self.figure(top.min + vec2(x, 0.0), figure);
        }
        let buttons = vec2(112.0, BUTTON_HEIGHT);
        self.speed_and_menu(Rect::from_min_size(top.right_top() + vec2(-buttons.x, 7.0), buttons));
        self.next_wave_line(top.with_min_y(top.bottom() - LINE_HEIGHT));

        let (line, row) = bottom.split_top_bottom_at_y(bottom.top() + LINE_HEIGHT);
        self.log_line(line);
        let row = row.with_max_y(row.top() + GO_HEIGHT);
        self.cards(row.with_max_x(row.right() - GO_WIDTH), 1);
        self.go(row.with_min_x(row.right() - GO_WIDTH));
    }

    pub(super) fn sideways_bars(&mut self, regions: &Regions) {
        let column = regions.status.shrink2(vec2(MARGIN, 0.0));
        let figures = [Figure::Hp, Figure::Credits, Figure::Wave];
        for (figure, at) in figures.into_iter().zip([[0.0, 0.0], [72.0, 0.0], [0.0, 46.0]]) {
            self.figure(column.min + at.into(), figure);
        }
        let buttons = column.with_min_y(column.top() + 102.0);
        let (buttons, rest) = buttons.split_top_bottom_at_y(buttons.top() + BUTTON_HEIGHT);
        self.speed_and_menu(buttons);
        let (cards, go) =
            rest.shrink2(vec2(0.0, GAP)).split_top_bottom_at_y(rest.bottom() - GAP - GO_HEIGHT);
        let rows = self.world.rules.towers.len().min((cards.height() / BUTTON_HEIGHT) as usize);
        self.cards(cards.with_max_x(cards.right() + GAP).with_max_y(cards.bottom() - GAP), rows);
        self.go(go);

        let line = regions.bottom.shrink2(vec2(MARGIN, 0.0));
        let (log, next) = line.split_left_right_at_x(line.right() - NEXT_WIDTH);
        self.log_line(log);
        self.next_wave_line(next);
    }

    /// The button that starts a wave also pauses it, so here no other does.
    fn speed_and_menu(&mut self, rect: Rect) {
        let (left, right) = rect.split_left_right_at_fraction(0.46);
        let speed = self.state.speed;
        if self.painter.button(
            left.with_max_x(left.right() - GAP),
            &format!("x{speed}"),
            ACCENT,
            speed > 1,
        ) {
            self.input_mapper.next_speed(self.state);
        }
        if self.painter.button(right, "Menu", ACCENT, false) {
            self.request = Some(Request::Menu);
        }
    }
}
