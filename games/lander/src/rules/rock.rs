//! A rock's outline. Points here are measured from the rock's own place.

use glam::DVec2;

use super::space::{cross, distance_squared, there_and_back};
use crate::data::Rock;

impl Rock {
    /// Where it is at `tick` of a flight.
    pub fn position(&self, tick: f64) -> DVec2 {
        let travelled = self.travel.map_or(DVec2::ZERO, |travel| {
            DVec2::from(travel.by_px) * there_and_back(tick, travel.period_ticks)
        });
        DVec2::from(self.at_px) + travelled
    }

    /// Its sides, in order.
    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> + Clone {
        let next = self.corners_px.iter().skip(1).chain(self.corners_px.first());
        self.corners_px.iter().zip(next).map(|(&from, &to)| [from.into(), to.into()])
    }

    /// The least and greatest corners of the box round it.
    pub fn bounds(&self) -> [DVec2; 2] {
        let grow = |[min, max]: [DVec2; 2], &corner: &[f64; 2]| {
            [min.min(corner.into()), max.max(corner.into())]
        };
        self.corners_px.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], grow)
    }

    /// The y of each of its sides that an upright line at `x` goes through.
    fn crossings(&self, x: f64) -> impl Iterator<Item = f64> {
        let crossed = self.edges().filter(move |[from, to]| (from.x <= x) != (to.x <= x));
        crossed.map(move |[from, to]| from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x))
    }

    fn contains(&self, point: DVec2) -> bool {
        self.crossings(point.x).filter(|&y| y < point.y).count() % 2 == 1
    }

    /// The y of the top that `point` is under the surface of, or else would fall on.
    pub(super) fn top_under(&self, point: DVec2) -> Option<f64> {
        let crossings = self.crossings(point.x);
        match self.contains(point) {
            true => crossings.filter(|&y| y < point.y).reduce(f64::max),
            false => crossings.filter(|&y| y >= point.y).reduce(f64::min),
        }
    }

    /// How far `point` is from it, which is 0 inside.
    pub(super) fn distance(&self, point: DVec2) -> f64 {
        if self.contains(point) {
            return 0.0;
        }
        self.edges().map(|edge| distance_squared(point, edge)).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// Whether any two of its sides cross.
    pub fn crosses_itself(&self) -> bool {
        self.edges().any(|edge| self.edges().any(|other| cross(edge, other)))
    }
}
