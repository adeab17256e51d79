//! The map's objects as rigid bodies.

use std::collections::BTreeMap;

use glam::Vec3;
use nightjar_physics::{Bodies, BodyId, BodySet, BodyShape, Pose, RigidBody};
use nightjar_scene::Placement;

use super::{Lamp, World};
use crate::{
    Figure,
    data::{Object, Prop},
};

/// What Settle takes a prop with no mass to weigh.
const FIXED_PROP_KG: f64 = 50.0;

impl World {
    /// The bodies of the objects whose props have a mass. Shapes are taken from `like` where they can be.
    pub(super) fn loose_bodies(&self, like: Option<&Self>) -> BodySet {
        let mut shapes = BTreeMap::new();
        let body = |(index, placement): (usize, &Placement)| {
            let kind = placement.model.filter(|&kind| self.props.props[kind].mass_kg.is_some())?;
            let shape = shapes
                .entry((kind, placement.scale.to_array().map(f32::to_bits)))
                .or_insert_with(|| {
                    let shape = self.templates[kind].body_shape(placement.scale)?;
                    let known =
                        like.and_then(|like| like.bodies.get(id_of(&self.map.objects[index])));
                    Some(
                        known.map(|it| it.shape.clone()).filter(|it| *it == shape).unwrap_or(shape),
                    )
                });
            self.body_with(index, shape.clone()?)
        };
        BodySet::new(self.placements.iter().enumerate().filter_map(body).collect())
    }

    /// The body of the object at `index`, if that is loose.
    pub fn loose(&self, index: usize) -> Option<&RigidBody> {
        let bodies = self.bodies.bodies();
        Some(&bodies[bodies.binary_search_by_key(&(index as u32), |body| body.tag).ok()?])
    }

    /// The body that the object at `index` would be, loose or not. One with nothing solid has none.
    pub fn as_body(&self, index: usize) -> Option<RigidBody> {
        let placement = self.placements.get(index)?;
        self.body_with(index, self.templates[placement.model?].body_shape(placement.scale)?)
    }

    /// The kind of the object whose tag this is.
    pub fn prop_of(&self, tag: u32) -> Option<&Prop> {
        Some(&self.props.props[self.placements.get(tag as usize)?.model?])
    }

    /// Whether `player` has walked into `body`. It then stops no ball and hides nobody,
    /// or one that is too heavy to shove would be a place where they could not be hit.
    pub(crate) fn engulfs(&self, body: &RigidBody, pose: Pose, player: &Figure) -> bool {
        [player.chest(self), player.eye(self)].into_iter().any(|it| body.shape.holds(pose, it))
    }

    /// Every lamp, with those of loose props where `loose` has them.
    pub fn lamps_among<'a>(&'a self, loose: &'a Bodies) -> impl Iterator<Item = Lamp> {
        self.lamps_posed(|body| loose.pose(body))
    }

    /// Every lamp, with those of loose props where `pose` has them.
    pub fn lamps_posed(
        &self,
        pose: impl Fn(&RigidBody) -> Option<Pose>,
    ) -> impl Iterator<Item = Lamp> {
        let carried = self.carried_lamps.iter().filter_map(move |lamp| {
            let position = pose(self.loose(lamp.object as usize)?)?.world_from_own(lamp.position);
            Some(Lamp { position, ..*lamp })
        });
        self.lamps.iter().copied().chain(carried)
    }

    fn body_with(&self, index: usize, shape: BodyShape) -> Option<RigidBody> {
        let (placement, prop) = (&self.placements[index], self.prop_of(index as u32)?);
        let mass_kg =
            prop.mass_kg.unwrap_or(FIXED_PROP_KG) as f32 * Vec3::element_product(placement.scale);
        let mut body =
            RigidBody::new(id_of(&self.map.objects[index]), shape, mass_kg, Pose::of(placement));
        body.friction = prop.friction.map_or(body.friction, |it| it as f32);
        body.bounce = prop.bounce_percent.map_or(body.bounce, |it| (it / 100.0) as f32);
        body.tag = index as u32;
        Some(body)
    }
}

/// An object is known by its place, so that it keeps its body through every edit but a move.
fn id_of(object: &Object) -> BodyId {
    let Object { at_m: [x, z], above_m, y_m, yaw_deg, tilt_deg: [pitch, roll], .. } = *object;
    // Adding 0 turns -0 into 0.
    let place = [x, z, above_m.or(y_m).unwrap_or(0.0), yaw_deg, pitch, roll].map(|it| it + 0.0);
    BodyId::of(&place)
}
