use glam::Vec3;
use nightjar_core::Rules;
use nightjar_paintball_rules::{Aim, Event, Input, Keys, Paintball, Phase, Struck, data::Object};
use nightjar_testkit::seeded;
use proptest::prelude::*;

use crate::{ME, OTHER, block, feet, hits, level, people_at, press, run};

const DUEL: [[f32; 3]; 2] = [[0.0; 3], [0.0, 0.0, -8.0]];

fn fire() -> [(nightjar_core::Seat, Input); 1] {
    [(ME, press(Keys::FIRE, Aim::default()))]
}

#[test]
fn walking_follows_yaw_at_a_quarter_turn() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &[[0.0; 3]]);
    run(&mut state, &world, 30, &[(ME, press(Keys::FORWARD, Aim::new(90_f32.to_radians(), 0.0)))]);
    assert!(feet(&state, ME).distance(Vec3::new(-6.0, 0.0, 0.0)) < 1e-3);
}

#[test]
fn a_held_trigger_fires_at_the_stated_rate() {
    for (rate, shots) in [(5.0, 50), (7.0, 70), (60.0, 300)] {
        let world = level(|_, tuning| tuning.marker.shots_per_s = rate);
        let mut state = people_at(&world, &[[0.0; 3]]);
        run(&mut state, &world, 300, &fire());
        assert_eq!(state.players[0].score.shots, shots);
    }
}

#[test]
fn three_hits_knock_out_and_the_player_returns_far_away_and_safe() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &DUEL);
    let mut health = vec![100];
    while health.last() != Some(&0) {
        run(&mut state, &world, 1, &fire());
        health.push(state.players[1].hp(&world));
    }
    health.dedup();
    assert_eq!(health, [100, 66, 32, 0]);
    assert_eq!((state.players[0].score.knockouts, state.players[1].score.outs), (1, 1));

    assert!(!run(&mut state, &world, 89, &[]).contains(&Event::Returned(OTHER)));
    assert!(run(&mut state, &world, 1, &[]).contains(&Event::Returned(OTHER)));
    let furthest =
        world.map.spawns.iter().map(|spawn| world.spawn_point(spawn).length()).fold(0.0, f32::max);
    assert_eq!((feet(&state, OTHER).length(), state.players[1].hp(&world)), (furthest, 100));
    run(&mut state, &world, 44, &[]);
    assert!(state.players[1].is_safe(&world));
    run(&mut state, &world, 1, &[]);
    assert!(!state.players[1].is_safe(&world));
}

#[test]
fn a_safe_player_cannot_be_hurt_until_they_fire() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &DUEL);
    state.players[1].fresh_ticks = Some(0);
    assert_eq!(hits(&run(&mut state, &world, 20, &fire())), 0);
    run(&mut state, &world, 1, &[(OTHER, press(Keys::FIRE, Aim::default()))]);
    assert!(hits(&run(&mut state, &world, 8, &[])) > 0);
}

#[test]
fn a_ball_never_hits_its_shooter() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &[[0.0; 3]]);
    let events = run(&mut state, &world, 30, &[(ME, press(Keys::FIRE, Aim::along(Vec3::NEG_Y)))]);
    assert_eq!((hits(&events), state.paint.splats().len()), (0, 5));
}

#[test]
fn splats_are_bounded() {
    let world = level(|_, tuning| tuning.marker.shots_per_s = 30.0);
    let mut state = people_at(&world, &[[0.0; 3]]);
    run(&mut state, &world, 400, &fire());
    assert_eq!(state.paint.splats().len(), 256);
}

#[test]
fn a_match_ends_in_a_scoreboard_and_then_a_new_one_begins() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &DUEL);
    run(&mut state, &world, 30, &fire());
    assert_eq!(Paintball::score(&state), None);
    assert_eq!(run(&mut state, &world, 180 * 30 - 30, &[]).last(), Some(&Event::MatchOver));
    assert_eq!((state.phase, Paintball::score(&state)), (Phase::Scoreboard, Some(1)));
    assert_eq!(run(&mut state, &world, 300, &fire()), [Event::MatchBegan]);
    assert_eq!((state.players[0].score.knockouts, state.paint.splats().len()), (0, 0));
}

#[test]
fn players_pass_through_each_other_and_stay_inside_the_walls() {
    let world = level(|map, _| map.walls.height_m = 0.1);
    let mut state = people_at(&world, &DUEL);
    run(&mut state, &world, 300, &[(ME, press(Keys::FORWARD | Keys::JUMP, Aim::default()))]);
    assert!((-43.1..-43.0).contains(&feet(&state, ME).z));
}

#[test]
fn the_test_controls_spare_a_person_and_let_a_bot_play() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &DUEL);
    state.aids.invulnerable = true;
    assert_eq!(hits(&run(&mut state, &world, 30, &fire())), 0);
    state.aids.autopilot = true;
    run(&mut state, &world, 30, &[(ME, Input::Idle)]);
    assert!(feet(&state, ME).length() > 1.0);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_ball_stops_at_a_five_centimetre_wall_from_every_angle(
        wall_deg in -180.0..180.0_f64,
        askew_deg in -88.0..88.0_f64,
        pitch_rad in -1.2..1.2_f32,
        gap_m in 0.5..0.7_f32,
        speed in 20.0..500.0_f64,
    ) {
        let world = level(|map, tuning| {
            map.objects.push(Object { yaw_deg: wall_deg, ..block([0.0, 0.0], [60.0, 55.0, 0.05]) });
            tuning.marker.speed_m_per_s = speed;
        });
        let beyond = Aim::new(wall_deg.to_radians() as f32, 0.0).direction();
        let mut state = people_at(&world, &[(-beyond * gap_m).into(), (beyond * 0.45).into()]);
        let aim = Aim::new((wall_deg + askew_deg).to_radians() as f32, pitch_rad);
        let mut events = run(&mut state, &world, 1, &[(ME, press(Keys::FIRE, aim))]);
        events.extend(run(&mut state, &world, 95, &[]));
        let Some(&Event::Ended { at, struck, .. }) = events.last() else { panic!("{events:?}") };
        prop_assert!(matches!(struck, Struck::Scenery(_)), "{struck:?}");
        prop_assert!(at.dot(beyond) < -0.024, "ended at {at}");
    }
}
