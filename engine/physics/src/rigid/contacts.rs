//! The contacts between two colliders of rapier's world: handing them to it, and reading what it made of them.

use std::sync::Arc;

use glam::Vec3;
use rapier3d::{
    geometry::{ContactManifold, ContactPair},
    math::Pose,
    parry::{
        query::{DefaultQueryDispatcher, PersistentQueryDispatcher, TrackedContact, Unsupported},
        shape::{PackedFeatureId, Shape},
    },
};

use super::{
    BodyEvent, BodyId, Touched, ground,
    patch::{ContactPatch, Touch, patches},
    support::Support,
};
use crate::Terrain;

/// One collider of rapier's world, as it was before the step.
pub(super) struct Member {
    pub what: Touched,
    /// That of its shape, which no other member shares. It is all that rapier tells a dispatcher.
    pub address: usize,
    pub pose: Pose,
    pub center: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
}

impl Member {
    fn id(&self) -> Option<BodyId> {
        if let Touched::Body(id) = self.what { Some(id) } else { None }
    }

    fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.center)
    }
}

pub(super) fn address(shape: &dyn Shape) -> usize {
    std::ptr::from_ref(shape).addr()
}

/// All that contacts are made from in one step.
pub(super) struct Contacts {
    terrain: Arc<Terrain>,
    /// Numbered as rapier's colliders are. The bodies come first, in order of id.
    members: Vec<Member>,
    /// Their indices, in order of address.
    by_address: Vec<usize>,
    /// Those of the last step, in order of the two ids.
    supports: Vec<Support>,
}

/// Two members, of which the first is a body.
struct Pair<'a> {
    body: &'a Member,
    other: &'a Member,
    /// Whether rapier has them in that order.
    is_in_order: bool,
}

impl Contacts {
    pub(super) fn new(terrain: Arc<Terrain>, members: Vec<Member>, supports: Vec<Support>) -> Self {
        let mut by_address: Vec<_> = (0..members.len()).collect();
        by_address.sort_unstable_by_key(|&index| members[index].address);
        Self { terrain, members, by_address, supports }
    }

    fn pair(&self, [first, second]: [usize; 2]) -> Pair<'_> {
        let [body, other] = [first.min(second), first.max(second)].map(|it| &self.members[it]);
        Pair { body, other, is_in_order: first < second }
    }

    /// The manifolds of two members' shapes, with the impulses for the solver to start from.
    pub(super) fn manifolds(
        &self,
        shapes: [&dyn Shape; 2],
        ahead_m: f32,
    ) -> Result<Vec<ContactManifold>, Unsupported> {
        let index = |shape| {
            self.by_address
                [self.by_address.partition_point(|&it| self.members[it].address < address(shape))]
        };
        let pair = self.pair(shapes.map(index));
        let [shape, others] = if pair.is_in_order { shapes } else { [shapes[1], shapes[0]] };
        let mut touches = match pair.other.what {
            Touched::Ground => {
                ground::touches(&self.terrain, shape, &pair.body.pose, pair.body.velocity, ahead_m)
            }
            Touched::Solid(_) | Touched::Kinematic(_) | Touched::Body(_) => {
                pair.touches(shape, others, ahead_m)?
            }
        };
        let ids = (pair.body.id(), pair.other.id());
        let key = |it: &Support| (Some(it.body), it.other);
        let supports = &self.supports[self.supports.partition_point(|it| key(it) < ids)..];
        let supports = &supports[..supports.partition_point(|it| key(it) == ids)];
        Ok(patches(&mut touches).map(|patch| pair.manifold(&patch, supports)).collect())
    }

    /// Adds what the two members of `solved` gave each other to `supports`, and returns their hardest
    /// meeting if it was hard enough to tell of.
    pub(super) fn read(
        &self,
        solved: &ContactPair,
        supports: &mut Vec<Support>,
    ) -> Option<BodyEvent> {
        let pair = self.pair(indices(solved));
        let (body, mut hardest) = (pair.body.id()?, (0.0, Vec3::ZERO));
        for manifold in solved.manifolds() {
            let normal = manifold.data.normal * -pair.sign();
            let (mut total, mut moment) = (0.0, Vec3::ZERO);
            for contact in manifold.points.iter().filter(|it| it.data.impulse > 0.0) {
                let point = pair.body.pose
                    * if pair.is_in_order { contact.local_p1 } else { contact.local_p2 };
                let closing =
                    (pair.other.velocity_at(point) - pair.body.velocity_at(point)).dot(normal);
                hardest = if closing > hardest.0 { (closing, point) } else { hardest };
                total += contact.data.warmstart_impulse;
                moment += (point - pair.body.center) * contact.data.warmstart_impulse;
            }
            // Each point that bears anything has the friction of the whole patch.
            if let Some(bearing) =
                manifold.points.iter().find(|it| it.data.impulse > 0.0 && total > 0.0)
            {
                supports.push(Support {
                    body,
                    other: pair.other.id(),
                    push: normal * total,
                    arm: moment / total,
                    grip: bearing.data.warmstart_tangent_world * pair.sign(),
                    twist: bearing.data.warmstart_twist_impulse,
                });
            }
        }
        let (speed_m_per_s, point) = hardest;
        (speed_m_per_s >= BodyEvent::LEAST_CONTACT_M_PER_S).then_some(BodyEvent::Contact {
            body,
            other: pair.other.what,
            point,
            speed_m_per_s,
        })
    }
}

