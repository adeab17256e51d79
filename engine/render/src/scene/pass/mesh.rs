//! The triangles of each form, within the cube from -0.5 to 0.5.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use nightjar_scene::{Material, Primitive, Solid};

/// Lamps are lit at the vertices, so a large solid is cut into cells of about this size.
const CELL_M: f32 = 2.5;
/// The numbers of cells to choose from: few, because each makes a mesh and a draw call of its own.
const CELL_COUNTS: [u8; 4] = [1, 4, 16, 48];
const SLAB_CELLS: u8 = 10;
/// The numbers of steps to choose from, and the height that a step should not pass.
const STEP_COUNTS: [u8; 8] = [2, 4, 6, 9, 14, 20, 32, 64];
const STEP_M: f32 = 0.22;
/// How far into its box a rock's surface may sink, as a share of a cell.
const ROUGHNESS: f32 = 0.16;

/// Foliage that is this many times as tall as it is wide has tiers.
const TIERED_ABOVE: f32 = 1.3;
/// A round solid that is narrower than this many pixels gets its coarse mesh.
const COARSE_BELOW_PX: f32 = 24.0;

/// Which mesh a solid is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MeshKey {
    primitive: Primitive,
    cut: Cut,
    cells: [u8; 3],
    is_coarse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    Exact,
    Rough,
    Boughs,
    Steps,
}

impl MeshKey {
    pub(super) fn of(solid: &Solid) -> Self {
        let count = |size_m: f32| {
            CELL_COUNTS.into_iter().find(|&count| size_m <= f32::from(count) * CELL_M)
        };
        let cells = solid.size_m.to_array().map(|size_m| count(size_m).unwrap_or(CELL_COUNTS[3]));
        // A wall may have many cells along it, but a slab that is large both ways would have thousands.
        let is_slab = cells.iter().filter(|&&count| count >= CELL_COUNTS[2]).count() > 1;
        let cells = if is_slab { cells.map(|count| count.min(SLAB_CELLS)) } else { cells };
        let (cut, cells) = match (solid.primitive, solid.material) {
            (Primitive::Cone, Material::Foliage) => {
                let is_tall = solid.size_m.y > solid.size_m.x * TIERED_ABOVE;
                (Cut::Boughs, [1, if is_tall { 5 } else { 1 }, 1])
            }
            (Primitive::Stair, _) => {
                let steps =
                    STEP_COUNTS.into_iter().find(|&it| solid.size_m.y <= f32::from(it) * STEP_M);
                (Cut::Steps, [cells[0].min(4), steps.unwrap_or(u8::MAX), 1])
            }
            (Primitive::Box | Primitive::Wedge, Material::Rock) => (Cut::Rough, cells),
            (_, Material::Rock) => (Cut::Rough, [1; 3]),
            (Primitive::Box | Primitive::Wedge, _) => (Cut::Exact, cells),
            (Primitive::Cylinder, _) => (Cut::Exact, [1, cells[1].min(4), 1]),
            (Primitive::Cone | Primitive::Sphere, _) => (Cut::Exact, [1; 3]),
        };
        Self { primitive: solid.primitive, cut, cells, is_coarse: false }
    }

    /// The same shape with fewer triangles, if it is small in the picture.
    pub(super) fn at_width(self, width_px: f32) -> Self {
        let is_round = !matches!(self.primitive, Primitive::Box | Primitive::Wedge);
        match self.cut {
            Cut::Exact if is_round && width_px < COARSE_BELOW_PX => {
                Self { is_coarse: true, cells: [1; 3], ..self }
            }
            Cut::Boughs => Self { is_coarse: width_px < 2.5 * COARSE_BELOW_PX, ..self },
            Cut::Exact | Cut::Rough | Cut::Steps => self,
        }
    }

    /// The same outline with no cells, for a shadow map.
    pub(super) fn uncut(self) -> Self {
        if self.cut == Cut::Exact { Self { cells: [1; 3], ..self } } else { self }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Vertex {
    pub(super) position: Vec3,
    pub(super) normal: Vec3,
    /// Its place across and up its face. Then how far those two directions run along x and z.
    pub(super) face: Vec4,
}

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) indices: Vec<u32>,
}

