//! Enemies, with the marks of their traits and of what has hit them.

use std::f32::consts::{GOLDEN_RATIO, TAU};

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::{Animation, Style};

use super::{BoardPainter, oriented};
use crate::{
    Enemy, EnemyKind, Shape, Wave,
    view::{badge::Badge, effects::FLIGHT_HEIGHT, glyph::facing},
};

/// A sprite's side, in radii. Its corners are usually empty.
const SPRITE_RADII: f32 = 3.0;
/// An enemy shows at most this many of what it splits into.
const MAX_CORES: u32 = 5;

/// An enemy as this frame shows it.
pub(super) struct PlacedEnemy<'a> {
    pub(super) kind: &'a EnemyKind,
    enemy: &'a Enemy,
    at: Vec2,
    heading: Vec2,
    radius: f32,
    distance_cells: f64,
    hp_share: f32,
}

impl<'a> BoardPainter<'a> {
    /// The enemies `blend` of the way from `before` to `wave`, the leaders last.
    pub(super) fn place_enemies(
        &self,
        wave: &'a Wave,
        before: Option<&'a Wave>,
        blend: f32,
    ) -> impl Iterator<Item = PlacedEnemy<'a>> + use<'a> {
        let (world, axes, half_road) =
            (self.world, self.axes, self.look.road_width_cells as f32 / 2.0);
        wave.enemies.iter().rev().map(move |enemy| {
            let now = wave.road_share(enemy);
            let earlier = before.and_then(|before| {
                let index = before.enemies.binary_search_by_key(&enemy.id, |it| it.id).ok()?;
                Some(before.road_share(&before.enemies[index]))
            });
            let earlier = earlier.unwrap_or(now);
            let (route, kind) = (wave.route(enemy, world), wave.kind(enemy, world));
            let distance_cells =
                (earlier + (now - earlier) * f64::from(blend)) * route.length_cells();
            let radius = kind.radius_cells as f32;
            // Each keeps to a lane of its own, so that a crowd does not look like one long smear.
            let lane = (enemy.id as f32 * GOLDEN_RATIO).fract() * 2.0 - 1.0;
            let aside = Vec2::splat(lane * (half_road - radius - 0.02).max(0.0));
            let lift = if kind.flying { FLIGHT_HEIGHT } else { Vec2::ZERO };
            PlacedEnemy {
                kind,
                enemy,
                at: axes.point(route.point(distance_cells)) + aside + lift,
                heading: axes.point(route.heading(distance_cells)),
                radius,
                distance_cells,
                hp_share: wave.hp_share(enemy) as f32,
            }
        })
    }

