//! Matches over simulated links.

use std::time::Duration;

use glam::Vec3;
use nightjar_core::{Files, Progress, Seat, Session, run::RunFile};
use nightjar_net::{
    Conditions, LinkKind, Match, Status,
    channel::{Channel, Delivery},
    protocol::{RoomOptions, SealedPassword, ToClient, ToServer, decode, encode},
};
use nightjar_paintball_rules::{
    Aim, Controls, Input, Keys, Moment, Paintball, State, World,
    online::{
        self, Online, Pilot, Report, SimulatedMatch, patrol,
        wire::{Down, Snapshot, Up},
    },
};
use nightjar_testkit::{edited, seeded, shipped};
use proptest::{collection::vec, prelude::*};

const MAP: &str = "assets/paintball/maps/clearing.toml";
const RULES: &str = "assets/paintball/rules.toml";
pub(crate) const TICK: Duration = Duration::from_nanos(33_333_334);

pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub(crate) fn link(rtt_ms: f64) -> Conditions {
    Conditions { rtt_ms, jitter_ms: 30.0, ..Conditions::PERFECT }
}

pub(crate) fn room(bots: Option<&str>) -> RoomOptions {
    RoomOptions { map: "clearing".into(), bots: bots.map(Into::into), ..RoomOptions::default() }
}

pub(crate) fn simulated(
    conditions: Conditions,
    pilots: impl IntoIterator<Item = Pilot>,
) -> SimulatedMatch {
    let mut simulated = SimulatedMatch::new(&shipped(), 1, 3, Duration::ZERO);
    for pilot in pilots {
        simulated.seat(&room(None), conditions, pilot).expect("a seat");
    }
    simulated
}

fn ten_minutes_of_bots(conditions: Conditions) -> Report {
    let mut simulated = simulated(conditions, (0..3).map(SimulatedMatch::bot));
    simulated.run(seconds(600));
    let report = simulated.report().expect("all still there");
    assert!(report.snapshots_compared > 24_000 && report.tally.knockouts > 20, "{report:?}");
    report
}

/// Runs and jumps as [`patrol`] does, and hurts nobody.
pub(crate) fn peaceful() -> Pilot {
    let mut patrol = patrol();
    Box::new(move |seat, state, world| {
        let controls = patrol(seat, state, world);
        Controls { keys: Keys(controls.keys.0 & !Keys::FIRE.0), ..controls }
    })
}

fn holding(keys: Keys) -> Pilot {
    Box::new(move |seat, state, _| Controls {
        keys,
        ..state.player(seat).expect("me").avatar.idle()
    })
}

/// A server's message with its snapshot, if it is one, changed.
fn altered(message: Vec<u8>, change: impl FnOnce(&mut Snapshot)) -> Vec<u8> {
    let Ok(ToClient::Room(mut packet)) = decode(&message) else { return message };
    let Some(Ok(Down::Snapshot(mut snapshot))) = packet.unreliable.as_deref().map(decode) else {
        return message;
    };
    change(&mut snapshot);
    packet.unreliable = Some(encode(&Down::Snapshot(snapshot)));
    encode(&ToClient::Room(packet))
}

pub(crate) fn game(simulated: &mut SimulatedMatch, index: usize) -> &mut Online {
    simulated.client_mut(index).game_mut().expect("in the room")
}

pub(crate) fn seen(simulated: &mut SimulatedMatch, index: usize) -> (&State, &World) {
    let picture = game(simulated, index).picture().expect("in the match");
    (picture.current, picture.world)
}

fn feet(state: &State, seat: u8) -> Vec3 {
    state.player(Seat(seat)).expect("a player").avatar.body.feet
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
            let state = seen(&mut simulated, 0).0;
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
        let world = seen(&mut simulated, index).1;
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
    assert!(feet(seen(&mut simulated, 0).0, 1).distance(feet(&server, 1)) < 2.0);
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
    assert!(painted > 10 && seen(&mut simulated, 1).0.paint.splats().len() >= painted);
}

