//! `nightjar bench seek`: the cost of going back through a long run that was often edited.
//!
//! A bot plays, and starts again whenever its game is over. At even intervals one number in the
//! game's files is nudged, and the files are reloaded as if they had been saved. Seeks then jump
//! about the whole record, so that nearly every one has to build another world.

use std::time::Instant;

use clap::Args;
use nightjar_core::{Files, Loader, Progress, Rng, Rules, Seat};
use nightjar_editor::cli::{Choice, CommandLine, ProjectOption, Report, Start};
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde_json::json;

use super::{GameBenches, edits::nudge_a_number, quantile_ms, resident_mb};

const SEEKS: u32 = 500;

#[derive(Args)]
pub(crate) struct Seek {
    /// The game [default: each in turn]
    game: Option<String>,
    /// Simulated minutes of play
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=600))]
    minutes: u64,
    /// Edits during that time
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    edits: u64,
    #[command(flatten)]
    project_option: ProjectOption,
}

#[derive(Serialize)]
pub(crate) struct Seeking {
    recorded_minutes: f64,
    record_mb: f64,
    /// How much the program's resident memory had grown after each third of the run.
    grown_mb: Vec<f64>,
    median_ms: f64,
    worst_ms: f64,
}

impl Seek {
    pub(super) fn run(self, program: &CommandLine, progress: &Progress) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let present = program.games_in(&files);
        let (mut text, mut json) =
            (format!("{} minutes with {} edits\n", self.minutes, self.edits), json!({}));
        let named = self.game.as_deref().map(|name| program.game(name)).transpose()?;
        let games = named.map_or(present, |game| vec![game]);
        progress.set_total(games.len() as u64);
        for game in games {
            let result = (GameBenches::named(game.name())?.seek)(&self, &files)?;
            let Seeking { recorded_minutes, record_mb, grown_mb, median_ms, worst_ms } = &result;
            text += &format!(
                "{:<10} seek: median {median_ms:.2} ms, worst {worst_ms:.2} ms; record: {recorded_minutes:.1} \
                 minutes in {record_mb:.1} MB; memory grown by thirds: {grown_mb:.1?} MB\n",
                game.name(),
            );
            json[game.name()] = json!(result);
            progress.advance();
        }
        Ok(Report::new(text, json))
    }

    pub(crate) fn measure<R: Rules>(&self, files: &Files) -> anyhow::Result<Seeking> {
        let (mut session, mut rng) =
            (Start::<R>::new(files, &Choice::default())?.session(), Rng::seed_from_u64(1));
        let (mut loader, rate) =
            (Loader::<R::Data>::new(files), u64::from(R::tick_rate(session.world())));
        let (ticks, before_mb) = (self.minutes * 60 * rate, resident_mb());
        let (mut events, mut grown_mb) = (Vec::new(), Vec::new());
        for tick in 1..=ticks {
            session.step(&[(Seat(0), R::bot(session.state(), session.world()))], &mut events);
            events.clear();
            if R::is_over(session.state()) {
                session.amend(move |state, world| *state = R::start(world, tick));
            }
            if tick % (ticks / self.edits).max(1) == 0 {
                nudge_a_number(&mut session, &mut loader, files, &mut rng)?;
            }
            if tick % (ticks / 3) == 0 {
                grown_mb.extend(resident_mb().zip(before_mb).map(|(now, before)| now - before));
            }
        }
        let recorded = session.recorded();
        let mut seek = |_| {
            let (tick, began) = (rng.random_range(recorded.clone()), Instant::now());
            session.seek(tick);
            began.elapsed()
        };
        let times: Vec<_> = (0..SEEKS).map(&mut seek).collect();
        Ok(Seeking {
            recorded_minutes: (recorded.end() - recorded.start()) as f64 / (60 * rate) as f64,
            record_mb: session.recorded_bytes() as f64 / 1e6,
            grown_mb,
            median_ms: quantile_ms(&times, 0.5),
            worst_ms: quantile_ms(&times, 1.0),
        })
    }
}
