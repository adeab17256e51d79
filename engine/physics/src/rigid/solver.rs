//! One step of rapier, on a world that holds only the awake bodies and what is near them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec3;
use nightjar_scene::Bounds;
use rapier3d::{
    math,
    prelude::{
        CoefficientCombineRule, ColliderBuilder, ColliderSet, NarrowPhase, PhysicsWorld,
        RigidBodyBuilder, RigidBodyHandle, RigidBodySet, SharedShape,
    },
};

use super::{
    BodyEvent, RigidBody, Surroundings, Touched,
    bodies::{Awake, TOUCH_M},
    contacts::{Contacts, Member, address, indices},
    dispatcher::Dispatcher,
    support::Support,
    triangles,
};
use crate::Pose;

/// Rapier's substeps in a second, though no step has fewer than its usual four.
const SUBSTEPS_PER_S: f32 = 180.0;
/// The share of its weight with which the ground holds back something that rolls. With none, a
/// barrel in a hollow would never sleep.
const ROLLING_RESISTANCE: f32 = 0.08;
/// Contacts are looked for this far ahead at most, which is more than the fastest body goes in a step.
const LOOK_AHEAD_M: f32 = 3.0;

/// The part of a tick that is solved.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub time_s: f32,
    /// The shares of the tick at which it begins and ends.
    pub shares: [f32; 2],
}

struct Solver {
    world: PhysicsWorld,
    /// The awake bodies come first.
    members: Vec<Member>,
}

/// How near something must be for `body` to touch it within `time_s`.
pub(super) fn reach_m(body: &RigidBody, awake: &Awake, time_s: f32) -> f32 {
    let radius_m = body.shape.bounds().half().length();
    let turned_m = (awake.spin.length() * time_s).min(1.0) * radius_m / 2.0;
    TOUCH_M + awake.velocity.length() * time_s + turned_m
}

/// Moves each of `awake`, whose descriptions are `bodies`. Returns the pairs of indices that touch.
pub(super) fn solve(
    bodies: &[&RigidBody],
    awake: &mut [Awake],
    supports: &mut Vec<Support>,
    around: &Surroundings<'_>,
    span: Span,
    events: &mut Vec<BodyEvent>,
) -> Vec<[usize; 2]> {
    let mut solver = Solver::new(around, span, bodies.len());
    let handles: Vec<_> =
        bodies.iter().zip(&*awake).map(|(body, it)| solver.add_body(body, it)).collect();
    let reach = |(body, it): (&&RigidBody, &Awake)| {
        body.bounds(it.pose).grown(Vec3::splat(reach_m(body, it, span.time_s)))
    };
    let reaches: Vec<_> = bodies.iter().zip(&*awake).map(reach).collect();
    solver.add_solids(around, &reaches);
    solver.add_kinematics(around, &reaches, span);
    let Solver { mut world, members } = solver;
    let terrain = around.collision.terrain().clone();
    let contacts = Arc::new(Contacts::new(terrain, members, std::mem::take(supports)));
    world.narrow_phase = NarrowPhase::with_query_dispatcher(Dispatcher(contacts.clone()));
    world.step();

    let mut touching = Vec::new();
    for pair in world.narrow_phase.contact_pairs().filter(|it| it.has_any_active_contact()) {
        touching
            .extend(Some(indices(pair)).filter(|pair| pair.iter().all(|&it| it < bodies.len())));
        events.extend(contacts.read(pair, supports));
    }
    supports.sort_by_key(|it| (it.body, it.other));
    let supported: BTreeSet<_> = supports.iter().flat_map(|it| [Some(it.body), it.other]).collect();
    for (index, awake) in awake.iter_mut().enumerate() {
        let moved = &world.bodies[handles[index]];
        awake.pose = Pose { position: moved.translation(), rotation: moved.rotation().normalize() };
        awake.velocity = moved.linvel();
        awake.spin = moved.angvel();
        if supported.contains(&Some(awake.id)) {
            let radius_m = bodies[index].shape.bounds().half().min_element();
            let braking =
                ROLLING_RESISTANCE * around.gravity_m_per_s2.abs() * span.time_s / radius_m;
            awake.spin -= awake.spin.clamp_length_max(braking);
            if awake.spin == Vec3::ZERO && awake.velocity.length() < braking * radius_m {
                awake.velocity = Vec3::ZERO;
            }
        }
    }
    touching
}