#[test]
fn ones_own_step_and_ball_show_at_once_unless_prediction_is_off() {
    let mut simulated = simulated(link(200.0), [holding(Keys::FORWARD | Keys::FIRE)]);
    simulated.run(2 * TICK);
    let server = simulated.server_state().expect("ticking");
    assert!(server.balls.is_empty() && seen(&mut simulated, 0).0.balls.len() == 1);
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
    let before = feet(seen(&mut simulated, 0).0, 0);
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
        seen(&mut simulated, 0).0.players[1].avatar.aim.yaw.cast_signed().unsigned_abs()
    });
    assert!(yaws.iter().all(|&yaw| yaw < 1010) && yaws.iter().any(|&yaw| yaw < 900), "{yaws:?}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_controls_at_any_pace_harm_only_their_senders_prediction(all in vec(any::<(u8, u16, i16, u16, u32)>(), 300)) {
        let mut simulated = simulated(Conditions::default(), [peaceful()]);
        let vandal = simulated.simulation.connect(Conditions::default());
        for message in [ToServer::hello("paintball", "V"), ToServer::Join { room: 1, password: SealedPassword::default() }] {
            simulated.simulation.send(vandal, encode(&message));
        }
        let mut channel = Channel::new(1);
        let mut say = |simulated: &mut SimulatedMatch, message| {
            channel.send(Delivery::Ordered, message);
            for (_, packet) in channel.flush(Duration::ZERO, false) {
                simulated.simulation.send(vandal, encode(&ToServer::Room(packet)));
            }
        };
        say(&mut simulated, encode(&Up::Loaded(0)));
        for (sequence, (keys, yaw, pitch, viewed, received)) in (0..).zip(all) {
            let controls = Controls { keys: Keys(keys), aim: Aim { yaw, pitch }, viewed: Some(Moment(viewed)) };
            for up in [Up::Input(sequence, controls), Up::Received(received)] {
                say(&mut simulated, encode(&up));
            }
            simulated.run(TICK * (received % 2));
        }
        let server = simulated.server_state().expect("ticking");
        prop_assert!(server.players[1].score.shots > 0 && feet(&server, 1).is_finite());

        say(&mut simulated, vec![9]);
        simulated.run(seconds(1));
        prop_assert!(!simulated.simulation.is_open(vandal));
        prop_assert_eq!(seen(&mut simulated, 0).0.players.len(), 1);
        prop_assert_eq!(game(&mut simulated, 0).corrections().1.unexplained, 0);
    }

    #[test]
    fn a_damaged_snapshot_or_news_is_refused_or_shown_but_never_a_panic(flips in vec((any::<usize>(), any::<u8>()), 200)) {
        let mut simulated = simulated(Conditions::default(), [patrol(), patrol()]);
        let (id, mut refused) = (simulated.links()[0], 0);
        for (place, value) in flips {
            simulated.simulation.advance(2 * TICK);
            while let Some((at, bytes)) = simulated.simulation.receive(id) {
                if let Ok(ToClient::Room(packet)) = decode(&bytes) {
                    for mut inner in packet.ordered.into_iter().map(|(_, it)| it).chain(packet.unreliable) {
                        let length = inner.len();
                        inner[place % length] = value;
                        refused += u32::from(game(&mut simulated, 0).receive(&inner, at).is_err());
                    }
                } else {
                    simulated.client_mut(0).receive(&bytes, at);
                }
            }
            simulated.run_clients();
        }
        prop_assert!((1..300).contains(&refused));
    }
}

#[test]
fn each_player_gets_the_run_of_each_match_as_the_server_played_it() {
    let files = edited(&shipped(), RULES, "length_s = 180", "length_s = 20");
    let mut simulated = SimulatedMatch::new(&files, 1, 3, Duration::ZERO);
    for bot in 0..2 {
        simulated.seat(&room(Some("hard")), link(80.0), SimulatedMatch::bot(bot)).expect("a seat");
    }
    let mut last_tick = None;
    for _ in 0..2 {
        let mut runs = [None, None];
        while runs.contains(&None) {
            simulated.run(seconds(1));
            assert!(simulated.simulation.now() < seconds(90));
            for (seat, run) in runs.iter_mut().enumerate().filter(|(_, run)| run.is_none()) {
                *run = simulated.client_mut(seat).game_mut().expect("seated").take_run();
            }
        }
        let earlier_end = last_tick;
        for (seat, bytes) in (0..).zip(runs.into_iter().flatten()) {
            let file = RunFile::from_bytes(&bytes).expect("a file");
            let replay = file.load::<Paintball>(&Progress::default()).expect("a run");
            let (viewer, (first, last)) =
                (&replay.info.viewer, replay.info.ticks.clone().into_inner());
            assert_eq!(
                (viewer.seat, &viewer.nickname),
                (Seat(seat), &Some(format!("Client {}", seat + 1)))
            );
            assert!(
                replay.differs_at_tick.is_none()
                    && replay.ending.is_over
                    && replay.info.score().is_none()
            );
            assert!(
                last - first == 600 && earlier_end.is_none_or(|end| first > end),
                "{first}..{last}"
            );
            let scores = |state: &State| Vec::from_iter(state.players.iter().map(|it| it.score));
            let on_server = simulated.server_state().expect("a match");
            assert_eq!(scores(Session::at_end_of(&replay.recording).state()), scores(&on_server));
            last_tick = Some(last);
        }
    }
}

#[test]
fn a_rooms_record_stays_within_its_bound_however_long_the_match() {
    let files = edited(&shipped(), RULES, "length_s = 180", "length_s = 3600");
    let has_dropped = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let shared = has_dropped.clone();
    let mut simulated = SimulatedMatch::watched(&files, 1, 8, Duration::ZERO, move |session| {
        assert!(session.recorded_bytes() < 8_100_000);
        shared.store(*session.recorded().start() > 0, std::sync::atomic::Ordering::Relaxed);
    });
    simulated.seat(&room(Some("hard")), link(20.0), patrol()).expect("a seat");
    simulated.run(seconds(1500));
    assert!(has_dropped.load(std::sync::atomic::Ordering::Relaxed));
}
