//! Sprites' textures, each made when it is first drawn.

use std::{collections::BTreeMap, io::Cursor};

use image::{ImageError, ImageReader, Rgba, RgbaImage};
use nightjar_core::{Bytes, Files, Problem, names};

use crate::{Gpu, buffer, texture};

/// The longest side of a sprite.
const MAX_SIDE_PX: u32 = 4096;
/// A missing sprite that has not been asked for in this many frames is no longer a problem.
const FORGET_AFTER_FRAMES: u64 = 120;

pub(super) struct Sprites {
    pub(super) layout: wgpu::BindGroupLayout,
    /// The smooth one, and the one for hard pixels.
    samplers: [wgpu::Sampler; 2],
    files: Files,
    loaded: BTreeMap<String, Loaded>,
    frame: u64,
}

struct Loaded {
    bytes: Option<Bytes>,
    /// One for each sampler.
    groups: [wgpu::BindGroup; 2],
    problem: Option<Problem>,
    last_frame: u64,
}

impl Sprites {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let layout = buffer::group_layout(gpu, &[buffer::TEXTURE, buffer::SAMPLER]);
        let hard = wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..Default::default() };
        let samplers = [buffer::smooth_sampler(), hard].map(|it| gpu.device.create_sampler(&it));
        Self { layout, samplers, files: Files::default(), loaded: BTreeMap::new(), frame: 0 }
    }

    pub(super) fn reload(&mut self, gpu: &Gpu, files: &Files) {
        self.files = files.clone();
        let changed = self
            .loaded
            .iter()
            .filter(|(path, sprite)| sprite.bytes.as_ref() != files.get_in_any_case(path));
        for path in changed.map(|(path, _)| path.clone()).collect::<Vec<_>>() {
            self.load(gpu, &path);
        }
    }

    pub(super) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.loaded.values().filter_map(|sprite| sprite.problem.as_ref())
    }

    pub(super) fn next_frame(&mut self) {
        self.frame += 1;
        self.loaded.retain(|_, sprite| {
            sprite.bytes.is_some() || self.frame - sprite.last_frame < FORGET_AFTER_FRAMES
        });
    }

    pub(super) fn groups(&mut self, gpu: &Gpu, path: &str) -> [wgpu::BindGroup; 2] {
        let Some(sprite) = self.loaded.get_mut(path) else { return self.load(gpu, path) };
        sprite.last_frame = self.frame;
        sprite.groups.clone()
    }

    fn load(&mut self, gpu: &Gpu, path: &str) -> [wgpu::BindGroup; 2] {
        let (image, problem) = match decode(path, &self.files) {
            Ok(image) => (image, None),
            Err(problem) => (placeholder(), Some(problem)),
        };
        let view = texture::upload(gpu, premultiplied(image), texture::Texels::Data);
        let groups = self.samplers.each_ref().map(|sampler| {
            let resources = [
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(sampler),
            ];
            buffer::group(gpu, &self.layout, &resources)
        });
        let bytes = self.files.get_in_any_case(path).cloned();
        self.loaded.insert(
            path.to_owned(),
            Loaded { bytes, groups: groups.clone(), problem, last_frame: self.frame },
        );
        groups
    }
}

/// What is wrong with the images in the project's folders called `sprites`.
pub(crate) fn check(files: &Files) -> impl Iterator<Item = Problem> {
    let is_sprite =
        |path: &&str| path.to_lowercase().contains("/sprites/") && names::ending(path) == "png";
    files.paths().filter(is_sprite).filter_map(|path| decode(path, files).err())
}

fn decode(path: &str, files: &Files) -> Result<RgbaImage, Problem> {
    let path = files.find(path).unwrap_or(path);
    let warning =
        |cause: String| Problem::warning(path, format!("{cause}; a placeholder is drawn instead"));
    let absent = || warning(files.refusal(path).unwrap_or("this sprite is missing").into());
    let bytes = files.get(path).ok_or_else(absent)?;
    match decode_picture(bytes, MAX_SIDE_PX) {
        Ok(image) => Ok(image),
        Err(ImageError::Limits(_)) => {
            Err(warning(format!("a sprite may be at most {MAX_SIDE_PX} by {MAX_SIDE_PX} pixels")))
        }
        Err(error) => Err(warning(format!("this sprite is not a whole PNG image ({error})"))),
    }
}

/// The picture in a file's `bytes`, unless it is broken or has a side longer than `max_side_px`.
pub fn decode_picture(bytes: &[u8], max_side_px: u32) -> Result<RgbaImage, ImageError> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(max_side_px);
    limits.max_image_height = Some(max_side_px);
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}

fn placeholder() -> RgbaImage {
    let squares = [Rgba([255, 0, 255, 255]), Rgba([40, 0, 40, 255])];
    RgbaImage::from_fn(64, 64, |x, y| squares[(x / 16 + y / 16) as usize % 2])
}

/// Premultiplied, the colour of invisible texels cannot bleed into the edges.
fn premultiplied(mut image: RgbaImage) -> RgbaImage {
    for Rgba([color @ .., alpha]) in image.pixels_mut() {
        *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
    }
    image
}
