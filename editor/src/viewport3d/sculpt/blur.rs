//! The mean height round a pixel, for the Smooth brush.

use std::ops::Range;

use nightjar_scene::Region;

/// The mean height round any pixel of a region, from a table of running sums, so that a wide blur
/// costs no more than a narrow one.
pub(super) struct Blur {
    region: Region,
    reach: usize,
    sums: Vec<f64>,
}

impl Blur {
    pub(super) fn new(
        inner: &Region,
        reach: usize,
        size: [usize; 2],
        height_m: impl Fn(usize, usize) -> f32,
    ) -> Self {
        let grown = |span: &Range<usize>, side: usize| {
            span.start.saturating_sub(reach)..(span.end + reach).min(side)
        };
        let region = Region { x: grown(&inner.x, size[0]), z: grown(&inner.z, size[1]) };
        let width = region.x.len() + 1;
        let mut sums = vec![0.0; width * (region.z.len() + 1)];
        for (row, z) in region.z.clone().enumerate() {
            let mut along = 0.0;
            for (column, x) in region.x.clone().enumerate() {
                along += f64::from(height_m(x, z));
                sums[(row + 1) * width + column + 1] = sums[row * width + column + 1] + along;
            }
        }
        Self { region, reach, sums }
    }

    pub(super) fn at(&self, x: usize, z: usize) -> f32 {
        let window = |pixel: usize, span: &Range<usize>| {
            let pixel = pixel - span.start;
            (pixel.saturating_sub(self.reach), (pixel + self.reach + 1).min(span.len()))
        };
        let ((left, right), (top, bottom)) = (window(x, &self.region.x), window(z, &self.region.z));
        let sum = |column: usize, row: usize| self.sums[row * (self.region.x.len() + 1) + column];
        let total = sum(right, bottom) - sum(left, bottom) - sum(right, top) + sum(left, top);
        (total / ((right - left) * (bottom - top)) as f64) as f32
    }
}
