//! Loose props and jump pads over simulated links.

use std::time::Duration;

use nightjar_core::{DataFile, Files};
use nightjar_net::{Conditions, Match, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Controls, Keys, State,
    data::{Map, Tuning},
    online::{Pilot, SimulatedMatch, patrol},
};
use nightjar_testkit::{edited, shipped};

use crate::simulated::seen;

const LINK: Conditions = Conditions { rtt_ms: 120.0, jitter_ms: 30.0, ..Conditions::PERFECT };

/// The Keep, with 400 more objects all over it, of which every fifth is of the kind given.
fn littered(fifth: &str) -> Files {
    let line = |nth: u32| {
        let prop =
            ["keg", "loose_crate", "paper_lantern", "keg", fifth][(nth + nth / 20) as usize % 5];
        let [x, z] = [nth % 20, nth / 20].map(|it| f64::from(it) * 3.0 - 28.5);
        format!("{{ prop = {prop:?}, at_m = [{x:?}, {z:?}] }},\n")
    };
    let objects = format!("objects = [\n{}", String::from_iter((0..400).map(line)));
    edited(&shipped(), &Map::path("keep"), "objects = [", &objects)
}

fn seat(simulated: &mut SimulatedMatch, pilot: Pilot) {
    let room = RoomOptions { map: "keep".into(), ..RoomOptions::default() };
    simulated.seat(&room, LINK, pilot).expect("a seat");
}

/// Patrols for `ticks`, and then stands still.
fn tiring(mut ticks: u32) -> Pilot {
    let mut patrol = patrol();
    Box::new(move |seat, state, world| {
        ticks = ticks.saturating_sub(1);
        let controls = patrol(seat, state, world);
        Controls { keys: if ticks > 0 { controls.keys } else { Keys::default() }, ..controls }
    })
}

#[test]
fn prediction_is_exact_among_tumbling_props_and_over_jump_pads() {
    let mut simulated = SimulatedMatch::new(&littered("jump_pad"), 1, 3, Duration::ZERO);
    for pilot in [patrol(), patrol(), SimulatedMatch::bot(1)] {
        seat(&mut simulated, pilot);
    }
    let (mut launches, mut longest_step_m) = (0, 0.0_f32);
    for _ in 0..90 * 30 {
        simulated.run(Duration::from_nanos(33_333_334));
        let picture = simulated.client(0).game().and_then(Match::picture).expect("in the match");
        let [was, is] =
            [picture.previous, picture.current].map(|it| it.players[0].avatar.body.rise_m_per_s);
        launches += u32::from(was < 1.0 && is > 12.0);
        for (id, pose) in picture.current.loose.awake() {
            let before =
                picture.world.bodies.get(id).and_then(|body| picture.previous.loose.pose(body));
            longest_step_m =
                longest_step_m.max(before.map_or(0.0, |it| it.position.distance(pose.position)));
        }
    }
    let report = simulated.report().expect("all still there");
    assert_eq!((report.corrections.unexplained, report.corrections.stall), (0, 0));
    assert!(report.snapshots_compared > 3000 && report.tally.loose_props_moved > 100, "{report:?}");
    assert!(launches > 3, "{launches}");
    assert!(
        (0.1..1.2).contains(&longest_step_m),
        "what is shown moves, and never leaps: {longest_step_m}"
    );
}

#[test]
fn clients_and_a_newcomer_see_props_and_their_paint_where_they_came_to_rest_and_those_cost_nothing()
{
    let mut simulated = SimulatedMatch::new(&littered("loose_crate"), 1, 3, Duration::ZERO);
    seat(&mut simulated, tiring(600));
    simulated.run(Duration::from_secs(70));
    seat(&mut simulated, tiring(0));
    simulated.run(Duration::from_secs(2));

    let server = simulated.server_state().expect("a match");
    assert!(
        server.loose.stored_count() > 20 && server.loose.awake().len() == 0,
        "{}",
        server.loose.awake().len()
    );
    for client in 0..2 {
        let (state, world) = seen(&simulated, client);
        assert_eq!(state.loose.awake().len(), 0);
        for body in world.bodies.bodies() {
            match [state, &server].map(|it| it.loose.pose(body)) {
                [Some(shown), Some(real)] => {
                    assert!(body.travel_m(shown, real) < 0.002, "{shown:?} {real:?}")
                }
                [shown, real] => assert_eq!(shown, real),
            }
        }
    }
    let on_props =
        |state: &State| Vec::from_iter(state.paint.splats().filter(|it| it.on.is_some()).copied());
    assert!(on_props(&server).len() > 3);
    assert_eq!(on_props(seen(&simulated, 1).0), on_props(&server));

    let bytes_per_s = |simulated: &mut SimulatedMatch| {
        simulated.run(Duration::from_secs(20));
        simulated.report().expect("all still there").down_bytes_per_s
    };
    let mut plain = SimulatedMatch::new(&shipped(), 1, 3, Duration::ZERO);
    (0..2).for_each(|_| seat(&mut plain, tiring(0)));
    let (with_props, without) = (bytes_per_s(&mut simulated), bytes_per_s(&mut plain));
    assert!(with_props < without + 100, "{with_props} against {without}");
}

/// The shipped files with a crate that falls from `above_m` on The Keep.
fn with_drop(files: &Files, at_m: [f64; 2], above_m: f64) -> Files {
    let objects = format!(
        "objects = [\n{{ prop = \"loose_crate\", at_m = {at_m:?}, above_m = {above_m:?} }},"
    );
    edited(files, &Map::path("keep"), "objects = [", &objects)
}

fn first_place(simulated: &SimulatedMatch) -> glam::Vec3 {
    let (state, world) = seen(simulated, 0);
    world.loose(0).and_then(|body| state.loose.pose(body)).expect("it is there").position
}

#[test]
fn a_new_match_puts_the_props_back_on_a_client_at_once() {
    // The match begins on a tick that has a snapshot, or on one that has none.
    for length_s in ["10.0", "10.033"] {
        let files =
            edited(&shipped(), Tuning::PATH, "length_s = 180.0", &format!("length_s = {length_s}"));
        let mut simulated =
            SimulatedMatch::new(&with_drop(&files, [0.0, 25.0], 150.0), 1, 3, Duration::ZERO);
        seat(&mut simulated, tiring(0));
        simulated.run(Duration::from_secs(14));
        assert!(first_place(&simulated).y < 5.0);
        let mut heights_m = (0..300).map(|_| {
            simulated.run(Duration::from_nanos(33_333_334));
            first_place(&simulated).y
        });
        let first_m = heights_m.find(|it| *it > 5.0);
        assert!(first_m > Some(149.0), "{first_m:?}");
    }
}

#[test]
fn a_prop_whose_place_the_host_moves_falls_from_there_on_a_client() {
    let mut simulated =
        SimulatedMatch::new(&with_drop(&shipped(), [2.0, 28.0], 3.0), 1, 3, Duration::ZERO);
    seat(&mut simulated, tiring(0));
    simulated.run(Duration::from_secs(4));
    simulated.simulation.server.reload(&with_drop(&shipped(), [0.0, 20.0], 3.0));
    simulated.run(Duration::from_secs(4));
    let (shown, ground) =
        (first_place(&simulated), seen(&simulated, 0).1.terrain().point_above([0.0, 20.0], 0.0));
    assert!(shown.distance(ground) < 1.5, "{shown} {ground}");
}
