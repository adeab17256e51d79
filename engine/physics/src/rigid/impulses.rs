//! Throwing, striking and shoving bodies.

use glam::Vec3;
use rapier3d::parry::query;

use super::{Bodies, BodyId, BodySet, RigidBody, bodies::Awake};
use crate::Capsule;

/// A shoved body is asked to clear this many times its overlap with the character in a second.
const CLEARING_PER_S: f32 = 5.0;
/// An overlap counts for at most this much.
const DEEPEST_M: f32 = 0.3;
/// How much a shove turns off the character's path, toward the side that the body is on.
const ASIDE: f32 = 0.6;

impl Awake {
    fn velocity_at(&self, body: &RigidBody, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - body.center(self.pose))
    }

    /// What `impulse` at `point` adds to its velocity and its spin.
    fn response(&self, body: &RigidBody, impulse: Vec3, point: Vec3) -> (Vec3, Vec3) {
        let mass = body.mass();
        let axes = self.pose.rotation * mass.principal_inertia_local_frame;
        let twist = axes.inverse() * (point - body.center(self.pose)).cross(impulse);
        (impulse * mass.inv_mass, axes * (twist * mass.inv_principal_inertia))
    }

    fn push(&mut self, body: &RigidBody, impulse: Vec3, point: Vec3) {
        let (velocity, spin) = self.response(body, impulse, point);
        self.velocity += velocity;
        self.spin += spin;
    }

    /// Has a mass that moves at `velocity` run into it at `point`, and not bounce.
    fn collide(&mut self, body: &RigidBody, point: Vec3, velocity: Vec3, mass_kg: f32) {
        let Some(way) = velocity.try_normalize() else { return };
        let closing_m_per_s = (velocity - self.velocity_at(body, point)).dot(way);
        let (along, about) = self.response(body, way, point);
        let give_per_kg = (along + about.cross(point - body.center(self.pose))).dot(way);
        let impulse = closing_m_per_s.max(0.0) * mass_kg / (1.0 + mass_kg * give_per_kg);
        self.push(body, way * impulse, point);
    }
}

impl Bodies {
    /// Sets the velocity of a body's centre of mass, and its spin in radians a second.
    pub fn set_velocity(&mut self, set: &BodySet, id: BodyId, velocity: Vec3, spin: Vec3) {
        if let Some(awake) = set.get(id).and_then(|body| self.wake(body)) {
            awake.velocity = velocity;
            awake.spin = spin;
        }
    }

    /// Gives a body an impulse, in newton seconds, at a point of the world.
    pub fn apply_impulse(&mut self, set: &BodySet, id: BodyId, impulse: Vec3, point: Vec3) {
        if let Some(body) = set.get(id)
            && let Some(awake) = self.wake(body)
        {
            awake.push(body, impulse, point);
        }
    }

    /// Has a projectile hit a body at `point`. However light the body is, that point ends up no faster
    /// than the projectile was.
    pub fn strike(&mut self, set: &BodySet, id: BodyId, point: Vec3, velocity: Vec3, mass_kg: f32) {
        if let Some(body) = set.get(id)
            && let Some(awake) = self.wake(body)
        {
            awake.collide(body, point, velocity, mass_kg);
        }
    }

    /// Has a character of `mass_kg` push aside the bodies that it overlaps. Call it after each of the
    /// character's steps, which they do not affect.
    pub fn shove(
        &mut self,
        set: &BodySet,
        capsule: Capsule,
        feet: Vec3,
        velocity: Vec3,
        mass_kg: f32,
    ) {
        // Only level pushes, or a character that came down on a body would press it into the floor.
        let (velocity, level) = (velocity.with_y(0.0), |way: Vec3| way.with_y(0.0).try_normalize());
        for (body, pose) in self.near(set, &capsule.bounds(feet)) {
            // One that is wedged against someone who stands still may sleep.
            if velocity == Vec3::ZERO && self.find_awake(body.id).is_err() {
                continue;
            }
            let built = body.shape.built();
            let contact = query::contact(
                &capsule.pose(feet),
                &capsule.shape(),
                &built.pose(pose),
                &*built.shape,
                0.0,
            );
            let Ok(Some(contact)) = contact else { continue };
            let center = body.center(pose);
            let away = level(contact.normal1).filter(|_| contact.normal1.y.abs() < 0.9);
            let away = away.or(level(center - feet)).unwrap_or(Vec3::X);
            let across = velocity.cross(Vec3::Y).normalize_or_zero();
            let way =
                (away + across * ASIDE * across.dot(center - feet).signum()).normalize_or(away);
            let speed_m_per_s =
                velocity.dot(away).max(0.0) + (-contact.dist).min(DEEPEST_M) * CLEARING_PER_S;
            if let Some(awake) = self.wake(body) {
                awake.collide(body, contact.point2.with_y(center.y), way * speed_m_per_s, mass_kg);
            }
        }
    }
}
