//! The top bar: HP, credits, wave, best, and the pace.

use egui::{Align2, Pos2, Rect, vec2};
use nightjar_app::Request;

use super::{Hud, MARGIN, painter::Type};
use crate::{Command, MAX_SPEED, brief, view::words};

pub(super) const HEIGHT: f32 = 56.0;
pub(super) const FIGURE_Y: f32 = 37.0;
const KEY: egui::Vec2 = vec2(36.0, 34.0);

#[derive(Clone, Copy)]
pub(super) enum Figure {
    Hp,
    Credits,
    Wave,
    Best,
}

impl Hud<'_> {
    pub(super) fn status_bar(&mut self, bar: Rect) {
        let painter = &self.painter;
        // A wide picture spreads the figures out.
        let gap = ((bar.width() - 960.0) / 14.0).clamp(0.0, 26.0);
        let mut at = bar.min + vec2(MARGIN, 0.0);

        let hp = self.figure(at, 130.0, Figure::Hp);
        let gauge = Rect::from_x_y_ranges(
            hp.right().max(at.x + 28.0) + 8.0..=at.x + 116.0,
            hp.center().y - 4.0..=hp.center().y + 4.0,
        );
        painter.gauge(gauge, self.hp_share(), self.colors.health(self.hp_share()));
        at.x += 136.0 + gap;
        for (figure, width) in [(Figure::Credits, 88.0), (Figure::Wave, 96.0), (Figure::Best, 52.0)]
        {
            self.figure(at, width + gap - 6.0, figure);
            at.x += width + gap;
        }

        let divider = Rect::from_min_size(at + vec2(0.0, 12.0), vec2(1.0, HEIGHT - 24.0));
        painter.fill(divider, 0.0, self.colors.border);
        let pace_left = self.pace(bar.right_center() - vec2(MARGIN, 0.0));
        if !self.state.is_lost() {
            self.next_wave(Rect::from_x_y_ranges(at.x + 16.0..=pace_left - 8.0, bar.y_range()));
        }
    }

    fn hp_share(&self) -> f32 {
        self.state.node_hp as f32 / self.state.full_node_hp as f32
    }

    pub(super) fn best(&self) -> String {
        self.frame.best.first().map_or("-".into(), i64::to_string)
    }

    /// Writes a figure under its caption, and returns the room that the figure took.
    pub(super) fn figure(&self, at: Pos2, width: f32, figure: Figure) -> Rect {
        let Self { painter, state, colors, words, .. } = self;
        let (caption, value, color) = match figure {
            Figure::Hp => (words::HP, brief(state.node_hp.into()), colors.health(self.hp_share())),
            Figure::Credits => (words::CREDITS, brief(state.credits as f64), colors.gold),
            Figure::Wave => (words::WAVE, state.wave_number.to_string(), colors.text),
            Figure::Best => (words::BEST, self.best(), colors.text),
        };
        let (caption, goal) = (words.get(caption), self.world.waves.waves_to_win);
        let aside = match figure {
            Figure::Wave if state.wave_number > goal => format!(" {}", words.get(words::ENDLESS)),
            Figure::Wave => format!("/{goal}"),
            Figure::Hp | Figure::Credits | Figure::Best => String::new(),
        };
        painter.text(
            at + vec2(0.0, 9.0),
            Align2::LEFT_TOP,
            caption,
            painter.caption().within(width),
        );
        let look = Type::mono(22.0, color);
        let rect = painter.text(at + vec2(0.0, FIGURE_Y), Align2::LEFT_CENTER, &value, look);
        let beside = rect.right_bottom() - vec2(-2.0, 3.0);
        painter.text(beside, Align2::LEFT_BOTTOM, &aside, Type::mono(12.0, colors.muted));
        painter.describe(rect, &format!("{caption} {value}"));
        rect
    }

    /// The pause, speed and menu buttons, laid out leftward from `right`. Returns where they end.
    fn pace(&mut self, mut right: Pos2) -> f32 {
        let (painter, words, accent) = (&self.painter, self.words, self.colors.accent);
        let mut next = |width| {
            let rect = Align2::RIGHT_CENTER.anchor_size(right, vec2(width, KEY.y));
            right.x = rect.left() - 4.0;
            rect
        };
        if painter.button(next(56.0), words.get(words::MENU), accent, false) {
            self.request = Some(Request::Menu);
        }
        next(4.0);
        for speed in (1..=MAX_SPEED).rev() {
            let text = words.fill(words::SPEED, &[("speed", &speed)]);
            if painter.button(next(KEY.x), &text, accent, self.state.speed == speed) {
                self.input_mapper.send(Command::Speed(speed));
            }
        }
        let (rect, paused) = (next(60.0), self.state.paused);
        let (word, color) =
            if paused { (words::PAUSED, self.colors.gold) } else { (words::PAUSE, accent) };
        if painter.button(rect, words.get(word), color, paused) {
            self.input_mapper.send(Command::Pause(!paused));
        }
        rect.left()
    }
}
