//! `nightjar bench NAME`.

mod balance;
mod edit;
mod load;
mod night;
mod play;
mod reload;
mod room;
mod seek;
mod window;

use std::time::Duration;

use clap::{Args, Subcommand};
use nightjar_core::Files;

pub(crate) use self::{
    play::time_play,
    seek::{Seek, Seeking},
    window::Frames,
};
use super::Output;

#[derive(Args)]
#[command(
    subcommand_value_name = "NAME",
    subcommand_help_heading = "Benchmarks",
    disable_help_subcommand = true
)]
pub(super) struct Bench {
    #[command(subcommand)]
    name: Name,
    #[command(flatten)]
    output: Output,
}

#[derive(Subcommand)]
enum Name {
    /// Cluster Defense's balance table: 8 plans by 3 seeds
    Balance(balance::Balance),
    /// A brush dab and a step of a drag in Night Paintball's editor, without drawing
    Edit(edit::Edit),
    /// A frame of the night scene that the Bevy peer draws
    Night(night::Night),
    /// A frame of a game in its window, with a bot playing
    Play(play::Play),
    /// From a file being saved to its data being ready for the next tick
    Reload(reload::Reload),
    /// Going back through a long run that was often edited
    Seek(Seek),
    /// One tick of a paintball room with three scripted players
    Room(room::Room),
    /// A real server on loopback, with many rooms of scripted players
    Load(load::Load),
}

impl Bench {
    pub(super) fn run(self, built_in: Files) -> anyhow::Result<()> {
        let report = match self.name {
            Name::Balance(balance) => balance.run(built_in)?,
            Name::Edit(edit) => edit.run(built_in)?,
            Name::Night(night) => night.run()?,
            Name::Play(play) => play.run(built_in)?,
            Name::Reload(reload) => reload.run(built_in)?,
            Name::Seek(seek) => seek.run(built_in)?,
            Name::Room(room) => room.run(built_in)?,
            Name::Load(load) => load.run(built_in)?,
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
