//! What a game does to bodies: impulses, shoves, kinematic bodies, triggers and rays.

use glam::Vec2;
use nightjar_physics::{Body, Collider, Kinematic, MoveInput, MoveParams, Surface, Touched};
use nightjar_scene::Ray;

use super::*;
use crate::{collider, level};

const ID: BodyId = BodyId(0);

fn walker() -> MoveParams {
    MoveParams { tick_s: TICK_S, ..MoveParams::default() }
}

/// A deck 4 m across whose top starts 1 m up, after `tick` ticks at `velocity`.
fn deck(velocity: Vec3, tick: u32) -> [Kinematic; 1] {
    let start = collider(Primitive::Box, [0.0, 0.8, 0.0], [4.0, 0.2, 4.0]);
    let center = start.center + velocity * TICK_S * tick as f32;
    [Kinematic::moved_by(Collider { center, ..start }, velocity * TICK_S)]
}

#[test]
fn an_impulse_changes_velocity_by_mass_and_spin_by_inertia() {
    let mut scene = Scene::new(level(&[]), vec![cube(0, [0.0, 5.0, 0.0])]);
    scene.bodies.apply_impulse(&scene.set, ID, Vec3::X * 40.0, Vec3::new(0.0, 5.5, 0.0));
    let (velocity, spin) = scene.bodies.velocity(ID);
    // 20 kg, with an inertia of 20 / 6 about any axis.
    assert!(
        velocity.abs_diff_eq(Vec3::X * 2.0, 1e-4) && spin.abs_diff_eq(Vec3::Z * -6.0, 1e-3),
        "{velocity} {spin}"
    );
}

#[test]
fn a_projectile_shares_its_momentum() {
    let mut scene = Scene::new(level(&[]), vec![cube(0, [0.0, 5.0, 0.0])]);
    scene.bodies.strike(&scene.set, ID, Vec3::new(-0.5, 5.0, 0.0), Vec3::X * 30.0, 5.0);
    assert!(scene.bodies.velocity(ID).0.abs_diff_eq(Vec3::X * 6.0, 1e-3));
}

#[test]
fn a_rolling_barrel_wakes_the_crate_that_it_hits_and_says_so() {
    let mut scene =
        Scene::new(level(&[]), vec![barrel(0, [-4.0, 0.45, 0.0]), cube(1, [0.0, 0.5, 0.0])]);
    scene.run(1.0);
    scene.bodies.set_velocity(&scene.set, ID, Vec3::X * 9.0, Vec3::Z * -20.0);
    scene.run(6.0);
    assert!(
        scene.at(1).x > 0.5 && scene.at(0).x < scene.at(1).x - 0.9,
        "{} {}",
        scene.at(0),
        scene.at(1)
    );
    let is_theirs = |it: &BodyEvent| {
        matches!(
            it,
            BodyEvent::Contact {
                body: ID,
                other: Touched::Body(BodyId(1)),
                speed_m_per_s: 8.0..9.0,
                ..
            }
        )
    };
    assert_eq!(scene.events.iter().filter(|it| is_theirs(it)).count(), 1, "{:?}", scene.events);
}

#[test]
fn a_character_shoves_a_light_crate_aside_and_hardly_a_heavy_one() {
    let shoved_m = |mass_kg: f32| {
        let mut crate_ = cube(0, [0.0, 0.5, 0.2]);
        crate_.mass_kg = mass_kg;
        let (mut scene, mut me) = (Scene::new(level(&[]), vec![crate_]), Body::at(Vec3::X * -3.0));
        for _ in 0..90 {
            me.step(MoveInput::toward(Vec2::X), &walker(), &scene.collision);
            scene.bodies.shove(&scene.set, walker().capsule, me.feet, Vec3::X * 5.0, 80.0);
            scene.run(TICK_S);
        }
        scene.at(0) - Vec3::new(0.0, 0.5, 0.2)
    };
    let light_m = shoved_m(10.0);
    assert!(light_m.z > 0.7 && (0.5..8.0).contains(&light_m.x), "{light_m}");
    assert!(shoved_m(10_000.0).length() < 0.05);
}

#[test]
fn a_kinematic_deck_carries_a_crate_and_a_character() {
    for velocity in
        [Vec3::new(1.0, 0.0, 0.5), Vec3::Y * 2.0, Vec3::new(0.0, -0.15, 0.01), Vec3::X * 0.01]
    {
        let mut scene = Scene::new(level(&[]), vec![cube(0, [1.0, 1.5, 1.0])]);
        let mut me = Body { grounded: true, ..Body::at(Vec3::new(-1.0, 1.015, 0.0)) };
        for tick in 1..=120 {
            let kinematics = deck(velocity, tick);
            me.step_among(MoveInput::default(), &walker(), &scene.collision, &kinematics);
            let around = Surroundings {
                kinematics: &kinematics,
                ..Surroundings::new(&scene.collision, TICK_S)
            };
            scene.bodies.step(&scene.set, &around, &mut scene.events);
        }
        // The crate slips until friction has brought it up to speed.
        let (carried, slack_m) = (velocity * 4.0, 0.01 + 0.15 * velocity.length());
        assert!(
            scene.at(0).distance(Vec3::new(1.0, 1.5, 1.0) + carried) < slack_m,
            "{} at {velocity}",
            scene.at(0)
        );
        assert!(
            me.grounded && me.feet.distance(Vec3::new(-1.0, 1.015, 0.0) + carried) < 0.02,
            "{} at {velocity}",
            me.feet
        );
    }
}

