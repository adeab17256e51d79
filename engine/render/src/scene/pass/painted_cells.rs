//! Which of the terrain's triangles have any paint on them.

use std::{collections::BTreeMap, ops::Range};

use nightjar_scene::{Region, WeightMap};

use crate::{
    Gpu,
    buffer::Stream,
    scene::terrain_detail::{Chunk, Pattern},
};

/// The lists of triangles start afresh once they have this many indices in all.
const MAX_INDICES: usize = 1 << 18;

pub(super) struct PaintedCells {
    /// The terrain's grid.
    pub(super) points: [usize; 2],
    /// For each of its cells, along x first.
    is_painted: Vec<bool>,
    /// Where in `indices` the painted triangles lie, for each chunk's corner and pattern that have been needed.
    lists: BTreeMap<([usize; 2], Pattern), Range<u32>>,
    indices: Vec<u32>,
    /// How many of those the stream has.
    uploaded: usize,
    pub(super) stream: Stream,
}

impl PaintedCells {
    pub(super) fn bare(gpu: &Gpu, points: [usize; 2]) -> Self {
        let is_painted = vec![false; (points[0] - 1) * (points[1] - 1)];
        let (lists, indices, uploaded) = Default::default();
        Self { points, is_painted, lists, indices, uploaded, stream: Stream::of_indices(gpu) }
    }

    /// Takes up `weights`, whose pixels in `changed` are new.
    pub(super) fn update(&mut self, weights: &WeightMap, changed: &Region) {
        let (size, cells) = (weights.size(), self.points.map(|points| points - 1));
        // The pixels that are blended anywhere in each cell that the change touches.
        let touched = |axis: usize, changed: &Range<usize>| -> Vec<_> {
            let place = |point: usize| point * (size[axis] - 1);
            let under = |cell| place(cell) / cells[axis]..place(cell + 1).div_ceil(cells[axis]) + 1;
            let all = (0..cells[axis]).map(|cell| (cell, under(cell)));
            all.filter(|(_, pixels)| pixels.start < changed.end && changed.start < pixels.end)
                .collect()
        };
        let columns = touched(0, &changed.x);
        for (z, along_z) in touched(1, &changed.z) {
            for (x, along_x) in &columns {
                let is_painted = |z| along_x.clone().any(|x| weights.get(x, z) != WeightMap::BARE);
                self.is_painted[z * cells[0] + x] = along_z.clone().any(is_painted);
            }
        }
        self.forget_lists();
    }

    fn forget_lists(&mut self) {
        self.lists.clear();
        self.indices.clear();
        self.uploaded = 0;
    }

    /// The place in the stream of each chunk's painted triangles, counted from its first point.
    pub(super) fn upload<'a>(
        &mut self,
        gpu: &Gpu,
        chunks: impl Iterator<Item = (&'a Chunk, Pattern)>,
    ) -> Vec<Range<u32>> {
        if self.indices.len() > MAX_INDICES {
            self.forget_lists();
        }
        let lists = chunks.map(|(chunk, pattern)| self.list(chunk.first, pattern)).collect();
        if std::mem::replace(&mut self.uploaded, self.indices.len()) != self.indices.len() {
            self.stream.write(gpu, &self.indices);
        }
        lists
    }

    fn list(&mut self, first: [usize; 2], pattern: Pattern) -> Range<u32> {
        let Self { points: [row_length, _], is_painted, lists, indices, .. } = self;
        let has_paint = |corners: &[[usize; 2]; 3]| {
            let [along_x, mut along_z] = [0, 1].map(|axis| {
                let [a, b, c] = corners.map(|corner| first[axis] + corner[axis]);
                a.min(b).min(c)..a.max(b).max(c)
            });
            along_z.any(|z| is_painted[z * (*row_length - 1)..][along_x.clone()].contains(&true))
        };
        let list = lists.entry((first, pattern)).or_insert_with(|| {
            let (start, corners) = (indices.len(), pattern.triangles().filter(has_paint).flatten());
            indices.extend(corners.map(|[x, z]| (z * *row_length + x) as u32));
            start as u32..indices.len() as u32
        });
        list.clone()
    }
}
