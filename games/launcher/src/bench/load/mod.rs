//! `nightjar bench load`: a real server and its scripted clients, on loopback, for a bounded time.

mod crowd;
mod script;
mod server;

use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use nightjar_core::Progress;
use nightjar_editor::cli::{Choice, CommandLine, ProjectOption, Report, Start};
use nightjar_net::{
    LinkKind,
    predict::Corrections,
    protocol::RoomOptions,
    server::{Limits, Server},
};
use nightjar_paintball_rules::{Paintball, online::Arenas};
use serde::Serialize;

use self::{
    crowd::Crowd,
    server::{Reading, ServerProcess},
};
use super::quantile_ms;

const PLAYERS: u8 = 3;

#[derive(Args)]
pub(super) struct Load {
    /// Rooms of three
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u16).range(1..=Limits::MAX_ROOMS.into()))]
    rooms: u16,
    /// How long to hold them once all are full
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=120))]
    seconds: u32,
    /// The clients' link: websocket or quic
    #[arg(long, value_name = "KIND", default_value = "websocket")]
    transport: LinkKind,
    /// Have the players sneak about with no torch, so that the server must work out who sees whom
    #[arg(long)]
    dark: bool,
    /// Load a server of yours that runs already, and measure only what its clients see
    #[arg(long, value_name = "ADDRESS", value_parser = nightjar_transport::server_url)]
    join: Option<String>,
    #[arg(long = server::FLAG, hide = true)]
    pub(super) is_the_server: bool,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

#[derive(Serialize)]
struct Outcome {
    rooms: usize,
    players: usize,
    transport: &'static str,
    inputs_per_s: f64,
    unexplained: u64,
    stall: u64,
    #[serde(flatten)]
    server: Option<ServerFigures>,
}

#[derive(Serialize)]
struct ServerFigures {
    rejoins: u64,
    tick_median_ms: f64,
    tick_p99_ms: f64,
    tick_worst_ms: f64,
    /// Of one core.
    cpu_percent: f64,
    cpu_percent_per_room: f64,
    resident_mb: Vec<f64>,
    kb_per_room: f64,
}

impl Load {
    pub(super) fn run(self, program: &CommandLine, progress: &Progress) -> anyhow::Result<Report> {
        let start =
            Start::<Paintball>::new(self.project_option.open(program)?.files(), &self.choice)?;
        rlimit::increase_nofile_limit(u64::MAX)?;
        if self.is_the_server {
            let arenas = Box::new(Arenas::new(&start.files, start.seed));
            server::serve(Server::new(Limits::for_rooms(self.rooms, PLAYERS), vec![arenas]))?;
            return Ok(Report::new(String::new(), ()));
        }
        let mut server = self.join.is_none().then(ServerProcess::start).transpose()?;
        let mut read = || server.as_mut().map(ServerProcess::read).transpose();
        let idle = read()?;
        let address = idle.as_ref().map(|idle| idle.address.to_string()).or(self.join.clone());
        let rate = start.data.tuning_of(&start.map).tick_rate_hz;
        let mut crowd = Crowd::new(address.unwrap_or_default(), self.transport, rate, self.dark);
        let options =
            RoomOptions { map: start.map.clone(), seats: Some(PLAYERS), ..RoomOptions::default() };
        crowd.fill(self.rooms.into(), &options)?;

        let mut readings = Vec::from_iter(read()?);
        let (began, inputs_before) = (Instant::now(), crowd.inputs_run());
        progress.set_total(u64::from(4 * self.seconds));
        for quarter_second in 1..=4 * self.seconds {
            while began.elapsed() < Duration::from_millis(250) * quarter_second {
                crowd.frame()?;
            }
            if quarter_second % self.seconds == 0 {
                readings.extend(read()?);
            }
            progress.advance();
        }
        let length = began.elapsed();
        let Corrections { unexplained, stall, .. } = crowd.corrections();
        let (asked, last) = (usize::from(self.rooms), readings.last());
        let outcome = Outcome {
            rooms: last.map_or(asked, |last| last.rooms),
            players: last.map_or(asked * usize::from(PLAYERS), |last| last.players),
            transport: self.transport.name(),
            inputs_per_s: (crowd.inputs_run() - inputs_before) / length.as_secs_f64(),
            unexplained,
            stall,
            server: idle.and_then(|idle| ServerFigures::of(&idle, &readings, length)),
        };
        Ok(Report::new(self.describe(&outcome), outcome))
    }

    fn describe(&self, outcome: &Outcome) -> String {
        let Outcome { rooms, players, inputs_per_s, unexplained, stall, .. } = outcome;
        let server = outcome.server.as_ref().map(ServerFigures::describe).unwrap_or_default();
        format!(
            "{rooms} rooms, {players} players on {}, {} s, {inputs_per_s:.1} inputs a second run for each\n\
             Corrections: {unexplained} unexplained, {stall} stall{server}",
            self.transport, self.seconds
        )
    }
}

impl ServerFigures {
    /// From a reading with no room, and those from the start of the run to its end.
    fn of(idle: &Reading, readings: &[Reading], length: Duration) -> Option<Self> {
        let [first, .., last] = readings else { return None };
        let due = last.tick_count - first.tick_count;
        let ticks = &last.ticks[last.ticks.len().saturating_sub(due)..];
        let cpu_percent =
            (last.processor_time - first.processor_time).div_duration_f64(length) * 100.0;
        Some(Self {
            rejoins: last.rejoins,
            tick_median_ms: quantile_ms(ticks, 0.5),
            tick_p99_ms: quantile_ms(ticks, 0.99),
            tick_worst_ms: quantile_ms(ticks, 1.0),
            cpu_percent,
            cpu_percent_per_room: cpu_percent / last.rooms as f64,
            resident_mb: readings[1..].iter().map(|reading| reading.resident_mb).collect(),
            kb_per_room: (last.resident_mb - idle.resident_mb) * 1e3 / last.rooms as f64,
        })
    }

    fn describe(&self) -> String {
        let Self { tick_median_ms, tick_p99_ms, tick_worst_ms, resident_mb, kb_per_room, .. } =
            self;
        format!(
            "\nConnections made again: {}\n\
             From a tick being due until its rooms had run it: median {tick_median_ms:.1} ms, \
             99th percentile {tick_p99_ms:.1} ms, worst {tick_worst_ms:.1} ms\n\
             The server's processor time: {:.1}% of a core, or {:.3}% for each room\n\
             Its memory after each quarter, in MB: {resident_mb:.1?}, or {kb_per_room:.0} kB for each room",
            self.rejoins, self.cpu_percent, self.cpu_percent_per_room
        )
    }
}
