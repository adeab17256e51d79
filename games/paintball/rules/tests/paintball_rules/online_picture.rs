//! How a client draws its own player and the others.

use std::time::Duration;

use glam::Vec3;
use nightjar_net::{Conditions, Match};
use nightjar_paintball_rules::{
    Aim, Controls, Keys,
    online::{Pilot, SimulatedMatch},
};
use nightjar_testkit::{edited, shipped};

use crate::simulated::{
    RULES, TICK, altered, feet, game, holding, link, room, seconds, seen, simulated,
};

#[test]
fn ones_own_step_and_ball_show_at_once_unless_prediction_is_off() {
    let mut simulated = simulated(link(200.0), [holding(Keys::FORWARD | Keys::FIRE)]);
    simulated.run(2 * TICK);
    let server = simulated.server_state().expect("ticking");
    assert!(server.balls.is_empty() && seen(&simulated, 0).0.balls.len() == 1);
    simulated.run(seconds(1));
    let ahead_m = |simulated: &mut SimulatedMatch| {
        let confirmed = game(simulated, 0).confirmed_feet().expect("heard");
        feet(seen(simulated, 0).0, 0).distance(confirmed)
    };
    assert!(ahead_m(&mut simulated) > 1.0);
    game(&mut simulated, 0).toggle_prediction();
    simulated.run(2 * TICK);
    assert!(ahead_m(&mut simulated) < 0.5);
}

#[test]
fn a_small_correction_fades_in_the_picture() {
    let mut simulated = simulated(link(100.0), [holding(Keys::FORWARD)]);
    simulated.run(15 * TICK);
    simulated.simulation.server.reload(&edited(
        &shipped(),
        RULES,
        "speed_m_per_s = 6.0",
        "speed_m_per_s = 1.0",
    ));
    let strides = [(); 20].map(|()| {
        simulated.run(TICK);
        let picture = game(&mut simulated, 0).picture().expect("playing");
        (feet(picture.current, 0) - feet(picture.previous, 0)).with_y(0.0)
    });
    let back_m =
        strides.map(|stride| -stride.dot(strides[0].normalize())).into_iter().filter(|&m| m > 0.0);
    assert!((2..=5).contains(&back_m.count()), "pulled back over several ticks: {strides:?}");
}

#[test]
fn a_correction_of_more_than_two_metres_snaps() {
    let mut simulated = simulated(Conditions::default(), [holding(Keys::NONE)]);
    simulated.run(seconds(1));

    let id = simulated.links()[0];
    simulated.simulation.advance(2 * TICK);
    let before = feet(seen(&simulated, 0).0, 0);
    while let Some((at, bytes)) = simulated.simulation.receive(id) {
        let bytes = altered(bytes, |snapshot| snapshot.avatar.body.feet.y += 5.0);
        simulated.client_mut(0).receive(&bytes, at);
    }
    simulated.run_clients();
    let first_tick_after = game(&mut simulated, 0).picture().expect("playing").previous;
    assert!(feet(first_tick_after, 0).y > before.y + 4.5);
}

#[test]
fn another_player_is_drawn_walking_evenly_though_their_inputs_come_in_bursts() {
    let mut simulated = simulated(link(20.0), [holding(Keys::NONE)]);
    let mut turn = 0u16;
    let circling: Pilot = Box::new(move |_, _, _| {
        turn = turn.wrapping_add(1500);
        Controls { keys: Keys::FORWARD, aim: Aim { yaw: turn, pitch: 0 }, viewed: None }
    });
    simulated
        .seat(&room(None), Conditions { jitter_ms: 80.0, ..link(40.0) }, circling)
        .expect("a seat");
    simulated.run(seconds(8));
    let (mut uneven_drawn, mut uneven_on_server) = (0, 0);
    let is_uneven = |from: Vec3, to: Vec3| ((to - from).with_y(0.0).length() - 0.2).abs() > 0.05;
    for _ in 0..600 {
        let before = feet(&simulated.server_state().expect("ticking"), 1);
        simulated.run(TICK);
        uneven_on_server +=
            u32::from(is_uneven(before, feet(&simulated.server_state().expect("ticking"), 1)));
        let picture = game(&mut simulated, 0).picture().expect("playing");
        uneven_drawn += u32::from(is_uneven(feet(picture.previous, 1), feet(picture.current, 1)));
    }
    assert!(uneven_on_server > 150 && uneven_drawn < 15, "{uneven_on_server} and {uneven_drawn}");
    assert!(game(&mut simulated, 0).delay().expect("playing") > Duration::from_millis(110));
}

#[test]
fn another_player_is_drawn_turning_the_short_way_round() {
    let mut tick = 0u16;
    let nodding: Pilot = Box::new(move |_, _, _| {
        tick += 1;
        let yaw = if tick % 8 < 4 { 1000 } else { u16::MAX - 1000 };
        Controls { aim: Aim { yaw, pitch: 0 }, ..Controls::default() }
    });
    let mut simulated = simulated(link(40.0), [holding(Keys::NONE), nodding]);
    simulated.run(seconds(1));
    let yaws = [(); 40].map(|()| {
        simulated.run(TICK);
        seen(&simulated, 0).0.players[1].avatar.aim.yaw.cast_signed().unsigned_abs()
    });
    assert!(yaws.iter().all(|&yaw| yaw < 1010) && yaws.iter().any(|&yaw| yaw < 900), "{yaws:?}");
}
