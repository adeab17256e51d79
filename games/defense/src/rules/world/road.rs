//! The road as a line: where a distance along it lies, and which stretches a tower can reach.
//!
//! The road is cut into 64 equal stretches, one bit each. A tower knows the stretches that it may
//! reach and a tick knows those that hold an enemy, so one `&` tells most towers that there is
//! nothing to look for.

use glam::DVec2;

use crate::Cell;

/// A set of the road's 64 stretches.
pub(crate) type Stretches = u64;

/// Widens a reach, so that rounding never hides an enemy that the exact test would find.
const SLACK_CELLS: f64 = 1e-6;

/// The line that enemies walk.
#[derive(Clone, Debug)]
pub struct Road {
    legs: Vec<Leg>,
    length_cells: f64,
    stretches_per_cell: f64,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    from: DVec2,
    heading: DVec2,
    start_cells: f64,
    end_cells: f64,
}

impl Road {
    /// The road through two or more corners, no two neighbours alike.
    pub(crate) fn through(waypoints: &[Cell]) -> Self {
        let mut length_cells = 0.0;
        let leg = |ends: &[Cell]| {
            let (from, start_cells) = (ends[0].centre(), length_cells);
            let (heading, length) = (ends[1].centre() - from).normalize_and_length();
            length_cells += length;
            Leg { from, heading: heading.round(), start_cells, end_cells: length_cells }
        };
        let legs = waypoints.windows(2).map(leg).collect();
        Self { legs, length_cells, stretches_per_cell: f64::from(Stretches::BITS) / length_cells }
    }

    /// The distance from its start to its end.
    pub fn length_cells(&self) -> f64 {
        self.length_cells
    }

    /// The point that lies this far along it.
    pub fn point(&self, distance_cells: f64) -> DVec2 {
        let leg = self.leg(distance_cells);
        leg.from + leg.heading * (distance_cells.min(leg.end_cells) - leg.start_cells)
    }

    /// The way that it runs at this distance.
    pub fn heading(&self, distance_cells: f64) -> DVec2 {
        self.leg(distance_cells).heading
    }

    fn leg(&self, distance_cells: f64) -> &Leg {
        let passed = self.legs.partition_point(|leg| leg.end_cells < distance_cells);
        &self.legs[passed.min(self.legs.len() - 1)]
    }

    /// The one stretch that holds this distance.
    pub(crate) fn stretch(&self, distance_cells: f64) -> Stretches {
        1 << ((distance_cells * self.stretches_per_cell) as u32).min(Stretches::BITS - 1)
    }

    /// Every stretch that has a point within `range_cells` of `centre`.
    pub(crate) fn stretches_near(&self, centre: DVec2, range_cells: f64) -> Stretches {
        let near = |leg: &Leg| {
            let (offset, range) = (centre - leg.from, range_cells + SLACK_CELLS);
            let (along, across) =
                (leg.start_cells + offset.dot(leg.heading), offset.perp_dot(leg.heading));
            let half_chord =
                (across.abs() <= range).then(|| (range * range - across * across).sqrt())?;
            let first = (along - half_chord).max(leg.start_cells);
            let last = (along + half_chord).min(leg.end_cells);
            (first <= last).then(|| (self.stretch(last) - self.stretch(first)) | self.stretch(last))
        };
        self.legs.iter().filter_map(near).fold(0, |all, stretches| all | stretches)
    }
}
