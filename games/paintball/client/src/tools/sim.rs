//! `nightjar sim paintball`.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use anyhow::Context;
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use nightjar_core::{Session, run::Recording, state_hash};
use nightjar_editor::{
    cli::{Report, Sim, Start, UsageError},
    widgets,
};
use nightjar_net::{Conditions, LinkKind, predict::Corrections, protocol::RoomOptions};
use nightjar_paintball_rules::{
    Control, MAX_SEATS, Paintball, Setup, State, Tally,
    data::{Mode, PerTeam},
    online::{Settings, SimulatedMatch},
    survey::{GAME_S, Players, SpawnReport, Survey},
};
use serde::Serialize;

use super::balance::{SimFiles, spawn_sheet, spawn_table};

/// A day of play.
const MAX_SECONDS: i64 = 86_400;

/// Plays Night Paintball between bots, and counts what happens
#[derive(Args)]
pub struct PaintballSim {
    /// What they play [default: `mode` in rules.toml]
    #[arg(long, value_parser = modes())]
    mode: Option<Mode>,
    /// How many bots play [default: `players` or `team_players` in rules.toml]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SEATS.into()))]
    bots: Option<u8>,
    /// For how long they play, in the game's time
    #[arg(long, value_name = "N", default_value_t = GAME_S, value_parser = value_parser!(u32).range(0..=MAX_SECONDS))]
    seconds: u32,
    /// How many games to play and add up, on seeds that count up from --seed
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with_all = ["rtt_ms", "trace"], value_parser = value_parser!(u32).range(1..=1000))]
    seeds: u32,
    #[command(flatten)]
    files: SimFiles,
    /// Make the bots a server's clients, over simulated links with this round trip
    #[arg(long, value_name = "N", conflicts_with_all = ["trace", "heatmap"], value_parser = between(0.0, 2000.0))]
    rtt_ms: Option<f64>,
    /// Each message takes up to this much longer, each way
    #[arg(long, value_name = "N", default_value_t = 0.0, requires = "rtt_ms", value_parser = between(0.0, 2000.0))]
    jitter_ms: f64,
    /// The share of messages that are lost; on a stream, each holds up the link until it is sent again
    #[arg(long, value_name = "N", default_value_t = 0.0, requires = "rtt_ms", value_parser = between(0.0, 50.0))]
    loss_percent: f64,
    /// The link to simulate: websocket or quic
    #[arg(long, value_name = "KIND", default_value = "websocket", requires = "rtt_ms")]
    transport: LinkKind,
    /// On QUIC, the share of datagrams that later ones overtake
    #[arg(long, value_name = "N", default_value_t = 0.0, requires = "rtt_ms", value_parser = between(0.0, 100.0))]
    reorder_percent: f64,
    /// On QUIC, the share of datagrams that come twice
    #[arg(long, value_name = "N", default_value_t = 0.0, requires = "rtt_ms", value_parser = between(0.0, 100.0))]
    repeat_percent: f64,
}

fn modes() -> impl TypedValueParser<Value = Mode> {
    PossibleValuesParser::new(Mode::ALL.map(Mode::name))
        .try_map(|name| Mode::named(&name).ok_or("no such mode"))
}

fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("give a number from {least} to {most}"))
    }
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    tally: Tally,
    state_hash: String,
    spawns: Vec<SpawnReport>,
}

impl Sim for PaintballSim {
    type Rules = Paintball;

    fn run(self, start: Start<Paintball>) -> anyhow::Result<Report> {
        if let Some(rtt_ms) = self.rtt_ms {
            return self.online(&start, rtt_ms);
        }
        self.files.check()?;
        let (world, mut trace) = (start.world(), self.files.trace()?);
        let mut survey = Survey::new(&world, Players::All);
        let ticks = u64::from(world.ticks(self.seconds.into()));
        start.progress.set_total(u64::from(self.seeds) * ticks);
        let mut play = |nth: u32| {
            let seed = start.seed.wrapping_add(nth.into());
            let state = State::new(&world, seed, self.setup());
            survey.play(&world, state, self.seconds, |state| {
                start.progress.advance();
                let written = trace.as_mut().map_or(Ok(()), |trace| trace.add(state));
                written.err().map_or(ControlFlow::Continue(()), ControlFlow::Break)
            })
        };
        let last = (1..self.seeds).try_fold(play(0)?, |_, nth| play(nth))?;
        if let Some(trace) = trace {
            trace.finish()?;
        }
        self.files.draw(&world, &survey)?;

        let state_hash = format!("{:016x}", state_hash(&last));
        let seeds = if self.seeds > 1 {
            format!(", on each of {} seeds", self.seeds)
        } else {
            String::new()
        };
        let played = format!(
            "{} bots played {} s on {}{seeds}",
            last.players.len(),
            self.seconds,
            start.map
        );
        let (spawns, mut tally) = (survey.spawns(), survey.tally);
        if last.mode(&world) == Mode::Lantern {
            tally.captures.get_or_insert_default();
        }
        let text = format!(
            "{played}\n{}\n{}state hash {state_hash}",
            summary(&tally),
            spawn_table(&spawns)
        );
        let sheet = spawn_sheet(&spawns);
        Ok(Report::new(text, Outcome { tally, state_hash, spawns }).with_sheet(sheet))
    }

