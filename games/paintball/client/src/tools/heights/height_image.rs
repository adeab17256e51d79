//! Turning any picture into a sculpted layer. A pixel's value is taken as it is stored, with no gamma.

use std::{
    io::{BufRead, Seek},
    path::Path,
};

use image::{DynamicImage, ImageBuffer, ImageDecoder, ImageReader, Luma, imageops};
use nightjar_scene::Heightmap;

/// Larger pictures are refused. Those between [`Heightmap::MAX_SIDE`] and this are scaled down.
pub(super) const MAX_SIDE: u32 = 4097;
/// The most that the layer can add or take away.
pub(super) const REACH_M: f32 = Heightmap::LEVEL as f32 * Heightmap::STEP_M;
/// With only 256 values, a picture over the layer's whole range would be all steps.
const SHALLOW_RANGE_M: [f32; 2] = [0.0, 6.0];

/// Why a file cannot be imported.
#[derive(Debug, thiserror::Error)]
pub(super) enum ImportError {
    #[error("This file cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("This is not a readable PNG or JPEG: {0}")]
    Undecodable(#[from] image::ImageError),
    #[error("This image is {0} by {1}; the limit is {MAX_SIDE} pixels a side.")]
    TooLarge(u32, u32),
    #[error("This file has {0} bytes; the limit is {MAX_SIDE} pixels a side, of two bytes each.")]
    TooLong(u64),
    #[error("This file is empty.")]
    Empty,
    #[error(
        "{0} bytes make no grid of 2 to {MAX_SIDE} pixels a side. The file may be cut short, or have a header."
    )]
    NoGrid(usize),
    #[error("{bytes} bytes make no whole rows of {width} pixels of {bits} bits.")]
    RaggedRows { bytes: usize, width: usize, bits: usize },
}

/// A picture's brightness. Its top row is the arena's -Z side, and its left column the -X side.
#[derive(Debug)]
pub(super) struct HeightImage {
    values: ImageBuffer<Luma<u16>, Vec<u16>>,
    is_deep: bool,
    /// Its darkest and lightest values.
    extremes: [u16; 2],
}

/// How a picture's values become heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mapping {
    /// The heights of black and of white.
    pub range_m: [f32; 2],
    /// Whether the picture's own darkest and lightest values stand for black and white.
    pub stretches: bool,
}

impl HeightImage {
    pub(super) fn open(path: &Path) -> Result<Self, ImportError> {
        Self::read(ImageReader::open(path)?)
    }

    pub(super) fn read(reader: ImageReader<impl BufRead + Seek>) -> Result<Self, ImportError> {
        let decoder = reader.with_guessed_format()?.into_decoder()?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_SIDE {
            return Err(ImportError::TooLarge(width, height));
        }
        let color = decoder.color_type();
        let is_deep = color.bytes_per_pixel() > color.channel_count();
        Ok(Self::new(DynamicImage::from_decoder(decoder)?.into_luma16(), is_deep))
    }

    /// `is_deep` says whether the values had more than 8 bits.
    pub(super) fn new(values: ImageBuffer<Luma<u16>, Vec<u16>>, is_deep: bool) -> Self {
        let widen = |[low, high]: [u16; 2], &value: &u16| [low.min(value), high.max(value)];
        let extremes = values.iter().fold([u16::MAX, 0], widen);
        Self { values, is_deep, extremes }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.values.width() as usize, self.values.height() as usize]
    }

    pub(super) fn bits(&self) -> u32 {
        if self.is_deep { 16 } else { 8 }
    }

    /// A 16-bit picture is taken value for value, so that an export comes back as it left.
    pub(super) fn usual_mapping(&self) -> Mapping {
        Mapping {
            range_m: if self.is_deep { [-REACH_M, REACH_M] } else { SHALLOW_RANGE_M },
            stretches: false,
        }
    }

    /// The lowest and highest of the heights that `mapping` gives.
    pub(super) fn span_m(&self, mapping: Mapping) -> [f32; 2] {
        let [a, b] = self.extremes.map(|value| Heightmap::height_of(self.map(value, mapping)));
        [a.min(b), a.max(b)]
    }

    /// The layer, with at most `max_side` pixels a side.
    pub(super) fn layer(&self, mapping: Mapping, max_side: usize) -> Heightmap {
        let own = self.size();
        let size = own.map(|side| side.min(max_side));
        let source = |pixel: usize, axis: usize| {
            (pixel * (own[axis] - 1)) as f32 / (size[axis] - 1).max(1) as f32
        };
        Heightmap::from_fn(size, |x, z| {
            let value = if size == own {
                Some(self.values[(x as u32, z as u32)])
            } else {
                imageops::interpolate_bilinear(&self.values, source(x, 0), source(z, 1))
            };
            self.map(value.map_or(0, |value| value.0[0]), mapping)
        })
    }

    fn map(&self, value: u16, mapping: Mapping) -> u16 {
        let [black, white] =
            if mapping.stretches { self.extremes } else { [0, u16::MAX] }.map(f64::from);
        let [low, high] = mapping.range_m.map(Heightmap::value_of).map(f64::from);
        (low + (high - low) * (f64::from(value) - black) / (white - black).max(1.0)).round() as u16
    }
}
