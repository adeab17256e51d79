//! The ground: one grid of heights behind the sampler, the mesh and the collider.
//!
//! Rapier splits each cell along (x0,z1)-(x1,z0). A bilinear sampler would be centimetres off
//! those triangles, so the sampler and the mesh use the same split.

use std::{ops::RangeInclusive, sync::Arc};

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::{Bounds, Ray};
use rapier3d::parry::{
    query::{self, RayCast},
    shape::HeightField,
    utils::Array2,
};

use crate::{Hit, Surface};

/// A distance, as a share of the terrain's size, that is just above the rounding error of `f32`.
const HAIR: f32 = 1e-6;
/// Halvings that bring any ray down to the precision of `f32`.
const BISECTIONS: usize = 24;
/// Up to this length, in cells, reading the heights round a ray is quicker than casting it.
const SHORT_RAY_CELLS: f32 = 4.0;
/// A ray that clears the ground by less than this is cast, so that rounding decides nothing.
const CLEARANCE_M: f32 = 0.01;

/// The terrain at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerrainSample {
    /// Its height.
    pub height_m: f32,
    /// The way its triangle faces.
    pub normal: Vec3,
}

impl TerrainSample {
    fn new(height_m: f32, slope: Vec2) -> Self {
        Self { height_m, normal: Vec3::new(-slope.x, 1.0, -slope.y).normalize() }
    }
}

/// A grid of heights, centred on the origin.
#[derive(Debug)]
pub struct Terrain {
    size_m: Vec2,
    points: [usize; 2],
    heights_m: Arc<[f32]>,
    collider: HeightField,
}

impl Terrain {
    /// A terrain of `points` along x and z. The heights run along x first, from the lowest x and z.
    ///
    /// # Panics
    /// If there are fewer than two points either way, or not one height for each point.
    pub fn new(size_m: Vec2, points: [usize; 2], heights_m: Arc<[f32]>) -> Self {
        let [along_x, along_z] = points;
        assert_eq!(heights_m.len(), along_x * along_z, "one height for each point");
        // Rapier's rows run along z, and it stores them column by column.
        let mut columns = Vec::with_capacity(heights_m.len());
        for x in 0..along_x {
            columns.extend(heights_m[x..].iter().step_by(along_x));
        }
        let scale = Vec3::new(size_m.x, 1.0, size_m.y);
        let collider = HeightField::new(Array2::new(along_z, along_x, columns), scale);
        Self { size_m, points, heights_m, collider }
    }

    /// A square terrain with `points` along each side, and the height that `height_m` gives for each x and z.
    ///
    /// # Panics
    /// If there are fewer than two points.
    pub fn from_fn(side_m: f32, points: usize, height_m: impl Fn(Vec2) -> f32) -> Self {
        let along_m = |index: usize| (index as f32 / (points - 1) as f32 - 0.5) * side_m;
        let height = |index| height_m(Vec2::new(along_m(index % points), along_m(index / points)));
        Self::new(Vec2::splat(side_m), [points; 2], (0..points * points).map(height).collect())
    }

    /// The place `above_m` over the ground at an x and z.
    pub fn point_above(&self, at_m: [f64; 2], above_m: f64) -> Vec3 {
        let at = DVec2::from(at_m).as_vec2();
        Vec3::new(at.x, self.height_m(at) + above_m as f32, at.y)
    }

    /// Its extent along x and z.
    pub fn size_m(&self) -> Vec2 {
        self.size_m
    }

    /// The number of points along x and z.
    pub fn points(&self) -> [usize; 2] {
        self.points
    }

    /// The heights, as [`new`](Self::new) took them.
    pub fn heights_m(&self) -> &Arc<[f32]> {
        &self.heights_m
    }

    /// The box that holds it.
    pub fn bounds(&self) -> Bounds {
        let aabb = self.collider.root_aabb();
        Bounds { min: aabb.mins, max: aabb.maxs }
    }

    /// The place of a grid point.
    pub fn vertex(&self, x: usize, z: usize) -> Vec3 {
        let flat = Vec2::new(x as f32, z as f32) * self.cell_m() - self.size_m / 2.0;
        Vec3::new(flat.x, self.heights_m[z * self.points[0] + x], flat.y)
    }

    /// The height at an x and z. Beyond the edge it is the edge's.
    pub fn height_m(&self, at: Vec2) -> f32 {
        self.plane(at).0
    }

    /// The height and slope at an x and z.
    pub fn ground(&self, at: Vec2) -> TerrainSample {
        let (height_m, rise_per_cell) = self.plane(at);
        TerrainSample::new(height_m, rise_per_cell / self.cell_m())
    }

