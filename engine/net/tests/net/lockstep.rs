use std::time::Duration;

use nightjar_core::Seat;
use nightjar_net::{
    Client, Conditions, LinkId, LinkKind, Match, Phase, Simulation, Status,
    lockstep::Lockstep,
    protocol::{RoomOptions, encode},
    server::Limits,
};

use crate::{
    tally::{State, Tally, files},
    wire::server,
};

pub(crate) fn client(name: &str, stride: u32, seed: u64) -> Client<Lockstep<Tally>> {
    Client::new("tally", name, move |seat, map| {
        Box::new(Lockstep::new(seat, &files(stride), map, seed))
    })
}

struct Pair {
    simulation: Simulation,
    peers: [(LinkId, Client<Lockstep<Tally>>); 2],
    /// What each player still has to add, one in each input.
    to_add: [u32; 2],
}

impl Pair {
    fn seated(conditions: Conditions) -> Self {
        Self::seated_on(Limits::default(), conditions)
    }

    fn seated_on(limits: Limits, conditions: Conditions) -> Self {
        let mut simulation = Simulation::new(server(limits), 7, Duration::ZERO);
        let peers = [client("Host", 2, 42), client("Guest", 99, 5)];
        let peers = peers.map(|client| (simulation.connect(conditions), client));
        let mut pair = Self { simulation, peers, to_add: [0; 2] };
        pair.run(1.0);
        pair.peers[0].1.create(RoomOptions::default());
        pair.run(1.0);
        pair.peers[1].1.join(1, "");
        pair.run(2.0);
        pair
    }

    fn playing(rtt_ms: f64) -> Self {
        Self::playing_over(Conditions { rtt_ms, jitter_ms: 30.0, ..Conditions::PERFECT })
    }

    fn playing_over(conditions: Conditions) -> Self {
        let mut pair = Self::seated(conditions);
        [0, 1].into_iter().for_each(|seat| pair.game(seat).set_ready(true));
        pair.run(2.0);
        pair
    }

    fn run(&mut self, seconds: f64) {
        for _ in 0..(seconds * 250.0) as u32 {
            self.simulation.advance(Duration::from_millis(4));
            for ((link, client), to_add) in self.peers.iter_mut().zip(&mut self.to_add) {
                let mut player = |_: &State, _: &u32| {
                    u8::from(std::mem::replace(to_add, to_add.saturating_sub(1)) > 0)
                };
                self.simulation.exchange(*link, client, &mut player, &mut Vec::new());
            }
        }
    }

    fn game(&mut self, seat: usize) -> &mut Lockstep<Tally> {
        self.peers[seat].1.game_mut().unwrap()
    }

    fn state(&mut self, seat: usize) -> State {
        self.game(seat).picture().unwrap().current.clone()
    }
}

#[test]
fn the_game_starts_when_both_are_ready_on_the_hosts_data_and_seed() {
    let mut pair = Pair::seated(Conditions::default());
    pair.game(0).set_ready(true);
    pair.run(1.0);
    let waiting = Status::Gathering { ready: false, partner: Some(("Host".into(), true)) };
    assert_eq!((pair.game(1).status(), pair.game(0).tick()), (waiting, 0));
    pair.game(1).set_ready(true);
    pair.game(1).offer_files(&files(50));
    pair.run(1.0);
    let state = pair.state(1);
    assert!(state.clock > 0 && (state.seed, state.clock) == (42, 2 * pair.game(1).tick()));
}

#[test]
fn the_delay_follows_the_trip_and_every_input_counts_once() {
    let mut pair = Pair::playing(20.0);
    pair.to_add = [1000, 700];
    let mut delays = Vec::new();
    for rtt_ms in [20.0, 200.0, 20.0] {
        for (link, _) in &pair.peers {
            let conditions = Conditions { rtt_ms, jitter_ms: 30.0, ..Conditions::PERFECT };
            pair.simulation.set_conditions(*link, conditions);
        }
        pair.run(8.0);
        let before = pair.game(0).tick();
        pair.run(5.0);
        assert!(pair.game(0).tick() - before >= 290, "it runs at full speed");
        delays.push(pair.game(0).delay_ticks());
    }
    assert!(delays[0] <= 8 && (14..=20).contains(&delays[1]) && delays[2] <= 8, "{delays:?}");
    assert_eq!([pair.state(0).totals, pair.state(1).totals], [[1000, 700]; 2]);
}

#[test]
fn the_hosts_reload_takes_effect_on_the_same_tick_for_both() {
    let mut pair = Pair::playing(100.0);
    for stride in [3, 0, 4, 5] {
        pair.game(0).offer_files(&files(stride));
        pair.run(0.06);
    }
    pair.run(2.0);
    assert_eq!(*pair.game(1).picture().unwrap().world, 5);
    assert!(pair.game(1).agreed() + 30 > pair.game(1).tick());
}

