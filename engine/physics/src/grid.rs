//! Finds the colliders near a place.
//!
//! A flat grid filled by a counting sort. It is built afresh at every step of a drag, and unlike a
//! tree that takes time in proportion to the number of colliders.

use glam::{UVec2, Vec2, Vec3Swizzles};
use nightjar_scene::Bounds;

const CELLS_A_SIDE: u32 = 32;
/// A box over more cells than this is offered to every query, which bounds the grid's memory.
const MAX_CELLS_EACH: u32 = 3 * CELLS_A_SIDE;

#[derive(Debug)]
pub(crate) struct Grid {
    size_m: Vec2,
    /// Where each cell's run in `members` starts, and then where the last one ends.
    starts: Vec<u32>,
    members: Vec<u32>,
    everywhere: Vec<u32>,
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy)]
struct Patch(UVec2, UVec2);

impl Patch {
    fn under(bounds: &Bounds, size_m: Vec2) -> Self {
        let cell = |at: Vec2| {
            ((at / size_m + 0.5) * CELLS_A_SIDE as f32)
                .as_uvec2()
                .min(UVec2::splat(CELLS_A_SIDE - 1))
        };
        Self(cell(bounds.min.xz()), cell(bounds.max.xz()))
    }

    fn is_vast(self) -> bool {
        (self.1 + 1 - self.0).element_product() > MAX_CELLS_EACH
    }

    fn each_cell(self, mut visit: impl FnMut(usize)) {
        for z in self.0.y..self.1.y + 1 {
            for x in self.0.x..self.1.x + 1 {
                visit((z * CELLS_A_SIDE + x) as usize);
            }
        }
    }
}

impl Grid {
    /// A grid of `size_m` round the origin. Boxes beyond it belong to its outermost cells.
    pub(crate) fn new(size_m: Vec2, boxes: &[Bounds]) -> Self {
        let patches = || (0..).zip(boxes.iter().map(|bounds| Patch::under(bounds, size_m)));
        let mut starts = vec![0; (CELLS_A_SIDE * CELLS_A_SIDE) as usize + 1];
        let mut everywhere = Vec::new();
        for (index, patch) in patches() {
            if patch.is_vast() {
                everywhere.push(index);
            } else {
                patch.each_cell(|cell| starts[cell] += 1);
            }
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut members = vec![0; total as usize];
        for (index, patch) in patches().filter(|(_, patch)| !patch.is_vast()) {
            patch.each_cell(|cell| {
                starts[cell] -= 1;
                members[starts[cell] as usize] = index;
            });
        }
        Self { size_m, starts, members, everywhere }
    }

    /// The width of a cell.
    pub(crate) fn cell_m(&self) -> f32 {
        self.size_m.max_element() / CELLS_A_SIDE as f32
    }

    /// Visits every box that may meet `bounds`, some more than once.
    pub(crate) fn near(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        let mut visit_all = |run: &[u32]| run.iter().for_each(|&index| visit(index as usize));
        visit_all(&self.everywhere);
        Patch::under(bounds, self.size_m).each_cell(|cell| {
            visit_all(&self.members[self.starts[cell] as usize..self.starts[cell + 1] as usize]);
        });
    }
}
