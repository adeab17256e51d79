//! Geometry in a world whose x wraps round.

use glam::{DVec2, dvec2};

use crate::data::Arena;

impl Arena {
    /// `point`, with its x brought back into the world.
    pub fn wrapped(&self, point: DVec2) -> DVec2 {
        let is_inside = (0.0..self.width_px).contains(&point.x);
        if is_inside { point } else { point.with_x(point.x.rem_euclid(self.width_px)) }
    }

    /// The shorter way from one x to another, which may cross the seam.
    pub fn across(&self, from_x: f64, to_x: f64) -> f64 {
        let apart = to_x - from_x;
        if apart.abs() <= self.width_px / 2.0 {
            return apart;
        }
        apart - (apart / self.width_px).round() * self.width_px
    }

    /// The shorter way from one point to another.
    pub fn between(&self, from: DVec2, to: DVec2) -> DVec2 {
        dvec2(self.across(from.x, to.x), to.y - from.y)
    }
}

/// The unit vector of an angle, clockwise from straight up.
pub fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    dvec2(sin, -cos)
}

/// How far something that goes there and back in `period_ticks` has got at `tick`, from 0 to 1.
pub(super) fn there_and_back(tick: f64, period_ticks: u32) -> f64 {
    (1.0 - libm::cos(std::f64::consts::TAU * tick / f64::from(period_ticks))) / 2.0
}

/// The square of the distance from `point` to the straight line between two ends.
pub(super) fn distance_squared(point: DVec2, [start, end]: [DVec2; 2]) -> f64 {
    let (along, from) = (end - start, point - start);
    let share = from.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
    from.distance_squared(along * share.clamp(0.0, 1.0))
}

/// Whether two straight lines cross between their ends.
pub(super) fn cross(a: [DVec2; 2], b: [DVec2; 2]) -> bool {
    let parts = |[start, end]: [DVec2; 2], [one, other]: [DVec2; 2]| {
        (end - start).perp_dot(one - start) * (end - start).perp_dot(other - start) < 0.0
    };
    parts(a, b) && parts(b, a)
}

/// A stage's ground or ceiling: a line through its points that repeats for ever both ways.
#[derive(Clone, Copy)]
pub struct Profile<'a> {
    points: &'a [[f64; 2]],
    width: f64,
}

impl<'a> Profile<'a> {
    /// The line through `points`, of which there is at least one.
    pub fn new(points: &'a [[f64; 2]], arena: &Arena) -> Self {
        Self { points, width: arena.width_px }
    }

    /// The straight pieces that lie under any of `from_x..=to_x`, left to right.
    pub fn pieces(self, from_x: f64, to_x: f64) -> impl Iterator<Item = [DVec2; 2]> + 'a {
        let (count, lap) = (self.points.len() as i64, (from_x / self.width).floor());
        let point = move |index: i64| {
            let [x, y] = self.points[index.rem_euclid(count) as usize];
            dvec2(x + (lap + index.div_euclid(count) as f64) * self.width, y)
        };
        let first =
            self.points.partition_point(|&[x, _]| x <= from_x - lap * self.width) as i64 - 1;
        let pieces = (first..).map(move |index| [point(index), point(index + 1)]);
        // Points at both x = 0 and x = width meet at the seam, in a piece with no width.
        pieces.take_while(move |[left, _]| left.x <= to_x).filter(|[left, right]| left.x < right.x)
    }

    /// Its y at `x`.
    pub fn y_at(self, x: f64) -> f64 {
        let on = |[left, right]: [DVec2; 2]| {
            left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)
        };
        self.pieces(x, x).next().map_or(self.points[0][1], on)
    }

    /// The y of its highest point between two x.
    pub fn summit_y(self, from_x: f64, to_x: f64) -> f64 {
        let corners = self.pieces(from_x, to_x).skip(1).map(|[left, _]| left.y);
        corners.fold(self.y_at(from_x).min(self.y_at(to_x)), f64::min)
    }

    /// The steepest slope between two x.
    pub fn steepest_rad(self, from_x: f64, to_x: f64) -> f64 {
        let slope =
            |[left, right]: [DVec2; 2]| libm::atan2((right.y - left.y).abs(), right.x - left.x);
        self.pieces(from_x, to_x).map(slope).fold(0.0, f64::max)
    }

    /// The square of the distance from `point` to it. Beyond `reach`, this may be too great.
    pub(super) fn distance_squared(self, point: DVec2, reach: f64) -> f64 {
        let pieces = self.pieces(point.x - reach, point.x + reach);
        pieces.map(|piece| distance_squared(point, piece)).fold(f64::INFINITY, f64::min)
    }
}
