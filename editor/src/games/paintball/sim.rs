//! `nightjar sim paintball`.

use clap::{Args, value_parser};
use nightjar_core::state_hash;
use nightjar_paintball_rules::{MAX_SEATS, Paintball, Setup, State, Tally};
use serde::Serialize;

use crate::cli::{Report, Sim, Start};

/// A day of play.
const MAX_SECONDS: i64 = 86_400;

/// Plays Night Paintball between bots, and counts what happens
#[derive(Args)]
pub(crate) struct PaintballSim {
    /// How many bots play [default: `players` in rules.toml]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_SEATS.into()))]
    bots: Option<u8>,
    /// For how long they play, in the game's time
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(0..=MAX_SECONDS))]
    seconds: u32,
}

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    tally: Tally,
    state_hash: String,
}

impl Sim for PaintballSim {
    type Rules = Paintball;

    fn run(self, start: Start<Paintball>) -> anyhow::Result<Report> {
        let world = start.world();
        let mut state = State::new(&world, start.seed, Setup { places: self.bots, skill: None });
        let (mut tally, mut events) = (Tally::default(), Vec::new());
        for _ in 0..world.ticks(self.seconds.into()) {
            events.clear();
            state.step(&world, &[], &mut events);
            tally.note(&state, &world, &events);
        }
        let state_hash = format!("{:016x}", state_hash(&state));
        let played =
            format!("{} bots played {} s on {}", state.players.len(), self.seconds, start.map);
        let text = format!("{played}\n{}\nstate hash {state_hash}", summary(&tally));
        Ok(Report::new(text, Outcome { tally, state_hash }))
    }
}

fn summary(tally: &Tally) -> String {
    let Tally { shots, hits, knockouts, stuck_ticks, below_ground_ticks, .. } = tally;
    format!(
        "{shots} shots, {hits} hits, {knockouts} knockouts\n\
         {stuck_ticks} ticks with someone stuck, {below_ground_ticks} with someone below the ground"
    )
}
