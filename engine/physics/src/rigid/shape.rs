//! What a rigid body is made of.

use std::sync::{Arc, OnceLock};

use glam::{Quat, Vec3};
use nightjar_scene::{Bounds, Primitive, Ray};
use rapier3d::{
    math,
    parry::{mass_properties::MassProperties, shape::Cylinder},
    prelude::SharedShape,
};

use crate::{Collider, Hit, MeshCollider, Pose};

/// A hull that is thinner than this has too little volume to have a mass, and becomes a box this thick.
const THINNEST_M: f32 = 0.02;
const RIM_M: f32 = 0.01;

/// Convex shapes that move as one, about the body's own origin. Clones share it.
#[derive(Clone, Debug)]
pub struct BodyShape(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    colliders: Vec<Collider>,
    hull: Option<MeshCollider>,
    bounds: Bounds,
    /// Made when the body first wakes, since a world is built again at each step of a drag.
    built: OnceLock<Built>,
}

/// A shape as rapier has it.
#[derive(Debug)]
pub(super) struct Built {
    pub shape: SharedShape,
    /// Where that is in the body.
    pub offset: math::Pose,
    /// Those of one kilogram, in the body's own space.
    pub unit_mass: MassProperties,
}

impl BodyShape {
    /// A box, sphere, cylinder or other primitive, with its middle at the origin.
    pub fn primitive(primitive: Primitive, size_m: Vec3) -> Self {
        let part =
            Collider { primitive, center: Vec3::ZERO, rotation: Quat::IDENTITY, size_m, tag: 0 };
        Self::new(vec![part], None).expect("it has a part")
    }

    /// Primitives, and a model's hull as [`hull_of`](crate::hull_of) gives it. `None` if there are neither.
    pub fn new(colliders: Vec<Collider>, hull: Option<MeshCollider>) -> Option<Self> {
        let bounds =
            colliders.iter().map(Collider::bounds).chain(hull.iter().map(MeshCollider::bounds));
        let bounds = bounds.reduce(Bounds::union)?;
        Some(Self(Arc::new(Parts { colliders, hull, bounds, built: OnceLock::new() })))
    }

    /// The box that holds it, in the body's own space.
    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    /// Its primitives, where they are when the body is in `pose`.
    pub fn colliders(&self, pose: Pose) -> impl Iterator<Item = Collider> {
        self.0.colliders.iter().map(move |own| Collider {
            center: pose.world_from_own(own.center),
            rotation: pose.rotation * own.rotation,
            ..*own
        })
    }

    /// Its hull, where that is when the body is in `pose`.
    pub fn hull(&self, pose: Pose) -> Option<MeshCollider> {
        let mut hull = self.0.hull.clone()?;
        hull.placement.foot = pose.world_from_own(hull.placement.foot);
        hull.placement.rotation = pose.rotation * hull.placement.rotation;
        Some(hull)
    }

    /// Whether a point of the world is inside it, when the body is in `pose`.
    pub fn holds(&self, pose: Pose, point: Vec3) -> bool {
        self.0.bounds.distance(pose.own_from_world(point)) == 0.0
            && self.built().shape.contains_point(&self.built().pose(pose), point)
    }

    /// How many convex shapes it is made of.
    pub(super) fn parts(&self) -> usize {
        self.0.colliders.len() + usize::from(self.0.hull.is_some())
    }

    /// How far it reaches from the body's origin.
    pub(super) fn reach_m(&self) -> f32 {
        self.0.bounds.max.max(-self.0.bounds.min).length()
    }

    /// Where a ray first meets it, when the body is in `pose`.
    pub fn cast(&self, pose: Pose, ray: Ray) -> Option<Hit> {
        let own = pose.own_ray(ray);
        self.0.bounds.span(own)?;
        let hits = self.0.colliders.iter().filter_map(|part| part.cast(own));
        let hits = hits.chain(self.0.hull.iter().filter_map(|hull| hull.cast(own)));
        let hit = hits.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))?;
        Some(Hit::new(ray, hit.distance_m, pose.rotation * hit.normal, hit.surface))
    }

    pub(super) fn built(&self) -> &Built {
        self.0.built.get_or_init(|| {
            let parts = self.0.colliders.iter().map(|part| (part.pose(), rounded(part.shape())));
            let mut parts: Vec<_> = parts.chain(self.0.hull.iter().map(convex)).collect();
            let (offset, shape) = match parts.len() {
                1 => parts.remove(0),
                _ => (math::Pose::IDENTITY, SharedShape::compound(parts)),
            };
            let mut unit_mass = shape.mass_properties(1.0).transform_by(&offset);
            unit_mass.set_mass(1.0, true);
            Built { shape, offset, unit_mass }
        })
    }
}

impl PartialEq for BodyShape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.colliders == other.0.colliders && self.0.hull == other.0.hull)
    }
}

impl Built {
    /// Where rapier's shape is, when the body is in `pose`.
    pub(super) fn pose(&self, pose: Pose) -> math::Pose {
        pose.to_rapier() * self.offset
    }
}

/// A cylinder with a rounded rim, or any other shape as it is. While two sink into each other by less
/// than the rounding, parry finds their contact without its slow search for the depth.
fn rounded(shape: SharedShape) -> SharedShape {
    let Some(&Cylinder { half_height, radius }) = shape.as_cylinder() else { return shape };
    let rim_m = RIM_M.min(half_height.min(radius) / 8.0);
    SharedShape::round_cylinder(half_height - rim_m, radius - rim_m, rim_m)
}

fn convex(hull: &MeshCollider) -> (math::Pose, SharedShape) {
    let bounds = hull.bounds();
    let points = || {
        Vec::from_iter(hull.shape.vertices().iter().map(|&it| hull.placement.world_from_model(it)))
    };
    let least_volume_m3 = THINNEST_M * bounds.half().x * bounds.half().y * bounds.half().z;
    let shape = (2.0 * bounds.half().min_element() >= THINNEST_M)
        .then(|| SharedShape::convex_hull(&points()));
    match shape.flatten().filter(|shape| shape.mass_properties(1.0).mass() > least_volume_m3) {
        Some(shape) => (math::Pose::IDENTITY, shape),
        None => {
            let half = bounds.half().max(Vec3::splat(THINNEST_M / 2.0));
            (
                math::Pose::from_translation(bounds.center()),
                SharedShape::cuboid(half.x, half.y, half.z),
            )
        }
    }
}