    /// Where a ray first meets the ground.
    pub fn cast(&self, ray: Ray) -> Option<Hit> {
        if self.passes_over(ray) {
            return None;
        }
        // Rapier loses its way if a ray enters on the very edge, so it gets one that starts inside.
        let Bounds { min, max } = self.bounds();
        let inset = Vec3::new(self.size_m.x * HAIR, -1.0, self.size_m.y * HAIR);
        let (enters_m, leaves_m) = Bounds { min: min + inset, max: max - inset }.span(ray)?;
        let is_under = |distance_m| {
            let point = ray.at(distance_m);
            point.y < self.height_m(point.xz())
        };
        let distance_m = if is_under(enters_m) {
            enters_m
        } else {
            let inner = query::Ray::new(self.off_grid_lines(ray.at(enters_m)), ray.direction);
            // A ray can slip through the seam of two triangles. It then hits the hill from
            // inside or ends under it, and the sampler finds where it went in.
            match self.collider.cast_local_ray_and_get_normal(&inner, leaves_m - enters_m, false) {
                Some(hit) if hit.normal.y >= 0.0 => enters_m + hit.time_of_impact,
                Some(hit) => bisect(enters_m, enters_m + hit.time_of_impact, is_under),
                None if is_under(leaves_m) => bisect(enters_m, leaves_m, is_under),
                None => return None,
            }
        };
        Some(Hit::new(
            ray,
            distance_m,
            self.ground(ray.at(distance_m).xz()).normal,
            Surface::TerrainSample,
        ))
    }

    /// The ground at a point that is under it, or less than `gap_m` from its plane. Beyond the edge there is none.
    pub(crate) fn ground_near(&self, point: Vec3, gap_m: f32) -> Option<TerrainSample> {
        let (height_m, rise_per_cell) = self.plane(point.xz());
        let (slope, above_m) = (rise_per_cell / self.cell_m(), (point.y - height_m).max(0.0));
        let is_near = above_m * above_m < gap_m * gap_m * (1.0 + slope.length_squared());
        (is_near && self.spans(point)).then(|| TerrainSample::new(height_m, slope))
    }

    /// Whether the ground is over or under a point.
    pub(crate) fn spans(&self, point: Vec3) -> bool {
        point.xz().abs().cmple(self.size_m / 2.0).all()
    }

    /// Whether `other` has the same ground under `bounds`.
    pub(crate) fn is_like_under(&self, other: &Self, bounds: &Bounds) -> bool {
        if (self.size_m, self.points) != (other.size_m, other.points) {
            return false;
        }
        self.rows_under(bounds).all(|row| self.heights_m[row.clone()] == other.heights_m[row])
    }

    /// Whether a ray is short, and higher than every grid point round it, as most of a ball's flight is.
    fn passes_over(&self, ray: Ray) -> bool {
        let (from, to) = (ray.origin, ray.at(ray.length_m));
        let way = Bounds { min: from.min(to), max: from.max(to) }.grown(Vec3::splat(CLEARANCE_M));
        let is_lower =
            |row: RangeInclusive<usize>| self.heights_m[row].iter().all(|&it| it < way.min.y);
        ray.length_m < SHORT_RAY_CELLS * self.cell_m().min_element()
            && self.rows_under(&way).all(is_lower)
    }

    /// Row by row, the grid points of every cell under `bounds`.
    fn rows_under(&self, bounds: &Bounds) -> impl Iterator<Item = RangeInclusive<usize>> {
        let place = |corner: Vec3| {
            ((corner.xz() / self.size_m + 0.5) * self.cells()).clamp(Vec2::ZERO, self.cells())
        };
        let (first, last) =
            (place(bounds.min).as_usizevec2(), place(bounds.max).ceil().as_usizevec2());
        (first.y..=last.y).map(move |z| z * self.points[0] + first.x..=z * self.points[0] + last.x)
    }

    fn cell_m(&self) -> Vec2 {
        self.size_m / self.cells()
    }

    fn cells(&self) -> Vec2 {
        Vec2::from(self.points.map(|count| (count - 1) as f32))
    }

    /// The height at a place, and how much its triangle rises over a cell along x and z.
    fn plane(&self, at: Vec2) -> (f32, Vec2) {
        let cells = self.cells();
        let place = ((at / self.size_m + 0.5) * cells).clamp(Vec2::ZERO, cells);
        let cell = place.min(cells - 1.0).as_uvec2();
        let within = place - cell.as_vec2();
        let first = cell.y as usize * self.points[0] + cell.x as usize;
        let corner = |x: usize, z: usize| self.heights_m[first + z * self.points[0] + x];
        if within.x + within.y <= 1.0 {
            let rise = Vec2::new(corner(1, 0), corner(0, 1)) - corner(0, 0);
            (corner(0, 0) + rise.dot(within), rise)
        } else {
            let rise = corner(1, 1) - Vec2::new(corner(0, 1), corner(1, 0));
            (corner(1, 1) - rise.dot(1.0 - within), rise)
        }
    }

    /// On a grid line, rounding can make rapier test the triangles of the wrong cell.
    fn off_grid_lines(&self, point: Vec3) -> Vec3 {
        let place = (point.xz() / self.size_m + 0.5) * self.cells();
        let on_line = (place - place.round()).abs().cmplt(self.cells() * HAIR / 2.0);
        let shift = Vec2::select(on_line, -point.xz().signum() * self.size_m * HAIR, Vec2::ZERO);
        point + Vec3::new(shift.x, 0.0, shift.y)
    }
}

fn bisect(mut above_m: f32, mut under_m: f32, is_under: impl Fn(f32) -> bool) -> f32 {
    for _ in 0..BISECTIONS {
        let middle_m = above_m.midpoint(under_m);
        *(if is_under(middle_m) { &mut under_m } else { &mut above_m }) = middle_m;
    }
    above_m
}