#[test]
fn a_silent_partner_shows_as_waiting_and_neither_runs_ahead() {
    let mut pair = Pair::playing(40.0);
    pair.simulation.outage(pair.peers[1].0, Duration::from_millis(2500));
    pair.run(2.0);
    assert_eq!(pair.game(0).status(), Status::Waiting("Guest".into()));
    assert!(pair.game(0).tick().abs_diff(pair.game(1).tick()) < 10);
    pair.run(2.0);
    assert_eq!(pair.game(0).status(), Status::Playing(None));
}

#[test]
fn when_either_leaves_the_other_plays_on() {
    for (leaver, stayer) in [(0, 1), (1, 0)] {
        let mut pair = Pair::playing(40.0);
        pair.simulation.hang_up(pair.peers[leaver].0);
        pair.to_add[stayer] = 20;
        pair.game(stayer).offer_files(&files(9));
        pair.run(2.0);
        assert_eq!(pair.state(stayer).totals[stayer], 20);
        assert_eq!(*pair.game(stayer).picture().unwrap().world, [9, 2][stayer]);
        assert!(matches!(pair.game(stayer).status(), Status::Playing(Some(_))));
        let tick = pair.game(leaver).tick();
        pair.run(1.0);
        assert!(pair.game(leaver).tick() > tick + 50, "so does the one who was cut off");
        pair.peers[leaver].1.leave();
        assert!(
            matches!(pair.peers[leaver].1.phase(), Phase::Closed(why) if why.contains("no longer kept"))
        );
    }
}

#[test]
fn a_planted_difference_is_reported_to_both_at_its_tick() {
    let mut pair = Pair::playing(100.0);
    let tick = pair.game(1).tick() + 1;
    pair.game(1).session_mut().unwrap().amend(|state, _| state.clock += 1);
    pair.run(1.0);
    for (_, client) in &pair.peers {
        assert!(client.notice().unwrap().contains(&format!("at tick {tick}.")));
    }
}

#[test]
fn a_client_gives_up_on_a_silent_server_after_a_minute_and_says_so() {
    let mut pair = Pair::seated(Conditions::default());
    pair.simulation.outage(pair.peers[0].0, Duration::from_secs(600));
    pair.run(59.0);
    assert!(pair.peers[0].1.rejoining_for().is_some());
    pair.run(15.0);
    assert!(matches!(pair.peers[0].1.phase(), Phase::Closed(why) if why.contains("not answered")));
}

const BAD_WIFI: Conditions = Conditions {
    kind: LinkKind::Quic,
    rtt_ms: 60.0,
    jitter_ms: 30.0,
    loss_percent: 5.0,
    reorder_percent: 5.0,
    repeat_percent: 5.0,
};

#[test]
fn with_five_percent_loss_quic_keeps_the_game_near_full_speed_where_websocket_does_not() {
    let ticks_in_20_s = |kind| {
        let mut pair = Pair::playing_over(Conditions { kind, ..BAD_WIFI });
        let before = pair.game(0).tick();
        pair.run(20.0);
        assert!(pair.game(0).agreed() + 120 > pair.game(0).tick());
        pair.game(0).tick() - before
    };
    let [websocket, quic] = LinkKind::ALL.map(ticks_in_20_s);
    assert!(quic > 1140 && websocket < 1020, "{quic} and {websocket} of 1200");
}

#[test]
fn either_player_comes_back_from_an_outage_to_the_same_game_and_their_name_takes_no_seat() {
    for (kind, away, length_s) in [(LinkKind::Quic, 0, 10), (LinkKind::WebSocket, 1, 55)] {
        let mut pair = Pair::playing_over(Conditions { kind, loss_percent: 1.0, ..BAD_WIFI });
        pair.to_add = [400, 300];
        pair.run(1.0);
        pair.simulation.outage(pair.peers[away].0, Duration::from_secs(length_s));
        pair.simulation.cut(pair.peers[away].0);
        pair.game(0).offer_files(&files(7));
        pair.run(5.0);
        let name = ["Host", "Guest"][away];
        assert_eq!(pair.game(1 - away).status(), Status::Waiting(name.into()));
        assert!(pair.peers[1 - away].1.people()[away].is_away);

        let (link, mut namesake) =
            (pair.simulation.connect(Conditions::PERFECT), client(name, 1, 1));
        for _ in 0..10 {
            pair.run(0.1);
            pair.simulation.exchange(link, &mut namesake, &mut |_, _| 0, &mut Vec::new());
            if namesake.notice().is_none() {
                namesake.join(1, "");
            }
        }
        assert_eq!(namesake.notice(), Some("Room 1 is full."));

        pair.run(length_s as f64 + 15.0);
        assert_eq!(pair.peers[away].1.seat(), Some(Seat(away as u8)));
        assert_eq!([pair.state(0).totals, pair.state(1).totals], [[400, 300]; 2]);
        assert_eq!(*pair.game(1).picture().unwrap().world, 7);
        assert!(pair.game(1).agreed() + 120 > pair.game(1).tick());
    }
}

