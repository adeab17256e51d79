//! A stage at one moment of a flight: what is solid, where bodies stand, and how the air moves.
//!
//! All that moves by itself follows from the flight's tick, so the state holds none of it.

use glam::{DVec2, dvec2};

use super::{
    Profile,
    space::{cross, there_and_back},
};
use crate::data::{Arena, Rock, Slot, Stage, Wind};

/// What part of a stage is solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The ground.
    Ground,
    /// The ceiling.
    Ceiling,
    /// A floating rock.
    Rock,
}

/// A valid stage at one tick.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    /// Its data.
    pub stage: &'a Stage,
    arena: &'a Arena,
    /// The ticks since the flight began. A picture falls between two.
    pub tick: f64,
}

impl Wind {
    /// The share of its push that it blows with at `tick` of a flight.
    pub fn strength(&self, tick: f64) -> f64 {
        self.gust_ticks.map_or(1.0, |period_ticks| there_and_back(tick, period_ticks))
    }

    /// Whether `point` is in its box.
    pub fn covers(&self, point: DVec2, arena: &Arena) -> bool {
        let apart = arena.between(self.at_px.into(), point).abs();
        apart.cmple(DVec2::from(self.size_px) / 2.0).all()
    }
}

impl<'a> Terrain<'a> {
    /// `stage` as a flight begins.
    pub fn of(stage: &'a Stage, arena: &'a Arena) -> Self {
        Self { stage, arena, tick: 0.0 }
    }

    /// The same stage so many ticks later.
    pub fn after(self, ticks: f64) -> Self {
        Self { tick: self.tick + ticks, ..self }
    }

    /// Its ground.
    pub fn ground(self) -> Profile<'a> {
        Profile::new(&self.stage.ground_px, self.arena)
    }

    /// Its ceiling, if it has one.
    pub fn ceiling(self) -> Option<Profile<'a>> {
        let points = &self.stage.ceiling_px;
        (!points.is_empty()).then(|| Profile::new(points, self.arena))
    }

    /// What the wind adds in a tick to the velocity of a head at `point`.
    pub fn wind(self, point: DVec2) -> DVec2 {
        let blowing = self.stage.winds.iter().filter(|wind| wind.covers(point, self.arena));
        blowing.map(|wind| DVec2::from(wind.push) * wind.strength(self.tick)).sum()
    }

    /// `point` as measured from each copy of `rock` whose box is within `reach` of it.
    fn near(self, rock: &Rock, point: DVec2, reach: f64) -> impl Iterator<Item = DVec2> {
        let (local, [min, max]) =
            (self.arena.between(rock.position(self.tick), point), rock.bounds());
        let laps = [0.0, -self.arena.width_px, self.arena.width_px].into_iter();
        let copies = laps.map(move |lap| local + DVec2::X * lap);
        copies.filter(move |at| at.cmpge(min - reach).all() && at.cmple(max + reach).all())
    }

    /// How far `point` is from the nearest of `rocks`, up to `reach`.
    pub(super) fn clearance_from<'r>(
        self,
        rocks: impl IntoIterator<Item = &'r Rock>,
        point: DVec2,
        reach: f64,
    ) -> f64 {
        let distances = |rock: &'r Rock| self.near(rock, point, reach).map(|at| rock.distance(at));
        rocks.into_iter().flat_map(distances).fold(reach, f64::min)
    }

    /// How far `point` is from all that is solid and never moves, up to `reach`. It is 0 inside.
    pub fn fixed_clearance(self, point: DVec2, reach: f64) -> f64 {
        let is_above = |ceiling: Profile<'_>| point.y <= ceiling.y_at(point.x);
        if point.y >= self.ground().y_at(point.x) || self.ceiling().is_some_and(is_above) {
            return 0.0;
        }
        let fixed = self.stage.rocks.iter().filter(|rock| rock.travel.is_none());
        let lines = self.ceiling().into_iter().chain([self.ground()]);
        let distances = lines.map(|line| line.distance_squared(point, reach).sqrt());
        distances.fold(self.clearance_from(fixed, point, reach), f64::min)
    }

    /// What a circle touches, or has gone right into.
    pub fn touched(self, centre: DVec2, radius: f64) -> Option<Surface> {
        let is_near = |line: Profile<'_>| line.distance_squared(centre, radius) <= radius * radius;
        if centre.y >= self.ground().y_at(centre.x) || is_near(self.ground()) {
            Some(Surface::Ground)
        } else if self.ceiling().is_some_and(|it| centre.y <= it.y_at(centre.x) || is_near(it)) {
            Some(Surface::Ceiling)
        } else {
            let clearance = self.clearance_from(&self.stage.rocks, centre, 2.0 * radius);
            (clearance <= radius).then_some(Surface::Rock)
        }
    }

    /// What a circle has hit that has just moved by `step` to `centre`. No speed takes it through a rock.
    pub(super) fn hit(self, centre: DVec2, radius: f64, step: DVec2) -> Option<Surface> {
        let has_crossed = |rock: &Rock| {
            let mut copies = self.near(rock, centre, step.length());
            copies.any(|at| rock.edges().any(|edge| cross(edge, [at - step, at])))
        };
        let through = || self.stage.rocks.iter().any(has_crossed).then_some(Surface::Rock);
        self.touched(centre, radius).or_else(through)
    }

    /// The rock that `point` is in or above, by its place in the list, and the y of its top there.
    pub fn rock_under(self, point: DVec2) -> Option<(usize, f64)> {
        let top = |(index, rock): (usize, &Rock)| {
            let position = rock.position(self.tick);
            Some((index, position.y + rock.top_under(self.arena.between(position, point))?))
        };
        let tops = self.stage.rocks.iter().enumerate().filter_map(top);
        let highest = tops.min_by(|a, b| a.1.total_cmp(&b.1));
        highest.filter(|&(_, y)| y < self.ground().y_at(point.x))
    }

    /// The y of the rock or the ground that something would fall on from `point`.
    pub fn floor_y(self, point: DVec2) -> f64 {
        self.rock_under(point).map_or_else(|| self.ground().y_at(point.x), |(_, y)| y)
    }

    /// The rock that the body in `slot` stands on, by its place in the list.
    pub fn footing(self, slot: &Slot) -> Option<usize> {
        Some(self.resting_place(slot)?.0)
    }

    fn resting_place(self, slot: &Slot) -> Option<(usize, f64)> {
        Self { tick: 0.0, ..self }.rock_under(dvec2(slot.x_px, slot.y_px?))
    }

    /// Where the feet of the body in `slot` are. The x may be past the seam.
    pub fn feet(self, slot: &Slot) -> DVec2 {
        let walked =
            slot.walk.map_or(0.0, |it| it.by_px * there_and_back(self.tick, it.period_ticks));
        let x = slot.x_px + walked;
        let Some((index, first_y)) = self.resting_place(slot) else {
            return dvec2(x, self.ground().y_at(x));
        };
        let rock = &self.stage.rocks[index];
        let local = self.arena.between(rock.at_px.into(), dvec2(x, first_y));
        // It climbs slopes of up to 45°, and past the rock's edge it keeps its first height.
        let top = rock.top_under(local - DVec2::Y * (walked.abs() + 1.0)).unwrap_or(local.y);
        let position = rock.position(self.tick);
        dvec2(x + position.x - rock.at_px[0], position.y + top)
    }
}
