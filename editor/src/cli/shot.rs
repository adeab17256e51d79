//! `shot`.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use glam::{UVec2, Vec3, Vec3Swizzles};
use image::{DynamicImage, ImageFormat};

use nightjar_app::Viewpoint;
use nightjar_render::Camera3d;

use super::{Choice, CommandLine, ProjectOption, UsageError};

/// The longest side that every adapter can draw.
const MAX_SIDE_PX: u32 = 8192;
const FOV_Y_DEG: f32 = 60.0;
const MAX_DISTANCE_M: f32 = 100_000.0;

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
    /// Draw a 3D game's map from here, with no HUD or players
    #[arg(long, value_name = "X,Y,Z", requires = "look_at", allow_hyphen_values = true, value_parser = point)]
    eye: Option<Vec3>,
    /// The point in the middle of that picture
    #[arg(long, value_name = "X,Y,Z", requires = "eye", allow_hyphen_values = true, value_parser = point)]
    look_at: Option<Vec3>,
    /// Draw that picture by daylight, with no fog
    #[arg(long, requires = "eye")]
    work_light: bool,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

impl Shot {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<()> {
        let game = program.required_game(self.game.as_deref())?;
        let picture = (game.shot)(
            self.project_option.open(program)?.files(),
            &self.choice,
            self.size,
            self.viewpoint()?,
        )?;
        let saved = match ImageFormat::from_path(&self.out) {
            Ok(ImageFormat::Jpeg) => DynamicImage::from(picture).into_rgb8().save(&self.out),
            _ => picture.save_with_format(&self.out, ImageFormat::Png),
        };
        saved.with_context(|| format!("{} could not be written", self.out.display()))?;
        Ok(super::report::print(&format!("Wrote {}", self.out.display()))?)
    }

    fn viewpoint(&self) -> Result<Option<Viewpoint>, UsageError> {
        let Some((eye, look_at)) = self.eye.zip(self.look_at) else { return Ok(None) };
        let way = (look_at - eye).try_normalize();
        let way = way.ok_or_else(|| UsageError("--eye and --look-at must be two places".into()))?;
        // Straight down, -Z is at the top.
        let yaw = if way.xz() == glam::Vec2::ZERO { 0.0 } else { (-way.x).atan2(-way.z) };
        let camera =
            Camera3d::perspective(eye, yaw, way.y.clamp(-1.0, 1.0).asin(), FOV_Y_DEG.to_radians());
        Ok(Some(Viewpoint { camera, work_light: self.work_light }))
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

fn point(text: &str) -> Result<Vec3, String> {
    let along =
        |number: &str| number.trim().parse().ok().filter(|it: &f32| it.abs() <= MAX_DISTANCE_M);
    let numbers: Option<Vec<f32>> = text.split(',').map(along).collect();
    let point = numbers.and_then(|numbers| <[f32; 3]>::try_from(numbers).ok());
    point.map(Vec3::from).ok_or_else(|| {
        format!("write it as -4,2.5,10: three numbers of metres, each up to {MAX_DISTANCE_M}")
    })
}
