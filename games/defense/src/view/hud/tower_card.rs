//! The card of the selected tower: its figures, its aim, its upgrade and its sale.

use egui::{Align2, Rect, vec2};
use glam::Vec2;
use nightjar_app::InputDevice;
use nightjar_core::Word;

use super::{
    Hud,
    painter::{BADGE_PITCH, Type},
};
use crate::{
    Aim, Command, Figures, Hits, Tower, TowerKind, brief,
    view::{badge::Badge, board::ends, keys, words},
};

const WIDTH: f32 = 216.0;
const PADDING: f32 = 12.0;
const TITLE_HEIGHT: f32 = 28.0;
const ROW: f32 = 21.0;
const BUTTON_HEIGHT: f32 = 38.0;
const AIM_HEIGHT: f32 = 32.0;
const GAP: f32 = 6.0;
/// The rows that a sleeping tower's note takes.
const NOTE_ROWS: usize = 4;

/// One line of the card, with the figure at this level and at the next.
struct Row {
    name: Word,
    badge: Option<Badge>,
    now: String,
    next: Option<String>,
}

impl Hud<'_> {
    /// `room` is the part of the picture between the bars.
    pub(super) fn tower_card(&mut self, tower: &Tower, room: Rect) {
        let (colors, kind) = (self.colors, tower.awake(self.world));
        let rows = kind.map(|kind| self.rows(tower, kind));
        let aim = kind.filter(|kind| kind.aims()).map(|kind| tower.aim(kind));
        let height = ROW * rows.as_ref().map_or(NOTE_ROWS, Vec::len) as f32
            + aim.map_or(0.0, |_| AIM_HEIGHT + GAP)
            + (2.0 * PADDING + TITLE_HEIGHT + GAP + BUTTON_HEIGHT);
        let card = self.clearest_corner(tower, vec2(WIDTH, height), room.shrink(8.0));
        let edge = kind.map_or(colors.muted, |kind| colors.border.mixed(kind.color, 0.6));
        self.painter.plate(card, colors.panel.faded(0.95), edge);

        let inner = card.shrink(PADDING);
        self.card_title(inner, tower, kind);
        let body = inner.with_min_y(inner.top() + TITLE_HEIGHT);
        for (nth, row) in rows.iter().flatten().enumerate() {
            self.row(
                Rect::from_min_size(
                    body.min + vec2(0.0, ROW * nth as f32),
                    vec2(body.width(), ROW),
                ),
                row,
            );
        }
        if rows.is_none() {
            let look = Type::plain(13.0, colors.text).within(body.width()).in_rows(NOTE_ROWS + 1);
            self.painter.label(
                body.min,
                Align2::LEFT_TOP,
                self.words.get(words::ASLEEP_NOTE),
                look,
            );
        }
        let buttons = inner.with_min_y(inner.bottom() - BUTTON_HEIGHT);
        if let Some(aim) = aim {
            let bottom = buttons.top() - GAP;
            self.aim_button(inner.with_min_y(bottom - AIM_HEIGHT).with_max_y(bottom), tower, aim);
        }
        self.trade_buttons(buttons, tower);
    }

    /// In a corner a card hides least of the road. It takes one where it hides neither its tower nor a
    /// goal, and then least of the range.
    fn clearest_corner(&self, tower: &Tower, size: egui::Vec2, room: Rect) -> Rect {
        let corners =
            [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP, Align2::LEFT_TOP]
                .map(|corner| corner.align_size_within_rect(size, room));
        let round = |at: Vec2, cells: f32| {
            Rect::from_two_pos(self.place(at - cells), self.place(at + cells))
        };
        let (ends, centre) = (ends(self.world, self.axes), self.axes.centre(tower.cell));
        let figures = tower.awake(self.world).map(|kind| self.world.figures(kind, tower.level));
        let range = round(centre, figures.map_or(0.0, |it| it.range_cells as f32));
        let hides = |card: &Rect| {
            let a_goal = ends.iter().any(|end| end.is_goal && card.intersects(round(end.at, 0.5)));
            let of_range = card.intersect(range).size().max(egui::Vec2::ZERO);
            (card.intersects(round(centre, 0.5)), a_goal, (of_range.x * of_range.y) as u32)
        };
        corners.into_iter().min_by_key(hides).unwrap_or(corners[0])
    }

    fn card_title(&self, inner: Rect, tower: &Tower, kind: Option<&TowerKind>) {
        let (painter, colors) = (&self.painter, self.colors);
        let highest = kind.map_or(tower.level, |kind| self.world.rules.upgrades_of(kind).max_level);
        let level = self
            .words
            .fill(words::LEVEL, &[("level", &tower.level.min(highest)), ("highest", &highest)]);
        let (mut at, look) =
            (inner.min + vec2(0.0, 9.0), Type::mono(12.0, colors.gold).within(70.0));
        let level =
            painter.label(at + vec2(inner.width(), 0.0), Align2::RIGHT_CENTER, &level, look);
        if let Some(kind) = kind.filter(|kind| kind.sprite.is_some()) {
            painter.tower_icon(at + vec2(11.0, 0.0), 9.0, kind, 1.0);
            at.x += 28.0;
        }
        // Outside the monitor's style, a tower's colour need not stand out from the panel.
        let color = match kind {
            Some(kind) if painter.is_monitor() => kind.color,
            Some(_) => colors.text,
            None => colors.muted,
        };
        let look = Type::plain(15.0, color).within(level.left() - at.x - 6.0);
        painter.text(at, Align2::LEFT_CENTER, kind.map_or(&*tower.kind, |kind| &kind.title), look);
    }

    fn rows(&self, tower: &Tower, kind: &TowerKind) -> Vec<Row> {
        let boost = self.state.boost(tower.cell, self.world);
        let at_level = |level| self.world.figures(kind, level).boosted(boost);
        let now = at_level(tower.level);
        let next = tower.upgrade_cost(self.world).ok().map(|_| at_level(tower.level + 1));
        let row = |name, badge, figure: fn(Figures) -> Option<String>| {
            let now = figure(now)?;
            Some(Row { name, badge, next: next.and_then(figure).filter(|next| *next != now), now })
        };
        let range = row(words::RANGE, None, |it| Some(brief(it.range_cells)));
        if now.aura_factor.is_some() {
            let aura = row(words::BOOST, Some(Badge::Boost), |it| it.aura_factor.map(percent_more));
            return [aura, range].into_iter().flatten().collect();
        }
        let fixed = |name, badge, now| Row { name, badge: Some(badge), now, next: None };
        let rows = [
            row(words::DAMAGE, None, |it| Some(in_tenths(it.damage))),
            range,
            row(words::COOLDOWN, None, |it| Some(brief(it.cooldown_s))),
            row(words::POISON, Some(Badge::Poison), |it| {
                Some(in_tenths(it.effects.poison?.damage_per_s))
            }),
            row(words::JUMPS, Some(Badge::Chain), |it| Some(it.effects.chain?.jumps.to_string())),
            row(words::STUN, Some(Badge::Stun), |it| it.effects.stun_s.map(brief)),
            (boost > 1.0).then(|| fixed(words::BOOSTED, Badge::Boost, percent_more(boost))),
            match kind.hits {
                Hits::Both => None,
                Hits::Ground => Some(fixed(words::GROUND_ONLY, Badge::Ground, String::new())),
                Hits::Air => Some(fixed(words::AIR_ONLY, Badge::Air, String::new())),
            },
        ];
        rows.into_iter().flatten().collect()
    }

    fn row(&self, rect: Rect, Row { name, badge, now, next }: &Row) {
        let (painter, colors, name) = (&self.painter, self.colors, self.words.get(*name));
        let mut right = rect.right_center();
        if let Some(next) = next {
            painter.text(right, Align2::RIGHT_CENTER, next, Type::mono(14.0, colors.good));
            let stroke = egui::Stroke::new(1.0, nightjar_app::theme::color(colors.accent));
            painter.ui.painter().arrow(right - vec2(59.0, 0.0), vec2(12.0, 0.0), stroke);
            right.x -= 66.0;
        }
        let figure = painter.text(right, Align2::RIGHT_CENTER, now, Type::mono(14.0, colors.text));
        let at = painter.badges(rect.left_center(), badge.iter().copied());
        let at = at + vec2(if badge.is_some() { 3.0 } else { 0.0 }, 0.0);
        let look = Type::plain(13.0, colors.muted).within(figure.left() - at.x - 3.0);
        painter.text(at, Align2::LEFT_CENTER, name, look);
        painter.describe(rect, format!("{name} {now}").trim_end());
    }

    fn aim_button(&mut self, rect: Rect, tower: &Tower, aim: Aim) {
        let (painter, colors) = (&self.painter, self.colors);
        let name = self.words.get(match aim {
            Aim::First => words::AIM_FIRST,
            Aim::Last => words::AIM_LAST,
            Aim::Strongest => words::AIM_STRONGEST,
            Aim::Nearest => words::AIM_NEAREST,
        });
        if painter.key(rect, name, colors.accent, false).clicked() {
            self.input_mapper.next_aim(tower.cell, self.state, self.world);
        }
        let mut right = rect.right_center() - vec2(8.0, 0.0);
        if self.frame.controls.device() != InputDevice::Touch {
            let (key, look) =
                (self.button_name(keys::AIM), Type::plain(11.0, colors.muted).within(72.0));
            right = painter.text(right, Align2::RIGHT_CENTER, key, look).left_center();
        }
        let at = painter.badges(rect.left_center() + vec2(6.0, 0.0), [Badge::Aim(aim)].into_iter());
        let look = Type::plain(14.0, colors.text).within(right.x - at.x - BADGE_PITCH / 2.0);
        painter.text(at + vec2(5.0, 0.0), Align2::LEFT_CENTER, name, look);
    }

    fn trade_buttons(&mut self, rect: Rect, tower: &Tower) {
        let (painter, words, colors) = (&self.painter, self.words, self.colors);
        let priced = |word, credits: u64| words.fill(word, &[("credits", &brief(credits as f64))]);
        let (upgrade, sale) = rect.split_left_right_at_fraction(0.58);
        let (text, can_pay) = match tower.upgrade_cost(self.world) {
            Ok(cost) => (priced(words::UPGRADE, cost), self.state.credits >= cost),
            Err(_) => (words.get(words::NO_UPGRADE).into(), false),
        };
        let color = if can_pay { colors.good } else { colors.muted };
        if painter.button(upgrade.with_max_x(upgrade.right() - GAP), &text, color, can_pay) {
            self.input_mapper.send(Command::Upgrade(tower.cell));
        }
        if painter.button(sale, &priced(words::SELL, tower.refund(self.world)), colors.gold, false)
        {
            self.input_mapper.send(Command::Sell(tower.cell));
        }
    }
}

fn in_tenths(value: f64) -> String {
    brief((value * 10.0).round() / 10.0)
}

fn percent_more(factor: f64) -> String {
    format!("+{}%", brief(((factor - 1.0) * 100.0).round()))
}