impl Solver {
    fn new(around: &Surroundings<'_>, span: Span, bodies: usize) -> Self {
        let mut world = PhysicsWorld {
            gravity: Vec3::NEG_Y * around.gravity_m_per_s2,

            bodies: RigidBodySet::with_capacity(bodies),
            colliders: ColliderSet::with_capacity(2 * bodies),
            ..PhysicsWorld::default()
        };
        let parameters = &mut world.integration_parameters;
        parameters.dt = span.time_s;
        parameters.num_solver_iterations = ((span.time_s * SUBSTEPS_PER_S).round() as usize).max(4);
        parameters.contact_recycling = false;
        parameters.contact_clustering = false;
        // As stiff as against the ground, or a stack would sink by a centimetre.
        parameters.contact_softness = parameters.static_contact_softness;
        // Its sweeps would take the ground's stand-in for the ground. Looking ahead does their work.
        parameters.max_ccd_substeps = 0;
        Self { world, members: Vec::with_capacity(2 * bodies) }
    }

    fn add_body(&mut self, body: &RigidBody, awake: &Awake) -> RigidBodyHandle {
        let (built, &Awake { pose, velocity, spin, .. }) = (body.shape.built(), awake);
        let moving = RigidBodyBuilder::dynamic()
            .pose(pose.to_rapier())
            .linvel(velocity)
            .angvel(spin)
            .additional_mass_properties(body.mass())
            .soft_ccd_prediction(LOOK_AHEAD_M)
            .can_sleep(false);
        let shape = SharedShape(built.shape.clone_dyn().into());
        let address = address(&*shape);
        let collider = ColliderBuilder::new(shape)
            .position(built.offset)
            .density(0.0)
            .friction(body.friction)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(body.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        let (what, center) = (Touched::Body(body.id), body.center(pose));
        self.members.push(Member { what, address, pose: built.pose(pose), center, velocity, spin });
        self.world.insert(moving, collider).0
    }

    fn add_solid(&mut self, what: Touched, pose: math::Pose, shape: SharedShape) {
        let address = address(&*shape);
        self.world.insert_collider(gripping(shape).position(pose), None);
        let (center, velocity, spin) = Default::default();
        self.members.push(Member { what, address, pose, center, velocity, spin });
    }

    /// Adds the ground, and the solids that meet any of `reaches`.
    fn add_solids(&mut self, around: &Surroundings<'_>, reaches: &[Bounds]) {
        // It only stands in for the ground, as a shape that is near everything.
        self.add_solid(Touched::Ground, math::Pose::IDENTITY, SharedShape::halfspace(Vec3::Y));
        let (mut colliders, mut meshes) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for reach in reaches {
            colliders.extend(around.collision.collider_indices_near(reach));
            for index in around.collision.mesh_indices_near(reach) {
                meshes.entry(index).or_default().push(*reach);
            }
        }
        colliders.sort_unstable();
        colliders.dedup();
        for collider in colliders.into_iter().map(|index| &around.collision.colliders()[index]) {
            self.add_solid(Touched::Solid(collider.tag), collider.pose(), collider.shape());
        }
        for (index, reaches) in meshes {
            let mesh = &around.collision.meshes()[index];
            if let Some(shape) = triangles::within(mesh, &reaches) {
                self.add_solid(Touched::Solid(mesh.tag), math::Pose::IDENTITY, shape);
            }
        }
    }

    fn add_kinematics(&mut self, around: &Surroundings<'_>, reaches: &[Bounds], span: Span) {
        for kinematic in around.kinematics {
            let swept = kinematic.swept();
            if !reaches.iter().any(|reach| reach.meets(&swept)) {
                continue;
            }
            let [from, to] = span.shares.map(|share| kinematic.pose(share));
            let velocity = (to.position - from.position) / span.time_s;
            let turn = to.rotation * from.rotation.inverse();
            let spin = (turn * turn.w.signum()).to_scaled_axis() / span.time_s;
            let moving = RigidBodyBuilder::kinematic_velocity_based()
                .pose(from.to_rapier())
                .linvel(velocity)
                .angvel(spin)
                .soft_ccd_prediction(LOOK_AHEAD_M);
            let shape = kinematic.collider.shape();
            let address = address(&*shape);
            self.world.insert(moving, gripping(shape));
            let what = Touched::Kinematic(kinematic.collider.tag);
            self.members.push(Member {
                what,
                address,
                pose: from.to_rapier(),
                center: from.position,
                velocity,
                spin,
            });
        }
    }
}

/// A collider against which a body's own friction counts.
fn gripping(shape: SharedShape) -> ColliderBuilder {
    ColliderBuilder::new(shape).friction(f32::MAX)
}
