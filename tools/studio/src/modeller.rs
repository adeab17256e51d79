//! A small modeller: boxes and turned shapes with flat faces, coloured at their corners.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3};
use nightjar_core::Color;
use nightjar_scene::{Mesh, MeshMaterial, ModelAsset, Rig, Vertex};

/// Some faces.
#[derive(Clone, Default)]
pub struct Shape(Mesh);

impl Shape {
    /// Adds a flat, convex face whose corners run anticlockwise.
    fn face(&mut self, corners: &[Vec3], rgb: u32, shade: f32) {
        let mut corners = corners.to_vec();
        corners.dedup_by(|a, b| a.distance(*b) < 1e-6);
        let start = corners[0];
        corners.pop_if(|last| last.distance(start) < 1e-6);
        let [a, b, c, ..] = corners[..] else { return };
        let (normal, first) = ((b - a).cross(c - a).normalize(), self.0.vertices.len() as u32);
        let color = (Vec3::from(Color::hex(rgb).linear()) * shade).extend(1.0).into();
        self.0
            .vertices
            .extend(corners.iter().map(|&at| Vertex { normal, ..Vertex::at(at).colored(color) }));
        self.0
            .triangles
            .extend((2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]));
    }

    /// A convex outline in x and y, anticlockwise, drawn out to `depth_m` about z = 0.
    pub fn prism(outline: &[[f32; 2]], depth_m: f32, rgb: u32) -> Self {
        let end =
            |side: f32| outline.iter().map(move |&[x, y]| Vec3::new(x, y, side * depth_m / 2.0));
        let (front, back): (Vec<_>, Vec<_>) = (end(1.0).collect(), end(-1.0).collect());
        let mut shape = Self::default();
        shape.face(&front, rgb, 1.0);
        shape.face(&end(-1.0).rev().collect::<Vec<_>>(), rgb, 1.0);
        for (here, next) in (0..outline.len()).zip((1..outline.len()).chain([0])) {
            shape.face(&[front[here], back[here], back[next], front[next]], rgb, 1.0);
        }
        shape
    }

    /// A box about the origin.
    pub fn cuboid([x, y, z]: [f32; 3], rgb: u32) -> Self {
        Self::prism(
            &[[-x, -y], [x, -y], [x, y], [-x, y]].map(|it| it.map(|along| along / 2.0)),
            z,
            rgb,
        )
    }

    /// A profile turned about y. Each point is a radius, a height, and the colour from there to the next.
    /// Its sides differ in shade by up to `variation`, as staves and stones do.
    pub fn lathe(profile: &[(f32, f32, u32)], sides: u32, variation: f32) -> Self {
        let mut shape = Self::default();
        let at = |(radius, y, _): (f32, f32, u32), side: u32| {
            Quat::from_rotation_y(TAU * (side as f32 + 0.5) / sides as f32)
                * Vec3::new(0.0, y, radius)
        };
        for (&[low, high], side) in
            profile.array_windows().flat_map(|pair| (0..sides).map(move |side| (pair, side)))
        {
            let corners = [at(low, side), at(low, side + 1), at(high, side + 1), at(high, side)];
            shape.face(&corners, low.2, 1.0 - variation * chance(side ^ low.2));
        }
        shape
    }

    /// A ball of few faces.
    pub fn ball(radius_m: f32, sides: u32, rgb: u32) -> Self {
        let rings = sides.div_ceil(2);
        let ring = |index: u32| {
            let (sin, cos) = (TAU / 2.0 * index as f32 / rings as f32).sin_cos();
            (radius_m * sin.max(0.0), -radius_m * cos, rgb)
        };
        Self::lathe(&(0..=rings).map(ring).collect::<Vec<_>>(), sides, 0.0)
    }

    /// A closed rod from the origin up.
    pub fn rod(radius_m: f32, length_m: f32, sides: u32, rgb: u32) -> Self {
        Self::lathe(
            &[
                (0.0, 0.0, rgb),
                (radius_m, 0.0, rgb),
                (radius_m, length_m, rgb),
                (0.0, length_m, rgb),
            ],
            sides,
            0.0,
        )
    }

    /// This shape with its corners' normals blended, wherever its faces meet at less than 60°.
    pub fn smooth(mut self) -> Self {
        let all = self.0.vertices.clone();
        for vertex in &mut self.0.vertices {
            let meets = |it: &&Vertex| {
                it.position.distance(vertex.position) < 1e-5 && it.normal.dot(vertex.normal) > 0.5
            };
            vertex.normal = all.iter().filter(meets).map(|it| it.normal).sum::<Vec3>().normalize();
        }
        self
    }

    /// This shape, moved.
    pub fn at(self, by: [f32; 3]) -> Self {
        self.under(Affine3A::from_translation(by.into()))
    }

    /// This shape, turned about z, then x, then y.
    pub fn turned(self, deg: [f32; 3]) -> Self {
        let [x, y, z] = deg.map(f32::to_radians);
        self.under(Affine3A::from_quat(Quat::from_euler(EulerRot::YXZ, y, x, z)))
    }

    /// This shape, scaled.
    pub fn scaled(self, by: [f32; 3]) -> Self {
        self.under(Affine3A::from_scale(by.into()))
    }

    /// This shape with each corner on the joints, and with the weights, that `skin` gives for its place.
    pub fn skinned(mut self, skin: impl Fn(Vec3) -> [(u16, f32); 2]) -> Self {
        for vertex in &mut self.0.vertices {
            let [(a, of_a), (b, of_b)] = skin(vertex.position);
            *vertex = vertex.on_joints([a, b, 0, 0], [of_a, of_b, 0.0, 0.0]);
        }
        self
    }

    /// This shape, moved by one joint.
    pub fn on_joint(mut self, joint: u16) -> Self {
        self.0.vertices.iter_mut().for_each(|vertex| *vertex = vertex.on_joint(joint));
        self
    }

    fn under(mut self, transform: Affine3A) -> Self {
        self.0.transform(&transform);
        self
    }
}

