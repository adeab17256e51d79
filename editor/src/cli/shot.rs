//! `shot`.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use glam::UVec2;
use image::{DynamicImage, ImageFormat};

use super::{Choice, CommandLine, ProjectOption};

/// The longest side that every adapter can draw.
const MAX_SIDE_PX: u32 = 8192;

#[derive(Args)]
pub(super) struct Shot {
    /// The game
    #[arg(required = true)]
    game: Option<String>,
    /// The file to write: a PNG, unless its name ends in .jpg
    #[arg(long, value_name = "F.png")]
    out: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: UVec2,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

impl Shot {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let game = program.required_game(self.game.as_deref())?;
        let picture =
            (game.shot)(self.project_option.open(program)?.files(), &self.choice, self.size)?;
        let saved = match ImageFormat::from_path(&self.out) {
            Ok(ImageFormat::Jpeg) => DynamicImage::from(picture).into_rgb8().save(&self.out),
            _ => picture.save_with_format(&self.out, ImageFormat::Png),
        };
        saved.with_context(|| format!("{} could not be written", self.out.display()))?;
        Ok(super::report::print(&format!("Wrote {}", self.out.display()))?)
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let side =
        |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE_PX).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("write it as 1280x720, with each side from 1 to {MAX_SIDE_PX}"))
}
