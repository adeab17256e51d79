//! One step of rapier, on a world that holds only the awake bodies and what is near them.

use std::{collections::BTreeMap, sync::Arc};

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

/// The most pairs of shapes that may touch in one step, which bounds its time and memory. A heap of
/// all the bodies that a map may have has fewer, unless they are inside each other. The rest stand still.
const MAX_PAIRS: usize = 30_000;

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
    let reach = |(body, it): (&&RigidBody, &Awake)| {
        body.bounds(it.pose).grown(Vec3::splat(reach_m(body, it, span.time_s)))
    };
    let reaches: Vec<_> = bodies.iter().zip(&*awake).map(reach).collect();
    let (count, colliders) = affordable(bodies, &reaches, around);
    let (bodies, awake, reaches) = (&bodies[..count], &mut awake[..count], &reaches[..count]);

    let mut solver = Solver::new(around, span, count);
    let handles: Vec<_> =
        bodies.iter().zip(&*awake).map(|(body, it)| solver.add_body(body, it)).collect();
    solver.add_solids(around, colliders, reaches);
    solver.add_kinematics(around, reaches, span);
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
    let arms_m = longest_arms_m(bodies, awake, supports);
    for ((awake, handle), arm_m) in awake.iter_mut().zip(handles).zip(arms_m) {
        let moved = &world.bodies[handle];
        awake.pose = Pose { position: moved.translation(), rotation: moved.rotation().normalize() };
        awake.velocity = moved.linvel();
        awake.spin = moved.angvel();
        if arm_m > 0.0 {
            let braking_m_per_s = ROLLING_RESISTANCE * around.gravity_m_per_s2.abs() * span.time_s;
            awake.spin -= awake.spin.clamp_length_max(braking_m_per_s / arm_m);
            if awake.spin == Vec3::ZERO && awake.velocity.length() < braking_m_per_s {
                awake.velocity = Vec3::ZERO;
            }
        } else if around.gravity_m_per_s2 != 0.0 {
            // However weak gravity is, what nothing holds is falling.
            awake.still_s = 0.0;
        }
    }
    touching
}

/// How many of `bodies`, from the first, can be solved together, and the indices of the colliders near those.
fn affordable(
    bodies: &[&RigidBody],
    reaches: &[Bounds],
    around: &Surroundings<'_>,
) -> (usize, Vec<usize>) {
    let (mut pairs, mut colliders) = (0, Vec::new());
    for (index, (body, reach)) in bodies.iter().zip(reaches).enumerate() {
        let near = around.collision.collider_indices_near(reach);
        let earlier = bodies.iter().zip(&reaches[..index]).filter(|(_, other)| other.meets(reach));
        pairs += body.shape.parts() * near.len();
        pairs +=
            earlier.map(|(other, _)| body.shape.parts().max(other.shape.parts())).sum::<usize>();
        if pairs > MAX_PAIRS && index > 0 {
            return (index, colliders);
        }
        colliders.extend(near);
    }
    (bodies.len(), colliders)
}

/// For each body, how far from its centre of mass it is held, or 0 if it is not. That is the radius on
/// which it rolls, or topples.
fn longest_arms_m(bodies: &[&RigidBody], awake: &[Awake], supports: &[Support]) -> Vec<f32> {
    let index = |id| awake.binary_search_by_key(&id, |it| it.id).ok();
    let center = |index: usize| bodies[index].center(awake[index].pose);
    let mut arms_m = vec![0.0_f32; bodies.len()];
    for (support, own) in supports.iter().filter_map(|it| Some((it, index(it.body)?))) {
        for index in [Some(own), support.other.and_then(index)].into_iter().flatten() {
            arms_m[index] = arms_m[index].max(center(index).distance(center(own) + support.arm));
        }
    }
    arms_m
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
        self.members.push(Member {
            what,
            address,
            pose,
            center: Vec3::ZERO,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
        });
    }

    /// Adds the ground, those `colliders`, and the meshes that meet any of `reaches`.
    fn add_solids(
        &mut self,
        around: &Surroundings<'_>,
        mut colliders: Vec<usize>,
        reaches: &[Bounds],
    ) {
        // It only stands in for the ground, as a shape that is near everything.
        self.add_solid(Touched::Ground, math::Pose::IDENTITY, SharedShape::halfspace(Vec3::Y));
        let mut meshes = BTreeMap::<_, Vec<_>>::new();
        for reach in reaches {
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
