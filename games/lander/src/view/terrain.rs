//! The stage's own part of the draw list: wind, the ways of what moves, rock and fuel cans.

use glam::{DVec2, Vec2, vec2};
use nightjar_core::Color;
use nightjar_render::Style;

use super::{
    Frame,
    actors::{Pose, lateness},
    scene::{INK, Scene, animation_s},
};
use crate::{
    data::{FuelCan, Rock, Slot, Wind},
    rules::{Profile, Terrain},
};

/// The width of the bright edge of all that is solid.
const TURF: f32 = 12.0;
const AIR: Color = Color::hex(0xdff4ff);
const FUEL: Color = Color::hex(0x6cf08a);
/// A wind has an arrow for about each square with this side, up to so many to a side.
const ARROW_SPACING_PX: f32 = 170.0;
const MOST_ARROWS: f32 = 16.0;

impl Scene {
    pub(super) fn terrain(&mut self, frame: &Frame<'_>) {
        let terrain = frame.state.terrain(frame.world).after(-lateness(frame));
        let (stage, time_s) = (terrain.stage, animation_s(frame));
        let ([top, bottom], color) = (self.seen.map(|corner| corner.y), stage.ground_color);
        for lap in self.laps.map(|lap| Vec2::X * lap) {
            stage.winds.iter().for_each(|wind| self.wind(wind, terrain.tick, time_s, lap));
            self.ways(terrain, frame.world.tuning.bodies.radius_px, lap);
        }
        for lap in self.laps.map(|lap| Vec2::X * lap) {
            for rock in &stage.rocks {
                self.rock(rock, rock.position(terrain.tick).as_vec2() + lap, color);
            }
        }
        if let Some(ceiling) = terrain.ceiling() {
            self.line(&self.in_view(ceiling), top, -1.0, color);
        }
        self.line(&self.in_view(terrain.ground()), bottom, 1.0, color);
        frame.state.cans(frame.world).for_each(|can| self.can(can, time_s));
    }

    fn in_view(&self, line: Profile<'_>) -> Vec<Vec2> {
        let (from, to) = (self.seen[0].x.max(self.laps[0]), self.seen[1].x.min(2.0 * self.laps[2]));
        let mut pieces = line.pieces(from.into(), to.into()).peekable();
        let first = pieces.peek().map(|piece| piece[0]);
        first.into_iter().chain(pieces.map(|piece| piece[1])).map(|at| at.as_vec2()).collect()
    }

    /// The ground or the ceiling, filled as far as `far_y`. `inward` is 1 if its inside is below it.
    fn line(&mut self, points: &[Vec2], far_y: f32, inward: f32, color: Color) {
        let beyond = |at: Vec2| at.with_y((at.y * inward).max(far_y * inward) * inward);
        for ends in points.windows(2) {
            self.quad([ends[0], ends[1], beyond(ends[1]), beyond(ends[0])], color.mixed(INK, 0.84));
        }
        let studs = Style::fill(color.mixed(INK, 0.66)).dashed(36.0, 28.0, 0.0);
        for (depth, width, style) in
            [(2.7, 0.6, studs), (0.5, 1.7, INK.into()), (0.5, 1.0, color.into())]
        {
            let points = points.iter().map(|&at| at + Vec2::Y * TURF * depth * inward);
            self.canvas.polyline(points, TURF * width, style);
        }
    }

    fn quad(&mut self, [a, b, c, d]: [Vec2; 4], color: Color) {
        self.canvas.triangle([a, b, c], [color; 3]);
        self.canvas.triangle([a, c, d], [color; 3]);
    }

    /// Fills it in upright strips from each corner's x to the next, which suits any outline.
    fn rock(&mut self, rock: &Rock, at: Vec2, color: Color) {
        let [min, max] = rock.bounds().map(|corner| at + corner.as_vec2());
        if max.x + TURF < self.seen[0].x || min.x - TURF > self.seen[1].x {
            return;
        }
        let edges = || rock.edges().map(|edge| edge.map(|end| at + end.as_vec2()));
        let shade = |y: f32| color.mixed(INK, 0.7 + 0.2 * (y - min.y) / (max.y - min.y).max(1.0));
        let mut xs: Vec<f32> = edges().map(|[from, _]| from.x).collect();
        xs.sort_by(f32::total_cmp);
        for strip in xs.windows(2).filter(|strip| strip[0] < strip[1]) {
            let spans = |[a, b]: &[Vec2; 2]| a.x.min(b.x) <= strip[0] && strip[1] <= a.x.max(b.x);
            let cut =
                |[a, b]: [Vec2; 2]| [0, 1].map(|it| a.lerp(b, (strip[it] - a.x) / (b.x - a.x)));
            let mut sides: Vec<[Vec2; 2]> = edges().filter(spans).map(cut).collect();
            sides.sort_by(|a, b| (a[0].y + a[1].y).total_cmp(&(b[0].y + b[1].y)));
            for &[upper, lower] in sides.as_chunks().0 {
                for corners in [[upper[0], upper[1], lower[1]], [upper[0], lower[1], lower[0]]] {
                    self.canvas.triangle(corners, corners.map(|corner| shade(corner.y)));
                }
            }
        }
        for (width, color) in [(1.5, INK), (0.8, color)] {
            edges().for_each(|[from, to]| self.canvas.line(from, to, TURF * width, color));
        }
    }

