//! The bars on a phone: the same figures and buttons, fewer of them and large enough for a thumb.

use egui::{Rect, vec2};
use nightjar_app::Request;

use super::{
    Hud,
    layout::{LINE_HEIGHT, MOST_CARDS_BESIDE_GO, Regions},
    status::Figure,
};
use crate::view::words;

const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;
const BUTTON_HEIGHT: f32 = 42.0;
const GO_HEIGHT: f32 = 52.0;
const GO_WIDTH: f32 = 136.0;
/// The least and the most that the next wave has of a line that it shares.
const NEXT_WIDTHS: [f32; 2] = [140.0, 330.0];

impl Hud<'_> {
    pub(super) fn upright_bars(&mut self, regions: &Regions) {
        let [top, bottom] =
            [regions.status, regions.bottom].map(|it| it.shrink2(vec2(MARGIN, 0.0)));
        for (figure, x) in [(Figure::Hp, 0.0), (Figure::Credits, 78.0), (Figure::Wave, 160.0)] {
            self.figure(top.min + vec2(x, 0.0), 74.0, figure);
        }
        let buttons = vec2(112.0, BUTTON_HEIGHT);
        self.speed_and_menu(Rect::from_min_size(top.right_top() + vec2(-buttons.x, 7.0), buttons));
        self.next_wave_line(top.with_min_y(top.bottom() - LINE_HEIGHT));

        if self.world.towers().count() > MOST_CARDS_BESIDE_GO {
            let (cards, rest) = bottom.shrink2(vec2(0.0, GAP)).split_top_bottom_at_fraction(0.5);
            self.cards(
                cards.with_max_x(cards.right() + GAP / 2.0).with_max_y(cards.bottom() - GAP),
                1,
            );
            let (line, go) = rest.split_left_right_at_x(rest.right() - GO_WIDTH);
            self.log_line(line);
            return self.go(go.with_max_y(go.top() + GO_HEIGHT));
        }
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
            self.figure(column.min + at.into(), 68.0, figure);
        }
        let buttons = column.with_min_y(column.top() + 102.0);
        let (buttons, rest) = buttons.split_top_bottom_at_y(buttons.top() + BUTTON_HEIGHT);
        self.speed_and_menu(buttons);
        let (cards, go) =
            rest.shrink2(vec2(0.0, GAP)).split_top_bottom_at_y(rest.bottom() - GAP - GO_HEIGHT);
        let rows = self.world.towers().count().min((cards.height() / BUTTON_HEIGHT) as usize);
        self.cards(cards.with_max_x(cards.right() + GAP).with_max_y(cards.bottom() - GAP), rows);
        self.go(go);

        let line = regions.bottom.shrink2(vec2(MARGIN, 0.0));
        let next_width = self.next_wave_line_width().clamp(NEXT_WIDTHS[0], NEXT_WIDTHS[1]);
        let (log, next) = line.split_left_right_at_x(line.right() - next_width);
        self.log_line(log);
        self.next_wave_line(next);
    }

    /// The button that starts a wave also pauses it, so here no other does.
    fn speed_and_menu(&mut self, rect: Rect) {
        let (left, right) = rect.split_left_right_at_fraction(0.46);
        let (speed, accent) = (self.state.speed, self.colors.accent);
        if self.painter.button(
            left.with_max_x(left.right() - GAP),
            &self.words.fill(words::SPEED, &[("speed", &speed)]),
            accent,
            speed > 1,
        ) {
            self.input_mapper.next_speed(self.state);
        }
        if self.painter.button(right, self.words.get(words::MENU), accent, false) {
            self.request = Some(Request::Menu);
        }
    }
}
