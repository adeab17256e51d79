//! What a server and a predicting client rely on.

use nightjar_core::Seat;
use nightjar_paintball_rules::{Aim, Controls, Input, Keys, Moment, Setup, State, World};

use crate::{ME, OTHER, data, feet, hits, level, people_at, press, run};

#[test]
fn bots_give_way_to_people_and_fill_their_places_again() {
    let world = level(|_, _| {});
    let mut state = State::new(&world, 1, Setup::default());
    let bots = |state: &State| state.players.iter().filter(|player| player.is_bot()).count();
    for joined in 1..=8_usize {
        state.join(&world, Seat(joined as u8 - 1), format!("player {joined}"));
        assert_eq!(
            (bots(&state), state.players.len()),
            (3_usize.saturating_sub(joined), joined.max(3))
        );
    }

    (1..8).for_each(|seat| state.leave(Seat(seat)));
    run(&mut state, &world, 1, &[]);
    assert_eq!((bots(&state), state.players.len()), (2, 3));
}

#[test]
fn a_player_moves_only_on_their_own_inputs_and_a_client_predicts_them_exactly() {
    let world = World::new(data(), "keep", None).unwrap();
    let mut state = people_at(&world, &[[0.0, 0.0, 21.0], [20.0, 9.0, 0.0]]);
    let mut predicted = state.players[0].avatar;
    for tick in 0..300_u16 {
        let keys = Keys::FORWARD | Keys::FIRE | Keys::JUMP.when(tick % 20 == 0);
        let controls = Controls { keys, aim: Aim { yaw: tick * 200, pitch: -9000 }, viewed: None };
        let inputs = vec![(ME, Input::Play(controls)); usize::from(tick % 4)];
        for _ in &inputs {
            predicted.step(ME, controls, &world);
        }
        run(&mut state, &world, 1, &inputs);
        assert_eq!(state.players[0].avatar, predicted);
    }
    assert_eq!(
        (predicted.steps, state.players[1].avatar.steps, feet(&state, OTHER).y),
        (450, 0, 9.0)
    );
}

#[test]
fn a_ball_meets_its_target_where_the_shooter_saw_them_up_to_a_limit() {
    let world = level(|_, _| {});
    // The target runs across the line of fire, and is `past` ticks beyond it when the ball arrives.
    let is_hit = |past: u32, lag_ticks: u32, first_tick: u32| {
        let mut state = people_at(&world, &[[0.0; 3], [-0.2 * (36 - past) as f32, 0.0, -6.0]]);
        state.tick = first_tick;
        let cross = (OTHER, press(Keys::RIGHT, Aim::default()));
        run(&mut state, &world, 30, &[cross]);
        let viewed = Some(Moment::new(state.tick.wrapping_sub(lag_ticks), 0.5));
        let shot = Input::Play(Controls { keys: Keys::FIRE, aim: Aim::default(), viewed });
        run(&mut state, &world, 1, &[cross, (ME, shot)]);
        hits(&run(&mut state, &world, 10, &[cross])) == 1
    };
    for first_tick in [0, u32::MAX - 25] {
        assert!(is_hit(0, 0, first_tick) && !is_hit(8, 0, first_tick));
        assert!(is_hit(8, 8, first_tick) && !is_hit(0, 8, first_tick));
        assert!(is_hit(24, 30, first_tick) && !is_hit(30, 30, first_tick));
    }
}
