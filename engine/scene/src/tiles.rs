//! An image that is kept in tiles behind `Arc`s.
//!
//! A brush copies only the tiles that it changes, so undo and the timeline can hold hundreds of
//! versions, and a world can tell what to compute again.

use std::{ops::Range, sync::Arc};

const TILE: usize = 32;
type Tile<P> = [P; TILE * TILE];

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// Its columns.
    pub x: Range<usize>,
    /// Its rows.
    pub z: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TiledImage<P: Eq> {
    size: [usize; 2],
    /// Pixels past the image's edge keep the value that it was filled with.
    tiles: Vec<Arc<Tile<P>>>,
}

impl<P: Copy + Eq> TiledImage<P> {
    pub(crate) fn filled(size: [usize; 2], pixel: P) -> Self {
        let count = size[0].div_ceil(TILE) * size[1].div_ceil(TILE);
        let shared = Arc::new([pixel; TILE * TILE]);
        Self { size, tiles: vec![shared; count] }
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    pub(crate) fn whole(&self) -> Region {
        Region { x: 0..self.size[0], z: 0..self.size[1] }
    }

    pub(crate) fn get(&self, x: usize, z: usize) -> P {
        let (tile, pixel) = self.place(x.min(self.size[0] - 1), z.min(self.size[1] - 1));
        self.tiles[tile][pixel]
    }

    pub(crate) fn edit(&mut self, region: &Region, mut change: impl FnMut(usize, usize, P) -> P) {
        for z in region.z.start..region.z.end.min(self.size[1]) {
            for x in region.x.start..region.x.end.min(self.size[0]) {
                let (tile, pixel) = self.place(x, z);
                let old = self.tiles[tile][pixel];
                let new = change(x, z, old);
                if new != old {
                    Arc::make_mut(&mut self.tiles[tile])[pixel] = new;
                }
            }
        }
    }

    pub(crate) fn difference(&self, other: &Self) -> Option<Region> {
        if self.size != other.size {
            return Some(self.whole());
        }
        let across = self.size[0].div_ceil(TILE);
        let span = |tile: usize| tile * TILE..(tile + 1) * TILE;
        let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        (0..self.tiles.len())
            .filter(|&tile| self.tiles[tile] != other.tiles[tile])
            .map(|tile| Region { x: span(tile % across), z: span(tile / across) })
            .reduce(|a, b| Region { x: join(a.x, b.x), z: join(a.z, b.z) })
    }

    pub(crate) fn weight(&self, earlier: Option<&Self>) -> usize {
        let before = earlier.map_or(&[][..], |earlier| &earlier.tiles);
        let is_new = |(index, tile): &(usize, &Arc<Tile<P>>)| {
            !before.get(*index).is_some_and(|old| Arc::ptr_eq(old, tile))
        };
        size_of_val(&*self.tiles)
            + self.tiles.iter().enumerate().filter(is_new).count() * size_of::<Tile<P>>()
    }

    fn place(&self, x: usize, z: usize) -> (usize, usize) {
        (z / TILE * self.size[0].div_ceil(TILE) + x / TILE, z % TILE * TILE + x % TILE)
    }
}
