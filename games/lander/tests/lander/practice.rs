//! Practice on one stage, and the ghost of a docking.

use nightjar_core::{Rules, Win};
use nightjar_lander::{
    Lander,
    rules::{Attempt, Input, Phase, State, World},
};

use crate::{Draft, NONE, UP, braking, has_landed, play};

fn is_ready(state: &State) -> bool {
    state.phase == Phase::Ready
}

#[test]
fn the_menu_offers_each_stage_of_a_set_to_practise() {
    let maps = Lander::maps(&Draft::shipped().version());
    let parts = Vec::from_iter(maps[1].parts.iter().map(|part| (&*part.name, &*part.title)));
    assert_eq!(parts[1..], [("practice-12", "Neck of the Woods"), ("practice-13", "Light-Headed")]);
    assert!(Lander::build(&Draft::shipped().version(), "practice-hills").is_none());
}

#[test]
fn practice_costs_no_lives_stays_on_its_stage_and_scores_the_best_docking() {
    let world = Draft::steady().world("practice-01");
    let mut state = Lander::start(&world, 1);
    for _ in 0..4 {
        play(&mut state, &world, |_| NONE, has_landed);
        play(&mut state, &world, |_| NONE, is_ready);
    }
    for _ in 0..2 {
        play(&mut state, &world, braking, has_landed);
        // Upright, but 44 px off centre.
        assert_eq!(Lander::wins(&state, &world, "practice-01"), [Win::new("practice-01", 2)]);
        play(&mut state, &world, braking, is_ready);
    }
    assert_eq!((state.lives, &*state.stage_name, Lander::score(&state)), (3, "01", Some(1135)));
}

#[test]
fn only_practice_takes_a_deal_or_starts_again_on_request() {
    for (map, is_taken) in [("practice-09", true), ("09", false)] {
        let world = Draft::shipped().world(map);
        let (mut state, wanted) = (Lander::start(&world, 1), Lander::start(&world, 77));
        state.step(&world, Input { deal: Some(77), ..Input::default() }, &mut Vec::new());
        assert_eq!(state.bodies(&world) == wanted.bodies(&world), is_taken);
        assert_eq!(state.rivals == wanted.rivals, is_taken);
        state.step(&world, UP, &mut Vec::new());
        state.step(&world, Input { retries: true, ..Input::default() }, &mut Vec::new());
        assert_eq!(is_ready(&state) && state.head == wanted.head, is_taken);
    }
}

fn recorded(world: &World) -> (Attempt, State) {
    let (mut attempt, mut state) = (Attempt::default(), Lander::start(world, 5));
    while !has_landed(&state) {
        let keys = Lander::bot(&state, world).keys();
        attempt.record(&state, keys);
        state.step(world, keys, &mut Vec::new());
    }
    (attempt, state)
}

#[test]
fn a_ghost_flies_its_docking_again_from_any_other_try() {
    let world = Draft::shipped().world("19");
    let (attempt, docked) = recorded(&world);
    let ghost = attempt.fly(&Lander::start(&world, 99), &world).expect("it docks");
    assert_eq!((ghost.deal, ghost.ticks()), (5, docked.flight_ticks));
    assert_eq!((i64::from(ghost.score), ghost.head(u32::MAX)), (docked.score, &docked.head));
}

#[test]
fn a_ghost_outlasts_a_change_only_if_it_still_docks() {
    let (attempt, docked) = recorded(&Draft::shipped().world("01"));
    let score =
        |draft: Draft| attempt.fly(&docked, &draft.world("01")).map(|it| i64::from(it.score));
    assert_eq!(score(Draft::shipped().tuning(|it| it.fuel += 50)), Some(docked.score + 50));
    assert_eq!(score(Draft::shipped().tuning(|it| it.gravity = 0.2)), None);
}
