//! `nightjar bench runs`: what it costs to keep a long run on disk, and to open it again.
//!
//! A script plays with a person's kind of input, which packs worse than a bot's: the pointer or the
//! aim moves in every tick. It starts again whenever its game is over, so that there is one file.
//! Edits come at even intervals. In Night Paintball every other one is a dab of the height brush.

use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Args;
use glam::Vec2;
use nightjar_core::{
    DataFile, Files, GameData, Loader, Progress, Project, Rng, Rules, Seat, Session, UserFolders,
    run::{RunFile, RunFolder, RunKeeper},
};
use nightjar_defense::{Defense, Pointer};
use nightjar_editor::cli::{Choice, CommandLine, ProjectOption, Report, Start};
use nightjar_lander::Lander;
use nightjar_paintball_rules::{Input, Paintball, data::Sculpt, online::SimulatedMatch};
use nightjar_scene::{Heightmap, Region};
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde_json::json;

use super::{edits::nudge_a_number, quantile_ms};

/// The frame that recording is a share of.
const FRAME_MS: f64 = 1000.0 / 60.0;
const OPENINGS: usize = 5;
/// The side of a dab, in the image's pixels.
const DAB_PX: usize = 16;

#[derive(Args)]
pub(crate) struct Runs {
    /// The game [default: each in turn]
    game: Option<String>,
    /// Simulated minutes of play
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=120))]
    minutes: u64,
    /// Edits during that time
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    edits: u64,
    #[command(flatten)]
    project_option: ProjectOption,
}

#[derive(Serialize)]
struct Costs {
    file_mb: f64,
    /// From the file on disk to a session at its first tick, with every tick checked. The median.
    open_ms: f64,
    /// The mean time spent on keeping the run, as a share of the time played.
    recording_percent: f64,
    /// The longest that keeping it held up one frame.
    worst_frame_ms: f64,
}

type Player<R> = Box<dyn FnMut(&<R as Rules>::State, &<R as Rules>::World) -> <R as Rules>::Input>;
/// Changes a file that is not TOML.
type Dab = fn(&mut Files, &str, &mut Rng) -> Option<()>;

impl Runs {
    pub(super) fn run(self, program: &CommandLine, progress: &Progress) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let named = self.game.as_deref().map(|name| program.game(name)).transpose()?;
        let (mut text, mut json) =
            (format!("{} minutes with {} edits\n", self.minutes, self.edits), json!({}));
        let games = named.map_or(program.games_in(&files), |game| vec![game]);
        progress.set_total(games.len() as u64);
        for game in games {
            let costs = match game.name() {
                nightjar_defense::Data::NAME => self.measure::<Defense>(&files, pointing(), None),
                nightjar_lander::Data::NAME => {
                    self.measure::<Lander>(&files, Box::new(Lander::bot), None)
                }
                _ => self.measure::<Paintball>(&files, aiming(), Some(dab)),
            }?;
            progress.advance();
            let Costs { file_mb, open_ms, recording_percent, worst_frame_ms } = costs;
            text += &format!(
                "{:<10} {file_mb:.2} MB; opens in {open_ms:.0} ms; recording: {recording_percent:.2}% of \
                 a {FRAME_MS:.1} ms frame, at worst {worst_frame_ms:.1} ms\n",
                game.name()
            );
            json[game.name()] = json!(costs);
        }
        Ok(Report::new(text, json))
    }

    fn measure<R: Rules>(
        &self,
        files: &Files,
        mut player: Player<R>,
        dab: Option<Dab>,
    ) -> anyhow::Result<Costs> {
        let home = tempfile::tempdir()?;
        let folder = RunFolder::new(
            &UserFolders::at(home.path()),
            &Project::built_in(files.clone()),
            R::Data::NAME,
        );
        let mut keeper = RunKeeper::<R>::new(folder.context("no folder")?);
        let mut session = Start::<R>::new(files, &Choice::default())?.session();
        let (mut files, mut rng) = (files.clone(), Rng::seed_from_u64(1));
        let mut loader = Loader::<R::Data>::new(&files);
        let ticks = self.minutes * 60 * u64::from(R::tick_rate(session.world()));
        let (between_edits, mut times) = ((ticks / self.edits).max(1), Vec::new());
        for tick in 1..=ticks {
            session.step(&[(Seat(0), player(session.state(), session.world()))], &mut Vec::new());
            if R::is_over(session.state()) {
                session.amend(|state, world| *state = R::start(world, tick));
            }
            match dab {
                _ if tick % between_edits != 0 => {}
                Some(dab) if tick / between_edits % 2 == 0 => {
                    dab(&mut files, session.map(), &mut rng).context("the map has no heights")?;
                    session
                        .change(loader.update(&files).context("the dab changed nothing")?.version);
                }
                _ => nudge_a_number(&mut session, &mut loader, &files, &mut rng)?,
            }
            let began = Instant::now();
            keeper.update(&session);
            times.push(began.elapsed());
        }
        keeper.finish(&session);
        let path = keeper.folder().kept().pop().context("no run was kept")?.path;
        let open = |_| {
            let began = Instant::now();
            let replay = RunFile::open(&path)?.load::<R>(&Progress::default())?;
            Session::at_end_of(&replay.recording).seek(0);
            let is_whole =
                replay.recording.ticks() == (0..=ticks) && replay.differs_at_tick.is_none();
            anyhow::ensure!(is_whole, "the run does not replay as it went");
            Ok(began.elapsed())
        };
        let openings = (0..OPENINGS).map(open).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Costs {
            file_mb: std::fs::metadata(&path)?.len() as f64 / 1e6,
            open_ms: quantile_ms(&openings, 0.5),
            recording_percent: 100.0 * times.iter().sum::<Duration>().as_secs_f64()
                / (self.minutes * 60) as f64,
            worst_frame_ms: quantile_ms(&times, 1.0),
        })
    }
}

/// The bot's commands, and a pointer that never rests.
fn pointing() -> Player<Defense> {
    let (mut rng, mut at, mut velocity) = (Rng::seed_from_u64(2), Vec2::ZERO, Vec2::ZERO);
    Box::new(move |state, world| {
        let push = Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0));
        velocity = velocity * 0.9 + push * 0.05 - at * 0.001;
        at += velocity;
        nightjar_defense::Input {
            pointer: Some(Pointer::at(at + 8.0)),
            ..Defense::bot(state, world)
        }
    })
}

/// A bot's keys and aim, recorded as a person's are, with an unsteady hand.
fn aiming() -> Player<Paintball> {
    let (mut rng, mut bot) = (Rng::seed_from_u64(2), SimulatedMatch::bot(2));
    Box::new(move |state, world| {
        let mut controls = bot(Seat(0), state, world);
        let [left_rad, up_rad] = [(); 2].map(|()| rng.random_range(-0.004..0.004));
        controls.aim = controls.aim.turned(left_rad, up_rad);
        Input::Play(controls)
    })
}

fn dab(files: &mut Files, map: &str, rng: &mut Rng) -> Option<()> {
    let path = Sculpt::path(map);
    let mut heights = Heightmap::decode(files.get(&path)?).ok()?;
    let [x, z] = heights.size().map(|side| rng.random_range(0..side));
    let region = Region { x: x..x + DAB_PX, z: z..z + DAB_PX };
    heights.edit(&region, |_, _, value| value.saturating_add(rng.random_range(1..40)));
    files.insert(path, heights.encode());
    Some(())
}
