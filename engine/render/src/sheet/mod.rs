//! A sprite's pictures: one PNG, or the frames of a sheet that Aseprite has exported.
//!
//! Frames are cut out of the sheet, each to its untrimmed size. No filter or mip level can then
//! bleed one into its neighbour, however tightly they were packed.

mod animation;
mod aseprite;

use std::io::Cursor;

use glam::UVec2;
use image::{ImageError, ImageReader, Rgba, RgbaImage, imageops};
use nightjar_core::{Bytes, Files, Problem, names};

pub use self::animation::Animation;
use self::animation::{Frame, Timing};

/// The longest side of a sprite.
const MAX_SIDE_PX: u32 = 4096;
/// A picture with no longer side than this is taken for pixel art.
const PIXEL_ART_SIDE_PX: u32 = 64;
/// Pixel art is enlarged by whole pixels to at most this side, and this many times.
const ENLARGED_SIDE_PX: u32 = 256;
const MAX_ENLARGEMENT: u32 = 8;

/// The pictures of one sprite, with premultiplied alpha, and when each is shown.
#[derive(Debug)]
pub struct SpriteSheet {
    pictures: Vec<RgbaImage>,
    timing: Timing,
    /// What is wrong with its files.
    pub problem: Option<Problem>,
}

/// The bytes that a sprite is read from: its PNG and its JSON, each if there is one.
pub type SpriteBytes = [Option<Bytes>; 2];

impl SpriteSheet {
    /// The sprite whose PNG is at `path`, or else a chequered placeholder with a problem.
    pub fn read(files: &Files, path: &str) -> Self {
        Self::try_read(files, files.find(path).unwrap_or(path)).unwrap_or_else(|(file, cause)| {
            let squares = [Rgba([255, 0, 255, 255]), Rgba([40, 0, 40, 255])];
            let image = RgbaImage::from_fn(64, 64, |x, y| squares[(x / 16 + y / 16) as usize % 2]);
            let message = format!("{cause}; a placeholder is drawn instead");
            Self { problem: Some(Problem::warning(file, message)), ..Self::still(image) }
        })
    }

    /// What [`read`](Self::read) would read, to tell when that has changed.
    pub fn bytes(files: &Files, path: &str) -> SpriteBytes {
        [path, &names::sheet_data(path)].map(|path| files.get_in_any_case(path).cloned())
    }

    /// An error is the file at fault and the cause.
    fn try_read(files: &Files, path: &str) -> Result<Self, (String, String)> {
        let image = read_png(files, path).map_err(|cause| (path.to_owned(), cause))?;
        let Some(data_path) = files.find(&names::sheet_data(path)) else {
            return Ok(Self::still(premultiplied(image)));
        };
        let refusal = || files.refusal(data_path).unwrap_or_default().to_owned();
        let text = files.text(data_path).ok_or_else(refusal);
        if text.as_deref().is_ok_and(aseprite::is_other_json) {
            let message = "this is not Aseprite's JSON Data, so the PNG is drawn as one picture";
            let problem = Some(Problem::warning(data_path, message));
            return Ok(Self { problem, ..Self::still(premultiplied(image)) });
        }
        let cut = text.and_then(|text| aseprite::cut(&text, &image));
        let aseprite::Cut { pictures, timing, warning } =
            cut.map_err(|cause| (data_path.to_owned(), cause))?;
        Ok(Self {
            pictures: pictures.into_iter().map(premultiplied).collect(),
            timing,
            problem: warning.map(|message| Problem::warning(data_path, message)),
        })
    }

    fn still(image: RgbaImage) -> Self {
        let frames = vec![Frame { picture: 0, duration_s: 1.0 }];
        Self { pictures: vec![image], timing: Timing::new(frames, Vec::new()), problem: None }
    }

    /// The number of the picture that `animation` has come to.
    pub fn picture_at(&self, animation: &Animation<'_>) -> usize {
        self.timing.picture_at(animation)
    }

    /// The picture with this number.
    pub fn picture(&self, number: usize) -> &RgbaImage {
        &self.pictures[number]
    }

    /// Its width and height.
    pub fn size_px(&self, number: usize) -> UVec2 {
        self.pictures[number].dimensions().into()
    }

    /// That picture, with its pixels made into squares of several if it is pixel art. Filtered
    /// smoothly, those stay sharp and of one size at any scale, which nearest-pixel sampling does not.
    pub fn crisp_picture(&self, number: usize) -> RgbaImage {
        let (picture, size) = (self.picture(number), self.size_px(number));
        if size.max_element() > PIXEL_ART_SIDE_PX {
            return picture.clone();
        }
        let enlarged = size * (ENLARGED_SIDE_PX / size.max_element()).min(MAX_ENLARGEMENT);
        imageops::resize(picture, enlarged.x, enlarged.y, imageops::Nearest)
    }
}

/// What is wrong with the images in the project's folders called `sprites`.
pub(crate) fn check(files: &Files) -> impl Iterator<Item = Problem> {
    let is_sprite = |path: &&str| names::is_among_sprites(path) && names::ending(path) == "png";
    files.paths().filter(is_sprite).filter_map(|path| SpriteSheet::read(files, path).problem)
}

fn read_png(files: &Files, path: &str) -> Result<RgbaImage, String> {
    let absent = || files.refusal(path).unwrap_or("this sprite is missing");
    decode_picture(files.get(path).ok_or_else(absent)?, MAX_SIDE_PX).map_err(|error| match error {
        ImageError::Limits(_) => {
            format!("a sprite may be at most {MAX_SIDE_PX} by {MAX_SIDE_PX} pixels")
        }
        error => format!("this sprite is not a whole PNG image ({error})"),
    })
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

/// Premultiplied, the colour of invisible texels cannot bleed into the edges.
fn premultiplied(mut image: RgbaImage) -> RgbaImage {
    for Rgba([color @ .., alpha]) in image.pixels_mut() {
        *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
    }
    image
}
