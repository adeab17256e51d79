//! Matches over simulated links.

use std::time::Duration;

use nightjar_core::{Files, Seat};
use nightjar_net::{Conditions, LinkKind, Match, Status};
use nightjar_paintball_rules::{
    Input, State, World,
    online::{self, Report, SimulatedMatch, patrol},
};
use nightjar_testkit::{edited, shipped};

use crate::simulated::{
    RULES, TICK, altered, feet, game, link, peaceful, room, seconds, seen, simulated,
};

const MAP: &str = "assets/paintball/maps/clearing.toml";

fn ten_minutes_of_bots(conditions: Conditions) -> Report {
    let mut simulated = simulated(conditions, (0..3).map(SimulatedMatch::bot));
    simulated.run(seconds(600));
    let report = simulated.report().expect("all still there");
    assert!(report.snapshots_compared > 24_000 && report.tally.knockouts > 20, "{report:?}");
    report
}

#[test]
fn prediction_equals_the_server_bit_for_bit_for_ten_minutes_at_any_round_trip() {
    for rtt_ms in [0.0, 100.0, 300.0] {
        let report = ten_minutes_of_bots(link(rtt_ms));
        let seen = report.corrections;
        assert_eq!([seen.unexplained, seen.stall, seen.reload], [0; 3], "at {rtt_ms} ms");
        let hits = report.shooters_hits;
        assert!(hits.seen > 100 && hits.confirmed * 100 >= hits.seen * 95, "{hits:?}");
    }
}

#[test]
fn on_quic_hits_count_through_lost_reordered_and_repeated_packets() {
    for (rtt_ms, loss_percent, least_percent) in [(100.0, 5.0, 95), (300.0, 1.0, 90)] {
        for disorder in [0.0, 5.0] {
            let conditions = Conditions {
                kind: LinkKind::Quic,
                loss_percent,
                reorder_percent: disorder,
                repeat_percent: disorder,
                ..link(rtt_ms)
            };
            let report = ten_minutes_of_bots(conditions);
            let hits = report.shooters_hits;
            assert!(
                hits.seen > 100
                    && hits.confirmed * 100 >= hits.seen * least_percent
                    && report.corrections.unexplained == 0
                    && report.down_bytes_per_s.max(report.up_bytes_per_s) <= 3000,
                "{conditions:?}: {report:?}"
            );
        }
    }
}

#[test]
fn with_two_percent_loss_no_correction_is_unexplained() {
    let report = ten_minutes_of_bots(Conditions { loss_percent: 2.0, ..link(100.0) });
    assert_eq!(report.corrections.unexplained, 0);
    assert!(report.corrections.stall > 0, "some losses were long enough to matter");
}

#[test]
fn the_check_fails_when_vertical_speed_is_left_out_of_the_snapshot() {
    let unexplained = |keeps_vertical_speed: bool| {
        let mut simulation = SimulatedMatch::new(&shipped(), 1, 3, Duration::ZERO).simulation;
        let (id, mut client, mut pilot) =
            (simulation.connect(link(100.0)), online::client("A"), peaceful());
        for _ in 0..900 {
            simulation.advance(TICK);
            while let Some((at, bytes)) = simulation.receive(id) {
                let kept = f32::from(keeps_vertical_speed);
                let bytes = altered(bytes, |snapshot| snapshot.avatar.body.rise_m_per_s *= kept);
                client.receive(&bytes, at);
            }
            client.create(room(None));
            let mut player =
                |state: &State, world: &World| Input::Play(pilot(Seat(0), state, world));
            simulation.exchange(id, &mut client, &mut player, &mut Vec::new());
        }
        client.game().expect("in the room").corrections().1.unexplained
    };
    assert_eq!(unexplained(true), 0);
    assert!(unexplained(false) > 50);
}

#[test]
fn without_compensation_many_of_the_hits_that_a_shooter_sees_are_misses() {
    let files = edited(&shipped(), RULES, "max_rewind_ms = 800.0", "max_rewind_ms = 0.0");
    let mut simulated = SimulatedMatch::new(&files, 1, 3, Duration::ZERO);
    (0..3).for_each(|seed| {
        simulated.seat(&room(None), link(100.0), SimulatedMatch::bot(seed)).expect("a seat")
    });
    simulated.run(seconds(120));
    let hits = simulated.report().expect("all there").shooters_hits;
    assert!(hits.seen > 20 && hits.confirmed * 100 < hits.seen * 70, "{hits:?}");
}

#[test]
fn a_client_receives_at_most_three_kilobytes_a_second_with_everyone_firing() {
    for kind in LinkKind::ALL {
        let mut simulated =
            simulated(Conditions { kind, ..link(100.0) }, [(); 3].map(|()| patrol()));
        simulated.run(seconds(60));
        let report = simulated.report().expect("all there");
        assert!(report.tally.shots > 850 && report.down_bytes_per_s <= 3000, "{report:?}");
    }
}

#[test]
fn the_same_seed_gives_the_same_match_over_a_lossy_link() {
    let hash = || {
        let mut simulated = simulated(
            Conditions { loss_percent: 2.0, ..link(80.0) },
            (0..3).map(SimulatedMatch::bot),
        );
        simulated.run(seconds(20));
        simulated.report().expect("all there").state_hash
    };
    assert_eq!(hash(), hash());
}

