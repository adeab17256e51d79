//! Rigid bodies.

mod editing;
mod falling;
mod moving;
mod state;

use glam::{Quat, Vec3};
use nightjar_physics::{
    Bodies, BodyEvent, BodyId, BodySet, BodyShape, BodyStatus, CollisionWorld, Pose, RigidBody,
    Surroundings,
};
use nightjar_scene::Primitive;

const TICK_S: f32 = 1.0 / 30.0;
const BARREL_M: Vec3 = Vec3::new(0.9, 1.3, 0.9);

fn body(id: u32, primitive: Primitive, size_m: Vec3, home: Pose) -> RigidBody {
    let mut body = RigidBody::new(BodyId(id), BodyShape::primitive(primitive, size_m), 20.0, home);
    body.tag = id;
    body
}

/// A crate 1 m across, with its middle here.
fn cube(id: u32, middle: [f32; 3]) -> RigidBody {
    body(id, Primitive::Box, Vec3::ONE, Pose::at(middle.into()))
}

/// A barrel on its side, which rolls along x.
fn barrel(id: u32, middle: [f32; 3]) -> RigidBody {
    let rotation = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    body(id, Primitive::Cylinder, BARREL_M, Pose { position: middle.into(), rotation })
}

fn stack(count: u32) -> Vec<RigidBody> {
    (0..count).map(|id| cube(id, [0.0, 0.5 + id as f32, 0.0])).collect()
}

/// Bodies in a world.
struct Scene {
    collision: CollisionWorld,
    set: BodySet,
    bodies: Bodies,
    events: Vec<BodyEvent>,
}

impl Scene {
    fn new(collision: CollisionWorld, bodies: Vec<RigidBody>) -> Self {
        Self { collision, set: BodySet::new(bodies), bodies: Bodies::default(), events: Vec::new() }
    }

    fn run(&mut self, time_s: f32) {
        for _ in 0..(time_s / TICK_S).round() as u32 {
            self.bodies.step(
                &self.set,
                &Surroundings::new(&self.collision, TICK_S),
                &mut self.events,
            );
        }
    }

    fn pose(&self, id: u32) -> Pose {
        self.bodies.pose(self.set.get(BodyId(id)).expect("a body")).expect("it is not gone")
    }

    fn at(&self, id: u32) -> Vec3 {
        self.pose(id).position
    }

    fn status(&self, id: u32) -> BodyStatus {
        self.bodies.status(BodyId(id))
    }

    fn is_asleep(&self) -> bool {
        self.bodies.awake().len() == 0
    }
}
