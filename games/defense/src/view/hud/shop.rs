//! The bottom bar: the line of log, the towers on offer, and the button that starts a wave.

use egui::{Align2, Rect, pos2, vec2};
use nightjar_app::{HudLayout, InputDevice};

use super::{
    Hud, MARGIN,
    painter::{Type, brief},
};
use crate::{
    Attack, TowerKind,
    view::{
        keys,
        palette::{ACCENT, BAD, DIM, GOLD, GOOD, TEXT},
    },
};

pub(super) const HEIGHT: f32 = 90.0;
const CARD: egui::Vec2 = vec2(250.0, 52.0);
/// A narrower card has no room to name its key.
const KEYED_WIDTH: f32 = 56.0;
/// A lower card has its icon and its price in one line.
const TWO_LINES_HEIGHT: f32 = 44.0;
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
            Type::CAPTION.within(260.0),
        );
        self.log_line(Rect::from_min_max(inner.min, pos2(map.left() - 16.0, line.y + 15.0)));

        let row = Rect::from_min_size(inner.min + vec2(0.0, 29.0), vec2(inner.width(), CARD.y));
        self.cards(row.with_max_x(row.right() - GO_WIDTH), 1);
        self.go(row.with_min_x(row.right() - GO_WIDTH));
    }

    pub(super) fn log_line(&self, line: Rect) {
        let (painter, controls) = (&self.painter, self.frame.controls);
        let is_wide = self.frame.layout == HudLayout::Wide;
        let opening = match (controls.device(), self.input_mapper.picked(self.world)) {
            (InputDevice::Gamepad, _) => {
                let [next, confirm] = [keys::NEXT, keys::CONFIRM].map(|it| controls.button(it));
                &format!("{next} picks a tower, and {confirm} builds it.")
            }
            _ if is_wide => "Cluster online. Pick a tower, click a free cell, then start the wave.",
            (_, Some(kind)) if self.frame.layout == HudLayout::Sideways => {
                &format!("{}. Tap a cell.", describe(kind.attack))
            }
            (_, Some(kind)) => &format!("{}: {}. Tap a cell.", kind.title, describe(kind.attack)),
            (_, None) => "Pick a tower, then tap a free cell.",
        };
        let ((news, color), size) =
            (self.log.line(self.state, opening), if is_wide { 13.0 } else { 12.0 });
        painter.text(line.left_center(), Align2::LEFT_CENTER, ">", Type::mono(size, ACCENT));
        let look = Type::mono(size, color).within(line.width() - 16.0);
        painter.label(line.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, news, look);
    }

    /// The towers on offer, in so many `rows`. The gap after the last of a row is inside `room`.
    pub(super) fn cards(&mut self, room: Rect, rows: usize) {
        let (kinds, rows) = (&self.world.rules.towers, rows.max(1));
        let columns = kinds.len().div_ceil(rows);
        let pitch = vec2(room.width() / columns as f32, (room.height() + GAP) / rows as f32);
        let pitch = pitch.min(CARD + vec2(GAP, GAP));
        let size = pitch - vec2(GAP.min(pitch.x / 8.0), GAP);
        for (nth, kind) in kinds.iter().enumerate() {
            let place = vec2((nth % columns) as f32, (nth / columns) as f32);
            self.card(Rect::from_min_size(room.min + place * pitch, size), kind, nth);
        }
    }

    fn card(&mut self, rect: Rect, kind: &TowerKind, nth: usize) {
        let painter = &self.painter;
        let is_held =
            self.input_mapper.picked(self.world).is_some_and(|held| held.name == kind.name);
        let figures = format!(
            "{}: {} damage every {} s, within {} cells",
            kind.title,
            brief(kind.damage),
            brief(kind.cooldown_s),
            brief(kind.range_cells),
        );
        if painter.key(rect, &kind.title, kind.color, is_held).on_hover_text(figures).clicked() {
            self.input_mapper.pick(Some(kind).filter(|_| !is_held));
        }
        let (price, can_pay) = (brief(kind.price as f64), self.state.credits >= kind.price);
        let price_look = Type::mono(14.0, if can_pay { GOLD } else { BAD });
        let color = kind.color.faded(if can_pay { 1.0 } else { 0.5 });
        let has_keys = self.frame.controls.device() == InputDevice::Keyboard
            && self.frame.layout == HudLayout::Wide;
        if let Some(&action) =
            keys::TOWERS.get(nth).filter(|_| has_keys && rect.width() >= KEYED_WIDTH)
        {
            let key = self.frame.controls.button(action).to_string();
            painter.text(
                rect.right_top() + vec2(-9.0, 7.0),
                Align2::RIGHT_TOP,
                &key,
                Type::CAPTION,
            );
        }
        // With many kinds there is no room for words.
        if rect.height() < TWO_LINES_HEIGHT {
            let at = rect.center() - vec2(8.0, 0.0);
            painter.icon(at - vec2(10.0, 0.0), 7.0, kind.shape, color);
            painter.text(at, Align2::LEFT_CENTER, &price, price_look.within(rect.right() - at.x));
            return;
        }
        if rect.width() < 130.0 {
            painter.icon(
                rect.center() - vec2(0.0, 8.0),
                (rect.width() / 3.0).min(9.0),
                kind.shape,
                color,
            );
            painter.text(
                rect.center() + vec2(0.0, 14.0),
                Align2::CENTER_CENTER,
                &price,
                price_look.within(rect.width()),
            );
            return;
        }
        let title = Type::plain(15.0, if can_pay { TEXT } else { DIM });
        if rect.width() < 150.0 {
            let (upper, lower) = (rect.center() - vec2(0.0, 10.0), rect.center() + vec2(0.0, 12.0));
            painter.text(
                upper,
                Align2::CENTER_CENTER,
                &kind.title,
                title.sized(13.0).within(rect.width() - 8.0),
            );
            painter.icon(lower - vec2(14.0, 0.0), 7.0, kind.shape, color);
            painter.text(lower, Align2::LEFT_CENTER, &price, price_look);
            return;
        }
        painter.icon(rect.left_center() + vec2(26.0, 0.0), 12.0, kind.shape, color);
        let (upper, lower) =
            (rect.left_center() + vec2(50.0, -10.0), rect.left_center() + vec2(50.0, 11.0));
        painter.text(upper, Align2::LEFT_CENTER, &kind.title, title.within(rect.width() - 76.0));
        let after_price =
            painter.text(lower, Align2::LEFT_CENTER, &price, price_look).right_center()
                + vec2(8.0, 0.0);
        let about = Type::plain(12.5, DIM).within(rect.right() - after_price.x - 6.0);
        painter.text(after_price, Align2::LEFT_CENTER, describe(kind.attack), about);
    }

    /// Starts the next wave, or shows how far this one has got and pauses it.
    pub(super) fn go(&mut self, rect: Rect) {
        let (painter, state) = (&self.painter, self.state);
        let (upper, lower) = (rect.center() - vec2(0.0, 9.0), rect.center() + vec2(0.0, 12.0));
        let (name, color) = match &state.wave {
            None => (format!("Start wave {}", state.wave_number.saturating_add(1)), GOOD),
            Some(_) if state.paused => ("Resume".into(), GOLD),
            Some(wave) => {
                (format!("Threats left: {}", wave.enemies.len() + wave.waiting()), ACCENT)
            }
        };
        let is_lit = state.wave.is_none() || state.paused;
        if painter.key(rect, &name, color, is_lit).clicked() {
            self.input_mapper.go(state);
        }
        let has_key = self.frame.controls.device() != InputDevice::Touch;
        let at = if is_lit && !has_key { rect.center() } else { upper };
        painter.text(
            at,
            Align2::CENTER_CENTER,
            &name,
            Type::plain(16.0, TEXT).within(rect.width()),
        );
        match state.wave.as_ref().filter(|_| !is_lit) {
            Some(wave) => {
                let share = (wave.spawned() - wave.enemies.len()) as f32
                    / (wave.spawned() + wave.waiting()).max(1) as f32;
                let mut gauge = Rect::from_center_size(lower, vec2(rect.width() - 40.0, 5.0));
                // A phone has no other button to pause with.
                if self.frame.layout != HudLayout::Wide {
                    let at = gauge.left_center() - vec2(8.0, 0.0);
                    let word = painter.text(at, Align2::LEFT_CENTER, "PAUSE", Type::CAPTION);
                    gauge = gauge.with_min_x(word.right() + 6.0).with_max_x(gauge.right() + 8.0);
                }
                painter.gauge(gauge, share, ACCENT);
            }
            None if !has_key => {}
            None => {
                _ = painter.text(
                    lower,
                    Align2::CENTER_CENTER,
                    &self.frame.controls.button(keys::GO).to_string().to_uppercase(),
                    Type::CAPTION,
                )
            }
        }
    }
}

fn describe(attack: Attack) -> &'static str {
    match attack {
        Attack::Single => "Hits the leader",
        Attack::Pulse { slow_s } if slow_s > 0.0 => "Slows all in range",
        Attack::Pulse { .. } => "Hits all in range",
        Attack::Shell { .. } => "Blasts an area",
        Attack::Aura { .. } => "Strengthens towers",
    }
}
