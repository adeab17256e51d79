//! Lives, stages and sets, and what a change of data does to them.

use std::collections::BTreeSet;

use nightjar_core::Rules;
use nightjar_lander::{
    Lander,
    rules::{Event, Input, Phase, Practice, State, World},
};

use crate::{Draft, NONE, UP, braking, has_landed, play};

fn slots_taken(state: &State, world: &World) -> Vec<i64> {
    state.bodies(world).iter().map(|body| body.position.x as i64).collect()
}

fn crash_and_retry(state: &mut State, world: &World) {
    play(state, world, |_| NONE, has_landed);
    play(state, world, |_| NONE, |state| !has_landed(state));
}

#[test]
fn a_try_waits_for_a_key_or_the_end_of_its_pause() {
    let world = Draft::steady().world("01");
    let is_flying = |state: &State| state.phase == Phase::Flying;
    assert_eq!(play(&mut Lander::start(&world, 1), &world, |_| NONE, is_flying).0, 101);
    let mut state = Lander::start(&world, 1);
    state.step(&world, UP, &mut Vec::new());
    assert_eq!(state.head.fuel, 599);
}

#[test]
fn a_player_who_waits_starts_with_a_key_and_never_before() {
    let world = Draft::steady().world("01");
    let (mut state, waiting) =
        (Lander::start(&world, 1), Input { waits: true, ..Input::default() });
    (0..5000).for_each(|_| state.step(&world, waiting, &mut Vec::new()));
    assert_eq!((&state.phase, state.head.position.y), (&Phase::Ready, 400.0));
    state.step(&world, Input { up: true, ..waiting }, &mut Vec::new());
    assert_eq!((&state.phase, state.head.fuel), (&Phase::Flying, 599));
}

#[test]
fn a_crash_costs_a_life_and_deals_again_and_the_third_ends_the_run() {
    let world = Draft::shipped().world("09");
    let mut state = State::launched(&world, 3);
    let first = state.clone();
    state.step(&world, UP, &mut Vec::new());
    crash_and_retry(&mut state, &world);
    assert_eq!((state.lives, state.head), (2, first.head));
    assert_ne!(slots_taken(&state, &world), slots_taken(&first, &world));
    assert_ne!(state.rivals, first.rivals);
    (0..2).for_each(|_| crash_and_retry(&mut state, &world));
    assert_eq!((&state.phase, Lander::score(&state)), (&Phase::Lost, None));
}

#[test]
fn practice_keeps_the_seed_and_the_lives() {
    let world = Draft::shipped().world("09");
    let mut state = Lander::start(&world, 3);
    state.practice = Practice { keep_seed: true, unlimited_lives: true, repeat_stage: true };
    let first = state.clone();
    (0..5).for_each(|_| crash_and_retry(&mut state, &world));
    assert_eq!((state.lives, &state.rivals), (3, &first.rivals));
    assert_eq!(state.bodies(&world), first.bodies(&world));
}

#[test]
fn bodies_take_distinct_slots_and_the_true_one_can_be_in_any() {
    let world = Draft::shipped().world("10");
    let mut true_slots = BTreeSet::new();
    for seed in 0..200 {
        let taken = slots_taken(&Lander::start(&world, seed), &world);
        assert_eq!(BTreeSet::from_iter(&taken).len(), 4);
        true_slots.insert(taken[0]);
    }
    assert_eq!(true_slots, (1..=13).map(|slot| 140 * slot).collect());
}

/// A set of three stages that are each docked by braking.
fn three_easy_stages() -> Draft {
    let mut draft = Draft::steady().tuning(|tuning| tuning.sets[0].stages.truncate(3));
    for name in ["02", "03"] {
        draft = draft
            .stage(name, |it| (it.decoys, it.rivals, it.slots[6].pinned) = (0, Vec::new(), true));
    }
    draft
}

#[test]
fn docking_every_stage_wins_with_their_total() {
    for (map, stages) in [("factory", 3), ("02", 2)] {
        let world = three_easy_stages().world(map);
        let mut state = Lander::start(&world, 1);
        let (_, events) = play(&mut state, &world, braking, |state| state.phase == Phase::Won);
        assert_eq!(
            (Lander::score(&state), events.last()),
            (Some(1135 * stages), Some(&Event::Won))
        );
    }
}

#[test]
fn a_stage_that_is_gone_is_played_to_its_end_and_then_the_next() {
    let world = three_easy_stages().world("factory");
    let mut state = Lander::start(&world, 1);
    play(&mut state, &world, braking, |state| state.stage_name == "02");
    let world = three_easy_stages().without("02").world("factory");
    crash_and_retry(&mut state, &world);
    assert_eq!(state.stage(&world).title, "Body Double");
    play(&mut state, &world, braking, |state| state.stage_name != "02");
    assert_eq!((state.stage_name.as_str(), state.score), ("03", 2270));
}

#[test]
fn a_reload_moves_ground_and_slots_at_once_and_rivals_at_the_next_try() {
    let draft = Draft::steady().stage("02", |stage| stage.slots[0].pinned = true);
    let changed = draft.clone().stage("02", |stage| {
        (stage.slots[0].x_px, stage.ground_px, stage.fuel) = (60.0, vec![[0.0, 1300.0]], Some(50));
        stage.rivals[0].start_px = [200.0, 200.0];
    });
    let (old, new) = (draft.world("02"), changed.world("02"));
    let mut state = State::launched(&old, 1);
    (0..5).for_each(|_| state.step(&old, UP, &mut Vec::new()));
    let before = state.clone();
    Lander::adapt(&mut state, &old, &new);
    assert_eq!((state.head, &state.rivals), (before.head, &before.rivals));
    assert_eq!(state.bodies(&new)[0].position.to_array(), [60.0, 1260.0]);
    crash_and_retry(&mut state, &new);
    assert_eq!((state.rivals[0].course.position.to_array(), state.head.fuel), ([200.0, 200.0], 50));
}

#[test]
fn the_menu_lists_the_sets_and_any_stage_outside_them() {
    let names = |draft: Draft| -> Vec<String> {
        Lander::maps(&draft.version()).into_iter().map(|map| map.name).collect()
    };
    assert_eq!(names(Draft::shipped()), ["factory", "hills", "deep"]);
    let draft = Draft::shipped().tuning(|tuning| tuning.sets[1].stages.truncate(2));
    assert_eq!(names(draft.without("11").without("12")), ["factory", "deep", "13"]);
}
