//! Two players defend one cluster over a simulated link.

use std::time::Duration;

use glam::vec2;
use nightjar_core::{Files, GameData, Progress, Rules, run::RunFile};
use nightjar_defense::{Aim, Command, Data, Defense, Input, MAX_SPEED, Pointer, State, World};
use nightjar_net::{
    Client, Conditions, LinkId, Match, Simulation,
    lockstep::{Lockstep, Relay},
    protocol::RoomOptions,
    server::{Limits, Server},
};
use nightjar_testkit::{edited, shipped};

const RULES: &str = "assets/defense/rules.toml";

struct Team {
    simulation: Simulation,
    peers: [(LinkId, Client<Lockstep<Defense>>); 2],
    host_inputs: u32,
    guest_aims: bool,
}

fn pointer(seat: usize) -> Option<Pointer> {
    Some(Pointer::at(vec2(3.25, 1.0 + seat as f32)))
}

impl Team {
    /// A game whose guest has no files at all.
    fn playing(map: &str) -> Self {
        let server = Server::new(Limits::default(), vec![Box::new(Relay::new(Data::NAME))]);
        let mut simulation = Simulation::new(server, 3, Duration::ZERO);
        let link =
            Conditions { rtt_ms: 80.0, jitter_ms: 40.0, loss_percent: 0.2, ..Conditions::PERFECT };
        let peers = [shipped(), Files::default()].map(|files| {
            let enter = move |seat, map: &str| Box::new(Lockstep::new(seat, &files, map, 1));
            (simulation.connect(link), Client::new(Data::NAME, "Player", enter))
        });
        let mut team = Self { simulation, peers, host_inputs: 0, guest_aims: false };
        team.run(1);
        team.peers[0].1.create(RoomOptions { map: map.into(), ..RoomOptions::default() });
        team.run(1);
        team.peers[1].1.join(1, "");
        team.run(1);
        (0..2).for_each(|seat| team.game(seat).set_ready(true));
        team.run(3);
        team
    }

    /// The host shops, looking up only once its last order has taken effect. The guest sets the speed.
    fn run(&mut self, seconds: u32) {
        for nth in 0..seconds * 100 {
            let is_aiming = self.guest_aims && nth < 3;
            self.simulation.advance(Duration::from_millis(10));
            for (seat, (link, client)) in self.peers.iter_mut().enumerate() {
                let mut player = |state: &State, world: &World| {
                    self.host_inputs += u32::from(seat == 0);
                    let commands = match seat {
                        0 if self.host_inputs.is_multiple_of(60) => {
                            Defense::bot(state, world).commands
                        }
                        1 if state.speed < MAX_SPEED => vec![Command::Speed(MAX_SPEED)],
                        1 if is_aiming => {
                            let last = state.towers.last();
                            Vec::from_iter(last.map(|tower| Command::Aim(tower.cell, Aim::Nearest)))
                        }
                        _ => Vec::new(),
                    };
                    Input { pointer: pointer(seat), commands }
                };
                self.simulation.exchange(*link, client, &mut player, &mut Vec::new());
            }
        }
    }

    fn game(&mut self, seat: usize) -> &mut Lockstep<Defense> {
        let client = &mut self.peers[seat].1;
        assert_eq!(client.notice(), None);
        client.game_mut().expect("in a room")
    }

    fn state(&mut self, seat: usize) -> &State {
        self.game(seat).picture().expect("playing").current
    }
}

#[test]
fn two_peers_play_twenty_waves_with_a_reload_on_the_way_and_agree_on_every_tick() {
    let mut team = Team::playing("homelab");
    let mut is_edited = false;
    while team.state(1).cleared < 20 {
        assert!(!team.state(1).is_lost() && team.game(1).tick() < 60_000);
        if team.state(0).wave_number >= 7 && !is_edited {
            is_edited = true;
            team.game(0).offer_files(&edited(&shipped(), RULES, "damage = 9", "damage = 10"));
        }
        team.run(1);
    }
    let last_tick = team.game(1).tick();
    team.run(2);
    for seat in 0..2 {
        assert!(team.game(seat).agreed() >= last_tick);
        assert_eq!(team.state(seat).cursors, [pointer(0), pointer(1)]);
    }
    let world = team.game(1).picture().expect("playing").world;
    assert!(world.rules.towers.iter().any(|kind| kind.damage == 10.0));

    // Each has the whole game on record, edit included, as the run of their own seat.
    for seat in 0..2 {
        let session = team.game(seat).session().expect("playing");
        let file = RunFile::from_bytes(&session.recording().to_bytes().expect("a file"));
        let replay = file.and_then(|it| it.load::<Defense>(&Progress::default())).expect("a run");
        assert_eq!((replay.differs_at_tick, replay.ending.state_hash), (None, session.hash()));
        assert!(replay.recording.markers().any(|it| it.mark.label == "Edited rules.toml"));
        let viewer = replay.info.viewer;
        assert!(
            usize::from(viewer.seat.0) == seat && viewer.is_online && viewer.nickname.is_some()
        );
    }
}

#[test]
fn two_peers_agree_on_a_map_with_every_behaviour_and_three_roads() {
    let mut team = Team { guest_aims: true, ..Team::playing("last-stand") };
    team.game(0).offer_files(&edited(&shipped(), RULES, "jumps = 5", "jumps = 6"));
    while team.state(1).cleared < 10 && !team.state(1).is_lost() {
        assert!(team.game(1).tick() < 60_000);
        team.run(1);
    }
    let last_tick = team.game(1).tick();
    team.run(2);
    assert!(team.state(1).cleared >= 5);
    assert!((0..2).all(|seat| team.game(seat).agreed() >= last_tick));
}

#[test]
fn one_planted_credit_is_reported_at_its_tick() {
    let mut team = Team::playing("homelab");
    team.run(10);
    let tick = team.game(0).tick() + 1;
    team.game(0).session_mut().expect("playing").amend(|state, _| state.credits += 1);
    team.run(2);
    for (_, client) in &team.peers {
        assert!(client.notice().is_some_and(|why| why.contains(&format!("at tick {tick}."))));
    }
}
