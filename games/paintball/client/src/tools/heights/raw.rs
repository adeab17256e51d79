//! RAW and R16 files: rows of heights, with nothing to say their depth, byte order or width.
//!
//! Ground is smooth and any wrong reading of it is rough, so the smoothest reading is the likeliest.

use std::{fs, path::Path};

use image::{ImageBuffer, Luma};
use nightjar_core::names;

use super::height_image::{HeightImage, ImportError, MAX_SIDE};

const MAX_BYTES: u64 = 2 * MAX_SIDE as u64 * MAX_SIDE as u64;
/// A reading's roughness is judged on this many pairs of pixels.
const PROBES: usize = 4096;
/// Multiples of the golden ratio fall into step with no width.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// How one height is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sample {
    Byte,
    LittleEndian,
    BigEndian,
}

impl Sample {
    pub(super) fn bytes(self) -> usize {
        if self == Self::Byte { 1 } else { 2 }
    }
}

/// One way to read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct RawLayout {
    pub sample: Sample,
    pub width: usize,
}

pub(super) struct RawFile {
    bytes: Vec<u8>,
    /// Whether its name says that it has 16 bits.
    is_r16: bool,
}

impl RawFile {
    /// Whether a file called `name` is one.
    pub(super) fn is_meant_by(name: &str) -> bool {
        ["raw", "r16"].contains(&names::ending(name).as_str())
    }

    pub(super) fn open(path: &Path) -> Result<Self, ImportError> {
        let is_r16 = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("r16"));
        match fs::metadata(path)?.len() {
            0 => Err(ImportError::Empty),
            length if length > MAX_BYTES => Err(ImportError::TooLong(length)),
            _ => Ok(Self { bytes: fs::read(path)?, is_r16 }),
        }
    }

    pub(super) fn likeliest_layout(&self) -> Result<RawLayout, ImportError> {
        let deep = self.likelier_byte_order();
        // Bytes that are read in pairs are up to twice as rough, and pairs read as bytes far more.
        let is_deep = self.is_r16
            || self.square_side(deep).is_some()
            || 2.0 * self.roughness(deep, 1) < self.roughness(Sample::Byte, 1);
        let samples = if is_deep { [deep, Sample::Byte] } else { [Sample::Byte, deep] };
        let layout = |sample| Some(RawLayout { sample, width: self.likeliest_width(sample)? });
        let mut allowed = samples.into_iter().filter(|it| !(self.is_r16 && *it == Sample::Byte));
        allowed.find_map(layout).ok_or(ImportError::NoGrid(self.bytes.len()))
    }

    pub(super) fn likelier_byte_order(&self) -> Sample {
        let is_big = self.roughness(Sample::BigEndian, 1) < self.roughness(Sample::LittleEndian, 1);
        if is_big { Sample::BigEndian } else { Sample::LittleEndian }
    }

    /// That of a square, or else the one at which each row is most like the next.
    pub(super) fn likeliest_width(&self, sample: Sample) -> Option<usize> {
        self.square_side(sample).or_else(|| {
            let fits = |width: &usize| {
                self.size(RawLayout { sample, width: *width }).is_ok_and(|[_, height]| height > 1)
            };
            let side = self.count(sample).isqrt();
            let rank =
                |width: usize| (self.roughness(sample, width).to_bits(), width.abs_diff(side));
            (2..=MAX_SIDE as usize).filter(fits).min_by_key(|&width| rank(width))
        })
    }

    pub(super) fn image(&self, layout: RawLayout) -> Result<HeightImage, ImportError> {
        let [width, height] = self.size(layout)?;
        let pixel =
            |x, z| Luma([self.value(layout.sample, z as usize * layout.width + x as usize)]);
        Ok(HeightImage::new(ImageBuffer::from_fn(width, height, pixel), layout.sample.bytes() > 1))
    }

    fn size(&self, RawLayout { sample, width }: RawLayout) -> Result<[u32; 2], ImportError> {
        let bytes = self.bytes.len();
        if bytes == 0 || !bytes.is_multiple_of(width * sample.bytes()) {
            return Err(ImportError::RaggedRows { bytes, width, bits: 8 * sample.bytes() });
        }
        let [width, height] = [width, self.count(sample) / width].map(|side| side as u32);
        if width.max(height) > MAX_SIDE {
            return Err(ImportError::TooLarge(width, height));
        }
        Ok([width, height])
    }

    fn square_side(&self, sample: Sample) -> Option<usize> {
        let width = self.count(sample).isqrt();
        self.size(RawLayout { sample, width }).is_ok_and(|[x, z]| x == z).then_some(width)
    }

    fn count(&self, sample: Sample) -> usize {
        self.bytes.len() / sample.bytes()
    }

    fn value(&self, sample: Sample, index: usize) -> u16 {
        let pair = || [self.bytes[2 * index], self.bytes[2 * index + 1]];
        match sample {
            Sample::Byte => u16::from_le_bytes([self.bytes[index]; 2]),
            Sample::LittleEndian => u16::from_le_bytes(pair()),
            Sample::BigEndian => u16::from_be_bytes(pair()),
        }
    }

    /// The mean difference between values that are `apart` in the file.
    fn roughness(&self, sample: Sample, apart: usize) -> f64 {
        let pairs = self.count(sample).saturating_sub(apart);
        let difference = |probe: usize| {
            let index = ((probe as f64 * GOLDEN).fract() * pairs as f64) as usize;
            f64::from(self.value(sample, index).abs_diff(self.value(sample, index + apart)))
        };
        if pairs == 0 { 0.0 } else { (0..PROBES).map(difference).sum::<f64>() / PROBES as f64 }
    }
}