#[test]
fn a_turning_deck_carries_a_character_round() {
    let (world, mut me) =
        (level(&[]), Body { grounded: true, ..Body::at(Vec3::new(1.5, 1.015, 0.0)) });
    let turn = |tick: u32| Quat::from_rotation_y(std::f32::consts::FRAC_PI_2 * tick as f32 / 60.0);
    for tick in 1..=60 {
        let [mut deck] = deck(Vec3::ZERO, 0);
        deck.was.rotation = turn(tick - 1);
        deck.collider.rotation = turn(tick);
        me.step_among(MoveInput::default(), &walker(), &world, &[deck]);
    }
    assert!(me.feet.distance(Vec3::new(0.0, 1.015, -1.5)) < 0.02, "{}", me.feet);
}

#[test]
fn a_kinematic_body_pushes_a_sleeping_crate_and_a_character_and_stops_one_who_walks_at_it() {
    let mut scene = Scene::new(
        level(&[]),
        vec![body(0, Primitive::Box, Vec3::new(2.0, 1.2, 2.0), Pose::at(Vec3::new(5.0, 0.6, 1.0)))],
    );
    let mut me = Body::at(Vec3::new(4.0, 0.0, -1.0));
    scene.run(1.0);
    for tick in 1..=120 {
        let kinematics = deck(Vec3::X, tick);
        me.step_among(MoveInput::toward(Vec2::NEG_X), &walker(), &scene.collision, &kinematics);
        let around =
            Surroundings { kinematics: &kinematics, ..Surroundings::new(&scene.collision, TICK_S) };
        scene.bodies.step(&scene.set, &around, &mut scene.events);
    }
    assert!((6.3..6.45).contains(&me.feet.x) && me.feet.y < 0.05, "{}", me.feet);
    assert!(scene.at(0).x > 6.95, "{}", scene.at(0));
}

#[test]
fn a_trigger_tells_when_a_body_goes_in_and_out_and_stops_nothing() {
    let triggers = [collider(Primitive::Cylinder, [0.0, 4.0, 0.0], [3.0, 1.0, 3.0])];
    let mut scene =
        Scene::new(level(&[]), vec![cube(0, [0.0, 7.0, 0.0]), cube(1, [3.0, 7.0, 0.0])]);
    let around =
        Surroundings { triggers: &triggers, ..Surroundings::new(&scene.collision, TICK_S) };
    (0..30).for_each(|_| scene.bodies.step(&scene.set, &around, &mut scene.events));
    assert_eq!(
        scene.events,
        [BodyEvent::Entered { body: ID, trigger: 7 }, BodyEvent::Left { body: ID, trigger: 7 }]
    );
    assert_eq!(scene.at(0).y, scene.at(1).y);

    let is_in = |feet: [f32; 3]| triggers[0].touches(walker().capsule, feet.into());
    assert_eq!(
        [[1.7, 3.0, 0.0], [1.5, 3.0, 1.5], [0.0, 2.2, 0.0]].map(is_in),
        [true, false, false]
    );
}

#[test]
fn a_ray_finds_a_body_at_home_awake_and_asleep_elsewhere() {
    let mut scene = Scene::new(level(&[]), vec![cube(3, [0.0, 0.5, 0.0])]);
    let seen_m = |scene: &Scene, z: f32| {
        let ray = Ray::between(Vec3::new(-20.0, 0.5, z), Vec3::new(20.0, 0.5, z));
        let (body, hit) = scene.bodies.cast(&scene.set, ray)?;
        assert!(
            body.id == BodyId(3) && hit.surface == Surface::Collider(3) && hit.normal.x < -0.99
        );
        Some((hit.distance_m * 10.0).round() / 10.0)
    };
    assert_eq!([0.0, 6.0].map(|z| seen_m(&scene, z)), [Some(19.5), None]);
    let rotation = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    scene.bodies.place(
        &scene.set,
        BodyId(3),
        Pose { position: Vec3::new(4.0, 0.5, 6.0), rotation },
    );
    assert_eq!([0.0, 6.0].map(|z| seen_m(&scene, z)), [None, Some(23.5)]);
    scene.run(1.0);
    assert!(scene.is_asleep());
    assert_eq!([0.0, 6.0].map(|z| seen_m(&scene, z)), [None, Some(23.5)]);
}

#[test]
fn a_body_with_no_home_is_absent_until_placed_and_removing_one_drops_what_lay_on_it() {
    let mut bodies = stack(2);
    bodies[1].home = None;
    let mut scene = Scene::new(level(&[]), bodies.clone());
    scene.run(1.0);
    assert_eq!(scene.bodies.pose(&bodies[1]), None);
    scene.bodies.place(&scene.set, BodyId(1), Pose::at(Vec3::Y * 2.0));
    scene.run(3.0);
    assert!(scene.is_asleep() && (scene.at(1).y - 1.5).abs() < 0.01);
    scene.bodies.remove(&scene.set, ID);
    scene.run(3.0);
    assert!(scene.is_asleep() && (scene.at(1).y - 0.5).abs() < 0.01);
}
