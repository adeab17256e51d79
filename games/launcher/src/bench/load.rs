//! `nightjar bench load`: a real server and its scripted clients, on loopback, for a bounded time.

use std::{
    net::Ipv4Addr,
    time::{Duration, Instant},
};

use anyhow::{bail, ensure};
use clap::{Args, value_parser};
use nightjar_editor::cli::{Choice, CommandLine, ProjectOption, Report, Start};
use nightjar_net::{
    Client, Match, Phase,
    predict::Corrections,
    protocol::RoomOptions,
    server::{Limits, Server},
};
use nightjar_paintball_rules::{
    Input, Paintball, State, World,
    online::{Arenas, Online, Pilot, client, patrol},
};
use nightjar_transport::{ServerThread, Socket};
use serde_json::json;

use super::quantile_ms;

const PLAYERS: u8 = 3;
/// The longest that one room may take to fill.
const MAX_GATHERING: Duration = Duration::from_secs(60);
const FRAME: Duration = Duration::from_millis(8);

#[derive(Args)]
pub(super) struct Load {
    /// Rooms of three
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u16).range(1..=60))]
    rooms: u16,
    /// How long to hold them once all are full
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=120))]
    seconds: u32,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

/// Real clients, which predict and interpolate as a player's do.
#[derive(Default)]
struct Crowd {
    players: Vec<(Socket, Client<Online>, Pilot)>,
    inputs: u64,
}

impl Crowd {
    fn frame(&mut self) -> anyhow::Result<()> {
        std::thread::sleep(FRAME);
        for (socket, client, pilot) in &mut self.players {
            let seat = client.seat().unwrap_or_default();
            let mut player = |state: &State, world: &World| {
                self.inputs += 1;
                Input::Play(pilot(seat, state, world))
            };
            client.exchange(socket, &mut player, &mut Vec::new());
            if let Some(reason) = client.notice() {
                bail!("a client was dropped: {reason}");
            }
        }
        Ok(())
    }

    fn fill_room(&mut self, address: &str, number: u16, map: &str) -> anyhow::Result<()> {
        let (first, began) = (self.players.len(), Instant::now());
        self.players
            .extend((0..PLAYERS).map(|_| (Socket::connect(address), client("Script"), patrol())));
        let is_playing = |client: &Client<Online>| client.game().and_then(Match::picture).is_some();
        while !self.players[first..].iter().all(|(_, client, _)| is_playing(client)) {
            ensure!(began.elapsed() < MAX_GATHERING, "room {number} did not fill");
            self.frame()?;
            let [(_, creator, _), guests @ ..] = &mut self.players[first..] else { break };
            creator.create(RoomOptions { map: map.into(), ..RoomOptions::default() });
            if matches!(creator.phase(), Phase::Room { .. }) {
                guests.iter_mut().for_each(|(_, guest, _)| guest.join(number, ""));
            }
        }
        Ok(())
    }
}

impl Load {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let start =
            Start::<Paintball>::new(self.project_option.open(program)?.files(), &self.choice)?;
        let arenas = Box::new(Arenas::new(&start.files, start.seed));
        let server = Server::new(Limits::for_rooms(self.rooms, PLAYERS), vec![arenas]);
        let host = ServerThread::start(server, (Ipv4Addr::LOCALHOST, 0).into())?;
        let mut crowd = Crowd::default();
        for number in 1..=self.rooms {
            crowd.fill_room(&host.address().to_string(), number, &start.map)?;
        }

        let (began, mut resident_mb) = (Instant::now(), Vec::new());
        crowd.inputs = 0;
        for quarter in 1..=4 {
            while began.elapsed() < Duration::from_secs(self.seconds.into()) * quarter / 4 {
                crowd.frame()?;
            }
            resident_mb.extend(super::resident_mb());
        }
        // Well under the tick rate, the clients could not keep up, and the server had less to do.
        let inputs_per_s =
            crowd.inputs as f64 / crowd.players.len() as f64 / began.elapsed().as_secs_f64();
        let stats = host.stats();
        let due = (self.seconds * start.data.tuning_of(&start.map).tick_rate_hz) as usize;
        let ticks: Vec<_> = stats.ticks.iter().rev().take(due).copied().collect();
        let [median_ms, p99_ms, worst_ms] =
            [0.5, 0.99, 1.0].map(|share| quantile_ms(&ticks, share));
        let games = crowd.players.iter().filter_map(|(_, client, _)| client.game());
        let mut corrections = Corrections::default();
        games.for_each(|game| corrections += game.corrections().1);
        let Corrections { unexplained, stall, .. } = corrections;
        let (rooms, players, seconds) = (stats.rooms, stats.seated, self.seconds);
        Ok(Report::new(
            format!(
                "{rooms} rooms, {players} players, {seconds} s, {inputs_per_s:.1} inputs a second from each\n\
                 Corrections: {unexplained} unexplained, {stall} stall\n\
                 From a tick being due until all rooms had run it: median {median_ms:.1} ms, \
                 99th percentile {p99_ms:.1} ms, worst {worst_ms:.1} ms\n\
                 Memory of server and clients together after each quarter, in MB: {resident_mb:.1?}"
            ),
            json!({
                "rooms": rooms,
                "players": players,
                "inputs_per_s": inputs_per_s,
                "unexplained": unexplained,
                "stall": stall,
                "tick_median_ms": median_ms,
                "tick_p99_ms": p99_ms,
                "tick_worst_ms": worst_ms,
                "resident_mb": resident_mb,
            }),
        ))
    }
}
