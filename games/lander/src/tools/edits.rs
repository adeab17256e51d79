//! How the tools move a stage's parts. The ground and the ceiling stay lines from left to right.

use std::{collections::BTreeSet, f64::consts::TAU};

use glam::{DVec2, dvec2};
use nightjar_core::{DataFile, FieldPath, field};
use nightjar_editor::{Selection, tidy};

use super::{
    handles::{self, AIM_PX, PUSH_PX},
    line::Line,
};
use crate::{
    data::{Slot, Stage, Tuning},
    rules::direction,
};

/// What drags snap to, and what an arrow key moves by.
pub(super) const GRID_PX: f64 = 20.0;
/// With snapping on, headings are multiples of this.
const HEADING_STEP_RAD: f64 = TAU / 24.0;
/// The furthest that a corner is from its rock, and the far end of a way from its start.
const MAX_OFFSET_PX: f64 = 2000.0;
const MAX_PUSH: f64 = 0.5;

/// The selected parts of one stage.
#[derive(Clone, Debug, Default)]
pub(super) struct Picked(BTreeSet<FieldPath>);

impl Picked {
    pub(super) fn of(selection: &Selection, stage: &str) -> Self {
        let file = Stage::path(stage);
        let own = selection.items().iter().filter(|item| item.file == file);
        Self(own.map(|item| item.field.clone()).collect())
    }

    fn has(&self, field: FieldPath) -> bool {
        self.0.contains(&field)
    }

    /// Whether an object's knob is picked without the object.
    fn has_knob(&self, list: &str, index: usize, key: &str) -> bool {
        self.has(field![list, index, key]) && !self.has(field![list, index])
    }

    pub(super) fn has_points(&self) -> bool {
        let is_point =
            |field: &FieldPath| Line::BOTH.iter().any(|it| field.index_in(it.key()).is_some());
        self.0.iter().any(is_point)
    }
}

/// The bounds and habits that every edit of a stage follows.
#[derive(Clone, Copy)]
pub(super) struct Guides<'a> {
    pub(super) tuning: &'a Tuning,
    pub(super) snapping: bool,
}

/// `by` in whole pixels, within the range of corners and ways.
pub(super) fn offset(by: DVec2) -> [f64; 2] {
    (by.clamp(DVec2::splat(-MAX_OFFSET_PX), DVec2::splat(MAX_OFFSET_PX)).round() + 0.0).into()
}

