//! The loose props in a tick. Players and balls act on them, and they act on no player.

use glam::Vec3;
use nightjar_physics::{BodyEvent, BodyId, Surroundings};
use nightjar_scene::Ray;

use super::{Aim, Avatar, Ball, Event, Figure, State, Struck};
use crate::World;

/// A collapse makes more contacts than can be told apart by ear. Only the hardest are events.
const MAX_KNOCKS_PER_TICK: usize = 3;
/// A pad also throws a prop the way that it faces, at this share of its speed, so that the prop does
/// not come down on it again for ever.
const PAD_FORWARD: f32 = 0.2;

impl State {
    /// Has a player who has stepped from `from` shove what they touch.
    pub(super) fn shove(&mut self, world: &World, from: Vec3, avatar: &Avatar) {
        let (params, to) = (&world.move_params, avatar.body.feet);
        // Someone who has been lifted out of a new wall is no faster for it.
        let velocity =
            ((to - from).with_y(0.0) / params.tick_s).clamp_length_max(params.speed_m_per_s);
        self.loose.shove(
            &world.bodies,
            world.capsule(avatar.crouched),
            to,
            velocity,
            world.tuning.movement.mass_kg as f32,
        );
    }

    /// How far along `way` a ball meets a loose prop, and where on it.
    pub(crate) fn first_loose(&self, world: &World, way: Ray) -> Option<(f32, Struck)> {
        let (body, hit) = self.loose.cast_among(&world.bodies, way, |body, pose| {
            self.players.iter().all(|it| {
                !(it.avatar.in_play && world.engulfs(body, pose, &Figure::of(it.seat, &it.avatar)))
            })
        })?;
        let pose = self.loose.pose(body)?;
        let (at, normal) =
            (pose.own_from_world(hit.point), Aim::along(pose.rotation.inverse() * hit.normal));
        Some((hit.distance_m, Struck::Loose { body: body.id, at, normal }))
    }

    pub(super) fn knock(&mut self, world: &World, body: BodyId, ball: &Ball, at: Vec3) {
        self.loose.strike(
            &world.bodies,
            body,
            at,
            ball.velocity,
            world.tuning.marker.ball_mass_kg as f32,
        );
    }

    pub(super) fn step_loose(&mut self, world: &World, events: &mut Vec<Event>) {
        let around = Surroundings {
            gravity_m_per_s2: world.move_params.gravity_m_per_s2,
            triggers: &world.pads,
            ..Surroundings::new(&world.collision, world.move_params.tick_s)
        };
        let mut happened = Vec::new();
        self.loose.step(&world.bodies, &around, &mut happened);

        let mut knocks = Vec::new();
        for event in happened {
            match event {
                BodyEvent::Contact { body, point, speed_m_per_s, .. } => {
                    knocks.extend(
                        world.bodies.get(body).map(|body| (body.tag, point, speed_m_per_s)),
                    );
                }
                BodyEvent::Entered { body, trigger: pad } => {
                    let (at, speed_m_per_s) =
                        (world.placements[pad as usize], world.launch_m_per_s(pad).unwrap_or(0.0));
                    let (velocity, spin) = self.loose.velocity(body);
                    let thrown =
                        (Vec3::Y + at.rotation * Vec3::NEG_Z * PAD_FORWARD) * speed_m_per_s;
                    self.loose.set_velocity(
                        &world.bodies,
                        body,
                        velocity.with_y(0.0) + thrown,
                        spin,
                    );
                    knocks.push((pad, at.foot, speed_m_per_s));
                }
                BodyEvent::Left { .. } | BodyEvent::Lost(_) => {}
            }
        }
        knocks.sort_by(|a, b| b.2.total_cmp(&a.2));
        let hardest = knocks.into_iter().take(MAX_KNOCKS_PER_TICK);
        events.extend(hardest.map(|(object, at, speed_m_per_s)| Event::Knock {
            object,
            at,
            speed_m_per_s,
        }));
    }
}