#[test]
fn counters_about_to_wrap_and_sixty_days_of_uptime_give_the_same_movement() {
    let walk = |uptime_s: u64| {
        let mut simulated = SimulatedMatch::new(&shipped(), 1, 3, seconds(uptime_s));
        (0..2).for_each(|_| simulated.seat(&room(None), link(100.0), peaceful()).expect("a seat"));
        let path = [(); 20].map(|()| {
            simulated.run(seconds(1));
            let state = seen(&simulated, 0).0;
            [feet(state, 0), feet(state, 1)]
        });
        assert_eq!(simulated.report().expect("all there").corrections.total(), 0);
        path
    };
    let fresh = walk(1);
    let wraps_s = [u16::MAX.into(), u32::MAX].map(|ticks| u64::from(ticks) / 30 - 8);
    for uptime_s in [wraps_s[0], wraps_s[1], 60 * 86_400] {
        for ([own, other], [own_then, other_then]) in fresh.into_iter().zip(walk(uptime_s)) {
            assert!(own == own_then && other.distance(other_then) < 0.001, "after {uptime_s} s");
        }
    }
}

#[test]
fn an_outage_is_a_stall_and_leaves_no_lag() {
    let mut simulated = simulated(link(40.0), [peaceful()]);
    simulated.run(seconds(3));
    let trip_before = game(&mut simulated, 0).round_trip().expect("measured");
    simulated.simulation.outage(simulated.links()[0], seconds(2));
    simulated.run(57 * TICK);
    assert_eq!(game(&mut simulated, 0).status(), Status::Waiting("the server".into()));
    simulated.run(seconds(3));
    let settled = simulated.report().expect("there").corrections;
    assert!(settled.stall > 0 && settled.unexplained == 0);
    simulated.run(seconds(10));
    assert_eq!(simulated.report().expect("there").corrections, settled);
    assert!(game(&mut simulated, 0).round_trip().expect("measured") < trip_before + 3 * TICK);
}

#[test]
fn a_saved_map_reaches_everyone_in_the_match_as_a_difference() {
    let mut simulated = simulated(link(100.0), [(); 3].map(|()| peaceful()));
    let files = edited(&shipped(), MAP, "size_m = 87.0", "size_m = 95.0");
    let files = edited(&files, RULES, "speed_m_per_s = 6.0", "speed_m_per_s = 8.0");
    let (id, broken) = (simulated.links()[0], edited(&files, MAP, "size_m = 95.0", "size_m = nan"));
    let before = simulated.simulation.bytes_up_and_down(id).1;
    for version in [&files, &broken, &Files::default()] {
        simulated.simulation.server.reload(version);
        simulated.run(seconds(1));
    }
    for index in 0..3 {
        let world = seen(&simulated, index).1;
        assert_eq!((world.map.size_m, world.tuning.movement.speed_m_per_s), (95.0, 8.0));
    }
    // Nearly all is snapshots, with the loose props that the new ground has woken.
    assert!(simulated.simulation.bytes_up_and_down(id).1 - before < 12_000);
    let seen = simulated.report().expect("all there").corrections;
    assert!(seen.reload > 0 && seen.unexplained == 0, "{seen:?}");
}

#[test]
fn a_new_tick_rate_is_followed_in_the_middle_of_a_match() {
    let mut simulated = simulated(link(40.0), [peaceful(), peaceful()]);
    simulated.simulation.server.reload(&edited(
        &shipped(),
        RULES,
        "tick_rate_hz = 30",
        "tick_rate_hz = 60",
    ));
    simulated.run(seconds(10));
    let server = simulated.server_state().expect("ticking");
    assert!(feet(seen(&simulated, 0).0, 1).distance(feet(&server, 1)) < 2.0);
    assert_eq!(simulated.report().expect("all there").corrections.unexplained, 0);
}

#[test]
fn bots_fill_the_empty_places_and_give_way_to_people() {
    let mut simulated = SimulatedMatch::new(&shipped(), 1, 3, Duration::ZERO);
    let bots = |simulated: &mut SimulatedMatch| {
        simulated.run(seconds(1));
        seen(simulated, 0).0.players.iter().map(|player| player.is_bot()).collect::<Vec<_>>()
    };
    let enter = |simulated: &mut SimulatedMatch| {
        simulated.seat(&room(Some("easy")), link(40.0), peaceful())
    };
    for expected in [[false, true, true], [false, false, true], [false; 3]] {
        enter(&mut simulated).expect("a seat");
        assert_eq!(bots(&mut simulated), expected);
    }
    assert_eq!(enter(&mut simulated).expect_err("full").0, "Room 1 is full.");
    simulated.client_mut(1).leave();
    assert_eq!(bots(&mut simulated), [false, true, false]);
}

#[test]
fn a_newcomer_sees_the_paint_that_is_already_there() {
    let mut simulated = simulated(link(40.0), [patrol()]);
    simulated.run(seconds(10));
    let painted = simulated.server_state().expect("ticking").paint.splats().len();
    simulated.seat(&room(None), link(40.0), peaceful()).expect("a seat");
    assert!(painted > 10 && seen(&simulated, 1).0.paint.splats().len() >= painted);
}
