//! What moves besides the farmer: pumpkins to roll into pens, and lifts.

use std::f32::consts::TAU;

use nightjar_core::glam::{Quat, Vec3};
use nightjar_core::libm::cosf;
use nightjar_physics::{
    BodyEvent, BodyId, BodySet, BodyShape, Collider, Kinematic, MoveParams, Pose, RigidBody,
    Surroundings, Terrain,
};
use nightjar_scene::Primitive;

use crate::data::{Map, Models, Spot, Tuning};
use crate::rules::{Event, State, TICK_S, World};

const FARMER_KG: f32 = 70.0;
const PEN_M: Vec3 = Vec3::new(2.4, 2.0, 2.4);
/// A lift is a post that sinks into the ground, so nobody is ever under it.
const LIFT_WIDTH_M: f32 = 2.2;

/// A body for each pumpkin. It is known by its place, so moving one in the editor leaves the others alone.
pub(crate) fn pumpkins(
    map: &Map,
    models: &Models,
    tuning: &Tuning,
    ground: &Terrain,
) -> Option<BodySet> {
    let parts = models.pumpkin.iter().filter(|part| !part.trim);
    let shape = BodyShape::new(parts.map(|part| Collider::of(&part.solid(), 0)).collect(), None)?;
    let pumpkin = |(spot, index): (&Spot, u32)| {
        let home = Pose::at(ground.point_above(spot.at_m, spot.above_m));
        let mut body =
            RigidBody::new(BodyId::of(spot), shape.clone(), tuning.pumpkin_kg as f32, home);
        body.bounce = 0.35;
        body.tag = index;
        body
    };
    Some(BodySet::new(map.pumpkins.iter().zip(0..).map(pumpkin).collect()))
}

impl World {
    /// The lifts, when they have run for `ticks`. Each rises as far as its spot is above the ground.
    pub(crate) fn lifts(&self, ticks: f32) -> impl Iterator<Item = Collider> {
        let raised = (1.0 - cosf(TAU * ticks * TICK_S / self.tuning.lift_s as f32)) / 2.0;
        self.map.lifts.iter().map(move |spot| {
            let size_m = Vec3::new(LIFT_WIDTH_M, spot.above_m.abs() as f32 + 1.0, LIFT_WIDTH_M);
            let top = self
                .collision
                .terrain()
                .point_above(spot.at_m, 0.1 + spot.above_m * f64::from(raised));
            upright(top - Vec3::Y * size_m.y / 2.0, size_m)
        })
    }
}

impl State {
    /// Moves the lifts on by a tick.
    pub(crate) fn run_lifts(&mut self, world: &World) -> Vec<Kinematic> {
        let before = world.lifts(self.lift_ticks as f32);
        self.lift_ticks += 1;
        let moves = world.lifts(self.lift_ticks as f32).zip(before);
        moves.map(|(now, before)| Kinematic::moved_by(now, now.center - before.center)).collect()
    }

    /// Has the farmer, who was at `from`, shove the pumpkins, and lets them roll.
    pub(crate) fn roll_pumpkins(
        &mut self,
        world: &World,
        params: &MoveParams,
        from: Vec3,
        lifts: &[Kinematic],
        events: &mut Vec<Event>,
    ) {
        let (set, feet, ground) = (&world.pumpkins, self.body.feet, world.collision.terrain());
        self.pumpkins.shove(set, params.capsule, feet, (feet - from) / TICK_S, FARMER_KG);

        let pen = |spot: &Spot| upright(ground.point_above(spot.at_m, spot.above_m), PEN_M);
        let around = Surroundings {
            gravity_m_per_s2: params.gravity_m_per_s2,
            kinematics: lifts,
            triggers: &Vec::from_iter(world.map.pens.iter().map(pen)),
            ..Surroundings::new(&world.collision, TICK_S)
        };
        let mut happened = Vec::new();
        self.pumpkins.step(set, &around, &mut happened);
        for event in happened {
            match event {
                BodyEvent::Contact { speed_m_per_s, .. } => {
                    events.push(Event::Bumped { speed_m_per_s })
                }
                BodyEvent::Entered { body, .. } if !self.is_over => {
                    let Some(pose) = set.get(body).and_then(|it| self.pumpkins.pose(it)) else {
                        continue;
                    };
                    self.pumpkins.remove(set, body);
                    self.penned += 1;
                    events.push(Event::Penned(pose.position));
                }
                _ => {}
            }
        }
    }
}

fn upright(center: Vec3, size_m: Vec3) -> Collider {
    Collider { primitive: Primitive::Cylinder, center, rotation: Quat::IDENTITY, size_m, tag: 0 }
}
