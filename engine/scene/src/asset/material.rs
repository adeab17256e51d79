//! What a mesh is made of: glTF's metal and roughness material.

use glam::{Affine2, Vec3, Vec4};

/// What a mesh is made of. Colours are linear, and each texture multiplies the number beside it.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshMaterial {
    /// What Blender calls it.
    pub name: String,
    /// Its colour and alpha.
    pub base_color: Vec4,
    /// An sRGB image of those.
    pub base_color_map: Option<TextureMap>,
    /// Light of its own.
    pub emissive: Vec3,
    /// An sRGB image of that.
    pub emissive_map: Option<TextureMap>,
    /// From 0 for a mirror to 1 for chalk.
    pub roughness: f32,
    /// From 0 to 1 for bare metal.
    pub metallic: f32,
    /// An image with roughness in its green and metal in its blue.
    pub roughness_map: Option<TextureMap>,
    /// How strongly the normal map tilts the surface.
    pub normal_scale: f32,
    /// An image of tilts: red to its right, and green to its top.
    pub normal_map: Option<TextureMap>,
    /// What alpha does.
    pub alpha: Alpha,
    /// Whether its back is drawn too.
    pub is_two_sided: bool,
    /// Whether it shows its colour whatever the light.
    pub is_unlit: bool,
}

impl Default for MeshMaterial {
    /// White chalk.
    fn default() -> Self {
        Self {
            name: String::new(),
            base_color: Vec4::ONE,
            base_color_map: None,
            emissive: Vec3::ZERO,
            emissive_map: None,
            roughness: 1.0,
            metallic: 0.0,
            roughness_map: None,
            normal_scale: 1.0,
            normal_map: None,
            alpha: Alpha::Opaque,
            is_two_sided: false,
            is_unlit: false,
        }
    }
}

impl MeshMaterial {
    /// Its maps of base colour, emissive, roughness and normals, in that order.
    pub fn maps(&self) -> [Option<&TextureMap>; 4] {
        [&self.base_color_map, &self.emissive_map, &self.roughness_map, &self.normal_map]
            .map(Option::as_ref)
    }

    pub(super) fn maps_mut(&mut self) -> [Option<&mut TextureMap>; 4] {
        let Self { base_color_map, emissive_map, roughness_map, normal_map, .. } = self;
        [base_color_map, emissive_map, roughness_map, normal_map].map(Option::as_mut)
    }
}

/// What a material's alpha does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// There is a hole wherever it is below this.
    CutOut(f32),
    /// What is behind shows through.
    Blend,
}

/// How an image lies on a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureMap {
    /// Its index among the model's images.
    pub image: usize,
    /// Whether it goes by a vertex's second set of coordinates.
    pub uses_second_uv: bool,
    /// From those coordinates to the image's.
    pub transform: Affine2,
    /// What lies beyond its sides, and beyond its top and bottom.
    pub wrap: [Wrap; 2],
    /// Whether its pixels are squares from close up.
    pub has_hard_pixels: bool,
}

impl TextureMap {
    /// The image at an index, smooth and repeated.
    pub fn of(image: usize) -> Self {
        let (transform, wrap) = (Affine2::IDENTITY, [Wrap::Repeat; 2]);
        Self { image, uses_second_uv: false, transform, wrap, has_hard_pixels: false }
    }
}

/// What lies beyond an image's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its last pixel.
    Clamp,
}
