//! What stands and moves on the board: towers, enemies and shells.

use std::f32::consts::{GOLDEN_RATIO, TAU};

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::{Canvas, Style};

use super::{
    axes::Axes,
    board::ROAD_WIDTH,
    glyph::facing,
    palette::{self, DIM, FROST, GOLD, PANEL, RULE, SCREEN},
};
use crate::{Attack, Shape, Shell, Tower, TowerKind, Wave, World};

const TOWER_RADIUS: f32 = 0.245;

/// Draws a tower that points at `facing_rad`.
pub(super) fn tower(
    canvas: &mut Canvas,
    tower: &Tower,
    world: &World,
    axes: Axes,
    facing_rad: f32,
) {
    let at = axes.centre(tower.cell);
    let Some(kind) = tower.awake(world) else {
        let shape = world.rules.tower(&tower.kind).map_or(Shape::Circle, |kind| kind.shape);
        canvas.circle(at, 0.4, SCREEN.faded(0.6));
        canvas.ring(at, 0.4, 0.03, Style::fill(DIM).dashed(0.12, 0.09, 0.0));
        return shape.draw(canvas, at, TOWER_RADIUS * 0.8, 0.0, Style::outline(DIM, 0.035));
    };
    let level = tower.level.min(world.rules.upgrades.max_level);
    canvas.rounded_rect(
        at - 0.44,
        at + 0.44,
        0.12,
        PANEL.mixed(kind.color, 0.04 * f32::from(level.min(3))),
    );
    canvas.rounded_rect(
        at - 0.44,
        at + 0.44,
        0.12,
        Style::outline(RULE.mixed(kind.color, 0.25), 0.02),
    );
    let just_fired = (tower.cooldown_s / world.figures(kind, level).cooldown_s).min(1.0).powi(4);
    turret(canvas, kind, at - Vec2::Y * 0.045, facing_rad, just_fired as f32, 1.0);

    let most = f32::from(world.rules.upgrades.max_level);
    let pitch = (0.72 / most).min(0.17);
    for pip in 0..world.rules.upgrades.max_level {
        let pip_at = at + Vec2::new((f32::from(pip) - (most - 1.0) / 2.0) * pitch, 0.355);
        let half = Vec2::X * pitch * 0.2;
        canvas.line(pip_at - half, pip_at + half, 0.055, if pip < level { GOLD } else { RULE });
    }
}

/// The part of a tower that shows its kind. `flash` is 1 as it fires.
pub(super) fn turret(
    canvas: &mut Canvas,
    kind: &TowerKind,
    at: Vec2,
    facing_rad: f32,
    flash: f32,
    opacity: f32,
) {
    let (color, bright) =
        (kind.color.faded(opacity), kind.color.mixed(Color::WHITE, 0.6).faded(opacity));
    // Only the shape of a tower that aims by itself turns, so that the others keep their outline.
    let turn_rad = if kind.attack == Attack::Single { facing_rad } else { 0.0 };
    let body = PANEL.mixed(kind.color, 0.22 + 0.4 * flash).faded(opacity);
    kind.shape.draw(canvas, at, TOWER_RADIUS, turn_rad, body.into());
    kind.shape.draw(canvas, at, TOWER_RADIUS, turn_rad, Style::outline(color, 0.045).glow(0.3));
    match kind.attack {
        Attack::Single => canvas.circle(at, 0.055, bright),
        Attack::Pulse { .. } | Attack::Aura { .. } => {
            canvas.ring(at, 0.09 + 0.06 * flash, 0.04, bright)
        }
        Attack::Shell { .. } => {
            let forward = Vec2::from_angle(facing_rad).rotate(Vec2::NEG_Y);
            canvas.line(at, at + forward * (0.32 - 0.12 * flash), 0.09, bright);
            canvas.circle(at, 0.1, bright);
        }
    }
}

/// The disc that a tower reaches.
pub(super) fn range(canvas: &mut Canvas, at: Vec2, range_cells: f64, color: Color) {
    canvas.circle(at, range_cells as f32, color.faded(0.06));
    canvas.ring(
        at,
        range_cells as f32,
        0.025,
        Style::fill(color.faded(0.75)).dashed(0.18, 0.1, 0.0),
    );
}

/// Draws the enemies `blend` of the way from `before` to `wave`, the leaders on top.
pub(super) fn enemies(
    canvas: &mut Canvas,
    wave: &Wave,
    before: Option<&Wave>,
    blend: f32,
    world: &World,
    axes: Axes,
) {
    for enemy in wave.enemies.iter().rev() {
        let now = wave.road_share(enemy);
        let earlier = before.and_then(|before| {
            let index = before.enemies.binary_search_by_key(&enemy.id, |it| it.id).ok()?;
            Some(before.road_share(&before.enemies[index]))
        });
        let earlier = earlier.unwrap_or(now);
        let route = wave.route(enemy, world);
        let distance = (earlier + (now - earlier) * f64::from(blend)) * route.length_cells();
        let (at, heading) =
            (axes.point(route.point(distance)), axes.point(route.heading(distance)));
        let kind = wave.kind(enemy, world);
        let radius = kind.radius_cells as f32;
        // Each keeps to a lane of its own, so that a crowd does not look like one long smear.
        let lane = (enemy.id as f32 * GOLDEN_RATIO).fract() * 2.0 - 1.0;
        let at = at + lane * (ROAD_WIDTH / 2.0 - radius - 0.02).max(0.0);
        // Stars roll along. Their angle comes from the distance, so they stand still in a pause.
        let facing_rad =
            if kind.shape == Shape::Star { distance as f32 % TAU } else { facing(heading) };
        kind.shape.draw(canvas, at, radius, facing_rad, SCREEN.mixed(kind.color, 0.3).into());
        kind.shape.draw(
            canvas,
            at,
            radius,
            facing_rad,
            Style::outline(kind.color, 0.045).glow(0.24),
        );
        canvas.circle(
            at + heading * radius * 0.15,
            radius * 0.24,
            kind.color.mixed(Color::WHITE, 0.65),
        );
        if enemy.slow_s > 0.0 {
            canvas.ring(at, radius + 0.08, 0.025, Style::fill(FROST.faded(0.55)));
        }
        let hp_share = wave.hp_share(enemy) as f32;
        if hp_share < 1.0 {
            let half = Vec2::X * radius * 0.85;
            let [left, right] = [-half, half].map(|side| at + side - Vec2::Y * (radius + 0.13));
            canvas.line(left, right, 0.07, SCREEN.faded(0.8));
            canvas.line(left, left.lerp(right, hp_share), 0.045, palette::health(hp_share));
        }
    }
}

/// Draws a shell where it was `behind_s` ago.
pub(super) fn shell(canvas: &mut Canvas, shell: &Shell, axes: Axes, behind_s: f32) {
    let heading = axes.point((shell.target - shell.at).normalize_or_zero());
    let at = axes.point(shell.at) - heading * shell.speed_cells_per_s as f32 * behind_s;
    canvas.ring(
        axes.point(shell.target),
        0.16,
        0.02,
        Style::fill(shell.color.faded(0.6)).dashed(0.14, 0.11, 0.0),
    );
    canvas.line(at - heading * 0.4, at, 0.06, Style::fill(shell.color.faded(0.4)).additive());
    canvas.circle(at, 0.085, Style::fill(shell.color.mixed(Color::WHITE, 0.6)).glow(0.3));
}
