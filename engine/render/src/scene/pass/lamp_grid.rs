//! Which lamps reach each square of the map, so that a vertex or a pixel looks at those alone.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// As in lighting.wgsl. A square more each way would pass the 16 KiB that WebGL2 gives a uniform.
const SIDE: usize = 31;

/// See `LampGrid` in lighting.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct LampGrid {
    corner: Vec2,
    squares_per_m: Vec2,
    squares: [[[u32; 4]; SIDE]; SIDE],
}

impl LampGrid {
    /// The grid over `lamps`, each a position and a range. There are at most 64.
    pub(super) fn new(lamps: &[(Vec3, f32)]) -> Self {
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for (position, range_m) in lamps {
            min = min.min(position.xz() - range_m);
            max = max.max(position.xz() + range_m);
        }
        let mut grid = Self::zeroed();
        if lamps.is_empty() {
            return grid;
        }
        let square_m = (max - min).max(Vec2::ONE) / SIDE as f32;
        grid.corner = min;
        grid.squares_per_m = square_m.recip();
        for (index, &(position, range_m)) in lamps.iter().enumerate() {
            let from_corner = position.xz() - min;
            let [first, last] = [from_corner - range_m, from_corner + range_m]
                .map(|edge| (edge / square_m).min(Vec2::splat(SIDE as f32 - 1.0)).as_usizevec2());
            for z in first.y..=last.y {
                for x in first.x..=last.x {
                    let low = Vec2::new(x as f32, z as f32) * square_m;
                    let nearest = from_corner.max(low).min(low + square_m);
                    if nearest.distance(from_corner) < range_m {
                        grid.squares[z][x][index / 32] |= 1 << (index % 32);
                    }
                }
            }
        }
        grid
    }
}
