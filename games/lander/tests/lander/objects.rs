//! Ceilings, rocks, wind, moving bodies and fuel cans, with values worked out by hand.

use glam::{DVec2, dvec2};
use nightjar_core::Rules;
use nightjar_lander::{
    Lander,
    data::{FuelCan, Rock, Slot, Stage, Travel, Walk, Wind},
    rules::{Crash, Event, Gauge, Outcome, State, World},
};

use crate::{Draft, NONE, UP, block, has_landed, play};

/// Stage 1 with no gravity, drag or wobble, so that the head keeps the velocity that it is given.
fn weightless(change: impl FnOnce(&mut Stage)) -> Draft {
    Draft::steady().tuning(|it| (it.gravity, it.drag) = (0.0, 1.0)).stage("01", change)
}

fn thrown(world: &World, from: [f64; 2], velocity: [f64; 2]) -> State {
    let mut state = State::launched(world, 1);
    state.head.position = from.into();
    state.head.velocity = velocity.into();
    state.lamps = state.read_lamps(world);
    state
}

fn coast(state: &mut State, world: &World, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    (0..ticks).for_each(|_| state.step(world, NONE, &mut events));
    events
}

fn ending(world: &World, from: [f64; 2], velocity: [f64; 2]) -> (u32, Outcome) {
    let mut state = thrown(world, from, velocity);
    let (ticks, _) = play(&mut state, world, |_| NONE, has_landed);
    (ticks, state.outcome().expect("landed").clone())
}

#[track_caller]
fn assert_near(found: DVec2, wanted: [f64; 2]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-9), "{found} is not {wanted:?}");
}

#[test]
fn a_ceiling_stops_the_head_a_radius_from_its_slope() {
    // A slope of 3 in 4: at x = 400 it is at y = 300, and 50 px from it is 62.5 px below it.
    let points = vec![[0.0, 0.0], [800.0, 600.0], [900.0, 0.0]];
    let world = weightless(|it| it.ceiling_px = points).world("01");
    assert_eq!(
        ending(&world, [400.0, 600.0], [0.0, -10.0]),
        (24, Outcome::Crashed(Crash::Ceiling))
    );
    assert_eq!(
        ending(&world, [400.0, 600.0], [0.0, -5000.0]),
        (1, Outcome::Crashed(Crash::Ceiling))
    );
}

#[test]
fn a_rock_is_hit_on_its_side_on_its_corner_and_across_the_seam() {
    // It spans x from -60 to 140, and y from 760 to 840.
    let world = weightless(|it| it.rocks = vec![block([40.0, 800.0], [200.0, 80.0])]).world("01");
    let crash = Outcome::Crashed(Crash::Rock);
    assert_eq!(ending(&world, [290.0, 800.0], [-10.0, 0.0]), (10, crash.clone()));
    assert_eq!(ending(&world, [1738.0, 800.0], [10.0, 0.0]), (20, crash.clone()));
    // 30 px beside the corner, it touches 40 px above it.
    assert_eq!(ending(&world, [170.0, 620.0], [0.0, 10.0]), (10, crash));
    assert_eq!(ending(&world, [191.0, 620.0], [0.0, 10.0]).1, Outcome::Crashed(Crash::Ground));
}

#[test]
fn the_head_flies_into_a_rocks_hollow_and_no_speed_takes_it_through_a_thin_one() {
    let cup = [
        [-150, -200],
        [-100, -200],
        [-100, 0],
        [100, 0],
        [100, -200],
        [150, -200],
        [150, 4],
        [-150, 4],
    ];
    let corners_px = cup.map(|corner| corner.map(f64::from)).into();
    let rock = Rock { at_px: [500.0, 900.0], corners_px, travel: None };
    let world = weightless(|it| it.rocks = vec![rock]).world("01");
    assert_eq!(ending(&world, [500.0, 600.0], [0.0, 10.0]), (25, Outcome::Crashed(Crash::Rock)));
    assert_eq!(ending(&world, [500.0, 600.0], [0.0, 500.0]), (1, Outcome::Crashed(Crash::Rock)));
}

#[test]
fn winds_add_up_inside_their_boxes_and_push_before_drag() {
    let wind = |at_px, push| Wind { at_px, size_px: [200.0, 100.0], push, gust_ticks: None };
    let winds = vec![wind([0.0, 500.0], [0.1, 0.0]), wind([100.0, 500.0], [0.02, -0.05])];
    let world = Draft::steady().stage("01", |it| it.winds = winds).world("01");
    let after_a_tick = |from| {
        let mut state = thrown(&world, from, [0.0; 2]);
        coast(&mut state, &world, 1);
        state.head.velocity
    };
    assert_near(after_a_tick([2000.0, 500.0]), [0.0997, 0.08973]);
    assert_near(after_a_tick([50.0, 549.0]), [0.11964, 0.03988]);
    assert_near(after_a_tick([50.0, 551.0]), [0.0, 0.08973]);
}

#[test]
fn a_gust_swells_from_calm_and_gives_half_its_push_over_a_whole_turn() {
    let gust = Wind {
        at_px: [1024.0, 400.0],
        size_px: [2048.0, 200.0],
        push: [0.04, 0.0],
        gust_ticks: Some(120),
    };
    let world = weightless(|it| it.winds = vec![gust]).world("01");
    let mut state = State::launched(&world, 1);
    for (tick, push) in [(0.0, 0.0), (20.0, 0.01), (30.0, 0.02), (60.0, 0.04), (120.0, 0.0)] {
        assert_near(state.terrain(&world).after(tick).wind(state.head.position), [push, 0.0]);
    }
    coast(&mut state, &world, 120);
    assert_near(state.head.velocity, [2.4, 0.0]);
}

