//! The card of the selected tower: its figures, its upgrade and its sale.

use egui::{Align2, Rect, vec2};
use glam::Vec2;

use super::{
    Hud,
    painter::{Type, brief},
};
use crate::{
    Command, Figures, Tower, TowerKind,
    view::{
        board::ends,
        palette::{ACCENT, DIM, GOLD, GOOD, PANEL, RULE, TEXT},
    },
};

const SIZE: egui::Vec2 = vec2(216.0, 166.0);
const PADDING: f32 = 12.0;
const ROW: f32 = 21.0;

impl Hud<'_> {
    /// `room` is the part of the picture between the bars.
    pub(super) fn tower_card(&mut self, tower: &Tower, room: Rect) {
        let (painter, kind) = (&self.painter, tower.awake(self.world));
        // In a corner it hides least of the road. It takes one where it hides neither its tower nor the base,
        // and then least of the range.
        let corners =
            [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP, Align2::LEFT_TOP]
                .map(|corner| corner.align_size_within_rect(SIZE, room.shrink(8.0)));
        let round = |at: Vec2, cells: f32| {
            Rect::from_two_pos(self.place(at - cells), self.place(at + cells))
        };
        let [_, base] = ends(self.world, self.axes);
        let centre = self.axes.centre(tower.cell);
        let range_cells =
            kind.map_or(0.0, |kind| self.world.figures(kind, tower.level).range_cells);
        let hides = |card: &Rect| {
            let of_range =
                card.intersect(round(centre, range_cells as f32)).size().max(egui::Vec2::ZERO);
            (
                [centre, base].map(|at| card.intersects(round(at, 0.5))),
                (of_range.x * of_range.y) as u32,
            )
        };
        let card = corners.into_iter().min_by_key(hides).unwrap_or(corners[0]);
        painter.plate(
            card,
            PANEL.faded(0.95),
            kind.map_or(DIM, |kind| RULE.mixed(kind.color, 0.6)),
        );

        let inner = card.shrink(PADDING);
        let level = painter.text(
            inner.right_top() + vec2(0.0, 2.0),
            Align2::RIGHT_TOP,
            &format!("LV {}", tower.level),
            Type::mono(12.0, GOLD),
        );
        let title = Type::plain(15.0, kind.map_or(DIM, |kind| kind.color))
            .within(level.left() - inner.left() - 6.0);
        painter.text(
            inner.min,
            Align2::LEFT_TOP,
            kind.map_or(&tower.kind, |kind| &kind.title),
            title,
        );
        let rows = inner.with_min_y(inner.top() + 38.0);
        match kind {
            Some(kind) => self.figures(rows, tower, kind),
            None => {
                let lines = [
                    "Asleep: its cell or its kind is gone.",
                    "It wakes when they return, and",
                    "until then sells at full price.",
                ];
                for (nth, line) in lines.into_iter().enumerate() {
                    painter.label(
                        rows.min + vec2(0.0, ROW * nth as f32),
                        Align2::LEFT_CENTER,
                        line,
                        Type::plain(13.0, TEXT),
                    );
                }
            }
        }

        let buttons = inner.with_min_y(inner.bottom() - 38.0);
        let (upgrade, sale) = buttons.split_left_right_at_fraction(0.58);
        let (text, can_pay) = match tower.upgrade_cost(self.world) {
            Ok(cost) => (format!("Upgrade {}", brief(cost as f64)), self.state.credits >= cost),
            Err(_) => ("No upgrade".into(), false),
        };
        if painter.button(
            upgrade.with_max_x(upgrade.right() - 6.0),
            &text,
            if can_pay { GOOD } else { DIM },
            can_pay,
        ) {
            self.input_mapper.send(Command::Upgrade(tower.cell));
        }
        if painter.button(
            sale,
            &format!("Sell {}", brief(tower.refund(self.world) as f64)),
            GOLD,
            false,
        ) {
            self.input_mapper.send(Command::Sell(tower.cell));
        }
    }

    /// Each figure, and what the next level would make it.
    fn figures(&self, rows: Rect, tower: &Tower, kind: &TowerKind) {
        let listed = |it: Figures| {
            [(it.damage * 10.0).round() / 10.0, it.range_cells, it.cooldown_s].map(brief)
        };
        let [now, next] = [0, 1].map(|more| listed(self.world.figures(kind, tower.level + more)));
        let has_next = tower.upgrade_cost(self.world).is_ok();
        for (nth, name) in ["Damage", "Range", "Cooldown"].into_iter().enumerate() {
            let (painter, at) = (&self.painter, rows.min + vec2(0.0, ROW * nth as f32));
            let name_rect = painter.text(at, Align2::LEFT_CENTER, name, Type::plain(13.0, DIM));
            let right = at + vec2(rows.width(), 0.0);
            let now_at = right - vec2(if has_next { 68.0 } else { 0.0 }, 0.0);
            let now_rect =
                painter.text(now_at, Align2::RIGHT_CENTER, &now[nth], Type::mono(14.0, TEXT));
            painter.describe(name_rect | now_rect, &format!("{name} {}", now[nth]));
            if has_next {
                painter.text(
                    right - vec2(54.0, 0.0),
                    Align2::CENTER_CENTER,
                    "→",
                    Type::mono(13.0, ACCENT),
                );
                painter.text(right, Align2::RIGHT_CENTER, &next[nth], Type::mono(14.0, GOOD));
            }
        }
    }
}
