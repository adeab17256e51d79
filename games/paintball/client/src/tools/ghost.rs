//! The ghost follows the designer's player, that player's balls, and the loose props.

use glam::DVec3;
use nightjar_core::Seat;
use nightjar_editor::{Ending, GhostOptions, widgets};
use nightjar_paintball_rules::{Ball, Paintball, State, World};
use nightjar_physics::RigidBody;

const ME: Seat = Seat(0);
/// Past the number of any ball.
const FIRST_BODY: u64 = 1 << 16;
const MOVED_M: f32 = 0.1;

pub(super) const OPTIONS: GhostOptions<Paintball> =
    GhostOptions { seconds: 3, projectiles, summary, ..GhostOptions::DEFAULT };

fn my_balls(state: &State) -> impl Iterator<Item = &Ball> {
    state.balls.iter().filter(|ball| ball.id.owner == ME)
}

fn projectiles(state: &State) -> Vec<(u64, DVec3)> {
    let balls = my_balls(state).map(|ball| (ball.id.shot.into(), ball.position));
    let loose = state.loose.awake().map(|(id, pose)| (FIRST_BODY + u64::from(id.0), pose.position));
    balls.chain(loose).map(|(number, at)| (number, at.as_dvec3())).collect()
}

fn summary(start: &State, end: &State, world: &World) -> Option<Ending> {
    let (before, after) = (start.player(ME)?, end.player(ME)?);
    let hits = after.score.hits.saturating_sub(before.score.hits);
    let shots =
        after.score.shots.saturating_sub(before.score.shots) as usize + my_balls(start).count();
    if after.score.outs > before.score.outs {
        return Some(Ending::new("knocked out", Some(false)));
    }
    let has_moved = |body: &&RigidBody| match [start, end].map(|it| it.loose.pose(body)) {
        [Some(from), Some(to)] => body.travel_m(from, to) > MOVED_M,
        [from, to] => from != to,
    };
    let moved = world.bodies.bodies().iter().filter(has_moved).count();
    if hits == 0 && moved > 0 {
        return Some(Ending::new(format!("{} moved", widgets::count(moved, "prop")), None));
    }
    Some(match shots {
        0 => Ending::new(
            format!("ends {:.1} m away", before.avatar.body.feet.distance(after.avatar.body.feet)),
            None,
        ),
        _ => Ending::new(format!("{hits} of {shots} hit"), Some(hits > 0)),
    })
}
