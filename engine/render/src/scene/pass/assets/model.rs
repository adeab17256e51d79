//! A glTF model on the GPU.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3, Vec4};
use nightjar_scene::{
    Alpha, AssetPath, ImageFile, MeshMaterial, PreparedModel, Rig, TextureMap, TriangleMesh, Wrap,
};
use wgpu::{BindingResource, BufferUsages};

use super::images::{GpuImage, Images};
use crate::{Gpu, buffer, texture::Texels};

/// Where a blended material is at least this opaque, it is drawn as a cut-out, and so hides what is
/// behind it. Leaves and hair then need no sorting.
const NEARLY_OPAQUE: f32 = 0.9;

/// See `Material` in mesh.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct MaterialUniform {
    base_color: Vec4,
    emissive: Vec3,
    alpha_cutoff: f32,
    roughness: f32,
    metallic: f32,
    normal_scale: f32,
    unlit: f32,
    mappings: [[Vec4; 3]; 4],
}

impl MaterialUniform {
    fn new(material: &MeshMaterial, has_normal_map: bool) -> Self {
        let mapping = |map: Option<&TextureMap>| {
            let Some(&TextureMap { transform, uses_second_uv, .. }) = map else {
                return [Vec4::ZERO; 3];
            };
            let [u, v] = [0, 1].map(|row| match (transform.matrix2.row(row), uses_second_uv) {
                (row, false) => Vec4::new(row.x, row.y, 0.0, 0.0),
                (row, true) => Vec4::new(0.0, 0.0, row.x, row.y),
            });
            [u, v, transform.translation.extend(0.0).extend(0.0)]
        };
        Self {
            base_color: material.base_color,
            emissive: if material.is_unlit { Vec3::ZERO } else { material.emissive },
            alpha_cutoff: match material.alpha {
                Alpha::Opaque => -1.0,
                Alpha::CutOut(cutoff) => cutoff,
                Alpha::Blend => NEARLY_OPAQUE,
            },
            roughness: material.roughness,
            metallic: material.metallic,
            normal_scale: if has_normal_map { material.normal_scale } else { 0.0 },
            unlit: material.is_unlit.into(),
            mappings: material.maps().map(mapping),
        }
    }
}

pub(crate) struct GpuModel {
    /// Its triangles at rest.
    pub(crate) shape: Arc<TriangleMesh>,
    /// Those of them that can be seen through.
    pub(crate) blended_shape: Arc<TriangleMesh>,
    pub(crate) vertices: wgpu::Buffer,
    pub(crate) indices: wgpu::Buffer,
    pub(crate) parts: Vec<GpuPart>,
    pub(crate) rig: Option<Rig>,
    pub(crate) rest_pose: Vec<Affine3A>,
    pub(crate) longest_edge_m: f32,
    /// For each level of detail, the smallest size of pixel at which it may be drawn.
    least_pixels_m: Vec<f32>,
}

impl GpuModel {
    /// Its coarsest level of detail that will do where a pixel covers `pixel_m` of it.
    pub(crate) fn level(&self, pixel_m: f32) -> usize {
        self.least_pixels_m.iter().rposition(|least_m| *least_m <= pixel_m).unwrap_or(0)
    }
}

/// The triangles of one material.
pub(crate) struct GpuPart {
    /// For each level of detail.
    pub(crate) indices: Vec<Range<u32>>,
    pub(crate) group: wgpu::BindGroup,
    pub(crate) alpha: Alpha,
    pub(crate) is_two_sided: bool,
    /// Whether it is bright all over, as a lantern's glass is.
    pub(crate) is_bulb: bool,
    /// Of base colour, emissive, roughness and normals. Holding them keeps them among the images in use.
    pub(crate) images: [Option<Arc<GpuImage>>; 4],
}

/// What puts models on the GPU.
pub(super) struct Uploader<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) images: &'a Images,
    pub(super) material_layout: &'a wgpu::BindGroupLayout,
}

impl Uploader<'_> {
    /// An image that cannot be had is left out, and `faults` says why.
    pub(super) fn upload(
        &self,
        model: &PreparedModel,
        path: AssetPath,
        faults: &mut Vec<String>,
    ) -> GpuModel {
        let part = |material| self.part(&model.images, path, material, faults);
        let mut parts: Vec<_> = model.materials.iter().map(part).collect();
        let mut indices = Vec::new();
        for level in &model.levels {
            for (part, triangles) in parts.iter_mut().zip(&level.parts) {
                let first = indices.len() as u32;
                indices.extend_from_slice(triangles.as_flattened());
                part.indices.push(first..indices.len() as u32);
            }
        }
        GpuModel {
            shape: model.shape.clone(),
            blended_shape: model.blended_shape.clone(),
            vertices: buffer::filled(self.gpu, &model.vertices, BufferUsages::VERTEX),
            indices: buffer::filled(self.gpu, &indices, BufferUsages::INDEX),
            least_pixels_m: model.levels.iter().map(|level| level.least_pixel_m).collect(),
            parts,
            rest_pose: model.rig.as_ref().map(|rig| rig.pose(&[])).unwrap_or_default(),
            rig: model.rig.clone(),
            longest_edge_m: model.longest_edge_m,
        }
    }

    fn part(
        &self,
        files: &[ImageFile],
        path: AssetPath,
        material: &MeshMaterial,
        faults: &mut Vec<String>,
    ) -> GpuPart {
        let texels = [Texels::Colors, Texels::Colors, Texels::Data, Texels::Data];
        let maps = material.maps();
        let images: [_; 4] = std::array::from_fn(|index| {
            let image = self.images.get(&files[maps[index]?.image], texels[index], path);
            image.map_err(|fault| faults.push(fault)).ok()
        });
        let samplers = maps.map(|map| match map {
            Some(map) => self.images.sampler(map.wrap, map.has_hard_pixels),
            None => self.images.sampler([Wrap::Repeat; 2], false),
        });
        let [.., normal_map] = &images;
        let uniform = MaterialUniform::new(material, normal_map.is_some());
        let uniform = buffer::filled(self.gpu, &[uniform], BufferUsages::UNIFORM);
        let mut resources = vec![uniform.as_entire_binding()];
        for (image, sampler) in images.iter().zip(&samplers) {
            let view = image.as_ref().map_or(&self.images.white, |image| &image.view);
            resources
                .extend([BindingResource::TextureView(view), BindingResource::Sampler(sampler)]);
        }
        GpuPart {
            indices: Vec::new(),
            group: buffer::group(self.gpu, self.material_layout, &resources),
            alpha: material.alpha,
            is_two_sided: material.is_two_sided,
            is_bulb: material.emissive.max_element() >= 1.0 && material.emissive_map.is_none(),
            images,
        }
    }
}
