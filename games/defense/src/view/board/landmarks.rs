//! What the map puts on the board: the roads' entrances and goals, and the blocked cells.

use std::f32::consts::TAU;

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::{Sprite, Style};

use super::BoardPainter;
use crate::{
    Cell, CellKind, World,
    view::{axes::Axes, effects::Effects},
};

/// The radius of an entrance or a goal.
pub(in crate::view) const END_RADIUS: f32 = 0.5;
const END_SPRITE_SIDE: f32 = 1.3;

/// Where one or more roads begin or end, in the picture.
#[derive(Clone, Copy)]
pub(in crate::view) struct End {
    pub(in crate::view) at: Vec2,
    /// The way that its road runs there.
    pub(in crate::view) heading: Vec2,
    pub(in crate::view) is_goal: bool,
}

/// Each entrance and then each goal, once however many roads share it.
pub(in crate::view) fn ends(world: &World, axes: Axes) -> Vec<End> {
    let mut ends = Vec::<End>::new();
    for is_goal in [false, true] {
        for walk in world.roads.iter().map(|road| &road.walk) {
            let distance = if is_goal { walk.length_cells() } else { 0.0 };
            let at = axes.point(walk.point(distance));
            if !ends.iter().any(|end| end.at == at && end.is_goal == is_goal) {
                ends.push(End { at, heading: axes.point(walk.heading(distance)), is_goal });
            }
        }
    }
    ends
}

impl BoardPainter<'_> {
    pub(super) fn road_ends(&mut self, hp_share: f32, effects: &Effects) {
        for end in ends(self.world, self.axes) {
            match end.is_goal {
                true => self.goal(end.at, hp_share, effects),
                false => self.entrance(end),
            }
        }
    }

    fn entrance(&mut self, End { at, heading, .. }: End) {
        let (bad, radius) = (self.colors.bad, END_RADIUS * 0.9);
        if let Some(name) = &self.look.sprites.entrance {
            return self.sprite(
                name,
                Sprite::within(at, Vec2::splat(END_SPRITE_SIDE)),
                self.idle(at),
            );
        }
        self.canvas.circle(at, radius, self.colors.panel.mixed(bad, 0.08));
        match self.is_monitor() {
            true => self.globe(at, radius, bad.mixed(self.colors.panel, 0.3)),
            false => {
                [-0.1, 0.1].into_iter().for_each(|by| self.chevron(at + heading * by, heading, bad))
            }
        }
        self.canvas.ring(at, radius, 0.045, Style::fill(bad).glow(self.glow(0.35)));
    }

    fn globe(&mut self, at: Vec2, radius: f32, color: Color) {
        for (height, half) in [(-0.5, 0.85), (0.0, 1.0), (0.5, 0.85)] {
            let [left, right] = [-half, half].map(|x| at + Vec2::new(x, height) * radius);
            self.canvas.line(left, right, 0.025, color);
        }
        for side in [-1.0, 1.0] {
            // The arc through both poles of a circle whose centre lies three quarters of a radius aside.
            let (middle, half_span) = (side * TAU / 4.0, (4.0_f32 / 3.0).atan());
            let pivot = at - Vec2::X * side * 0.75 * radius;
            self.canvas.arc(
                pivot,
                1.25 * radius,
                0.025,
                middle - half_span..middle + half_span,
                color,
            );
        }
    }

    /// A goal shows what is left of the HP, and reddens as it is hit.
    fn goal(&mut self, at: Vec2, hp_share: f32, effects: &Effects) {
        let (colors, alarm) = (self.colors, effects.alarm());
        let redness = if hp_share > 0.0 { alarm } else { 1.0 };
        if let Some(name) = &self.look.sprites.goal {
            let sprite = Sprite::within(at, Vec2::splat(END_SPRITE_SIDE));
            let animation = self.idle(at).interrupted_by("hit", effects.since_leak_s());
            self.sprite(
                name,
                sprite.tinted(Color::WHITE.mixed(colors.bad, redness * 0.7)),
                animation,
            );
            return self.health_bar(at + Vec2::Y * (END_RADIUS + 0.1), END_RADIUS * 0.9, hp_share);
        }
        let color = colors.accent.mixed(colors.bad, redness);
        self.canvas.circle(at, END_RADIUS + 0.08, colors.panel);
        match self.is_monitor() {
            true => self.wheel(at, color, alarm),
            false => self.flag(at, color),
        }
        self.canvas.ring(at, END_RADIUS + 0.08, 0.045, colors.border);
        if hp_share > 0.0 {
            let health = Style::fill(colors.health(hp_share)).glow(self.glow(0.12));
            self.canvas.arc(at, END_RADIUS + 0.08, 0.045, 0.0..TAU * hp_share, health);
        }
    }

    /// The control plane, as a ship's wheel.
    fn wheel(&mut self, at: Vec2, color: Color, alarm: f32) {
        const SPOKES: u32 = 7;
        let (canvas, radius) = (&mut *self.canvas, END_RADIUS * 0.9);
        canvas.polygon(at, radius, SPOKES, self.colors.panel.mixed(color, 0.3));
        canvas.polygon(at, radius, SPOKES, Style::outline(color, 0.045).glow(0.35 + alarm));
        let bright = color.mixed(Color::WHITE, 0.75);
        canvas.ring(at, 0.19, 0.04, bright);
        for spoke in 0..SPOKES {
            let outward = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32).rotate(Vec2::NEG_Y);
            canvas.line(at + outward * 0.04, at + outward * 0.29, 0.03, bright);
        }
    }

    fn flag(&mut self, at: Vec2, color: Color) {
        let pole = [-0.32, 0.32].map(|y| at + Vec2::new(-0.15, y));
        self.canvas.polyline(pole, 0.05, self.colors.text);
        self.canvas.polygon(
            at - Vec2::new(0.02, 0.11),
            0.23,
            3,
            Style::fill(color).rotated(TAU / 4.0),
        );
    }

    pub(super) fn blocked_cells(&mut self) {
        let world = self.world;
        for cell in world.cells().filter(|&cell| world.cell_kind(cell) == CellKind::Blocked) {
            if self.tile(&self.look.sprites.blocked, cell) {
                continue;
            }
            match self.is_monitor() {
                true => self.rack(cell),
                false => self.block(self.axes.centre(cell)),
            }
        }
    }

    /// Three servers with blinking lights.
    fn rack(&mut self, cell: Cell) {
        let colors = self.colors;
        for shelf in -1..=1 {
            let at = self.axes.centre(cell) + Vec2::Y * 0.28 * shelf as f32;
            let half = Vec2::new(0.42, 0.115);
            self.canvas.rounded_rect(
                at - half,
                at + half,
                0.04,
                colors.grid.mixed(colors.border, 0.6),
            );
            self.canvas.line(at - Vec2::X * 0.3, at + Vec2::X * 0.08, 0.035, colors.board);
            let phase = (cell.0[0] * 7 + cell.0[1] * 13 + shelf * 5) as f32;
            let is_lit = (phase + self.time_s * (1.0 + phase.sin() * 0.6)).sin() > 0.3;
            let light = if is_lit { colors.good.faded(0.8) } else { colors.board };
            self.canvas.circle(at + Vec2::X * 0.29, 0.03, light);
        }
    }

    fn block(&mut self, at: Vec2) {
        self.canvas.rounded_rect(at - 0.42, at + 0.42, 0.14, self.colors.border);
        for slope in [Vec2::ONE, Vec2::new(1.0, -1.0)] {
            self.canvas.line(at - slope * 0.16, at + slope * 0.16, 0.05, self.colors.panel);
        }
    }
}
