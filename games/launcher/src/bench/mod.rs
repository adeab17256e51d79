//! `nightjar bench NAME`.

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
mod window;

use std::time::Duration;

use anyhow::Context;
use clap::{Args, Subcommand};
use nightjar_app::View;
use nightjar_core::{Files, GameData, Rules};
use nightjar_defense::DefenseView;
use nightjar_editor::cli::{CommandLine, Output};
use nightjar_lander::LanderView;
use nightjar_paintball::PaintballView;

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
            Name::Balance(balance) => balance.run(program)?,
            Name::Bodies(bodies) => bodies.run(program)?,
            Name::Cpu(cpu) => cpu.run(program)?,
            Name::Edit(edit) => edit.run(program)?,
            Name::Model(model) => model.run(program)?,
            Name::Night(night) => night.run(program)?,
            Name::Village(village) => village.run(program)?,
            Name::Play(play) => play.run(program)?,
            Name::Reload(reload) => reload.run(program)?,
            Name::Seek(seek) => seek.run(program)?,
            Name::Runs(runs) => runs.run(program)?,
            Name::Room(room) => room.run(program)?,
            Name::Load(load) => load.run(program)?,
        };
        Ok(self.output.print(&report)?)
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
