//! `nightjar bench NAME`.

mod audio;
mod balance;
mod bodies;
mod cpu;
mod crowded_map;
mod drawing;
mod edit;
mod edits;
mod frames;
mod load;
mod model;
mod play;
mod reload;
mod room;
mod runs;
mod scenes;
mod seek;
mod start;
mod window;

use std::time::Duration;

use anyhow::Context;
use clap::{Args, Subcommand};
use nightjar_app::View;
use nightjar_core::{Files, GameData, Progress, Rules};
use nightjar_defense::DefenseView;
use nightjar_editor::cli::{CommandLine, Output, Report, with_progress};
use nightjar_lander::LanderView;
use nightjar_paintball::PaintballView;

pub use self::audio::Recording;

#[derive(Args)]
#[command(
    subcommand_value_name = "NAME",
    subcommand_help_heading = "Benchmarks",
    disable_help_subcommand = true
)]
pub(crate) struct Bench {
    #[command(subcommand)]
    name: Name,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Name {
    /// From a key press to its sound, and the gaps in a game's sound, through a sound server
    Audio(audio::Audio),
    /// Cluster Defense's balance table: 8 plans by 3 seeds
    Balance(balance::Balance),
    /// A tick and a seek in Night Paintball, with 50 loose props moving among 1,000
    Bodies(bodies::Bodies),
    /// What a frame of Night Paintball among 20,000 objects costs the processor, with no driver
    Cpu(cpu::Cpu),
    /// A brush dab and a step of a drag in Night Paintball's editor, without drawing
    Edit(edit::Edit),
    /// From a model being exported to a running game having it, and how long a frame is held
    Model(model::Model),
    /// A frame of the night scene that the three.js and Bevy peers draw
    Night(scenes::Night),
    /// A frame of the village of 2,000 textured models that the three.js peer draws
    Village(scenes::Village),
    /// A frame of a game in its window, with a bot playing
    Play(play::Play),
    /// From a file being saved to its data being ready for the next tick
    Reload(reload::Reload),
    /// Going back through a long run that was often edited
    Seek(seek::Seek),
    /// From the editor being started to its first frame
    Start(start::Start),
    /// Keeping a long run on disk, and opening it again
    Runs(runs::Runs),
    /// One tick of a paintball room with three scripted players
    Room(room::Room),
    /// A real server on loopback, with many rooms of scripted players
    Load(load::Load),
}

impl Bench {
    pub(crate) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let report = match self.name {
            // It shares the terminal of the benchmark that has started it.
            Name::Load(load) if load.is_the_server => load.run(program, &Progress::default()),
            name => with_progress("Measuring", |progress| name.run(program, progress)),
        };
        Ok(self.output.print(&report?)?)
    }
}

impl Name {
    fn run(self, program: &CommandLine, progress: &Progress) -> anyhow::Result<Report> {
        match self {
            Self::Audio(audio) => audio.run(program, progress),
            Self::Balance(balance) => balance.run(program),
            Self::Bodies(bodies) => bodies.run(program),
            Self::Cpu(cpu) => cpu.run(program),
            Self::Edit(edit) => edit.run(program),
            Self::Model(model) => model.run(program),
            Self::Night(night) => night.run(program),
            Self::Village(village) => village.run(program),
            Self::Play(play) => play.run(program),
            Self::Reload(reload) => reload.run(program),
            Self::Seek(seek) => seek.run(program, progress),
            Self::Start(start) => start.run(program, progress),
            Self::Runs(runs) => runs.run(program, progress),
            Self::Room(room) => room.run(program),
            Self::Load(load) => load.run(program, progress),
        }
    }
}

/// The time, in milliseconds, that `share` of `times` do not exceed: 0.5 gives the median.
fn quantile_ms(times: &[Duration], share: f64) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    let index = (times.len().saturating_sub(1) as f64 * share).round() as usize;
    times.get(index).map_or(0.0, |time| time.as_secs_f64() * 1e3)
}

/// The memory that this program holds.
fn resident_mb() -> Option<f64> {
    Some(memory_stats::memory_stats()?.physical_mem as f64 / 1e6)
}

/// The benchmarks that are compiled for one game.
struct GameBenches {
    name: &'static str,
    time_play: fn(&play::Play, &Files) -> anyhow::Result<frames::Frames>,
    seek: fn(&seek::Seek, &Files) -> anyhow::Result<seek::Seeking>,
}

impl GameBenches {
    fn of<V: View>() -> Self {
        Self {
            name: <V::Rules as Rules>::Data::NAME,
            time_play: play::Play::time::<V>,
            seek: seek::Seek::measure::<V::Rules>,
        }
    }

    fn named(name: &str) -> anyhow::Result<Self> {
        let all =
            [Self::of::<DefenseView>(), Self::of::<LanderView>(), Self::of::<PaintballView>()];
        all.into_iter().find(|game| game.name == name).context("that game has no benchmarks")
    }
}
