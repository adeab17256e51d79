//! Has rapier take its contacts from [`Contacts`], and ask parry all else.

use std::sync::Arc;

use glam::Vec3;
use rapier3d::{
    geometry::{ContactData, ContactManifold, ContactManifoldData},
    math::Pose,
    parry::{
        query::{
            ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
            NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
            ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
            details::NormalConstraints,
        },
        shape::Shape,
    },
};

use super::contacts::Contacts;

pub(super) struct Dispatcher(pub Arc<Contacts>);

/// Methods that do what parry's own dispatcher does.
macro_rules! as_usual {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)*) => {$(
        fn $name(&self, $($argument: $kind),*) -> Result<$answer, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),*)
        }
    )*};
}

impl QueryDispatcher for Dispatcher {
    as_usual! {
        fn intersection_test(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        fn distance(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        fn contact(pose: &Pose, a: &dyn Shape, b: &dyn Shape, ahead_m: f32) -> Option<Contact>;
        fn closest_points(pose: &Pose, a: &dyn Shape, b: &dyn Shape, most_m: f32) -> ClosestPoints;
        fn cast_shapes(
            pose: &Pose, velocity: Vec3, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        fn cast_shapes_nonlinear(
            motion_a: &NonlinearRigidMotion, a: &dyn Shape,
            motion_b: &NonlinearRigidMotion, b: &dyn Shape,
            from_s: f32, to_s: f32, stops_inside: bool
        ) -> Option<ShapeCastHit>;
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        _: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        ahead_m: f32,
        manifolds: &mut Vec<ContactManifold>,
        _: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        *manifolds = self.0.manifolds([a, b], ahead_m)?;
        Ok(())
    }

    as_usual! {
        fn contact_manifold_convex_convex(
            pose: &Pose, a: &dyn Shape, b: &dyn Shape,
            normals_a: Option<&dyn NormalConstraints>, normals_b: Option<&dyn NormalConstraints>,
            ahead_m: f32, manifold: &mut ContactManifold
        ) -> ();
    }
}
