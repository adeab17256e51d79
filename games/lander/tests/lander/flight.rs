//! One try: the original game's figures, and everything that the head can hit.

use glam::dvec2;
use nightjar_lander::{
    data::RivalStart,
    rules::{Crash, Event, Gauge, Head, Keys, Outcome, Role, State, Tally},
};

use crate::{Draft, NONE, UP, braking, has_landed, play, slots};

const LEFT: Keys = Keys { left: true, ..NONE };
const RIGHT: Keys = Keys { right: true, ..NONE };

fn landing(draft: &Draft, pilot: impl Fn(&State) -> Keys) -> (u32, Outcome, Vec<Event>) {
    let world = draft.world("01");
    let mut state = State::launched(&world, 1);
    let (ticks, events) = play(&mut state, &world, pilot, has_landed);
    (ticks, state.outcome().expect("landed").clone(), events)
}

fn rival(name: &str, start_px: [f64; 2], heading_rad: f64) -> RivalStart {
    RivalStart { kind: name.into(), start_px, heading_rad: Some(heading_rad) }
}

#[test]
fn flight_matches_the_original_game() {
    type Script = [(Keys, u32)];
    #[rustfmt::skip]
    let runs: [(&Script, [f64; 7]); 7] = [
        (&[(NONE, 60)], [1024.0, 554.925168, 0.0, 4.933826, 0.0, 0.0, 600.0]),
        (&[(UP, 60)], [1024.0, -133.631133, 0.0, -16.994289, 0.0, 0.0, 540.0]),
        (&[(RIGHT, 30)], [1024.0, 440.539445, 0.0, 2.578016, 0.900877, 0.057289, 570.0]),
        (&[(Keys { left: true, ..RIGHT }, 30)], [1024.0, 440.539445, 0.0, 2.578016, 0.0, 0.0, 600.0]),
        (&[(RIGHT, 10), (UP, 60), (NONE, 30)],
            [1776.372443, -143.529596, 13.187426, -4.972884, 2.033027, 0.015012, 530.0]),
        (&[(Keys { up: true, ..LEFT }, 120)],
            [482.563105, 245.798738, -1.918492, 3.430146, -0.407474, -0.201195, 360.0]),
        (&[(UP, 600)], [1024.0, -32820.139431, 0.0, -86.039701, 0.0, 0.0, 0.0]),
    ];
    let world = Draft::steady().world("01");
    for (script, wanted) in runs {
        let mut state = State::launched(&world, 1);
        for &(keys, ticks) in script {
            (0..ticks).for_each(|_| state.step(&world, keys, &mut Vec::new()));
        }
        let Head { position, velocity, angle, spin, fuel, .. } = state.head;
        let found = [position.x, position.y, velocity.x, velocity.y, angle, spin, fuel.into()];
        let is_close =
            found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-6);
        assert!(is_close, "{script:?} gave {found:?}");
    }
}

#[test]
fn free_fall_meets_the_ground_on_tick_163() {
    let draft = Draft::steady().stage("01", |stage| stage.slots = slots(&[140.0], 140.0));
    let (ticks, outcome, _) = landing(&draft, |_| NONE);
    assert_eq!((ticks, outcome), (163, Outcome::Crashed(Crash::Ground)));
}

#[test]
fn free_fall_meets_the_body_on_tick_157_and_names_the_broken_limit() {
    let (ticks, outcome, _) = landing(&Draft::steady(), |_| NONE);
    assert_eq!((ticks, outcome.to_string().as_str()), (157, "crashed, too fast"));
    let Outcome::Crashed(Crash::Body(red)) = outcome else { unreachable!() };
    assert!(matches!(red[..], [lamp] if lamp.gauge == Gauge::Fall && lamp.limit == 4.2));
}

#[test]
fn braking_docks_on_tick_197_for_1135() {
    let (ticks, outcome, _) = landing(&Draft::steady(), braking);
    assert_eq!(
        (ticks, outcome),
        (197, Outcome::Docked(Tally { fuel: 570, centred: 65, upright: 500 }))
    );
}