fn walker() -> Slot {
    Slot { walk: Some(Walk { by_px: 800.0, period_ticks: 600 }), ..Slot::at(200.0) }
}

#[test]
fn a_body_walks_along_the_ground_and_back_but_not_before_the_flight() {
    let draft = weightless(|it| {
        it.slots = vec![walker()];
        it.ground_px = vec![[0.0, 1400.0], [1600.0, 1200.0]];
    });
    let world = draft.world("01");
    let mut state = Lander::start(&world, 1);
    coast(&mut state, &world, 100);
    assert_near(state.bodies(&world)[0].position, [200.0, 1335.0]);
    for (ticks, place) in [(100, [400.0, 1310.0]), (200, [1000.0, 1235.0]), (300, [200.0, 1335.0])]
    {
        coast(&mut state, &world, ticks);
        assert_near(state.bodies(&world)[0].position, place);
    }
}

#[test]
fn the_lamps_count_speed_against_a_walking_body() {
    // On tick 150 it passes x = 600, at 800 π / 600 = 4.19 px a tick. The head touches it then.
    let world = weightless(|it| it.slots = vec![walker()]).world("01");
    let (ticks, alongside) = ending(&world, [0.0, 897.0], [4.0, 3.0]);
    assert!(ticks == 150 && matches!(alongside, Outcome::Docked(it) if it.centred >= 499));
    let (ticks, Outcome::Crashed(Crash::Body(red))) = ending(&world, [600.0, 897.0], [0.0, 3.0])
    else {
        panic!("straight down is no docking");
    };
    assert_eq!(
        (ticks, red.len(), red[0].gauge, red[0].shown_reading()),
        (150, 1, Gauge::Drift, 4.19)
    );
}

#[test]
fn a_travelling_rock_carries_the_body_above_it_and_hits_a_head_that_keeps_still() {
    let travel = Some(Travel { by_px: [400.0, -200.0], period_ticks: 600 });
    let draft = weightless(|it| {
        it.rocks = vec![Rock { travel, ..block([300.0, 1000.0], [200.0, 100.0]) }];
        it.slots =
            vec![Slot { y_px: Some(700.0), pinned: true, ..Slot::at(330.0) }, Slot::at(300.0)];
        it.decoys = 1;
    });
    let world = draft.world("01");
    let mut state = State::launched(&world, 1);
    coast(&mut state, &world, 150);
    assert_near(state.bodies(&world)[0].position, [530.0, 810.0]);
    assert_near(state.bodies(&world)[1].position, [300.0, 1436.0]);
    // Its right side is at x = 600 on tick 150, and so a radius from the head.
    assert_eq!(ending(&world, [649.9, 900.0], [0.0; 2]), (150, Outcome::Crashed(Crash::Rock)));
}

fn with_cans(cans: &[(&str, f64)]) -> Draft {
    let cans = cans.iter().map(|&(name, y)| FuelCan::new(name, [300.0, y], 120)).collect();
    weightless(|it| it.cans = cans)
}

#[test]
fn a_can_gives_its_fuel_once_and_is_full_again_at_the_next_try() {
    let world = with_cans(&[("a", 795.0)]).world("01");
    let mut state = thrown(&world, [300.0, 600.0], [0.0, 10.0]);
    assert_eq!(coast(&mut state, &world, 9), []);
    assert_eq!(coast(&mut state, &world, 1), [Event::Refuelled(dvec2(300.0, 795.0), 120)]);
    assert_eq!((coast(&mut state, &world, 30), state.head.fuel), (vec![], 720));
    play(&mut state, &world, |_| NONE, |state| state.flight_ticks == 0);
    assert_eq!((state.head.fuel, state.cans(&world).count()), (600, 1));
}

#[test]
fn a_can_restarts_a_motor_that_has_run_dry() {
    let world = with_cans(&[("a", 795.0)]).stage("01", |it| it.fuel = Some(0)).world("01");
    let mut state = thrown(&world, [300.0, 600.0], [0.0, 10.0]);
    (0..15).for_each(|_| state.step(&world, UP, &mut Vec::new()));
    assert_eq!(state.head.fuel, 115);
    assert_near(state.head.velocity, [0.0, 8.0]);
}

#[test]
fn an_emptied_can_stays_empty_when_it_is_renamed_or_moved_or_another_is_deleted() {
    let mut world = with_cans(&[("far", 100.0), ("near", 700.0), ("next", 1200.0)]).world("01");
    let mut state = thrown(&world, [300.0, 600.0], [0.0, 10.0]);
    coast(&mut state, &world, 1);
    for cans in [
        [("near", 700.0), ("next", 1200.0)],
        [("taken", 700.0), ("next", 1200.0)],
        [("taken", 650.0), ("next", 1200.0)],
    ] {
        let changed = with_cans(&cans).world("01");
        Lander::adapt(&mut state, &world, &changed);
        world = changed;
        assert_eq!(Vec::from_iter(state.cans(&world).map(|can| &*can.name)), ["next"]);
    }
}
