//! What the tools do to a stage. Each keeps the ground a line from left to right.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use nightjar_core::{DataFile, FieldPath, field};
use nightjar_editor::{Selection, tidy};

use crate::{
    data::{Arena, MAX_GROUND_POINTS, MAX_RIVALS, MAX_SLOTS, RivalStart, Slot, Stage},
    rules::direction,
};

/// What drags snap to, and what an arrow key moves by.
pub(super) const GRID_PX: f64 = 20.0;
/// How far from a rival the knob that aims it is.
pub(super) const AIM_PX: f64 = 170.0;
/// With snapping on, headings are multiples of this.
const HEADING_STEP_RAD: f64 = TAU / 24.0;

/// The selected parts of one stage, by their places in its lists.
#[derive(Clone, Debug, Default)]
pub(super) struct Picked {
    start: bool,
    rivals: Vec<usize>,
    /// Rivals whose aiming knob is selected without them.
    aims: Vec<usize>,
    slots: Vec<usize>,
    ground: Vec<usize>,
}

impl Picked {
    pub(super) fn has_ground(&self) -> bool {
        !self.ground.is_empty()
    }

    pub(super) fn of(selection: &Selection, stage: &str) -> Self {
        let file = Stage::path(stage);
        let has = |field: FieldPath| {
            selection.contains(&nightjar_editor::ValuePath { file: file.clone(), field })
        };
        let (rivals, aims) = selection
            .indices(&file, "rivals")
            .into_iter()
            .partition(|&at| has(field!["rivals", at]));
        let [slots, ground] = ["slots", "ground_px"].map(|list| selection.indices(&file, list));
        Self { start: has(field!["start_px"]), rivals, aims, slots, ground }
    }
}

/// The bounds and habits that every edit of a stage follows.
#[derive(Clone, Copy)]
pub(super) struct Guides<'a> {
    pub(super) arena: &'a Arena,
    pub(super) snapping: bool,
}

impl Guides<'_> {
    fn inside(self, at: DVec2) -> [f64; 2] {
        let corner = dvec2(self.arena.width_px, self.arena.height_px);
        at.min(corner).max(DVec2::ZERO).round().into()
    }

    fn placed(self, at: DVec2) -> [f64; 2] {
        self.inside(if self.snapping { (at / GRID_PX).round() * GRID_PX } else { at })
    }

    fn heading(self, along: DVec2) -> f64 {
        let free = along.x.atan2(-along.y);
        tidy(if self.snapping {
            (free / HEADING_STEP_RAD).round() * HEADING_STEP_RAD
        } else {
            free
        })
    }

    /// Moves what is picked. Ground points keep their places in the list, until it is [sorted](sort_ground).
    pub(super) fn shift(self, stage: &mut Stage, picked: &Picked, by: DVec2) {
        let shifted = |at: [f64; 2]| self.inside(DVec2::from(at) + by);
        if picked.start {
            stage.start_px = shifted(stage.start_px);
        }
        for (index, rival) in stage.rivals.iter_mut().enumerate() {
            if picked.rivals.contains(&index) {
                rival.start_px = shifted(rival.start_px);
            } else if let Some(heading) =
                rival.heading_rad.as_mut().filter(|_| picked.aims.contains(&index))
            {
                *heading = self.heading(direction(*heading) * AIM_PX + by);
            }
        }
        for (_, slot) in
            stage.slots.iter_mut().enumerate().filter(|(index, _)| picked.slots.contains(index))
        {
            slot.x_px = shifted([slot.x_px, 0.0])[0];
        }
        let points = stage.ground_px.iter().enumerate();
        let mut settled: Vec<_> =
            points.filter(|(index, _)| !picked.ground.contains(index)).map(|(_, at)| *at).collect();
        for &index in &picked.ground {
            if let Some(point) = stage.ground_px.get_mut(index) {
                *point = self.insert(&mut settled, shifted(*point));
            }
        }
    }

    /// Puts a point in its place along the ground, beside any that has its x, and returns it as put.
    fn insert(self, ground: &mut Vec<[f64; 2]>, [x, y]: [f64; 2]) -> [f64; 2] {
        let is_free = |x: &f64| {
            (0.0..=self.arena.width_px).contains(x) && ground.iter().all(|point| point[0] != *x)
        };
        let mut nearest = (0..=ground.len()).flat_map(|step| [x + step as f64, x - step as f64]);
        let x = nearest.find(is_free).unwrap_or(x);
        let place = ground.partition_point(|point| point[0] < x);
        let mut neighbours =
            ground.iter().skip(place.saturating_sub(1)).take(2).map(|point| point[1]);
        let level = neighbours.find(|level| self.snapping && (level - y).abs() < GRID_PX / 2.0);
        ground.insert(place, [x, level.unwrap_or(y)]);
        ground[place]
    }

    /// Adds a ground point, and returns its path unless the ground is full.
    pub(super) fn add_point(self, stage: &mut Stage, at: DVec2) -> Result<FieldPath, String> {
        has_room(stage.ground_px.len(), MAX_GROUND_POINTS, "ground points")?;
        let point = self.insert(&mut stage.ground_px, self.placed(at));
        Ok(field![
            "ground_px",
            stage.ground_px.iter().position(|other| *other == point).unwrap_or(0)
        ])
    }

    /// Adds a slot on the ground under `at`, unless one stands there, and returns its path.
    pub(super) fn add_slot(self, stage: &mut Stage, at: DVec2) -> Result<FieldPath, String> {
        let is_there = |slot: &Slot| (slot.x_px - self.placed(at)[0]).abs() < GRID_PX;
        if let Some(index) = stage.slots.iter().position(is_there) {
            return Ok(field!["slots", index]);
        }
        has_room(stage.slots.len(), MAX_SLOTS, "slots")?;
        stage.slots.push(Slot::at(self.placed(at)[0]));
        Ok(field!["slots", stage.slots.len() - 1])
    }

    /// Adds a rival at `at`, aimed at `toward` if there is one.
    pub(super) fn add_rival(
        self,
        stage: &mut Stage,
        kind: &str,
        at: DVec2,
        toward: Option<DVec2>,
    ) -> Result<FieldPath, String> {
        has_room(stage.rivals.len(), MAX_RIVALS, "rivals")?;
        let heading_rad = toward.map(|toward| self.heading(toward - at));
        stage.rivals.push(RivalStart {
            kind: kind.to_owned(),
            start_px: self.placed(at),
            heading_rad,
        });
        Ok(field!["rivals", stage.rivals.len() - 1])
    }
}

/// Puts the ground's points back in order, after some have passed others.
pub(super) fn sort_ground(stage: &mut Stage) {
    stage.ground_px.sort_by(|a, b| a[0].total_cmp(&b[0]));
}

fn has_room(count: usize, most: usize, things: &str) -> Result<(), String> {
    if count < most { Ok(()) } else { Err(format!("A stage can have at most {most} {things}.")) }
}

/// Pins the true body to `slot`, or frees it if it is pinned there.
pub(super) fn toggle_pin(stage: &mut Stage, slot: usize) {
    for (index, other) in stage.slots.iter_mut().enumerate() {
        other.pinned = index == slot && !other.pinned;
    }
}

/// Gives a random heading to each rival whose aiming knob is picked.
pub(super) fn drop_aims(stage: &mut Stage, picked: &Picked) {
    for (_, rival) in
        stage.rivals.iter_mut().enumerate().filter(|(index, _)| picked.aims.contains(index))
    {
        rival.heading_rad = None;
    }
}