    /// A dotted line along the way of each rock that travels and each body that walks.
    fn ways(&mut self, terrain: Terrain<'_>, body_radius: f64, lap: Vec2) {
        const STEPS: u8 = 16;
        let color = AIR.faded(0.4);
        let mut way = |points: &[DVec2]| {
            let points = points.iter().map(|at| at.as_vec2() + lap);
            self.canvas.polyline(points.clone(), 7.0, Style::fill(color).dashed(6.0, 22.0, 0.0));
            for end in points.clone().take(1).chain(points.clone().next_back()) {
                self.canvas.ring(end, 11.0, 5.0, color);
            }
        };
        for (rock, travel) in terrain.stage.rocks.iter().filter_map(|it| Some((it, it.travel?))) {
            let start = DVec2::from(rock.at_px);
            way(&[start, start + DVec2::from(travel.by_px)]);
        }
        for (slot, walk) in terrain.stage.slots.iter().filter_map(|it| Some((it, it.walk?))) {
            let place = |step: u8| {
                let x_px = slot.x_px + walk.by_px * f64::from(step) / f64::from(STEPS);
                terrain.feet(&Slot { x_px, walk: None, ..*slot }) - DVec2::Y * body_radius
            };
            way(&Vec::from_iter((0..=STEPS).map(place)));
        }
    }

    /// A pale box of arrows that fly with the wind. They grow with its push, and fade between gusts.
    fn wind(&mut self, wind: &Wind, tick: f64, time_s: f64, lap: Vec2) {
        let [centre, size, push] =
            [wind.at_px, wind.size_px, wind.push].map(|it| DVec2::from(it).as_vec2());
        let size = size.with_x(size.x.min(self.laps[2]));
        let (min, strength) = (centre + lap - size / 2.0, wind.strength(tick) as f32);
        if min.x > self.seen[1].x || min.x + size.x < self.seen[0].x {
            return;
        }
        let is_endless = size.x == self.laps[2];
        let tint = AIR.faded(0.02 + 0.025 * strength);
        match is_endless {
            true => self.canvas.gradient(min, min + size, tint, tint),
            false => self.canvas.rounded_rect(min, min + size, 24.0, tint),
        }
        let (along, power) = (push.normalize_or_zero(), (push.length() * 25.0).min(3.0));
        let flown = along.as_dvec2() * time_s * f64::from(90.0 + 170.0 * power);
        let length = (36.0 + 64.0 * power) * (0.45 + 0.55 * strength);
        let counts = (size / ARROW_SPACING_PX).round().clamp(Vec2::ONE, Vec2::splat(MOST_ARROWS));
        for index in 0..counts.element_product() as u16 {
            let index = f32::from(index);
            let cell = vec2(index % counts.x, (index / counts.x).floor());
            // Irrational steps scatter them evenly, with no pattern.
            let scatter = (vec2(0.754_878, 0.569_84) * (index + 1.0)).fract() * 0.7 + 0.15;
            let start = (cell + scatter) / counts * size;
            let inside = (start.as_dvec2() + flown).rem_euclid(size.as_dvec2()).as_vec2();
            let margin = inside.min(size - inside);
            let margin = if is_endless { margin.y } else { margin.min_element() };
            let color = AIR.faded((margin / 50.0).min(1.0) * (0.16 + 0.4 * strength));
            let tip = min + inside + along * length / 2.0;
            self.canvas.line(tip - along * length, tip - along * 10.0, 5.0, color);
            let barb = |side: f32| tip - along * 16.0 + along.perp() * side * 12.0;
            self.canvas.polyline([barb(-1.0), tip, barb(1.0)], 5.0, color);
        }
    }

    fn can(&mut self, can: &FuelCan, time_s: f64) {
        let bob = 0.12 * can.radius_px * (time_s * 2.5 + can.at_px[0]).sin();
        let (position, radius) = (DVec2::from(can.at_px) + DVec2::Y * bob, can.radius_px as f32);
        if let Some(sprite) = &can.sprite {
            return self.character(sprite, Pose { position, angle: 0.0 }, can.radius_px);
        }
        for centre in self.laps.map(|lap| position.as_vec2() + Vec2::X * lap) {
            let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
            self.canvas.circle(
                centre,
                radius * 1.9,
                Style::fill(FUEL.faded(0.3)).soft(radius * 1.4),
            );
            for (grown, color) in [(0.11, INK), (0.0, FUEL)] {
                let width = |share: f32| (share + 2.0 * grown) * radius;
                self.canvas.line(at(-0.36, -0.5), at(-0.56, -0.84), width(0.24), color);
                let handle = [at(-0.02, -0.5), at(0.06, -0.82), at(0.46, -0.82), at(0.5, -0.5)];
                self.canvas.polyline(handle, width(0.13), color);
                let [min, max] = [at(-0.62 - grown, -0.56 - grown), at(0.62 + grown, 0.8 + grown)];
                self.canvas.rounded_rect(min, max, (0.2 + grown) * radius, color);
            }
            // A drop.
            self.canvas.circle(at(0.0, 0.28), 0.28 * radius, INK);
            self.canvas.triangle([at(0.0, -0.34), at(0.25, 0.15), at(-0.25, 0.15)], [INK; 3]);
        }
    }
}