    fn record(&self, start: &Start<Paintball>) -> anyhow::Result<Recording<Paintball>> {
        if self.seeds > 1 {
            return Err(UsageError("--record takes one game: leave out --seeds".into()).into());
        }
        self.files.check()?;
        if let Some(rtt_ms) = self.rtt_ms {
            let newest = Arc::new(Mutex::new(None));
            let shared = newest.clone();
            self.simulate(start, rtt_ms, move |session| {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(session.recording());
            })?;
            let recording = newest.lock().unwrap_or_else(PoisonError::into_inner).take();
            return recording.context("no tick was played");
        }
        let mut session = start.recorded_session();

        session.control(&Control::Begin { seed: start.seed, setup: self.setup(), tick: 0 });
        (0..session.world().ticks(self.seconds.into()))
            .for_each(|_| session.step(&[], &mut Vec::new()));
        Ok(session.recording())
    }
}

impl PaintballSim {
    fn setup(&self) -> Setup {
        Setup { places: self.bots, skill: None, mode: self.mode }
    }

    fn clients(&self, start: &Start<Paintball>) -> u8 {
        let rules = start.data.tuning_of(&start.map).r#match;
        self.bots.unwrap_or(rules.places(self.mode.unwrap_or(rules.mode))).max(1)
    }

    /// Plays over simulated links, and shows `watcher` the server's game after each tick.
    fn simulate(
        &self,
        start: &Start<Paintball>,
        rtt_ms: f64,
        watcher: impl Fn(&Session<Paintball>) + Send + Sync + 'static,
    ) -> anyhow::Result<SimulatedMatch> {
        let bots = self.clients(start);
        let Self {
            transport: kind, jitter_ms, loss_percent, reorder_percent, repeat_percent, ..
        } = *self;
        let link =
            Conditions { kind, rtt_ms, jitter_ms, loss_percent, reorder_percent, repeat_percent };
        let settings = Settings { mode: self.mode, rotates: false }.listed();
        let options = RoomOptions { map: start.map.clone(), settings, ..RoomOptions::default() };
        let mut simulated =
            SimulatedMatch::watched(&start.files, start.seed, bots, Duration::ZERO, watcher);
        for bot in 0..bots {
            simulated.seat(
                &options,
                link,
                SimulatedMatch::bot(start.seed.wrapping_add(bot.into())),
            )?;
        }
        simulated.run(Duration::from_secs(self.seconds.into()));
        Ok(simulated)
    }

    fn online(&self, start: &Start<Paintball>, rtt_ms: f64) -> anyhow::Result<Report> {
        let (simulated, bots) = (self.simulate(start, rtt_ms, |_| {})?, self.clients(start));
        let report = simulated.report().context("a client was dropped")?;

        let Corrections { unexplained, respawn, stall, reload } = report.corrections;
        let (hits, down, up) =
            (report.shooters_hits, report.down_bytes_per_s, report.up_bytes_per_s);
        let lines = [
            format!(
                "{bots} clients played {} s on {}, {rtt_ms} ms from the server and back by {}",
                self.seconds, start.map, self.transport
            ),
            summary(&report.tally),
            format!("{} snapshots compared with the prediction", report.snapshots_compared),
            format!(
                "corrections: {unexplained} unexplained, {respawn} respawn, {stall} stall, {reload} reload"
            ),
            format!(
                "{} of the {} hits that shooters saw were confirmed",
                hits.confirmed, hits.seen
            ),
            format!("{down} bytes a second to each client, {up} from it"),
            format!("state hash {}", report.state_hash),
        ];
        Ok(Report::new(lines.join("\n"), report))
    }
}

fn summary(tally: &Tally) -> String {
    let Tally { shots, hits, knockouts, stuck_ticks, below_ground_ticks, .. } = tally;
    let moved = match tally.loose_props_moved {
        0 => String::new(),
        count => format!(", {} moved", widgets::count(count as usize, "loose prop")),
    };
    let by_team = |what: &str, counts: Option<PerTeam<u64>>| {
        counts.map(|it| format!("{} {what} by red, {} by blue\n", it.red, it.blue))
    };
    let teams = [by_team("knockouts", tally.team_knockouts), by_team("captures", tally.captures)];
    let teams = String::from_iter(teams.into_iter().flatten());
    format!(
        "{shots} shots, {hits} hits, {knockouts} knockouts{moved}\n{teams}\
         {stuck_ticks} ticks with someone stuck, {below_ground_ticks} with someone below the ground"
    )
}
