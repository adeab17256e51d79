//! The board: its grid, its blocked cells, the road and the road's two ends.

use std::f32::consts::TAU;

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::{Canvas, Style};

use super::{
    axes::Axes,
    palette::{self, ACCENT, BAD, BOARD, GOOD, GRID, KERB, PANEL, ROAD, RULE},
};
use crate::{Cell, CellKind, MapFile, World};

pub(super) const ROAD_WIDTH: f32 = 0.74;
const FLOW_CELLS_PER_S: f32 = 1.0;
/// The flow's clock goes round after a whole number of dashes, before an `f32` grows coarse.
pub(super) const FLOW_LOOP_S: f32 = 600.0;
/// The radius of the internet and the control plane, at the road's ends.
pub(super) const END_RADIUS: f32 = 0.5;

fn size(map: &MapFile) -> Vec2 {
    Vec2::new(map.columns as f32, map.rows as f32)
}

/// The corners of the rectangle that holds the board, and the road's ends with their names.
pub fn board_extent(map: &MapFile) -> [Vec2; 2] {
    extent(map, 0.3, Vec2::new(0.95, 0.7))
}

/// The same with the least room to spare, for a phone.
pub(super) fn tight_extent(map: &MapFile) -> [Vec2; 2] {
    extent(map, 0.15, Vec2::splat(END_RADIUS + 0.15))
}

fn extent(map: &MapFile, round_board: f32, round_road: Vec2) -> [Vec2; 2] {
    let board = [Vec2::splat(-round_board), size(map) + round_board];
    let corners = map.waypoints.iter().map(|corner| corner.centre().as_vec2());
    corners.fold(board, |[min, max], at| [min.min(at - round_road), max.max(at + round_road)])
}

/// Where the internet and the control plane are.
pub(super) fn ends(world: &World, axes: Axes) -> [Vec2; 2] {
    world.roads[0].walk.ends().map(|end| axes.point(end))
}

/// Draws what lies under the towers and enemies. `time_s` moves the flowing line.
pub(super) fn draw(canvas: &mut Canvas, world: &World, axes: Axes, time_s: f32) {
    grid(canvas, axes.swap(size(&world.map)));
    for &cell in
        world.map.blocked.iter().filter(|&&cell| world.cell_kind(cell) == CellKind::Blocked)
    {
        rack(canvas, cell, axes, time_s);
    }
    let corners = || world.map.waypoints.iter().map(|&corner| axes.centre(corner));
    canvas.polyline(corners(), ROAD_WIDTH, Style::fill(KERB).glow(0.3));
    canvas.polyline(corners(), ROAD_WIDTH - 0.06, ROAD);
    let flow = Style::fill(ACCENT.faded(0.55)).dashed(0.2, 0.3, time_s * FLOW_CELLS_PER_S);
    canvas.polyline(corners(), 0.045, flow.glow(0.1));
}

fn grid(canvas: &mut Canvas, size: Vec2) {
    let [columns, rows] = size.as_uvec2().to_array();
    canvas.gradient(Vec2::ZERO, size, BOARD, BOARD);
    for column in 0..=columns {
        let color = if column % columns == 0 { RULE } else { GRID };
        canvas.line(Vec2::new(column as f32, 0.0), size.with_x(column as f32), 0.02, color);
    }
    for row in 0..=rows {
        let color = if row % rows == 0 { RULE } else { GRID };
        canvas.line(Vec2::new(0.0, row as f32), size.with_y(row as f32), 0.02, color);
    }
    for side in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        let inward = 1.0 - 2.0 * side;
        let corner = side * size - inward * 0.1;
        let bracket = [corner + inward * Vec2::X * 0.5, corner, corner + inward * Vec2::Y * 0.5];
        canvas.polyline(bracket, 0.035, KERB);
    }
}

/// A blocked cell: three servers with blinking lights.
fn rack(canvas: &mut Canvas, cell: Cell, axes: Axes, time_s: f32) {
    for shelf in -1..=1 {
        let at = axes.centre(cell) + Vec2::Y * 0.28 * shelf as f32;
        let half = Vec2::new(0.42, 0.115);
        canvas.rounded_rect(at - half, at + half, 0.04, GRID.mixed(RULE, 0.6));
        canvas.line(at - Vec2::X * 0.3, at + Vec2::X * 0.08, 0.035, BOARD);
        let phase = (cell.0[0] * 7 + cell.0[1] * 13 + shelf * 5) as f32;
        let is_lit = (phase + time_s * (1.0 + phase.sin() * 0.6)).sin() > 0.3;
        canvas.circle(at + Vec2::X * 0.29, 0.03, if is_lit { GOOD.faded(0.8) } else { BOARD });
    }
}

/// The internet, as a globe.
pub(super) fn internet(canvas: &mut Canvas, at: Vec2) {
    let (radius, lines) = (END_RADIUS * 0.9, BAD.mixed(PANEL, 0.3));
    canvas.circle(at, radius, PANEL.mixed(BAD, 0.08));
    for (height, half) in [(-0.5, 0.85), (0.0, 1.0), (0.5, 0.85)] {
        let [left, right] = [-half, half].map(|x| at + Vec2::new(x, height) * radius);
        canvas.line(left, right, 0.025, lines);
    }
    for side in [-1.0, 1.0] {
        // The arc through both poles of a circle whose centre lies three quarters of a radius aside.
        let (middle, half_span) = (side * TAU / 4.0, (4.0_f32 / 3.0).atan());
        let pivot = at - Vec2::X * side * 0.75 * radius;
        canvas.arc(pivot, 1.25 * radius, 0.025, middle - half_span..middle + half_span, lines);
    }
    canvas.ring(at, radius, 0.045, Style::fill(BAD).glow(0.35));
}

/// The control plane, as a ship's wheel ringed by what is left of its HP. `alarm` reddens it.
pub(super) fn control_plane(canvas: &mut Canvas, at: Vec2, hp_share: f32, alarm: f32) {
    const SPOKES: u32 = 7;
    let color = ACCENT.mixed(BAD, if hp_share > 0.0 { alarm } else { 1.0 });
    canvas.circle(at, END_RADIUS + 0.08, PANEL);
    canvas.polygon(at, END_RADIUS * 0.9, SPOKES, PANEL.mixed(color, 0.3));
    canvas.polygon(at, END_RADIUS * 0.9, SPOKES, Style::outline(color, 0.045).glow(0.35 + alarm));
    let wheel = color.mixed(Color::WHITE, 0.75);
    canvas.ring(at, 0.19, 0.04, wheel);
    for spoke in 0..SPOKES {
        let outward = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32).rotate(Vec2::NEG_Y);
        canvas.line(at + outward * 0.04, at + outward * 0.29, 0.03, wheel);
    }
    canvas.ring(at, END_RADIUS + 0.08, 0.045, RULE);
    if hp_share > 0.0 {
        let health = Style::fill(palette::health(hp_share)).glow(0.12);
        canvas.arc(at, END_RADIUS + 0.08, 0.045, 0.0..TAU * hp_share, health);
    }
}