/// Those of the two members of `pair`.
pub(super) fn indices(pair: &ContactPair) -> [usize; 2] {
    [pair.collider1, pair.collider2].map(|it| it.into_raw_parts().0 as usize)
}

impl Pair<'_> {
    /// Rapier gives impulses as those on its first collider.
    fn sign(&self) -> f32 {
        if self.is_in_order { 1.0 } else { -1.0 }
    }

    /// Parry's contacts of the body's shape and the other's.
    fn touches(
        &self,
        shape: &dyn Shape,
        others: &dyn Shape,
        ahead_m: f32,
    ) -> Result<Vec<Touch>, Unsupported> {
        let (mut manifolds, relative) = (Vec::new(), self.body.pose.inv_mul(&self.other.pose));
        PersistentQueryDispatcher::<(), ()>::contact_manifolds(
            &DefaultQueryDispatcher,
            &relative,
            shape,
            others,
            ahead_m,
            &mut manifolds,
            &mut None,
        )?;
        let mut touches = Vec::new();
        for manifold in &manifolds {
            let pose = manifold.subshape_pos1().map_or(self.body.pose, |own| self.body.pose * *own);
            let normal = pose.rotation * -manifold.local_n1;
            let near = manifold.points.iter().filter(|it| it.dist < ahead_m);
            touches.extend(near.map(|it| Touch {
                point: pose * it.local_p1,
                normal,
                gap_m: it.dist,
            }));
        }
        Ok(touches)
    }

    fn manifold(&self, patch: &ContactPatch, supports: &[Support]) -> ContactManifold {
        let (body, other) = (&self.body.pose, &self.other.pose);
        let mut manifold = ContactManifold::new();
        manifold.local_n1 = body.rotation.inverse() * -patch.normal;
        manifold.local_n2 = other.rotation.inverse() * patch.normal;
        if !self.is_in_order {
            std::mem::swap(&mut manifold.local_n1, &mut manifold.local_n2);
        }
        let support = Support::of(patch, self.body.center, supports);
        let shares = support.map(|it| it.shares(patch, self.body.center)).unwrap_or_default();
        let support = support.filter(|_| shares != [0.0; 4]);
        for (&Touch { point, gap_m, .. }, share) in patch.touches().iter().zip(shares) {
            let own = body.inverse_transform_point(point);
            let others = other.inverse_transform_point(point - patch.normal * gap_m);
            let unknown = PackedFeatureId::UNKNOWN;
            manifold.points.push(TrackedContact::flipped(
                own,
                others,
                unknown,
                unknown,
                gap_m,
                !self.is_in_order,
            ));
            if let Some((support, contact)) = support.zip(manifold.points.last_mut()) {
                // A contact that had no impulse is a new one, and bounces.
                contact.data.impulse = share;
                contact.data.warmstart_impulse = share;
                contact.data.warmstart_tangent_world = support.grip * self.sign();
                contact.data.warmstart_twist_impulse = support.twist;
            }
        }
        manifold
    }
}
