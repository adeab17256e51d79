use glam::{Quat, Vec3, Vec3Swizzles};
use nightjar_physics::{Body, Capsule, Collider, CollisionWorld, MoveInput, MoveParams};
use nightjar_scene::Primitive;
use proptest::prelude::*;

use crate::{collider, hills, level, seeded, terrain};

const GAIT: MoveParams = MoveParams {
    capsule: Capsule { half_height_m: 0.5, radius_m: 0.4 },
    tick_s: 1.0 / 30.0,
    speed_m_per_s: 6.0,
    jump_m_per_s: 7.0,
    gravity_m_per_s2: 18.0,
    grace_ticks: 2,
    max_slope_rad: std::f32::consts::FRAC_PI_4,
    step_m: 0.3,
};
const STAND: MoveInput = MoveInput { forward: 0, right: 0, yaw: 0, jump: false };
const WALK: MoveInput = MoveInput { forward: 1, ..STAND };
const JUMP: MoveInput = MoveInput { jump: true, ..STAND };
const LEAP: MoveInput = MoveInput { jump: true, ..WALK };

fn run(mut body: Body, space: &CollisionWorld, script: &[(MoveInput, u32)]) -> Body {
    for &(input, steps) in script {
        (0..steps).for_each(|_| body.step(input, &GAIT, space));
    }
    body
}

fn from_origin(space: &CollisionWorld, script: &[(MoveInput, u32)]) -> Body {
    run(run(Body::default(), space, &[(STAND, 1)]), space, script)
}

#[test]
fn walking_follows_yaw() {
    let space = level(&[]);
    let quarter = 1 << 14;
    for (input, end) in [
        (WALK, Vec3::NEG_Z),
        (MoveInput { yaw: quarter, ..WALK }, Vec3::NEG_X),
        (MoveInput { right: 1, ..STAND }, Vec3::X),
        (MoveInput { right: 1, yaw: quarter, ..STAND }, Vec3::NEG_Z),
        (MoveInput { right: 100, ..WALK }, Vec3::new(1.0, 0.0, -1.0).normalize()),
    ] {
        let feet = from_origin(&space, &[(input, 30)]).feet;
        assert!(feet.distance(end * 6.0) < 1e-3, "{input:?} ended at {feet}");
    }
}

#[test]
fn a_jump_reaches_the_height_that_its_speed_gives() {
    let feet = from_origin(&level(&[]), &[(JUMP, 1), (STAND, 11)]).feet;
    assert!((feet.y - GAIT.jump_height_m()).abs() < 0.01, "{feet}");
}

#[test]
fn a_crate_stops_a_walk_and_can_be_jumped_onto() {
    let space = level(&[collider(Primitive::Box, [0.0, 0.0, -3.0], [2.0, 1.1, 2.0])]);
    let stopped = from_origin(&space, &[(WALK, 30)]);
    assert!(
        stopped.grounded && stopped.feet.distance(Vec3::new(0.0, 0.0, -1.6)) < 0.03,
        "{stopped:?}"
    );
    let on_top = run(stopped, &space, &[(LEAP, 1), (WALK, 10), (STAND, 20)]);
    assert!(on_top.grounded && (on_top.feet.y - 1.1).abs() < 0.03, "{on_top:?}");
}

#[test]
fn a_low_ledge_and_a_ramp_are_walked_up() {
    let ledge = collider(Primitive::Box, [0.0, 0.0, -6.0], [4.0, 0.25, 10.0]);
    let body = from_origin(&level(&[ledge]), &[(WALK, 30)]);
    assert!(body.feet.z < -5.5 && body.feet.y > 0.24, "{body:?}");
    let ramp = collider(Primitive::Wedge, [0.0, 0.0, -3.0], [3.0, 2.0, 4.0]);
    let deck = collider(Primitive::Box, [0.0, 0.0, -9.0], [3.0, 2.0, 8.0]);
    let body = from_origin(&level(&[ramp, deck]), &[(WALK, 45)]);
    assert!(body.grounded && body.feet.z < -7.0 && body.feet.y > 1.99, "{body:?}");
}

