//! Sculpted heights.

use std::io::Cursor;

use image::{
    ImageBuffer, ImageDecoder, Luma,
    codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder},
};

use crate::{
    ground_png,
    tiles::{Region, TiledImage},
};

/// A 16-bit image of heights that is stretched over a terrain and added to its heights.
///
/// Its corner pixels lie on the terrain's corners. Columns run along +X and rows along +Z. A clone
/// shares all but what is then edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heightmap(TiledImage<u16>);

impl Heightmap {
    /// The value that adds nothing.
    pub const LEVEL: u16 = 1 << 15;
    /// The height of one step of value. The whole range is 32 m either way.
    pub const STEP_M: f32 = 1.0 / 1024.0;
    /// The most pixels along a side.
    pub const MAX_SIDE: usize = 2049;

    /// An image of `[width, height]` that adds nothing. Each side is kept within its limits.
    pub fn level(size: [usize; 2]) -> Self {
        Self(TiledImage::filled(size.map(|side| side.clamp(1, Self::MAX_SIDE)), Self::LEVEL))
    }

    /// An image with the value that `pixel` gives for each column and row.
    pub fn from_fn(size: [usize; 2], mut pixel: impl FnMut(usize, usize) -> u16) -> Self {
        let mut heightmap = Self::level(size);
        heightmap.edit(&heightmap.whole(), |x, z, _| pixel(x, z));
        heightmap
    }

    /// Whether `bytes` are a PNG with too few bits for this range of heights.
    pub fn is_shallow(bytes: &[u8]) -> bool {
        let color = PngDecoder::new(Cursor::new(bytes)).map(|decoder| decoder.color_type());
        color.is_ok_and(|color| color.bytes_per_pixel() == color.channel_count())
    }

    /// The height that a value adds.
    pub fn height_of(value: u16) -> f32 {
        (f32::from(value) - f32::from(Self::LEVEL)) * Self::STEP_M
    }

    /// The value nearest to a height.
    pub fn value_of(height_m: f32) -> u16 {
        (height_m / Self::STEP_M + f32::from(Self::LEVEL)).round() as u16
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.0.size()
    }

    /// All of its pixels.
    pub fn whole(&self) -> Region {
        self.0.whole()
    }

    /// The value in a column and row. Beyond the edge it is the edge's.
    pub fn get(&self, x: usize, z: usize) -> u16 {
        self.0.get(x, z)
    }

    /// The height between pixels. `x` and `z` count pixels from the first.
    pub fn sample_m(&self, x: f32, z: f32) -> f32 {
        let (column, row) = (x as usize, z as usize);
        let blend = |share: f32, at: &dyn Fn(usize) -> f32| {
            let first = at(0);
            if share > 0.0 { first + (at(1) - first) * share } else { first }
        };
        blend(z - row as f32, &|down| {
            blend(x - column as f32, &|across| {
                Self::height_of(self.get(column + across, row + down))
            })
        })
    }

    /// Gives each pixel of `region` the value that `change` makes of its column, row and value.
    pub fn edit(&mut self, region: &Region, change: impl FnMut(usize, usize, u16) -> u16) {
        self.0.edit(region, change);
    }

    /// A region outside which it is the same as `other`. `None` if they are the same everywhere.
    pub fn difference(&self, other: &Self) -> Option<Region> {
        self.0.difference(&other.0)
    }

    /// Reads a PNG.
    ///
    /// # Errors
    /// What is wrong with the file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let image = ground_png::decode(bytes, "heights", Self::MAX_SIDE)?.into_luma16();
        let (width, height) = image.dimensions();
        Ok(Self::from_fn([width as usize, height as usize], |x, z| {
            image[(x as u32, z as u32)].0[0]
        }))
    }

    /// It as a 16-bit PNG.
    pub fn encode(&self) -> Vec<u8> {
        self.encode_with(CompressionType::default(), FilterType::default())
    }

    /// It as a PNG in which each pixel has bytes of its own.
    pub fn encode_uncompressed(&self) -> Vec<u8> {
        self.encode_with(CompressionType::Uncompressed, FilterType::NoFilter)
    }

    fn encode_with(&self, compression: CompressionType, filter: FilterType) -> Vec<u8> {
        let [width, height] = self.size().map(|side| side as u32);
        let image =
            ImageBuffer::from_fn(width, height, |x, z| Luma([self.get(x as usize, z as usize)]));
        let mut bytes = Vec::new();
        image
            .write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, filter))
            .expect("PNG holds 16-bit grey, and memory takes it");
        bytes
    }

    /// The bytes of memory that it holds and does not share with the `earlier` version.
    pub fn weight(&self, earlier: Option<&Self>) -> usize {
        self.0.weight(earlier.map(|earlier| &earlier.0))
    }
}
