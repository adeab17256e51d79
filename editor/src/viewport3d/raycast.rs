//! What the pointer meets in a map, and where things come to rest.

use glam::{DVec2, Vec3, Vec3Swizzles};
use nightjar_physics::{Collider, Hit, MeshCollider};
use nightjar_scene::{ModelInstance, ObjectRef, Ray, Solid};

use super::{EditableMap, Pose};
use crate::Documents;

/// A face whose normal points up less than this is a side, on which nothing can stand.
const LEAST_UPNESS: f32 = 0.6;
/// Something that is put down settles from this far above the pointer's place.
const SETTLE_M: f32 = 0.6;
/// Further than any object can be above the ground.
const FALL_M: f32 = 1000.0;

impl EditableMap {
    /// The first thing that a ray meets, of the ground and the objects that `count`. Trim counts too,
    /// since a click means what is seen.
    pub fn cast(
        &self,
        ray: Ray,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<(Hit, Option<ObjectRef>)> {
        self.cast_parts(ray, counts, true)
    }

    pub(super) fn cast_parts(
        &self,
        mut ray: Ray,
        counts: impl Fn(ObjectRef) -> bool,
        with_trim: bool,
    ) -> Option<(Hit, Option<ObjectRef>)> {
        let mut nearest = self.terrain.cast(ray).map(|hit| (hit, None));
        for (object, placement) in self.objects() {
            ray.length_m = nearest.map_or(ray.length_m, |(hit, _)| hit.distance_m);
            let shape = self.shape(object.list, placement);
            let reach = (shape.hull.center.abs() + shape.hull.size_m / 2.0) * placement.scale;
            let miss = (placement.foot - ray.origin).reject_from_normalized(ray.direction);
            // Any value that is not a number fails this too.
            let is_near = miss.length_squared() <= reach.length_squared() && reach.is_finite();
            if !(is_near && placement.scale.min_element() > 0.0 && counts(object)) {
                continue;
            }
            let parts = shape.parts.iter().filter(|(_, is_trim)| with_trim || !is_trim);
            let hits = parts.filter_map(|(solid, _)| {
                Collider::of(&self.seen(placement.place(solid))?, 0).cast(ray)
            });
            let on_model =
                shape.file.as_ref().and_then(|file| self.cast_model(ray, file.placed(placement)));
            let outside = hits.chain(on_model).filter(|hit| hit.distance_m > 0.0);
            if let Some(hit) = outside.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m)) {
                nearest = Some((hit, Some(object)));
            }
        }
        nearest
    }

    /// Where a ray first meets what the cutaway leaves of `model`.
    fn cast_model(&self, ray: Ray, model: ModelInstance) -> Option<Hit> {
        let mesh = MeshCollider { shape: model.shape?, placement: model.placement, tag: 0 };
        match self.cutaway_m {
            Some(y_m) => mesh.hits(ray).map(|(hit, _)| hit).find(|hit| hit.point.y <= y_m),
            None => mesh.cast(ray),
        }
    }

    /// What the cutaway leaves of `solid`.
    pub(super) fn seen(&self, solid: Solid) -> Option<Solid> {
        self.cutaway_m.map_or(Some(solid), |y_m| solid.cut_at(y_m))
    }

    /// The first place under `from` on which something can stand.
    pub fn support(&self, from: Vec3, counts: impl Fn(ObjectRef) -> bool) -> Vec3 {
        self.bearer(from, counts).0
    }

    /// That place, and the object that it is on.
    pub(super) fn bearer(
        &self,
        from: Vec3,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> (Vec3, Option<ObjectRef>) {
        match self.cast_parts(Ray::down(from, FALL_M), counts, false) {
            Some((hit, Some(object))) => (hit.point, Some(object)),
            _ => (self.on_ground(from.xz()), None),
        }
    }

    /// Where something that reaches `radius_m` round its foot comes to rest if it is put where `ray`
    /// points: on top of what is there, or in front of its side. On something whose height is fixed, so is its own.
    pub fn landing(
        &self,
        documents: &Documents,
        ray: Ray,
        radius_m: f32,
        grid_m: Option<f64>,
        counts: impl Fn(ObjectRef) -> bool,
    ) -> Option<Pose> {
        let (hit, object) = self.cast_parts(ray, &counts, false)?;
        let is_side = object.is_some() && hit.normal.y < LEAST_UPNESS;
        let clearance = hit.normal.xz().normalize_or_zero() * if is_side { radius_m } else { 0.0 };
        let at_m = snapped((hit.point.xz() + clearance).as_dvec2(), grid_m);
        let at = at_m.as_vec2();
        let from_m = hit.point.y + if is_side { 0.0 } else { SETTLE_M };
        let (rest, bearer) = self.bearer(Vec3::new(at.x, from_m, at.y), counts);
        let is_fixed = bearer.is_some_and(|bearer| self.is_fixed(documents, bearer));
        Some(Pose {
            above_m: f64::from(rest.y - self.terrain.height_m(at)),
            is_fixed,
            ..Pose::at(at_m)
        })
    }
}

/// The nearest place on the grid or, with none, the nearest centimetre.
pub(crate) fn snapped(at_m: DVec2, grid_m: Option<f64>) -> DVec2 {
    let step_m = grid_m.unwrap_or(0.01);
    (at_m / step_m).round() * step_m
}
