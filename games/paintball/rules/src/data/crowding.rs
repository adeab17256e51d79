//! The limits on how much a map holds, in all and in one place.
//!
//! Each step of a player, and each probe of a bot's, tests every solid part near it.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use nightjar_scene::{ModelInstance, Part};

use super::{Object, Prop};

const MAX_PARTS: usize = 200_000;
const MAX_TRIANGLES: usize = 20_000_000;
const MAX_LIGHTS: usize = 20_000;
const MAX_SOLIDS_IN_A_CELL: i32 = 2000;
const CELLS_A_SIDE: usize = 32;

/// What one of a prop adds to a map.
#[derive(Clone, Copy)]
pub(super) struct Bulk {
    parts: usize,
    triangles: usize,
    lights: usize,
    colliders: i32,
    /// How far its solid parts reach from its foot, along each axis.
    pub(super) reach_m: DVec3,
}

impl Bulk {
    pub(super) fn of(prop: &Prop, model: Option<ModelInstance>) -> Self {
        let model = model.and_then(|it| Some((it.shape?, it.placement)));
        // A map is checked again only for the models that are solid on it, so no other may count.
        let model = model.filter(|_| prop.solid_model().is_some());
        let mesh =
            model.as_ref().map(|(shape, placement)| placement.bounds_in_world(&shape.bounds()));
        let colliders = || prop.solid_parts().map(|part| part.solid().bounds()).chain(mesh);
        let reaches_m = colliders().map(|bounds| bounds.max.max(-bounds.min).as_dvec3());
        Self {
            parts: prop.parts.len(),
            triangles: model.as_ref().map_or(0, |(shape, _)| shape.indices().len()),
            lights: prop.all_lights().count(),
            colliders: colliders().count() as i32,
            reach_m: reaches_m.fold(DVec3::ZERO, DVec3::max),
        }
    }
}

/// Counts the solid parts over each cell of a coarse grid.
pub(super) struct Crowding {
    size_m: f64,
    parts: usize,
    triangles: usize,
    lights: usize,
    /// Only the corners of each object's rectangle are marked, so that a vast one costs no more to
    /// add. A cell's count is the sum of the marks at or before it, both ways.
    marks: [[i32; CELLS_A_SIDE + 1]; CELLS_A_SIDE + 1],
}

impl Crowding {
    pub(super) fn new(size_m: f64) -> Self {
        Self {
            size_m,
            parts: 0,
            triangles: 0,
            lights: 0,
            marks: [[0; CELLS_A_SIDE + 1]; CELLS_A_SIDE + 1],
        }
    }

    pub(super) fn add(&mut self, object: &Object, bulk: Bulk) {
        let reach_m = bulk.reach_m * DVec3::from(object.scale);
        let reach_m =
            if object.tilt_deg == [0.0; 2] { reach_m.xz().length() } else { reach_m.length() };
        self.mark(object.at_m.into(), DVec2::splat(reach_m), bulk.colliders);
        self.parts += bulk.parts;
        self.triangles += bulk.triangles;
        self.lights += bulk.lights;
    }

    pub(super) fn add_block(&mut self, block: &Part) {
        let bounds = block.solid().bounds();
        self.mark(
            bounds.center().xz().as_dvec2(),
            bounds.half().xz().as_dvec2(),
            (!block.trim).into(),
        );
        self.parts += 1;
    }

    fn mark(&mut self, at_m: DVec2, reach_m: DVec2, colliders: i32) {
        let cell = |offset_m: DVec2| {
            let place = ((at_m + offset_m) / self.size_m + 0.5) * CELLS_A_SIDE as f64;
            place.as_uvec2().min(UVec2::splat(CELLS_A_SIDE as u32 - 1)).as_usizevec2()
        };
        let (first, end) = (cell(-reach_m), cell(reach_m) + 1);
        for (z, colliders) in [(first.y, colliders), (end.y, -colliders)] {
            self.marks[z][first.x] += colliders;
            self.marks[z][end.x] -= colliders;
        }
    }

    /// What is past its limit, if anything is.
    pub(super) fn fault(&self) -> Option<String> {
        if self.parts > MAX_PARTS {
            return Some(format!(
                "the objects have {} parts in all, and the limit is {MAX_PARTS}: remove some",
                self.parts
            ));
        }
        if self.triangles > MAX_TRIANGLES {
            return Some(format!(
                "the objects' solid models have {} triangles in all, and the limit is {MAX_TRIANGLES}: remove or simplify some",
                self.triangles
            ));
        }
        if self.lights > MAX_LIGHTS {
            return Some(format!(
                "the objects have {} lights in all, and the limit is {MAX_LIGHTS}: remove some",
                self.lights
            ));
        }
        let mut counts = [0; CELLS_A_SIDE];
        let mut worst = (0, [0; 2]);
        for (z, marks) in self.marks.iter().enumerate() {
            let mut along = 0;
            for (x, (count, mark)) in counts.iter_mut().zip(marks).enumerate() {
                along += mark;
                *count += along;
                worst = worst.max((*count, [x, z]));
            }
        }
        let (colliders, cell) = worst;
        let [x, z] =
            cell.map(|cell| ((cell as f64 + 0.5) / CELLS_A_SIDE as f64 - 0.5) * self.size_m);
        (colliders > MAX_SOLIDS_IN_A_CELL).then(|| {
            format!("{colliders} solid parts crowd round [{x:.0}, {z:.0}], and the limit is {MAX_SOLIDS_IN_A_CELL}: spread, shrink or remove some")
        })
    }
}
