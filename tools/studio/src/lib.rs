//! Makes the built-in project's sounds, sprites, textures and models, with a small synthesiser, painter
//! and modeller.
//!
//! Each game has a module. This crate is internal: games read only the files that it writes.

mod defense;
mod garden;
mod harvest;
mod lander;
pub mod modeller;
pub mod paint;
mod paintball;
pub mod sheet;
pub mod synth;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

/// Writes one game's files.
pub type Maker = fn(&Folder) -> Result<()>;

/// Each game's name, the project that it is in, and what fills its folder under `assets/` there.
pub const GAMES: &[(&str, &str, Maker)] = &[
    ("defense", ".", defense::make),
    ("defense", "examples/garden", garden::make),
    ("lander", ".", lander::make),
    ("paintball", ".", paintball::make),
    ("harvest", "examples/harvest", harvest::make),
];

/// One game's folder under `assets/`.
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`, which need not exist yet.
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// Writes `sounds/NAME.wav`, scaled so that its loudest sample is `peak`.
    pub fn sound(&self, name: &str, peak: f32, track: synth::Track) -> Result<()> {
        let path = self.file("sounds", name, "wav")?;
        track.save(&path, peak).with_context(|| format!("writing {}", path.display()))
    }

    /// Writes `sprites/NAME.png`.
    pub fn sprite(&self, name: &str, picture: &paint::Picture) -> Result<()> {
        let path = self.file("sprites", name, "png")?;
        fs::write(&path, smallest_png(picture.image())?)
            .with_context(|| format!("writing {}", path.display()))
    }

    /// Writes `sprites/NAME.png` and `sprites/NAME.json`.
    pub fn sheet(&self, name: &str, tags: &[sheet::Tag]) -> Result<()> {
        let (image, data) = sheet::pack(name, tags);
        for (ending, bytes) in
            [("png", smallest_png(image)?), ("json", format!("{data:#}\n").into())]
        {
            let path = self.file("sprites", name, ending)?;
            fs::write(&path, bytes).with_context(|| format!("writing {}", path.display()))?;
        }
        Ok(())
    }

    /// Writes `icon.png`.
    pub fn icon(&self, picture: &paint::Picture) -> Result<()> {
        let path = self.file("", "icon", "png")?;
        fs::write(&path, smallest_png(picture.image())?)
            .with_context(|| format!("writing {}", path.display()))
    }

    /// Writes `textures/NAME.png`.
    pub fn texture(&self, name: &str, image: &image::RgbImage) -> Result<()> {
        let path = self.file("textures", name, "png")?;
        image.save(&path).with_context(|| format!("writing {}", path.display()))
    }

    /// Writes `NAME.glb` in the folder called `kind`.
    pub fn model(&self, kind: &str, name: &str, model: modeller::Model) -> Result<()> {
        let path = self.file(kind, name, "glb")?;
        fs::write(&path, model.finish(name).to_glb())
            .with_context(|| format!("writing {}", path.display()))
    }

    fn file(&self, kind: &str, name: &str, extension: &str) -> Result<PathBuf> {
        let folder = self.0.join(kind);
        fs::create_dir_all(&folder).with_context(|| format!("making {}", folder.display()))?;
        Ok(folder.join(name).with_extension(extension))
    }
}

/// Tries each filter, since flat colours pack best with none and gradients with one.
fn smallest_png(image: image::RgbaImage) -> Result<Vec<u8>> {
    let is_opaque = image.pixels().all(|pixel| pixel[3] == u8::MAX);
    let image = image::DynamicImage::from(image);
    let image = if is_opaque { image.into_rgb8().into() } else { image };
    let mut files = Vec::new();
    for filter in [FilterType::NoFilter, FilterType::Sub, FilterType::Up, FilterType::Adaptive] {
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Best, filter);
        image.write_with_encoder(encoder)?;
        files.push(png);
    }
    Ok(files.into_iter().min_by_key(Vec::len).unwrap_or_default())
}