#[test]
fn a_docking_is_judged_by_the_lamps_of_the_tick_before() {
    let world = Draft::steady().world("01");
    let mut state = State::launched(&world, 1);
    (state.head.position, state.head.velocity) = (dvec2(980.0, 1340.0), dvec2(0.0, 20.0));
    state.step(&world, NONE, &mut Vec::new());
    assert!(matches!(state.outcome(), Some(Outcome::Docked(_))));
}

#[test]
fn the_last_drop_of_fuel_goes_to_thrust_before_turning() {
    let world = Draft::steady().stage("01", |stage| stage.fuel = Some(1)).world("01");
    let (mut state, mut events) = (State::launched(&world, 1), Vec::new());
    (0..2).for_each(|_| state.step(&world, Keys { up: true, ..LEFT }, &mut events));
    assert_eq!((state.head.fuel, state.head.spin, events), (0, 0.0, vec![Event::OutOfFuel]));
    assert!(state.head.velocity.y < 0.0);
}

#[test]
fn a_decoy_is_revealed_from_afar_and_then_crashes() {
    let draft = Draft::steady().stage("01", |stage| {
        (stage.slots, stage.decoys) = (slots(&[200.0, 1024.0], 200.0), 1);
    });
    let world = draft.world("01");
    let mut state = State::launched(&world, 1);
    play(&mut state, &world, braking, |state| state.bodies(&world)[1].role == Role::Revealed);
    assert!((1266.0..1270.0).contains(&state.head.position.y));
    assert_eq!(state.bodies(&world)[1].position, dvec2(1024.0, 1431.0));
    let crash = Outcome::Crashed(Crash::Decoy);
    assert_eq!(
        landing(&draft, braking).2,
        [Event::Revealed(dvec2(1024.0, 1436.0)), Event::Landed(crash)]
    );
}

#[test]
fn a_rival_is_hit_across_the_seam() {
    let draft = Draft::steady().stage("01", |stage| {
        (stage.start_px, stage.rivals) = ([10.0, 400.0], vec![rival("A", [2030.0, 900.0], 0.0)]);
    });
    assert_eq!(landing(&draft, |_| NONE).1.to_string(), "crashed, hit Dozer");
}

#[test]
fn rivals_keep_their_speed_wrap_and_bounce() {
    let draft =
        Draft::steady().stage("01", |stage| stage.rivals = vec![rival("D", [300.0, 900.0], 2.4)]);
    let world = draft.world("01");
    let mut state = State::launched(&world, 1);
    let mut trail = vec![state.rivals[0].course.position];
    for _ in 0..500 {
        state.step(&world, UP, &mut Vec::new());
        trail.push(state.rivals[0].course.position);
    }
    let step = |pair: &[_]| world.tuning.arena.between(pair[0], pair[1]).length();
    assert!(trail.windows(2).all(|pair| (step(pair) - 10.0).abs() < 1e-9));
    assert!(trail.iter().all(|at| (0.0..2048.0).contains(&at.x) && (40.0..1496.0).contains(&at.y)));
    assert!(trail.iter().any(|at| at.y <= 50.0) && trail.iter().any(|at| at.y >= 1486.0));
}

#[test]
fn a_hill_holds_bodies_up_and_stops_the_head_by_its_side() {
    let draft = Draft::steady().stage("01", |stage| {
        stage.ground_px =
            vec![[100.0, 1400.0], [1060.0, 1400.0], [1070.0, 800.0], [1900.0, 1000.0]];
        stage.slots = slots(&[1485.0], 1485.0);
    });
    let world = draft.world("01");
    let mut state = State::launched(&world, 1);
    assert_eq!(state.bodies(&world)[0].position, dvec2(1485.0, 860.0));
    assert_eq!(state.terrain(&world).ground().y_at(-24.0), 1200.0);
    play(&mut state, &world, |_| NONE, has_landed);
    assert_eq!(state.outcome(), Some(&Outcome::Crashed(Crash::Ground)));
    assert!(state.head.position.y < 810.0, "the cliff's top corner is 46 px to the side");
}

#[test]
fn no_speed_carries_the_head_through_the_ground() {
    let world = Draft::steady().world("01");
    let mut state = State::launched(&world, 1);
    state.head.velocity.y = 5000.0;
    state.step(&world, NONE, &mut Vec::new());
    assert_eq!(state.outcome(), Some(&Outcome::Crashed(Crash::Ground)));
}
