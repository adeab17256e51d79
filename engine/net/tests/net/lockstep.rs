use std::time::Duration;

use nightjar_net::{
    Client, Conditions, LinkId, Match, Phase, Simulation, Status,
    lockstep::Lockstep,
    protocol::{RoomOptions, ToServer, encode},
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
        let mut simulation = Simulation::new(server(Limits::default()), 7, Duration::ZERO);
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
        let mut pair = Self::seated(Conditions { rtt_ms, jitter_ms: 30.0, loss_percent: 0.0 });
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
            let conditions = Conditions { rtt_ms, jitter_ms: 30.0, loss_percent: 0.0 };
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
    pair.simulation.outage(pair.peers[1].0, Duration::from_secs(3));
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
        pair.simulation.cut(pair.peers[leaver].0);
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
        assert!(matches!(pair.peers[leaver].1.phase(), Phase::Closed(why) if why.contains("lost")));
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
fn a_client_gives_up_on_a_silent_server_and_says_so() {
    let mut pair = Pair::seated(Conditions::default());
    let now = pair.simulation.now() + Duration::from_secs(16);
    pair.peers[0].1.advance(now, &mut |_, _| 0, &mut Vec::new());
    assert!(matches!(pair.peers[0].1.phase(), Phase::Closed(why) if why.contains("not answered")));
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
    let mut pair = Pair::playing(20.0);
    let (ping, (pest, victim)) =
        (encode(&ToServer::Room(vec![1])), (pair.peers[1].0, pair.peers[0].0));
    let before = pair.simulation.bytes_up_and_down(victim).0;
    for _ in 0..100 {
        (0..20).for_each(|_| pair.simulation.send(pest, ping.clone()));
        pair.run(0.1);
    }
    let answers = pair.simulation.bytes_up_and_down(victim).0 - before;
    let quiet_before = pair.simulation.bytes_up_and_down(victim).0;
    pair.run(10.0);
    assert!(answers < pair.simulation.bytes_up_and_down(victim).0 - quiet_before + 1000);
}
