//! Finds a moment worth a picture.

use glam::Vec3;
use nightjar_core::{Seat, Session};
use nightjar_paintball_rules::{Aim, Figure, Input, Paintball, State, World, sight};
use nightjar_scene::Ray;

const INPUTS: [(Seat, Input); 1] = [(Seat(0), Input::Autopilot)];
/// A screenshot plays on for this long before it draws.
const LEAD_IN_S: f64 = 1.0;
const SEARCH_S: f64 = 100.0;
/// The distance at which a rival looks best, and within which nothing else should block the view.
const PORTRAIT_M: f32 = 6.0;
const VIEW_DEG: f64 = 90.0;

/// Lets a bot play until its best-looking fight is about to be in view.
pub(crate) fn play_up_to_a_fight(session: &mut Session<Paintball>) {
    let (world, mut ahead) = (session.world(), session.state().clone());
    let appeals = (1..world.ticks(SEARCH_S)).map(|tick| {
        ahead.step(world, &INPUTS, &mut Vec::new());
        (tick, appeal(&ahead, world).unwrap_or(f32::MIN))
    });
    let best = appeals.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(tick, _)| tick);
    for _ in world.ticks(LEAD_IN_S)..best {
        session.step(&INPUTS, &mut Vec::new());
    }
}

/// A rival who is lit and in plain view is needed. Balls in the air, an open view, the moon and
/// a rival with the lantern each add to it.
fn appeal(state: &State, world: &World) -> Option<f32> {
    let me = state.players.first().filter(|me| me.avatar.in_play && me.damage == 0)?;
    let me = state.figure(me, world);
    let (eye, ahead) = (me.eye(world), me.aim.direction());
    let is_in_view = |point: Vec3| (point - eye).normalize_or_zero().dot(ahead) > 0.8;
    let is_plain = |other: &Figure| {
        let knees = other.feet.lerp(other.eye(world), 0.25);
        !other.out
            && !me.is_with(other)
            && is_in_view(knees)
            && world.collision.is_clear(eye, knees)
            && sight(world, &state.loose, VIEW_DEG, &me, other).is_some()
    };
    let rivals: Vec<_> = state.figures(world).into_iter().filter(is_plain).collect();
    let misfit_m = rivals
        .iter()
        .map(|other| (other.feet.distance(me.feet) - PORTRAIT_M).abs())
        .reduce(f32::min)?;

    let balls = state
        .balls
        .iter()
        .filter(|ball| is_in_view(ball.position) && ball.position.distance(eye) < 2.0 * PORTRAIT_M);
    let is_open = |left_rad: &f32| {
        let direction = me.aim.turned(*left_rad, 0.0).direction();
        world.collision.cast(Ray { origin: eye, direction, length_m: PORTRAIT_M }).is_none()
    };
    let open = [-0.6, -0.3, 0.3, 0.6].into_iter().filter(is_open).count();
    let moon = Aim::new(world.map.night.moon.yaw_deg.to_radians() as f32, 0.0).direction();
    let lantern = 6 * usize::from(rivals.iter().any(|rival| rival.carries));
    Some((balls.count().min(3) + open + lantern) as f32 + 3.0 * moon.dot(ahead) - misfit_m)
}
