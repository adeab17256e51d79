//! Letting things fall until they lie still, as an editor does.

use super::{Bodies, BodySet, BodyStatus, RigidBody, Surroundings};
use crate::{CollisionWorld, Pose};

const TICK_S: f32 = 1.0 / 30.0;
/// With a harder landing or any bounce, a crate that was put over another would not land square on it.
const FASTEST_M_PER_S: f32 = 3.0;
const LONGEST_S: f32 = 30.0;
/// The most steps of all their shapes and contacts together, which bounds the wait to a few seconds.
const MAX_STEPS: usize = 400_000;

/// How a body's fall ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// It lies still, here.
    Still(Pose),
    /// It was still moving, here, when time ran out.
    Moving(Pose),
    /// It fell off the world.
    Lost,
}

/// Drops each of `falling` from its home, and says where they land.
///
/// They land on each other, on the rest of `others`, which stay at home, and on the solids of
/// `collision` whose tag `stays`.
pub fn settle(
    falling: &BodySet,
    others: &BodySet,
    collision: &CollisionWorld,
    stays: impl Fn(u32) -> bool,
) -> Vec<Landing> {
    let mut colliders: Vec<_> =
        collision.colliders().iter().filter(|it| stays(it.tag)).copied().collect();
    let mut meshes: Vec<_> =
        collision.meshes().iter().filter(|it| stays(it.tag)).cloned().collect();
    for body in others.bodies().iter().filter(|it| falling.get(it.id) != Some(it)) {
        let Some(home) = body.home else { continue };
        colliders.extend(body.shape.colliders(home));
        meshes.extend(body.shape.hull(home));
    }
    let collision = CollisionWorld::with_meshes(collision.terrain().clone(), colliders, meshes);

    let dead = |body: &RigidBody| RigidBody { bounce: 0.0, ..body.clone() };
    let falling = &BodySet::new(falling.bodies().iter().map(dead).collect());
    let (mut bodies, mut steps) = (Bodies::default(), 0);
    for body in falling.bodies() {
        bodies.wake(body);
    }
    bodies.untried_from = None;
    for _ in 0..(LONGEST_S / TICK_S) as usize {
        steps += bodies.supports.len();
        steps += bodies
            .awake
            .iter()
            .filter_map(|it| falling.get(it.id))
            .map(|it| it.shape.parts())
            .sum::<usize>();
        if bodies.awake.is_empty() || steps > MAX_STEPS {
            break;
        }
        for awake in &mut bodies.awake {
            awake.velocity = awake.velocity.clamp_length_max(FASTEST_M_PER_S);
        }
        bodies.step(falling, &Surroundings::new(&collision, TICK_S), &mut Vec::new());
    }
    let landing = |body: &RigidBody| match (bodies.status(body.id), bodies.pose(body)) {
        (BodyStatus::Awake(pose), _) => Landing::Moving(pose),
        (_, Some(pose)) => Landing::Still(pose),
        (_, None) => Landing::Lost,
    };
    falling.bodies().iter().map(landing).collect()
}
