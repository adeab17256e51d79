//! Painted ground: how much of each material lies where.

use image::{
    Rgba, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::{
    ground_png,
    tiles::{Region, TiledImage},
};

/// How much of each material is at one place, out of 255 for them all. The rest is bare ground.
pub type Weights = [u8; WeightMap::MATERIALS];

/// An image that is stretched over a terrain, whose red, green, blue and alpha are the weights of
/// four materials.
///
/// It lies as a [`Heightmap`](crate::Heightmap) does, and its clones share as much.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightMap(TiledImage<Weights>);

impl WeightMap {
    /// How many materials it can weigh.
    pub const MATERIALS: usize = 4;
    /// The weights of ground with no paint.
    pub const BARE: Weights = [0; Self::MATERIALS];
    /// The most pixels along a side, which is the largest texture that every WebGL2 device takes.
    pub const MAX_SIDE: usize = 2048;

    /// An image of `[width, height]` with no paint. Each side is kept within its limits.
    pub fn bare(size: [usize; 2]) -> Self {
        Self(TiledImage::filled(size.map(|side| side.clamp(1, Self::MAX_SIDE)), Self::BARE))
    }

    /// An image with the weights that `pixel` gives for each column and row.
    pub fn from_fn(size: [usize; 2], mut pixel: impl FnMut(usize, usize) -> Weights) -> Self {
        let mut image = Self::bare(size);
        image.edit(&image.whole(), |x, z, _| pixel(x, z));
        image
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.0.size()
    }

    /// All of its pixels.
    pub fn whole(&self) -> Region {
        self.0.whole()
    }

    /// The weights in a column and row. Beyond the edge they are the edge's.
    pub fn get(&self, x: usize, z: usize) -> Weights {
        self.0.get(x, z)
    }

    /// The weights between pixels. `x` and `z` count pixels from the first.
    pub fn sample(&self, x: f32, z: f32) -> Weights {
        let (column, row) = (x as usize, z as usize);
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        std::array::from_fn(|material| {
            let [top, bottom] = [row, row + 1].map(|row| {
                let [left, right] = [column, column + 1].map(|x| self.get(x, row)[material].into());
                blend(left, right, x - column as f32)
            });
            blend(top, bottom, z - row as f32).round() as u8
        })
    }

    /// Gives each pixel of `region` the weights that `change` makes of its column, row and weights.
    pub fn edit(&mut self, region: &Region, change: impl FnMut(usize, usize, Weights) -> Weights) {
        self.0.edit(region, change);
    }

    /// A region outside which it is the same as `other`. `None` if they are the same everywhere.
    pub fn difference(&self, other: &Self) -> Option<Region> {
        self.0.difference(&other.0)
    }

    /// Reads a PNG. One with no alpha has none of the fourth material, and a grey one has only the first.
    ///
    /// # Errors
    /// What is wrong with the file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let image = ground_png::decode(bytes, "ground paint", Self::MAX_SIDE)?;
        let color = image.color();
        let image = image.into_rgba8();
        let (width, height) = image.dimensions();
        let channels = if color.has_color() { color.channel_count().into() } else { 1 };
        Ok(Self::from_fn([width as usize, height as usize], |x, z| {
            let mut weights = image[(x as u32, z as u32)].0;
            weights[channels..].fill(0);
            weights
        }))
    }

    /// It as an 8-bit PNG with alpha.
    pub fn encode(&self) -> Vec<u8> {
        self.encode_with(CompressionType::default(), FilterType::default())
    }

    /// It as a PNG in which each pixel has bytes of its own.
    pub fn encode_uncompressed(&self) -> Vec<u8> {
        self.encode_with(CompressionType::Uncompressed, FilterType::NoFilter)
    }

    fn encode_with(&self, compression: CompressionType, filter: FilterType) -> Vec<u8> {
        let [width, height] = self.size().map(|side| side as u32);
        let mut bytes = Vec::new();
        RgbaImage::from_fn(width, height, |x, z| Rgba(self.get(x as usize, z as usize)))
            .write_with_encoder(PngEncoder::new_with_quality(&mut bytes, compression, filter))
            .expect("PNG holds 8-bit colour, and memory takes it");
        bytes
    }

    /// The bytes of memory that it holds and does not share with the `earlier` version.
    pub fn weight(&self, earlier: Option<&Self>) -> usize {
        self.0.weight(earlier.map(|earlier| &earlier.0))
    }
}