impl Guides<'_> {
    fn inside(self, at: DVec2) -> [f64; 2] {
        let corner = dvec2(self.tuning.arena.width_px, self.tuning.arena.height_px);
        at.min(corner).max(DVec2::ZERO).round().into()
    }

    pub(super) fn snapped(self, at: DVec2) -> DVec2 {
        if self.snapping { (at / GRID_PX).round() * GRID_PX } else { at }
    }

    pub(super) fn placed(self, at: DVec2) -> [f64; 2] {
        self.inside(self.snapped(at))
    }

    pub(super) fn heading(self, along: DVec2) -> f64 {
        let free = along.x.atan2(-along.y);
        tidy(if self.snapping {
            (free / HEADING_STEP_RAD).round() * HEADING_STEP_RAD
        } else {
            free
        })
    }

    /// Moves what is picked. Points keep their places in their lists, until those are [sorted](sort_lines).
    pub(super) fn shift(self, stage: &mut Stage, picked: &Picked, by: DVec2) {
        let shifted = |at: [f64; 2]| self.inside(DVec2::from(at) + by);
        if picked.has(field!["start_px"]) {
            stage.start_px = shifted(stage.start_px);
        }
        for (index, rival) in stage.rivals.iter_mut().enumerate() {
            if picked.has(field!["rivals", index]) {
                rival.start_px = shifted(rival.start_px);
            } else if let Some(heading) = &mut rival.heading_rad
                && picked.has_knob("rivals", index, "heading_rad")
            {
                *heading = self.heading(direction(*heading) * AIM_PX + by);
            }
        }
        for (index, can) in stage.cans.iter_mut().enumerate() {
            if picked.has(field!["cans", index]) {
                can.at_px = shifted(can.at_px);
            }
        }
        self.shift_slots(stage, picked, by);
        self.shift_rocks(stage, picked, by);
        self.shift_winds(stage, picked, by);
        for line in Line::BOTH {
            let is_picked = |index: usize| picked.has(field![line.key(), index]);
            let points = line.points_mut(stage);
            let others = points.iter().enumerate().filter(|&(index, _)| !is_picked(index));
            let mut settled: Vec<_> = others.map(|(_, at)| *at).collect();
            for (_, point) in points.iter_mut().enumerate().filter(|&(index, _)| is_picked(index)) {
                *point = self.insert(&mut settled, shifted(*point));
            }
        }
    }

    /// A slot goes along with its rock. Moved by itself, it drops onto what is under it.
    fn shift_slots(self, stage: &mut Stage, picked: &Picked, by: DVec2) {
        let before = stage.clone();
        let terrain = handles::terrain(&before, self.tuning);
        for (index, slot) in stage.slots.iter_mut().enumerate() {
            let footing = terrain.and_then(|terrain| terrain.footing(slot));
            if let Some(rock) = footing.filter(|&rock| picked.has(field!["rocks", rock])) {
                let from = DVec2::from(before.rocks[rock].at_px);
                let moved = DVec2::from(self.inside(from + by)) - from;
                slot.x_px = (slot.x_px + moved.x).rem_euclid(self.tuning.arena.width_px);
                slot.y_px = slot.y_px.map(|y| y + moved.y);
            } else if picked.has(field!["slots", index]) {
                let centre = handles::slot_centre(slot, terrain, self.tuning);
                *slot = self.dropped(*slot, &before, centre + by);
            } else if let Some(walk) = &mut slot.walk
                && picked.has_knob("slots", index, "walk")
            {
                walk.by_px = offset(by + walk.by_px)[0];
            }
        }
    }

    /// `slot`, moved to the rock or the ground under `at`.
    pub(super) fn dropped(self, slot: Slot, stage: &Stage, at: DVec2) -> Slot {
        let at = DVec2::from(self.inside(at));
        let rock = handles::terrain(stage, self.tuning).and_then(|terrain| terrain.rock_under(at));
        // At the body's centre, so that it stays on a rock whose top is reshaped a little.
        let y_px = rock.map(|(_, top)| (top - self.tuning.bodies.radius_px).round());
        Slot { x_px: at.x, y_px, ..slot }
    }

    fn shift_rocks(self, stage: &mut Stage, picked: &Picked, by: DVec2) {
        for (index, rock) in stage.rocks.iter_mut().enumerate() {
            if picked.has(field!["rocks", index]) {
                rock.at_px = self.inside(DVec2::from(rock.at_px) + by);
                continue;
            }
            for (place, corner) in rock.corners_px.iter_mut().enumerate() {
                if picked.has(field!["rocks", index, "corners_px", place]) {
                    *corner = offset(DVec2::from(*corner) + by);
                }
            }
            if let Some(travel) = &mut rock.travel
                && picked.has_knob("rocks", index, "travel")
            {
                travel.by_px = offset(DVec2::from(travel.by_px) + by);
            }
        }
    }

    fn shift_winds(self, stage: &mut Stage, picked: &Picked, by: DVec2) {
        for (index, wind) in stage.winds.iter_mut().enumerate() {
            if picked.has(field!["winds", index]) {
                wind.at_px = self.inside(DVec2::from(wind.at_px) + by);
            }
            if picked.has_knob("winds", index, "size_px") {
                // The opposite corner stays where it is.
                let size = DVec2::from(wind.size_px);
                let grown = (size + by).max(DVec2::splat(GRID_PX)).round();
                wind.at_px = (DVec2::from(wind.at_px) + (grown - size) / 2.0).into();
                wind.size_px = grown.into();
            }
            if picked.has_knob("winds", index, "push") {
                let push = (DVec2::from(wind.push) * PUSH_PX + by).round() / PUSH_PX;
                wind.push = push.to_array().map(|it| tidy(it.clamp(-MAX_PUSH, MAX_PUSH)));
            }
        }
    }

    /// Puts a point in its place along a line, beside any that has its x, and returns it as put.
    pub(super) fn insert(self, line: &mut Vec<[f64; 2]>, [x, y]: [f64; 2]) -> [f64; 2] {
        let width = self.tuning.arena.width_px;
        let is_free =
            |x: &f64| (0.0..=width).contains(x) && line.iter().all(|point| point[0] != *x);
        let mut nearest = (0..=line.len()).flat_map(|step| [x + step as f64, x - step as f64]);
        let x = nearest.find(is_free).unwrap_or(x);
        let place = line.partition_point(|point| point[0] < x);
        let mut neighbours =
            line.iter().skip(place.saturating_sub(1)).take(2).map(|point| point[1]);
        let level = neighbours.find(|level| self.snapping && (level - y).abs() < GRID_PX / 2.0);
        line.insert(place, [x, level.unwrap_or(y)]);
        line[place]
    }
}

/// Puts the lines' points back in order, after some have passed others.
pub(super) fn sort_lines(stage: &mut Stage) {
    for line in Line::BOTH {
        line.points_mut(stage).sort_by(|a, b| a[0].total_cmp(&b[0]));
    }
}

/// Pins the true body to `slot`, or frees it if it is pinned there.
pub(super) fn toggle_pin(stage: &mut Stage, slot: usize) {
    for (index, other) in stage.slots.iter_mut().enumerate() {
        other.pinned = index == slot && !other.pinned;
    }
}

/// Unsets what the picked knobs stand for: headings become random, and bodies and rocks stand still.
pub(super) fn drop_knobs(stage: &mut Stage, picked: &Picked) {
    for (index, rival) in stage.rivals.iter_mut().enumerate() {
        rival.heading_rad.take_if(|_| picked.has_knob("rivals", index, "heading_rad"));
    }
    for (index, slot) in stage.slots.iter_mut().enumerate() {
        slot.walk.take_if(|_| picked.has_knob("slots", index, "walk"));
    }
    for (index, rock) in stage.rocks.iter_mut().enumerate() {
        rock.travel.take_if(|_| picked.has_knob("rocks", index, "travel"));
    }
}
