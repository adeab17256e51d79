//! Drawing the board and all that is on it. Lengths are in cells.

mod enemies;
mod ground;
mod landmarks;
mod pointing;
mod roads;
mod towers;

use glam::Vec2;
use nightjar_app::Frame;
use nightjar_core::Color;
use nightjar_render::{Animation, Camera2d, Canvas, Sprite, Style};

pub(super) use self::landmarks::{END_RADIUS, End, ends};
use super::{DefenseView, axes::Axes, badge::Badge, glyph::facing};
use crate::{Cell, Colors, LookFile, LookStyle, MapFile, SpriteName, World};

/// The board's clock goes round after a whole number of the road's dashes, before an `f32` grows coarse.
pub(super) const CLOCK_LOOP_S: f32 = 600.0;
const BADGE_RADIUS: f32 = 0.135;

fn size(map: &MapFile) -> Vec2 {
    Vec2::new(map.columns as f32, map.rows as f32)
}

/// The corners of the rectangle that holds the board, and the roads' ends with their names.
pub fn board_extent(map: &MapFile) -> [Vec2; 2] {
    extent(map, 0.3, Vec2::new(0.95, 0.7))
}

/// The same with the least room to spare, for a phone.
pub(super) fn tight_extent(map: &MapFile) -> [Vec2; 2] {
    extent(map, 0.15, Vec2::splat(END_RADIUS + 0.15))
}

fn extent(map: &MapFile, round_board: f32, round_road: Vec2) -> [Vec2; 2] {
    let board = [Vec2::splat(-round_board), size(map) + round_board];
    let corners = map.all_roads().flat_map(|(_, corners)| corners);
    let corners = corners.map(|corner| corner.centre().as_vec2());
    corners.fold(board, |[min, max], at| [min.min(at - round_road), max.max(at + round_road)])
}

/// Fills the view's canvas, back to front.
pub(super) fn draw(view: &mut DefenseView, frame: &Frame<'_, DefenseView>, camera: Camera2d) {
    let &Frame { state, world, previous, blend, .. } = frame;
    let DefenseView { canvas, effects, input_mapper, clock_s, .. } = view;
    let (look, colors) = (&*world.look, &world.look.colors);
    canvas.clear(colors.background);
    let mut painter =
        BoardPainter { canvas, world, look, colors, axes: Axes::of(frame), time_s: *clock_s };
    painter.backdrop(camera.center, frame.size_px / camera.pixels_per_unit);
    painter.ground();
    painter.roads(state);
    painter.blocked_cells();
    painter.flight_lines(state);
    if frame.has_hud {
        painter.pointing(input_mapper, state);
    }
    painter.towers(state, effects);
    let before = previous.wave.as_ref().filter(|_| previous.wave_number == state.wave_number);
    let (walkers, fliers): (Vec<_>, Vec<_>) = (state.wave.iter())
        .flat_map(|wave| painter.place_enemies(wave, before, blend))
        .partition(|enemy| !enemy.kind.flying);
    painter.enemies(&walkers);
    painter.road_ends(state.node_hp as f32 / state.full_node_hp as f32, effects);
    painter.enemies(&fliers);
    let ticks = if state.paused || state.is_lost() { 0 } else { state.speed };
    painter.shells(state, (1.0 - blend) * f32::from(ticks) * world.tick_s as f32);
    effects.draw(canvas, look);
}

/// One frame of the board.
struct BoardPainter<'a> {
    canvas: &'a mut Canvas,
    world: &'a World,
    look: &'a LookFile,
    colors: &'a Colors,
    axes: Axes,
    /// It follows the game's pause and speed, and stands still with reduced motion.
    time_s: f32,
}

impl BoardPainter<'_> {
    fn is_monitor(&self) -> bool {
        self.look.style == LookStyle::Monitor
    }

    /// The reach of a halo, which only a monitor has.
    fn glow(&self, reach: f32) -> f32 {
        if self.is_monitor() { reach } else { 0.0 }
    }

    fn sprite(&mut self, name: &SpriteName, sprite: Sprite, animation: Animation<'_>) {
        let sprite = if self.look.pixel_art { sprite.hard_pixels() } else { sprite };
        self.canvas.animated_sprite(name.path(), sprite, animation);
    }

    /// The loop of something that stands at `at`, out of step with its neighbours.
    fn idle(&self, at: Vec2) -> Animation<'static> {
        Animation::looping("idle", (self.time_s + at.dot(Vec2::new(0.37, 0.61))).into())
    }

    /// Draws one of `choices` over `cell`, always the same one. False if there is none.
    fn tile(&mut self, choices: &[SpriteName], cell: Cell) -> bool {
        let [column, row] = cell.0.map(i32::cast_unsigned);
        let mixed = (column.wrapping_mul(0x9e37_79b1) ^ row).wrapping_mul(0x85eb_ca6b) >> 16;
        let Some(nth) = (mixed as usize).checked_rem(choices.len()) else { return false };
        let at = self.axes.centre(cell);
        self.sprite(&choices[nth], Sprite::within(at, Vec2::ONE), self.idle(at));
        true
    }

    fn badge(&mut self, badge: Badge, at: Vec2) {
        self.canvas.circle(at, BADGE_RADIUS, self.colors.shadow.faded(0.9));
        for stroke in badge.strokes(at, BADGE_RADIUS * 0.7) {
            self.canvas.polyline(stroke, 0.034, badge.color(self.colors));
        }
    }

    /// An arrowhead at `at`.
    fn chevron(&mut self, at: Vec2, heading: Vec2, color: Color) {
        let [left, right] = [-0.13, 0.13].map(|side| at - heading * 0.07 + heading.perp() * side);
        self.canvas.polyline([left, at + heading * 0.07, right], 0.045, color);
    }

    fn shadow(&mut self, at: Vec2, radius: f32) {
        let (half, style) =
            (Vec2::new(radius, radius * 0.5), Style::fill(self.colors.shadow.faded(0.55)));
        self.canvas.rounded_rect(at - half, at + half, radius, style.soft(radius * 0.4));
    }
}

/// A sprite `side` across that looks along `heading`: turned if it `turns`, or else only mirrored.
fn oriented(at: Vec2, side: f32, heading: Vec2, turns: bool) -> Sprite {
    match turns {
        true => Sprite::within(at, Vec2::splat(side)).rotated(facing(heading)),
        false if heading.x < -0.01 => Sprite::within(at, Vec2::new(-side, side)),
        false => Sprite::within(at, Vec2::splat(side)),
    }
}
