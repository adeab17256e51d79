//! The top bar: node HP, credits, wave, best, what comes next, and the pace.

use egui::{Align2, Pos2, Rect, pos2, vec2};
use nightjar_app::Request;

use super::{
    Hud, MARGIN,
    painter::{Type, brief},
};
use crate::{
    Command, MAX_SPEED,
    view::palette::{self, ACCENT, DIM, GOLD, RULE, TEXT},
};

pub(super) const HEIGHT: f32 = 56.0;
const FIGURE_Y: f32 = 37.0;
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

        let hp = self.figure(at, Figure::Hp);
        let gauge = Rect::from_x_y_ranges(
            hp.right().max(at.x + 28.0) + 8.0..=at.x + 116.0,
            hp.center().y - 4.0..=hp.center().y + 4.0,
        );
        painter.gauge(gauge, self.hp_share(), palette::health(self.hp_share()));
        at.x += 136.0 + gap;
        for (figure, width) in [(Figure::Credits, 88.0), (Figure::Wave, 96.0), (Figure::Best, 52.0)]
        {
            self.figure(at, figure);
            at.x += width + gap;
        }

        painter.fill(
            Rect::from_min_size(at + vec2(0.0, 12.0), vec2(1.0, HEIGHT - 24.0)),
            0.0,
            RULE,
        );
        let pace_left = self.pace(bar.right_center() - vec2(MARGIN, 0.0));
        if !self.state.is_lost() {
            self.next_wave(Rect::from_x_y_ranges(at.x + 16.0..=pace_left - 8.0, bar.y_range()));
        }
    }

    fn hp_share(&self) -> f32 {
        self.state.node_hp as f32 / self.state.full_node_hp as f32
    }

    /// Writes a figure under its caption, and returns the room that the figure took.
    pub(super) fn figure(&self, at: Pos2, figure: Figure) -> Rect {
        let (painter, state, goal) = (&self.painter, self.state, self.world.waves.waves_to_win);
        let (caption, value, color) = match figure {
            Figure::Hp => {
                ("NODE HP", brief(state.node_hp.into()), palette::health(self.hp_share()))
            }
            Figure::Credits => ("CREDITS", brief(state.credits as f64), GOLD),
            Figure::Wave => ("WAVE", state.wave_number.to_string(), TEXT),
            Figure::Best => {
                ("BEST", self.frame.best.first().map_or("-".into(), i64::to_string), TEXT)
            }
        };
        let aside = match figure {
            Figure::Wave if state.wave_number > goal => " endless".to_owned(),
            Figure::Wave => format!("/{goal}"),
            Figure::Hp | Figure::Credits | Figure::Best => String::new(),
        };
        painter.text(at + vec2(0.0, 9.0), Align2::LEFT_TOP, caption, Type::CAPTION);
        let rect = painter.text(
            at + vec2(0.0, FIGURE_Y),
            Align2::LEFT_CENTER,
            &value,
            Type::mono(22.0, color),
        );
        painter.text(
            rect.right_bottom() - vec2(-2.0, 3.0),
            Align2::LEFT_BOTTOM,
            &aside,
            Type::mono(12.0, DIM),
        );
        painter.describe(rect, &format!("{caption} {value}"));
        rect
    }

    fn next_wave(&self, room: Rect) {
        let wave = self.state.wave_number.saturating_add(1);
        self.painter.text(
            room.min + vec2(0.0, 9.0),
            Align2::LEFT_TOP,
            &format!("NEXT: WAVE {wave}"),
            Type::CAPTION,
        );
        self.threats(pos2(room.left(), room.top() + FIGURE_Y), room, wave);
    }

    /// As [`next_wave`](Self::next_wave), on one line.
    pub(super) fn next_wave_line(&self, line: Rect) {
        if !self.state.is_lost() {
            let caption =
                self.painter.text(line.left_center(), Align2::LEFT_CENTER, "NEXT", Type::CAPTION);
            let room = line.with_min_x(caption.right() + 8.0);
            self.threats(room.left_center(), room, self.state.wave_number.saturating_add(1));
        }
    }

    /// What `wave` brings, from `at` to the right of `room`.
    fn threats(&self, mut at: Pos2, room: Rect, wave: u32) {
        let (painter, world) = (&self.painter, self.world);
        let counts = world.waves.summary(&world.rules, wave).counts;
        let titles_width: f32 =
            counts.iter().map(|(kind, _)| 64.0 + 6.6 * kind.title.chars().count() as f32).sum();

        for (kind, count) in counts {
            if at.x + 56.0 > room.right() {
                painter.text(at, Align2::LEFT_CENTER, "…", Type::plain(14.0, DIM));
                break;
            }
            painter.icon(at + vec2(7.0, 0.0), 6.5, kind.shape, kind.color);
            let mut rect = painter.text(
                at + vec2(20.0, 0.0),
                Align2::LEFT_CENTER,
                &count.to_string(),
                Type::mono(15.0, TEXT),
            );
            if titles_width <= room.width() {
                rect |= painter.text(
                    rect.right_center() + vec2(5.0, 0.0),
                    Align2::LEFT_CENTER,
                    &kind.title,
                    Type::plain(13.0, DIM),
                );
            }
            let (hp, speed) = (brief(world.waves.hp(kind, wave)), brief(kind.speed_cells_per_s));
            let about = format!("{}: {hp} HP, {speed} cells/s, pays {}", kind.title, kind.reward);
            painter
                .describe(rect.with_min_x(at.x), &format!("{count} {}", kind.title))
                .on_hover_text(about);
            at.x = rect.right() + 16.0;
        }
    }

    /// The pause, speed and menu buttons, laid out leftward from `right`. Returns where they end.
    fn pace(&mut self, mut right: Pos2) -> f32 {
        let mut next = |width| {
            let rect = Align2::RIGHT_CENTER.anchor_size(right, vec2(width, KEY.y));
            right.x = rect.left() - 4.0;
            rect
        };
        if self.painter.button(next(56.0), "Menu", ACCENT, false) {
            self.request = Some(Request::Menu);
        }
        next(4.0);
        for speed in (1..=MAX_SPEED).rev() {
            if self.painter.button(
                next(KEY.x),
                &format!("x{speed}"),
                ACCENT,
                self.state.speed == speed,
            ) {
                self.input_mapper.send(Command::Speed(speed));
            }
        }
        let (rect, paused) = (next(60.0), self.state.paused);
        if self.painter.button(
            rect,
            if paused { "Paused" } else { "Pause" },
            if paused { GOLD } else { ACCENT },
            paused,
        ) {
            self.input_mapper.send(Command::Pause(!paused));
        }
        rect.left()
    }
}
