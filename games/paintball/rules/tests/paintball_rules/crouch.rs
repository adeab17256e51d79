//! Crouching, and a torch that stays as it was left.

use glam::Vec3;
use nightjar_core::Color;
use nightjar_paintball_rules::{
    Aim, Controls, Event, Figure, Input, Keys, Moment, Setup, State, sight,
};
use nightjar_scene::{Part, Primitive};

use crate::{ME, OTHER, feet, hits, level, people_at, press, run};

const DUEL: [[f32; 3]; 2] = [[0.0; 3], [0.0, 0.0, -8.0]];

fn hold(keys: Keys) -> Input {
    press(keys, Aim::default())
}

#[test]
fn a_crouching_player_walks_at_half_speed_and_fires_from_a_lower_eye() {
    let world = level(|_, _| {});
    let mut state = people_at(&world, &[[0.0; 3]]);
    run(&mut state, &world, 30, &[(ME, hold(Keys::FORWARD | Keys::CROUCH))]);
    assert!(feet(&state, ME).distance(Vec3::NEG_Z * 3.0) < 1e-3);

    let events = run(&mut state, &world, 1, &[(ME, hold(Keys::FIRE | Keys::CROUCH))]);
    let Event::Launched { eye, .. } = events[0] else { panic!("{events:?}") };
    // 90% of 60% of 1.8 m.
    assert!((eye.y - 0.972).abs() < 1e-4, "{eye}");
}

#[test]
fn a_crouch_is_never_lower_than_a_player_is_wide() {
    let world = level(|_, tuning| tuning.crouch.height_percent = 20.0);
    assert!((world.capsule(true).height_m() - 0.82).abs() < 1e-6);
}

#[test]
fn a_ball_at_head_height_passes_over_a_crouch_unless_its_shooter_still_saw_them_stand() {
    let world = level(|_, _| {});
    // The ball is 1.69 m high at the target, after 8 ticks. A crouch is 1.08 m tall.
    let is_hit = |keys: Keys, lag_ticks: u32| {
        let mut state = people_at(&world, &DUEL);
        run(&mut state, &world, 30, &[(OTHER, hold(Keys::NONE))]);
        let viewed = Some(Moment::new(state.tick + 1 - lag_ticks, 0.0));
        let shot = Input::Play(Controls { keys: Keys::FIRE, aim: Aim::default(), viewed });
        run(&mut state, &world, 1, &[(OTHER, hold(keys)), (ME, shot)]);
        hits(&run(&mut state, &world, 12, &[(OTHER, hold(keys))])) == 1
    };
    assert!(is_hit(Keys::NONE, 0));
    assert!(!is_hit(Keys::CROUCH, 0) && !is_hit(Keys::CROUCH, 6));
    assert!(is_hit(Keys::CROUCH, 10));
}

#[test]
fn only_a_crouch_fits_under_a_low_roof_and_nobody_stands_up_into_it() {
    // From z = -2 to z = -6, and 1.3 m over the ground.
    let roof = Part::new(Primitive::Box, [8.0, 1.0, 4.0], [0.0, 1.8, -4.0], Color::WHITE);
    let world = level(|map, _| map.blocks.push(roof));
    let mut state = people_at(&world, &[[0.0; 3]]);
    run(&mut state, &world, 30, &[(ME, hold(Keys::FORWARD))]);
    assert!((feet(&state, ME).z + 1.6).abs() < 0.03, "{}", feet(&state, ME));

    run(&mut state, &world, 24, &[(ME, hold(Keys::FORWARD | Keys::CROUCH))]);
    run(&mut state, &world, 10, &[(ME, hold(Keys::NONE))]);
    assert!(state.players[0].avatar.crouched);
    assert!(feet(&state, ME).distance(Vec3::NEG_Z * 4.0) < 0.03);

    // Their back clears the roof at z = -6.4, which is 24 slow steps on.
    run(&mut state, &world, 22, &[(ME, hold(Keys::FORWARD))]);
    assert!(state.players[0].avatar.crouched);
    run(&mut state, &world, 5, &[(ME, hold(Keys::FORWARD))]);
    assert!(!state.players[0].avatar.crouched && feet(&state, ME).y == 0.0);
}

#[test]
fn a_bot_notices_someone_who_creeps_up_behind_it_only_within_two_and_a_half_metres() {
    let world = level(|_, _| {});
    let is_noticed = |behind_m: f32, crouched: bool| {
        let other = Figure { seat: OTHER, feet: Vec3::Z * behind_m, crouched, ..Figure::default() };
        sight(&world, &Default::default(), 120.0, &Figure::default(), &other).is_some()
    };
    // 40% of 6 m, from an eye that is 1.08 m over their middle, is 2.14 m along the ground.
    assert!(is_noticed(5.5, false) && is_noticed(2.1, true) && !is_noticed(2.2, true));
}

#[test]
fn a_persons_torch_stays_as_they_left_it_through_a_knockout_and_into_the_next_match() {
    let world = level(|_, tuning| tuning.r#match.length_s = 10.0);
    for is_on in [false, true] {
        let mut state = people_at(&world, &DUEL);
        run(&mut state, &world, 1, &[(OTHER, hold(Keys::TORCH.when(!is_on)))]);
        assert!(
            run(&mut state, &world, 150, &[(ME, hold(Keys::FIRE))])
                .contains(&Event::Returned(OTHER))
        );
        assert_eq!(state.players[1].avatar.torch, is_on);
        assert!(run(&mut state, &world, 450, &[]).contains(&Event::MatchBegan));
        assert_eq!(state.players[1].avatar.torch, is_on);
    }
}

#[test]
fn a_bot_enters_with_its_torch_on() {
    let world = level(|_, _| {});
    let mut bot = State::new(&world, 1, Setup::default()).players.remove(0);
    bot.avatar.torch = false;
    bot.enter(&world, Vec3::ZERO, Aim::default());
    assert!(bot.avatar.torch);
}
