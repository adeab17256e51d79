//! The ghost follows the designer's player, that player's balls, and the loose props.

use glam::DVec3;
use nightjar_core::Seat;
use nightjar_editor::{Ending, GhostOptions};
use nightjar_paintball_rules::{Ball, Paintball, State, World};

const ME: Seat = Seat(0);
/// Past the number of any ball.
const FIRST_BODY: u64 = 1 << 16;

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

fn summary(start: &State, end: &State, _: &World) -> Option<Ending> {
    let (before, after) = (start.player(ME)?, end.player(ME)?);
    let hits = after.score.hits.saturating_sub(before.score.hits);
    let shots =
        after.score.shots.saturating_sub(before.score.shots) as usize + my_balls(start).count();
    if after.score.outs > before.score.outs {
        return Some(Ending::new("knocked out", Some(false)));
    }
    Some(match shots {
        0 => Ending::new(
            format!("{:.1} m on", before.avatar.body.feet.distance(after.avatar.body.feet)),
            None,
        ),
        _ => Ending::new(format!("{hits} of {shots} hit"), Some(hits > 0)),
    })
}