impl Mesh {
    pub(super) fn new(key: MeshKey) -> Self {
        let mut mesh = Self::default();
        let is_rough = key.cut == Cut::Rough;
        let cells = Vec3::from(key.cells.map(f32::from));
        let sides = if key.is_coarse || is_rough { 7 } else { 16 };
        let rings = if is_rough { 3 } else { key.cells[1].into() };
        match key.primitive {
            Primitive::Box | Primitive::Wedge => mesh
                .add_box(if is_rough { cells.max(Vec3::splat(2.0)) } else { cells }, key.primitive),
            Primitive::Stair => mesh.add_steps(key.cells[0].into(), rings),
            Primitive::Cone if key.cut == Cut::Boughs => mesh.add_boughs(rings, key.is_coarse),
            Primitive::Cone => {
                mesh.add_lathe([sides, rings], |up| {
                    (vec2(0.5 - up / 2.0, up - 0.5), vec2(2.0, 1.0))
                });
                mesh.add_cap(sides, -1.0);
            }
            Primitive::Cylinder => {
                mesh.add_lathe([sides, rings], |up| (vec2(0.5, up - 0.5), Vec2::X));
                mesh.add_cap(sides, -1.0);
                mesh.add_cap(sides, 1.0);
            }
            Primitive::Sphere => mesh.add_lathe([sides, sides / 2 + 1], |up| {
                let outward = Vec2::from_angle((up - 0.5) * PI);
                (outward / 2.0, outward)
            }),
        }
        if is_rough {
            mesh.roughen(cells);
        }
        mesh
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners: &[u32; 3]| corners.map(|index| self.vertices[index as usize]))
    }

    /// A grid over shares from 0 to 1, which faces the side from which they run right and up.
    fn add_patch(&mut self, [across, up]: [u32; 2], vertex: impl Fn(Vec2) -> Vertex) {
        let first = self.vertices.len() as u32;
        let share = |x: u32, y: u32| vec2(x as f32 / across as f32, y as f32 / up as f32);
        self.vertices
            .extend((0..=up).flat_map(|y| (0..=across).map(move |x| share(x, y))).map(vertex));
        for at in (0..up).flat_map(|y| (0..across).map(move |x| first + y * (across + 1) + x)) {
            for triangle in [[at, at + 1, at + across + 2], [at, at + across + 2, at + across + 1]]
            {
                let [a, b, c] = triangle.map(|index| self.vertices[index as usize].position);
                if (b - a).cross(c - a).length() > 1e-6 {
                    self.indices.extend(triangle);
                }
            }
        }
    }

    /// A wedge is a box whose top is pressed down toward +z.
    fn add_box(&mut self, cells: Vec3, primitive: Primitive) {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        for (across, up) in [(x, y), (-x, y), (z, y), (-z, y), (x, z), (x, -z)] {
            let outward = across.cross(up);
            self.add_patch([across, up].map(|axis| axis.abs().dot(cells) as u32), |share| {
                let mut position = outward / 2.0 + across * (share.x - 0.5) + up * (share.y - 0.5);
                let mut normal = outward;
                if primitive == Primitive::Wedge {
                    position.y = (position.y + 0.5) * (0.5 - position.z) - 0.5;
                    normal.z += outward.y.max(0.0);
                }
                let face =
                    Vec4::new(position.dot(across), position.dot(up), across.x.abs(), up.z.abs());
                Vertex { position, normal, face }
            });
        }
    }

    /// Each step is a box that stands on the floor, with only the faces that can be seen.
    fn add_steps(&mut self, cells_across: u32, steps: u32) {
        let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
        let mut add_face = |across: Vec3, up: Vec3, [min, max]: [Vec3; 2]| {
            let normal = across.cross(up);
            self.add_patch([if across.x == 0.0 { 1 } else { cells_across }, 1], |share| {
                let unit = normal / 2.0 + across * (share.x - 0.5) + up * (share.y - 0.5);
                let position = min.midpoint(max) + unit * (max - min);
                let face =
                    Vec4::new(position.dot(across), position.dot(up), across.x.abs(), up.z.abs());
                Vertex { position, normal, face }
            });
        };
        let whole = [Vec3::splat(-0.5), Vec3::splat(0.5)];
        add_face(-x, y, whole);
        add_face(x, z, whole);
        for step in 0..steps {
            let [low, high] = [step, step + 1].map(|step| step as f32 / steps as f32 - 0.5);
            let (min, max) = (vec3(-0.5, -0.5, -high), vec3(0.5, high, -low));
            add_face(x, y, [min.with_y(low), max]);
            for (across, up) in [(z, y), (-z, y), (x, -z)] {
                add_face(across, up, [min, max]);
            }
        }
    }

    /// Turns a profile about y. For a share of its height, `profile` gives a point and its normal as (out, up).
    fn add_lathe(&mut self, cells: [u32; 2], profile: impl Fn(f32) -> (Vec2, Vec2)) {
        self.add_patch(cells, |share| {
            let ((point, normal), (sin, cos)) =
                (profile(share.y), (share.x.fract() * TAU).sin_cos());
            let turned = |flat: Vec2| vec3(flat.x * sin, flat.y, flat.x * cos);
            Vertex {
                position: turned(point),
                normal: turned(normal),
                face: Vec4::new(share.x * PI, point.y, 0.5, 0.0),
            }
        });
    }

    /// A disc at the top (`side` 1) or the bottom (-1).
    fn add_cap(&mut self, sides: u32, side: f32) {
        let first = self.vertices.len() as u32;
        self.vertices.extend((0..sides).map(|index| {
            let (sin, cos) = (side * TAU * index as f32 / sides as f32).sin_cos();
            let position = vec3(sin, side, cos) / 2.0;
            Vertex {
                position,
                normal: Vec3::Y * side,
                face: Vec4::new(position.x, position.z, 1.0, 1.0),
            }
        }));
        self.indices
            .extend((1..sides - 1).flat_map(|index| [first, first + index, first + index + 1]));
    }

    /// Cones one above another, each with a ragged hem of drooping boughs.
    fn add_boughs(&mut self, tiers: u32, is_coarse: bool) {
        let corners = if is_coarse { 10 } else { 16 };
        for tier in 0..tiers {
            let (low, step) = (tier as f32 / tiers as f32, 1.0 / tiers as f32);
            let (top_y, width) = ((low + 1.9 * step).min(1.0) - 0.5, 1.0 - 0.92 * low);
            let hem = |index: u32| {
                let uneven = scatter(vec3(index as f32, low, 0.0));
                let is_bough = index.is_multiple_of(2);
                let (radius, rise) = if is_bough {
                    (0.56 - 0.1 * uneven, 0.16 * uneven - 0.06)
                } else {
                    (0.35, 0.3)
                };
                let (sin, cos) = (TAU * index as f32 / corners as f32 + tier as f32).sin_cos();
                (
                    vec3(radius * width * sin, low + rise * step - 0.5, radius * width * cos),
                    is_bough,
                )
            };
            // Cover lies along a bough's ridge, which the normal's tilt tells the shader.
            self.add_fan(top_y, corners, true, |index| {
                (hem(index).0, if hem(index).1 { 2.0 } else { 0.1 })
            });
            // An underside casts the shadow of a light from above.
            if tier == 0 || !is_coarse {
                self.add_fan(low + 0.4 * step - 0.5, corners, false, |index| (hem(index).0, -0.6));
            }
        }
    }

    /// Triangles from a point on the axis to a hem, for whose corners `hem` gives a place and the normal's y.
    fn add_fan(
        &mut self,
        middle_y: f32,
        corners: u32,
        faces_up: bool,
        hem: impl Fn(u32) -> (Vec3, f32),
    ) {
        let first = self.vertices.len() as u32;
        let vertex = |position: Vec3, normal| Vertex {
            position,
            normal,
            face: Vec4::new(position.x + position.z / 2.0, position.y, 0.5, 0.0),
        };
        self.vertices
            .push(vertex(Vec3::Y * middle_y, if faces_up { Vec3::Y } else { Vec3::NEG_Y }));
        let outward = |(position, lift): (Vec3, f32)| {
            vertex(position, position.with_y(0.0).normalize().with_y(lift))
        };
        self.vertices.extend((0..corners).map(hem).map(outward));
        for index in 0..corners {
            let (here, next) = (first + 1 + index, first + 1 + (index + 1) % corners);
            self.indices.extend(if faces_up { [first, here, next] } else { [first, next, here] });
        }
    }

    /// Sinks each point a little, corners most, and gives each triangle a normal of its own.
    fn roughen(&mut self, cells: Vec3) {
        let sunk = |mut vertex: Vertex| {
            let corner = (vertex.position.length() - 0.5).max(0.0) * 2.0;
            let depth = ROUGHNESS * (scatter(vertex.position) + corner) / cells;
            // Its foot stays on the ground.
            vertex.position -=
                vertex.position * depth.with_y(if vertex.position.y < 0.0 { 0.0 } else { depth.y });
            vertex
        };
        let faceted = self.triangles().flat_map(|triangle| {
            let triangle = triangle.map(sunk);
            let [a, b, c] = triangle.map(|vertex| vertex.position);
            triangle.map(|vertex| Vertex {
                normal: (b - a).cross(c - a).normalize_or(Vec3::Y),
                ..vertex
            })
        });
        self.vertices = faceted.collect();
        self.indices = (0..self.vertices.len() as u32).collect();
    }
}

/// A number from 0 to 1 that depends only on the point, so that faces which meet there agree.
pub(super) fn scatter(point: Vec3) -> f32 {
    let [x, y, z] = (point * 97.0).round().as_ivec3().as_uvec3().to_array();
    let mixed =
        x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b) ^ z.wrapping_mul(0xc2b2_ae35);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 8) as f32 / (1 << 24) as f32
}