    pub(super) fn enemies(&mut self, enemies: &[PlacedEnemy<'_>]) {
        for flier in enemies.iter().filter(|it| it.kind.flying) {
            self.flight_shadow(flier);
        }
        for enemy in enemies {
            self.body(enemy);
        }
        for enemy in enemies {
            self.marks(enemy);
        }
    }

    /// A dark board would hide a shadow, so it has a rim too.
    fn flight_shadow(&mut self, &PlacedEnemy { at, radius, .. }: &PlacedEnemy<'_>) {
        let below = at - FLIGHT_HEIGHT + Vec2::Y * 0.12;
        self.shadow(below, radius);
        if self.is_monitor() {
            let (half, rim) =
                (Vec2::new(radius * 0.8, radius * 0.3), self.colors.flight.faded(0.4));
            self.canvas.rounded_rect(below - half, below + half, radius, Style::outline(rim, 0.02));
        }
    }

    fn body(&mut self, placed: &PlacedEnemy<'_>) {
        let &PlacedEnemy { kind, enemy, at, heading, radius, distance_cells, .. } = placed;
        // It comes from the distance, so that an enemy's legs slow down and stop when it does.
        let walked_s = distance_cells / kind.speed_cells_per_s + f64::from(enemy.id) * 0.37;
        if let Some(name) = &kind.sprite {
            let tint = Color::WHITE.mixed(self.colors.poison, 0.5 * f32::from(enemy.is_poisoned()));
            let sprite = oriented(at, radius * SPRITE_RADII, heading, kind.sprite_turns);
            return self.sprite(name, sprite.tinted(tint), Animation::looping("walk", walked_s));
        }
        if kind.flying {
            self.wings(placed, walked_s as f32);
        }
        // Stars roll along.
        let facing_rad =
            if kind.shape == Shape::Star { distance_cells as f32 % TAU } else { facing(heading) };
        let fill = if enemy.is_poisoned() { self.colors.poison } else { kind.color };
        let edge = Style::outline(kind.color, 0.045).glow(self.glow(0.24));
        for style in [self.colors.shadow.mixed(fill, 0.3).into(), edge] {
            kind.shape.draw(self.canvas, at, radius, facing_rad, style);
        }
        let bright = kind.color.mixed(Color::WHITE, 0.65);
        let Some(splits) = &kind.splits else {
            return self.canvas.circle(at + heading * radius * 0.15, radius * 0.24, bright);
        };
        let cores = splits.count.min(MAX_CORES);
        for core in 0..cores {
            let angle = TAU * core as f32 / cores as f32 + distance_cells as f32;
            self.canvas.circle(at + Vec2::from_angle(angle) * radius * 0.38, radius * 0.2, bright);
        }
    }

    fn wings(
        &mut self,
        &PlacedEnemy { kind, at, heading, radius, .. }: &PlacedEnemy<'_>,
        time_s: f32,
    ) {
        let (beat, color) = ((time_s * 14.0).sin() * 0.35, kind.color.mixed(Color::WHITE, 0.5));
        for side in [-heading.perp(), heading.perp()] {
            let tip = at + (side * 1.75 + heading * (beat - 0.15)) * radius;
            self.canvas.line(at + side * radius * 0.4, tip, radius * 0.55, color.faded(0.55));
        }
    }

    fn marks(&mut self, placed: &PlacedEnemy<'_>) {
        let (&PlacedEnemy { kind, enemy, at, radius, hp_share, .. }, colors) =
            (placed, self.colors);
        if kind.armor > 0.0 && kind.sprite.is_none() {
            let reach = radius * 1.1 + 0.06;
            let plates = Style::fill(colors.armor).dashed(reach * TAU / 6.0 - 0.05, 0.05, 0.0);
            self.canvas.ring(at, reach, 0.06, plates);
        }
        // An outline has cores and wings for the others.
        let is_needed = |badge: &Badge| *badge == Badge::Armor || kind.sprite.is_some();
        for (nth, badge) in Badge::of_enemy(kind).filter(is_needed).enumerate() {
            self.badge(badge, at + Vec2::new(radius - 0.26 * nth as f32, radius));
        }
        if enemy.slow_s > 0.0 {
            self.canvas.ring(at, radius + 0.08, 0.025, colors.slow.faded(0.55));
        }
        if enemy.is_poisoned() {
            self.bubbles(at, radius);
            self.badge(Badge::Poison, at + Vec2::new(-radius - 0.04, radius * 0.4));
        }
        if hp_share < 1.0 {
            self.health_bar(at - Vec2::Y * (radius + 0.13), radius * 0.85, hp_share);
        }
        if enemy.is_stunned() {
            self.stars(at - Vec2::Y * radius * 0.7, radius);
        }
    }

    fn bubbles(&mut self, at: Vec2, radius: f32) {
        for (nth, side) in [-0.7, 0.1, 0.8].into_iter().enumerate() {
            let risen = (self.time_s * 1.2 + nth as f32 * 0.37).fract();
            let bubble = at + Vec2::new(side * radius, -radius * 0.2 - risen * 0.45);
            let (size, opacity) = (0.04 + 0.035 * risen, 1.0 - risen.powi(4));
            self.canvas.circle(bubble, size + 0.025, self.colors.shadow.faded(0.6 * opacity));
            self.canvas.ring(bubble, size, 0.03, self.colors.poison.faded(opacity));
        }
    }

    fn stars(&mut self, at: Vec2, radius: f32) {
        for nth in 0..3 {
            let angle = self.time_s * 5.0 + TAU * nth as f32 / 3.0;
            let star = at + Vec2::from_angle(angle) * Vec2::new(radius + 0.06, 0.1);
            self.canvas.star(star, 0.14, 0.07, 4, self.colors.shadow.faded(0.7));
            self.canvas.star(star, 0.11, 0.04, 4, self.colors.stun);
        }
    }

    pub(super) fn health_bar(&mut self, at: Vec2, half_width: f32, share: f32) {
        let [left, right] = [-half_width, half_width].map(|side| at + Vec2::X * side);
        self.canvas.line(left, right, 0.07, self.colors.shadow.faded(0.8));
        self.canvas.line(left, left.lerp(right, share), 0.045, self.colors.health(share));
    }
}
