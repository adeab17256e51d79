//! From a prop's parts to their places in the world.

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec3};
use nightjar_physics::{BodyShape, Collider, MeshCollider, Terrain, hull_of};
use nightjar_scene::{Bounds, ModelInstance, Part, Placement, Solid, TriangleMesh};

use super::Lamp;
use crate::data::{Light, Models, Prop, PropCollider};

/// The point at an x and z that is `y_m` high or, without that, `above_m` over the ground.
pub(super) fn foot(
    terrain: &Terrain,
    at_m: [f64; 2],
    above_m: Option<f64>,
    y_m: Option<f64>,
) -> Vec3 {
    let over_ground = terrain.point_above(at_m, above_m.unwrap_or(0.0));
    y_m.map_or(over_ground, |y_m| over_ground.with_y(y_m as f32))
}

/// A prop about its own foot.
#[derive(Debug)]
pub(super) struct Template {
    pub(super) shown: Vec<Solid>,
    pub(super) solid: Vec<Solid>,
    /// It has a shape only if that is collided with: the world is not built again for any other.
    pub(super) model: Option<ModelInstance>,
    /// Whether all that is solid of it blocks sight, as glass and the inside of a hull do not.
    pub(super) is_opaque: bool,
    is_hull: bool,
    hull: OnceLock<Arc<TriangleMesh>>,
}

impl Template {
    /// A hull is taken from `like` if that has the same model.
    pub(super) fn new(prop: &Prop, models: &Models, like: &[Self]) -> Self {
        let is_solid = prop.solid_model().is_some();
        let model = models
            .instance(prop)
            .map(|it| ModelInstance { shape: it.shape.filter(|_| is_solid), ..it });
        // Only what is convex can be a rigid body.
        let is_hull = prop.collider == Some(PropCollider::Hull) || prop.mass_kg.is_some();
        let known = like.iter().filter(|_| is_hull).find(|it| it.is_hull && it.model == model);
        let is_opaque = prop.model.is_none_or(|path| {
            is_solid && !is_hull && models.valid.get(path.as_str()).is_some_and(|it| it.is_opaque)
        });
        Self {
            is_opaque,
            shown: prop.shown_parts().map(Part::solid).collect(),
            solid: prop.solid_parts().map(Part::solid).collect(),
            hull: known.map(|it| it.hull.clone()).unwrap_or_default(),
            is_hull,
            model,
        }
    }

    /// What is solid of its model, where a copy stands.
    pub(super) fn mesh(&self, placement: &Placement, tag: u32) -> Option<MeshCollider> {
        let ModelInstance { shape, placement, .. } = self.model.as_ref()?.placed(placement);
        let shape = shape?;
        let shape = if self.is_hull { self.hull(&shape) } else { shape };
        Some(MeshCollider { shape, placement, tag })
    }

    /// The shape of a copy of this scale as a rigid body, if any of it is solid.
    pub(super) fn body_shape(&self, scale: Vec3) -> Option<BodyShape> {
        let own = Placement { scale, ..Placement::ORIGIN };
        let parts = self.solid.iter().map(|part| Collider::of(&own.place(part), 0));
        let hull =
            self.mesh(&own, 0).map(|mesh| MeshCollider { shape: self.hull(&mesh.shape), ..mesh });
        BodyShape::new(parts.collect(), hull)
    }

    /// The box round what is solid of it or, if nothing is, round its parts.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let mesh = self.mesh(&Placement::ORIGIN, 0).map(|mesh| mesh.bounds());
        let solid = self.solid.iter().map(Solid::bounds).chain(mesh).reduce(Bounds::union);
        solid.or_else(|| self.shown.iter().map(Solid::bounds).reduce(Bounds::union))
    }

    fn hull(&self, shape: &Arc<TriangleMesh>) -> Arc<TriangleMesh> {
        self.hull.get_or_init(|| hull_of(shape)).clone()
    }
}

impl Lamp {
    pub(super) fn new(light: &Light, placement: &Placement, object: u32) -> Self {
        Self {
            position: placement.world_from_model(DVec3::from(light.at_m).as_vec3()),
            color: light.color,
            intensity: light.intensity as f32,
            range_m: light.range_m as f32,
            flicker: (light.flicker_percent / 100.0) as f32,
            object,
        }
    }
}