/// What a shape is made of. Its colour is its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Stuff {
    /// Wood, stone or cloth.
    Matt,
    /// Iron.
    Metal,
    /// It shines in this colour, and this brightly.
    Glowing(u32, f32),
}

/// Shapes, gathered by what they are made of.
#[derive(Default)]
pub struct Model {
    meshes: Vec<(Stuff, Mesh)>,
    /// What moves it.
    pub rig: Option<Rig>,
}

impl Model {
    /// Adds shapes.
    pub fn add(&mut self, stuff: Stuff, shapes: impl IntoIterator<Item = Shape>) {
        let material =
            self.meshes.iter().position(|(known, _)| *known == stuff).unwrap_or_else(|| {
                self.meshes.push((stuff, Mesh::default()));
                self.meshes.len() - 1
            });
        shapes.into_iter().for_each(|shape| self.meshes[material].1.append(shape.0));
    }

    pub(crate) fn finish(self, name: &str) -> ModelAsset {
        let material = |&(stuff, _): &(Stuff, Mesh)| {
            let (name, roughness, metallic, emissive) = match stuff {
                Stuff::Matt => ("Matt", 0.8, 0.0, Vec3::ZERO),
                Stuff::Metal => ("Metal", 0.42, 0.6, Vec3::ZERO),
                Stuff::Glowing(rgb, glow) => {
                    ("Glowing", 0.5, 0.0, Vec3::from(Color::hex(rgb).linear()) * glow)
                }
            };
            MeshMaterial {
                name: name.into(),
                roughness,
                metallic,
                emissive,
                ..MeshMaterial::default()
            }
        };
        let materials = self.meshes.iter().map(material).collect();
        let meshes = self.meshes.into_iter().enumerate().map(|(material, (_, mesh))| Mesh {
            name: name.into(),
            material,
            ..mesh
        });
        ModelAsset { meshes: meshes.collect(), materials, images: Vec::new(), rig: self.rig }
    }
}

/// A number from 0 to 1 that depends on `seed` alone.
pub(crate) fn chance(seed: u32) -> f32 {
    let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b1);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 8) as f32 / (1 << 24) as f32
}