#[test]
fn slopes_over_the_limit_cannot_be_climbed_even_by_jumping() {
    let slope =
        |grade: f32| CollisionWorld::new(terrain(|_, z| (-z - 3.05).max(0.0) * grade), Vec::new());
    assert!(from_origin(&slope(0.9), &[(WALK, 90)]).feet.y > 10.0);
    let wedge = level(&[collider(Primitive::Wedge, [0.0, 0.0, -8.0], [30.0, 12.0, 10.0])]);
    for space in [slope(1.2), wedge] {
        assert!(from_origin(&space, &[(WALK, 90)]).feet.y < 0.4);
        assert!(from_origin(&space, &[(LEAP, 300)]).feet.y < 1.8);
        let askew = from_origin(&space, &[(MoveInput { yaw: 1 << 13, ..WALK }, 60)]).feet;
        assert!(askew.x < -7.0 && askew.y < 0.4, "slides along the foot: {askew}");
    }
}

#[test]
fn a_body_slips_down_steep_ground() {
    let space = CollisionWorld::new(terrain(|_, z| (-z).max(0.0) * 2.0), Vec::new());
    let body = run(Body::at(Vec3::new(0.0, 10.0, -5.0)), &space, &[(WALK, 90)]);
    assert!(body.grounded && body.feet.y < 0.1, "{body:?}");
}

#[test]
fn a_jump_counts_just_after_a_ledge_and_just_before_landing() {
    let space = level(&[collider(Primitive::Box, [0.0; 3], [2.0, 5.0, 2.0])]);
    let mut body = from_origin(&space, &[]);
    while body.grounded {
        body.step(WALK, &GAIT, &space);
    }
    let jumps_after = |steps| run(body, &space, &[(WALK, steps), (LEAP, 1)]).rise_m_per_s > 0.0;
    assert!(jumps_after(1) && !jumps_after(2));

    let fall = |steps| run(body, &space, &[(WALK, steps)]);
    let landing = (0..).find(|&steps| fall(steps).grounded).unwrap();
    let jumps =
        |early| run(fall(landing - early), &space, &[(JUMP, 1), (STAND, early)]).rise_m_per_s > 0.0;
    assert!(jumps(2) && !jumps(3));
}

#[test]
fn a_covered_body_is_lifted_clear_in_one_step() {
    let stack = [0.0, 2.0, 4.5].map(|y| collider(Primitive::Box, [0.0, y, 0.0], [3.0, 2.0, 3.0]));
    assert!((from_origin(&level(&stack), &[]).feet.y - 6.5).abs() < 0.03);
    assert_eq!(from_origin(&CollisionWorld::new(terrain(|_, _| 9.0), Vec::new()), &[]).feet.y, 9.0);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_walk_ends_inside_anything_or_leaps_and_each_step_repeats_exactly(
        props in prop::collection::vec((0..4_usize, [-7.0..7.0_f32, -7.0..7.0], [0.2..4.0_f32, 0.2..4.0, 0.2..4.0], 0.0..6.3_f32), 14),
        script in prop::collection::vec((any::<u16>(), any::<bool>()), 20),
    ) {
        let place = |(primitive, [x, z], size_m, yaw): (usize, [f32; 2], _, _)| Collider {
            rotation: Quat::from_rotation_y(yaw),
            ..collider([Primitive::Box, Primitive::Cylinder, Primitive::Wedge, Primitive::Cone][primitive], [x, hills(x, z), z], size_m)
        };
        let space = CollisionWorld::new(terrain(hills), props.into_iter().map(place).collect());
        let mut body = from_origin(&space, &[]);
        for (yaw, jump) in script {
            for step in 0..15 {
                let (before, input) = (body, MoveInput { yaw, jump: jump && step == 0, ..WALK });
                body.step(input, &GAIT, &space);
                prop_assert_eq!(body, run(before, &space, &[(input, 1)]));
                prop_assert!(body.feet.y >= space.terrain().height_m(body.feet.xz()) - 1e-4);
                prop_assert_eq!(space.covering(GAIT.capsule, body.feet), None, "{:?} to {:?}", before, body);
                prop_assert!(body.feet.y - before.feet.y < 0.7, "{:?} to {:?}", before, body);
            }
        }
    }
}

#[test]
fn headroom_ends_at_a_ceiling_and_a_wall_beside_takes_none() {
    let ceiling = collider(Primitive::Box, [0.0, 2.5, 0.0], [4.0, 0.2, 4.0]);
    let wall = collider(Primitive::Box, [0.0, 0.0, -1.0], [4.0, 2.5, 0.2]);
    let space = level(&[ceiling, wall]);
    let feet = from_origin(&space, &[(WALK, 20)]).feet;
    // It is 1.8 m tall under a ceiling at 2.5 m.
    let fits = |rise_m| space.has_headroom(GAIT.capsule, feet, rise_m);
    assert_eq!([0.0, 0.65, 0.75].map(fits), [true, true, false]);
}
