//! The bodies that a map has, and where each starts.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles};
use nightjar_scene::Bounds;
use rapier3d::parry::mass_properties::MassProperties;
use serde::{Deserialize, Serialize};

use super::BodyShape;
use crate::{Pose, grid::Grid};

/// What a game's state calls a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BodyId(pub u32);

impl BodyId {
    /// The id that follows from a name, or from anything else that tells a body apart in the data.
    ///
    /// Give it the object's place, and moving that puts the body there and leaves the others alone.
    /// Never give it an index in a list.
    pub fn of(name: &impl Serialize) -> Self {
        Self(nightjar_core::state_hash(name) as u32)
    }
}

/// Something that falls, rolls and can be knocked about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidBody {
    /// Its name in the state.
    pub id: BodyId,
    /// Its shape, which is equally dense all through.
    pub shape: BodyShape,
    /// Its mass.
    pub mass_kg: f32,
    /// 0 slides like ice, and 1 grips like rubber. The lower of two that touch counts.
    pub friction: f32,
    /// The share of its speed that it keeps after hitting something. The higher of the two counts.
    pub bounce: f32,
    /// Where it starts. With `None` it is absent until the game [places](super::Bodies::place) it.
    pub home: Option<Pose>,
    /// The caller's name for it, which a [`Hit`](crate::Hit) gives back.
    pub tag: u32,
}

impl RigidBody {
    /// The friction of wood.
    pub const USUAL_FRICTION: f32 = 0.6;
    /// The bounce of wood.
    pub const USUAL_BOUNCE: f32 = 0.15;
    /// Masses are held to this range, within which the solver's sums stay finite.
    const MASS_KG: (f32, f32) = (0.001, 1e7);

    /// One that starts at `home`, with the usual friction and bounce.
    pub fn new(id: BodyId, shape: BodyShape, mass_kg: f32, home: Pose) -> Self {
        let (friction, bounce) = (Self::USUAL_FRICTION, Self::USUAL_BOUNCE);
        Self { id, shape, mass_kg, friction, bounce, home: Some(home), tag: 0 }
    }

    /// The upright box that holds it when it is in `pose`.
    pub fn bounds(&self, pose: Pose) -> Bounds {
        pose.bounds_in_world(&self.shape.bounds())
    }

    /// The furthest that any of it goes between two poses, or a little more.
    pub fn travel_m(&self, from: Pose, to: Pose) -> f32 {
        from.travel_m(to, &self.shape.bounds())
    }

    pub(super) fn mass(&self) -> MassProperties {
        let mut mass = self.shape.built().unit_mass;
        mass.set_mass(self.mass_kg.clamp(Self::MASS_KG.0, Self::MASS_KG.1), true);
        mass
    }

    /// Where its centre of mass is when it is in `pose`.
    pub(super) fn center(&self, pose: Pose) -> glam::Vec3 {
        pose.world_from_own(self.shape.built().unit_mass.local_com)
    }
}

/// All of a map's bodies. It follows from the data alone, so it belongs in a game's world.
#[derive(Debug, Default)]
pub struct BodySet {
    /// As they were given.
    bodies: Vec<RigidBody>,
    /// Their ids in order, each with its index.
    ids: Vec<(BodyId, u32)>,
    /// The index of each that has a home, and the box that holds it there.
    homes: Vec<(u32, Bounds)>,
    grid: Option<Grid>,
    reach_m: f32,
}

impl BodySet {
    /// The most bodies that a map should have. More do work, but not in a tick's time when all are awake.
    pub const MAX_BODIES: usize = 2000;

    /// A body whose id is taken by an earlier one is given the next that is free.
    pub fn new(mut bodies: Vec<RigidBody>) -> Self {
        let mut taken = BTreeSet::new();
        for body in &mut bodies {
            while !taken.insert(body.id) {
                body.id.0 = body.id.0.wrapping_add(1);
            }
        }
        let mut ids: Vec<_> = bodies.iter().map(|body| body.id).zip(0..).collect();
        ids.sort_unstable();
        let home = |(index, body): (u32, &RigidBody)| Some((index, body.bounds(body.home?)));
        let homes: Vec<_> = (0..).zip(&bodies).filter_map(home).collect();
        let boxes: Vec<_> = homes.iter().map(|(_, bounds)| *bounds).collect();
        let grid = boxes
            .iter()
            .copied()
            .reduce(Bounds::union)
            .map(|all| Grid::new((2.0 * all.max.max(-all.min).xz()).max(Vec2::ONE), &boxes));
        let reach_m = bodies.iter().map(|body| body.shape.reach_m()).fold(0.0, f32::max);
        Self { bodies, ids, homes, grid, reach_m }
    }

    /// The bodies, in the order given.
    pub fn bodies(&self) -> &[RigidBody] {
        &self.bodies
    }

    /// The body called `id`.
    pub fn get(&self, id: BodyId) -> Option<&RigidBody> {
        let nth = self.ids.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(&self.bodies[self.ids[nth].1 as usize])
    }

    /// The ids from `first` on, in order.
    pub(super) fn ids_from(&self, first: BodyId) -> impl Iterator<Item = BodyId> {
        self.ids[self.ids.partition_point(|(id, _)| *id < first)..].iter().map(|(id, _)| *id)
    }

    /// How far the largest reaches from its origin.
    pub(super) fn reach_m(&self) -> f32 {
        self.reach_m
    }

    /// Visits the bodies whose homes meet `around`, some more than once.
    pub(super) fn homes_near<'a>(&'a self, around: &Bounds, mut visit: impl FnMut(&'a RigidBody)) {
        let Some(grid) = &self.grid else { return };
        grid.near(around, |nth| {
            let (index, bounds) = &self.homes[nth];
            if bounds.meets(around) {
                visit(&self.bodies[*index as usize]);
            }
        });
    }
}
