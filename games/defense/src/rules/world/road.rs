//! Roads as lines: where a distance along one lies, and which stretches a tower can reach.
//!
//! Each line is cut into 64 equal stretches, one bit each. A tower knows the stretches that it may
//! reach and a tick knows those that hold an enemy, so one `&` tells most towers that there is
//! nothing to look for. All roads share one set of bits on the ground and another in the air, so a
//! match may be false, and the exact test follows.

use glam::DVec2;

use crate::{Cell, Hits};

/// A set of stretches: the low half on the ground, and the high half in the air.
pub(crate) type Stretches = u128;

const STRETCHES_PER_ROUTE: u32 = Stretches::BITS / 2;
const GROUND: Stretches = Stretches::MAX >> STRETCHES_PER_ROUTE;

/// Widens a reach, so that rounding never hides an enemy that the exact test would find.
const SLACK_CELLS: f64 = 1e-6;

impl Hits {
    /// The stretches on which it can find an enemy.
    pub(crate) fn stretches(self) -> Stretches {
        match self {
            Self::Both => Stretches::MAX,
            Self::Ground => GROUND,
            Self::Air => !GROUND,
        }
    }
}

/// One of a map's roads.
#[derive(Clone, Debug)]
pub struct Road {
    /// What waves files call it.
    pub name: String,
    /// The way through its corners.
    pub walk: Route,
    /// The straight way from its first corner to its last. If those are one cell, it is the walk.
    pub flight: Route,
}

impl Road {
    /// The road through two or more corners, no two neighbours alike.
    pub(crate) fn new(name: &str, waypoints: &[Cell]) -> Self {
        let ends = [waypoints[0], waypoints[waypoints.len() - 1]];
        let flown = if ends[0] == ends[1] { waypoints } else { &ends };
        Self {
            name: name.to_owned(),
            walk: Route::through(waypoints, 0),
            flight: Route::through(flown, STRETCHES_PER_ROUTE),
        }
    }

    /// The way of an enemy that flies, or of one that does not.
    pub fn route(&self, flying: bool) -> &Route {
        if flying { &self.flight } else { &self.walk }
    }
}

/// A line that enemies follow.
#[derive(Clone, Debug)]
pub struct Route {
    legs: Vec<Leg>,
    length_cells: f64,
    stretches_per_cell: f64,
    first_bit: u32,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    from: DVec2,
    heading: DVec2,
    start_cells: f64,
    end_cells: f64,
}

impl Leg {
    /// How far along the whole route `point` lies, if the leg had no ends.
    fn along(&self, point: DVec2) -> f64 {
        self.start_cells + (point - self.from).dot(self.heading)
    }

    /// The first and last distances on it that are within `range_cells` of `centre`.
    fn span_near(&self, centre: DVec2, range_cells: f64) -> Option<(f64, f64)> {
        let (along, across) = (self.along(centre), (centre - self.from).perp_dot(self.heading));
        let half_chord = (across.abs() <= range_cells)
            .then(|| (range_cells * range_cells - across * across).sqrt())?;
        let first = (along - half_chord).max(self.start_cells);
        let last = (along + half_chord).min(self.end_cells);
        (first <= last).then_some((first, last))
    }
}

impl Route {
    fn through(waypoints: &[Cell], first_bit: u32) -> Self {
        let mut length_cells = 0.0;
        let leg = |ends: &[Cell]| {
            let (from, start_cells) = (ends[0].centre(), length_cells);
            let (heading, length) = (ends[1].centre() - from).normalize_and_length();
            let heading = if ends[0].is_in_line_with(ends[1]) { heading.round() } else { heading };
            length_cells += length;
            Leg { from, heading, start_cells, end_cells: length_cells }
        };
        let legs = waypoints.windows(2).map(leg).collect();
        let stretches_per_cell = f64::from(STRETCHES_PER_ROUTE) / length_cells;
        Self { legs, length_cells, stretches_per_cell, first_bit }
    }

    /// Where it starts and ends.
    pub fn ends(&self) -> [DVec2; 2] {
        [0.0, self.length_cells].map(|distance| self.point(distance))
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

    /// The distance at which it comes closest to `point`.
    pub(crate) fn distance_nearest(&self, point: DVec2) -> f64 {
        let on_legs =
            self.legs.iter().map(|leg| leg.along(point).clamp(leg.start_cells, leg.end_cells));
        let miss = |distance: &f64| self.point(*distance).distance_squared(point);
        on_legs.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default()
    }

    /// How much of it lies within `range_cells` of `centre`.
    pub(crate) fn cells_near(&self, centre: DVec2, range_cells: f64) -> f64 {
        let spans = self.legs.iter().filter_map(|leg| leg.span_near(centre, range_cells));
        spans.map(|(first, last)| last - first).sum()
    }

    /// The one stretch that holds this distance.
    pub(crate) fn stretch(&self, distance_cells: f64) -> Stretches {
        let nth = ((distance_cells * self.stretches_per_cell) as u32).min(STRETCHES_PER_ROUTE - 1);
        1 << (self.first_bit + nth)
    }

    /// Every stretch that has a point within `range_cells` of `centre`.
    pub(crate) fn stretches_near(&self, centre: DVec2, range_cells: f64) -> Stretches {
        let spans =
            self.legs.iter().filter_map(|leg| leg.span_near(centre, range_cells + SLACK_CELLS));
        spans.fold(0, |all, (first, last)| {
            all | (self.stretch(last) - self.stretch(first)) | self.stretch(last)
        })
    }
}
