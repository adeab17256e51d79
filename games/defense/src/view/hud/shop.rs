//! The bottom bar: the line of log, the towers on offer, and the button that starts a wave.

use egui::{Align2, Rect, pos2, vec2};
use nightjar_app::{HudLayout, InputDevice};

use super::{Hud, MARGIN, painter::Type};
use crate::{
    Wave,
    view::{keys, words},
};

pub(super) const HEIGHT: f32 = 90.0;
const CARD: egui::Vec2 = vec2(250.0, 52.0);
const GAP: f32 = 8.0;
const GO_WIDTH: f32 = 190.0;

impl Hud<'_> {
    pub(super) fn shop_bar(&mut self, bar: Rect) {
        let (painter, inner) = (&self.painter, bar.shrink2(vec2(MARGIN, 0.0)));
        let line = inner.min + vec2(0.0, 15.0);
        let map = painter.text(
            line + vec2(inner.width(), 0.0),
            Align2::RIGHT_CENTER,
            &self.world.map.title.to_uppercase(),
            painter.caption().within(260.0),
        );
        self.log_line(Rect::from_min_max(inner.min, pos2(map.left() - 16.0, line.y + 15.0)));

        let row = Rect::from_min_size(inner.min + vec2(0.0, 29.0), vec2(inner.width(), CARD.y));
        self.cards(row.with_max_x(row.right() - GO_WIDTH), 1);
        self.go(row.with_min_x(row.right() - GO_WIDTH));
    }

    pub(super) fn log_line(&self, mut line: Rect) {
        let (painter, (news, color)) = (&self.painter, self.log.line(self.frame));
        if painter.is_monitor() {
            let prompt = Type::mono(13.0, self.colors.accent);
            painter.text(line.left_center(), Align2::LEFT_CENTER, ">", prompt);
            line.min.x += 16.0;
        }
        let look = match self.frame.layout {
            HudLayout::Wide => Type::mono(13.0, color),
            _ if painter.width(&news, Type::mono(12.0, color)) <= line.width() => {
                Type::mono(12.0, color)
            }
            _ => Type::plain(11.0, color).in_rows((line.height() / 14.0) as usize),
        };
        painter.label(
            line.left_center(),
            Align2::LEFT_CENTER,
            &news,
            look.within(line.width() - 4.0),
        );
    }

    /// The towers on offer, in at most so many `rows`. The gap after the last of a row is inside `room`.
    pub(super) fn cards(&mut self, room: Rect, rows: usize) {
        let count = self.world.towers().count().max(1);
        let columns = count.div_ceil(rows.max(1));
        let rows = count.div_ceil(columns);
        let pitch = vec2(room.width() / columns as f32, (room.height() + GAP) / rows as f32);
        let pitch = pitch.min(CARD + vec2(GAP, GAP));
        let size = pitch - egui::Vec2::splat(GAP.min(pitch.x / 12.0));
        for (nth, kind) in self.world.towers().enumerate() {
            let place = vec2((nth % columns) as f32, (nth / columns) as f32);
            let rect = Rect::from_min_size(room.min + place * pitch, size.min(CARD));
            self.shop_card(rect, kind, nth);
        }
    }

    /// Starts the next wave, or shows how far this one has got and pauses it.
    pub(super) fn go(&mut self, rect: Rect) {
        let (painter, state, words, colors) = (&self.painter, self.state, self.words, self.colors);
        let (upper, lower) = (rect.center() - vec2(0.0, 9.0), rect.center() + vec2(0.0, 12.0));
        let (name, color) = match &state.wave {
            None => {
                let wave = state.wave_number.saturating_add(1);
                (words.fill(words::START_WAVE, &[("wave", &wave)]), colors.good)
            }
            Some(_) if state.paused => (words.get(words::RESUME).into(), colors.gold),
            Some(wave) => {
                (words.fill(words::ENEMIES_LEFT, &[("count", &left(wave))]), colors.accent)
            }
        };
        let is_lit = state.wave.is_none() || state.paused;
        if painter.key(rect, &name, color, is_lit).clicked() {
            self.input_mapper.go(state);
        }
        let has_key = self.frame.controls.device() != InputDevice::Touch;
        let at = if is_lit && !has_key { rect.center() } else { upper };
        let look = Type::plain(16.0, colors.text).within(rect.width() - 6.0);
        painter.text(at, Align2::CENTER_CENTER, &name, look);
        if let Some(wave) = state.wave.as_ref().filter(|_| !is_lit) {
            self.progress(wave, Rect::from_center_size(lower, vec2(rect.width() - 40.0, 5.0)));
        } else if has_key {
            let key = self.button_name(keys::GO).to_uppercase();
            painter.text(lower, Align2::CENTER_CENTER, &key, painter.caption());
        }
    }

    fn progress(&self, wave: &Wave, mut gauge: Rect) {
        let painter = &self.painter;
        // A phone has no other button to pause with.
        if self.frame.layout != HudLayout::Wide {
            let (at, pause) =
                (gauge.left_center() - vec2(8.0, 0.0), self.words.get(words::TAP_TO_PAUSE));
            let word = painter.text(at, Align2::LEFT_CENTER, pause, painter.caption().within(70.0));
            gauge = gauge.with_min_x(word.right() + 6.0).with_max_x(gauge.right() + 8.0);
        }
        // Splitting can leave more than were sent.
        let share = 1.0 - left(wave) as f32 / (wave.spawned() + wave.waiting()).max(1) as f32;
        painter.gauge(gauge, share, self.colors.accent);
    }
}

fn left(wave: &Wave) -> usize {
    wave.enemies.len() + wave.waiting()
}
