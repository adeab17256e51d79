//! Geometry in a world whose x wraps round.

use glam::{DVec2, dvec2};

use crate::data::{Arena, Stage};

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

/// A stage's ground: a line through its points that repeats for ever both ways.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    points: &'a [[f64; 2]],
    width: f64,
}

impl<'a> Ground<'a> {
    /// The ground of `stage`, which has at least one point.
    pub fn of(stage: &'a Stage, arena: &Arena) -> Self {
        Self { points: &stage.ground_px, width: arena.width_px }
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

    /// The ground's y at `x`.
    pub fn y_at(self, x: f64) -> f64 {
        let on = |[left, right]: [DVec2; 2]| {
            left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)
        };
        self.pieces(x, x).next().map_or(self.points[0][1], on)
    }

    /// The y of the highest ground between two x.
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

    /// Whether a circle touches the ground, or has gone right through it.
    pub fn touches(self, centre: DVec2, radius: f64) -> bool {
        let is_near = |[left, right]: [DVec2; 2]| {
            let (along, from) = (right - left, centre - left);
            let nearest = along * (from.dot(along) / along.length_squared()).clamp(0.0, 1.0);
            from.distance_squared(nearest) <= radius * radius
        };
        centre.y >= self.y_at(centre.x)
            || self.pieces(centre.x - radius, centre.x + radius).any(is_near)
    }
}
