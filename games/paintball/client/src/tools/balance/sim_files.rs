//! The files that `nightjar sim paintball` can write: a trace and a heat map.

use std::{
    fs::{self, File, OpenOptions},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::{Args, ValueEnum};
use glam::Vec3;
use image::ImageFormat;
use nightjar_editor::cli::UsageError;
use nightjar_paintball_rules::{
    State, World,
    survey::{Activity, Survey},
};

use super::plan;

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(in crate::tools) struct SimFiles {
    /// Write where each player in play has their feet at each tick: tick,seat,x_m,y_m,z_m
    #[arg(long, value_name = "F.csv")]
    trace: Option<PathBuf>,
    /// Draw a heat map on a plan of each storey
    #[arg(long, value_name = "F.png")]
    heatmap: Option<PathBuf>,
    /// What the heat map shows
    #[arg(long, value_name = "WHAT", value_enum, default_value_t = Heat::Walking, requires = "heatmap")]
    heat: Heat,
}

#[derive(Clone, Copy, ValueEnum)]
enum Heat {
    Walking,
    Firing,
    Knockouts,
}

/// A trace that is being written.
pub(in crate::tools) struct Trace<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

impl SimFiles {
    /// Finds what is wrong with the paths before any time is spent on play, and changes no file.
    pub(in crate::tools) fn check(&self) -> anyhow::Result<()> {
        if let Some(path) = &self.heatmap {
            if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png")) {
                let path = path.display();
                return Err(
                    UsageError(format!("--heatmap writes a PNG: end {path} in .png")).into()
                );
            } else if self.trace == self.heatmap {
                return Err(UsageError("--trace and --heatmap name the same file".into()).into());
            }
        }
        for path in self.trace.iter().chain(&self.heatmap) {
            // Opening a pipe and closing it again would end its reader.
            match fs::metadata(path) {
                Ok(known) if !known.is_file() && !known.is_dir() => Ok(()),
                Ok(_) => OpenOptions::new().append(true).open(path).map(drop),
                Err(_) => File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
            }
            .with_context(|| unwritable(path))?;
        }
        Ok(())
    }

    /// Begins the trace, if one is asked for.
    pub(in crate::tools) fn trace(&self) -> anyhow::Result<Option<Trace<'_>>> {
        let Some(path) = &self.trace else { return Ok(None) };
        let mut file = BufWriter::new(File::create(path).with_context(|| unwritable(path))?);
        writeln!(file, "tick,seat,x_m,y_m,z_m").with_context(|| unwritable(path))?;
        Ok(Some(Trace { path, file }))
    }

    /// Writes the heat map, if one is asked for.
    pub(in crate::tools) fn draw(&self, world: &World, survey: &Survey) -> anyhow::Result<()> {
        let Some(path) = &self.heatmap else { return Ok(()) };
        let activity = match self.heat {
            Heat::Walking => Activity::Walking,
            Heat::Firing => Activity::Firing,
            Heat::Knockouts => Activity::Knockouts,
        };
        let picture = plan::draw(world, survey, activity);
        picture.save_with_format(path, ImageFormat::Png).with_context(|| unwritable(path))
    }
}

impl Trace<'_> {
    pub(in crate::tools) fn add(&mut self, state: &State) -> anyhow::Result<()> {
        for player in state.players.iter().filter(|player| player.avatar.in_play) {
            let (Vec3 { x, y, z }, seat) = (player.avatar.body.feet, player.seat.0);
            writeln!(self.file, "{},{seat},{x:.3},{y:.3},{z:.3}", state.tick)
                .with_context(|| unwritable(self.path))?;
        }
        Ok(())
    }

    pub(in crate::tools) fn finish(mut self) -> anyhow::Result<()> {
        self.file.flush().with_context(|| unwritable(self.path))
    }
}

fn unwritable(path: &Path) -> String {
    format!("{} cannot be written", path.display())
}