#[test]
fn a_partner_who_stays_away_is_waited_for_a_minute_and_no_longer() {
    let mut pair = Pair::playing(40.0);
    pair.simulation.outage(pair.peers[1].0, Duration::from_secs(600));
    pair.run(60.0);
    assert_eq!(pair.game(0).status(), Status::Waiting("Guest".into()));
    pair.run(7.0);
    assert_eq!(
        pair.game(0).status(),
        Status::Playing(Some("Guest is gone. You play on alone.".into()))
    );
}

#[test]
fn a_server_that_stood_still_for_longer_than_players_wait_gives_the_true_reason() {
    let mut pair = Pair::seated(Conditions::default());
    pair.simulation.server.resume_after(Duration::from_secs(61));
    pair.run(0.1);
    assert!(pair.peers[0].1.notice().unwrap().contains("stood still for 61 seconds"));
}

#[test]
fn the_guest_gets_versions_while_the_host_keeps_changing_a_file_that_takes_long_to_send() {
    let mut pair = Pair::playing(100.0);
    for stride in 10..30 {
        let mut files = files(stride);
        files.insert("assets/tally/picture.png", vec![stride as u8; 200_000]);
        pair.game(0).offer_files(&files);
        pair.run(0.25);
    }
    assert!(*pair.game(1).picture().unwrap().world >= 20);
    pair.run(4.0);
    assert_eq!(*pair.game(1).picture().unwrap().world, 29);
}

#[test]
fn a_guest_who_looks_in_and_leaves_does_not_end_the_room() {
    let mut pair = Pair::seated(Conditions { rtt_ms: 80.0, ..Conditions::default() });
    pair.peers[1].1.leave();
    pair.run(1.0);
    assert_eq!(pair.game(0).status(), Status::Gathering { ready: false, partner: None });
    assert!(pair.peers[1].1.lobby().rooms[0].open);
    pair.peers[1].1.join(1, "");
    pair.run(1.0);
    (0..2).for_each(|seat| pair.game(seat).set_ready(true));
    pair.run(2.0);
    assert!(pair.game(1).agreed() > 30);
}

#[test]
fn a_partner_cannot_get_a_player_dropped_by_asking_for_answers() {
    let mut victim = Lockstep::<Tally>::new(Seat(1), &files(1), "", 1);
    victim.receive(&encode(&(0u8, "pest")), Duration::ZERO).unwrap();
    victim.outgoing();
    for millis in 0..1000 {
        victim.receive(&encode(&(1u8, vec![1u8])), Duration::from_millis(millis)).unwrap();
    }
    assert_eq!(victim.outgoing().len(), 20);
}

#[test]
fn players_return_to_a_server_that_is_full_of_their_own_dead_connections() {
    let mut pair =
        Pair::seated_on(Limits { connections: 2, ..Limits::default() }, Conditions::PERFECT);
    for (link, _) in &pair.peers {
        pair.simulation.outage(*link, Duration::from_secs(10));
    }
    pair.run(20.0);
    assert!(pair.peers.iter().all(|(_, it)| it.seat().is_some() && it.rejoining_for().is_none()));
}

#[test]
fn a_player_who_leaves_while_rejoining_does_not_take_their_seat_when_the_link_returns() {
    let mut pair = Pair::playing(40.0);
    pair.simulation.outage(pair.peers[1].0, Duration::from_secs(6));
    pair.run(5.0);
    pair.peers[1].1.leave();
    pair.run(2.0);
    assert_eq!(pair.simulation.server.seated(), 1);
}

#[test]
fn a_player_who_is_away_when_a_drain_begins_is_warned_on_returning() {
    let mut pair = Pair::playing(40.0);
    let away = pair.peers[1].0;
    pair.simulation.outage(away, Duration::from_secs(5));
    pair.simulation.cut(away);
    pair.simulation.server.drain();
    pair.run(2.0);
    assert_eq!(pair.peers[1].1.last_match_known_for(), None);
    pair.run(15.0);
    assert!(pair.peers.iter().all(|(_, client)| client.last_match_known_for().is_some()));
}
