//! From a project's files to models and textures on the GPU. Any thread may do it.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use nightjar_core::{Files, LinkedFiles, Problem, internal::clean};
use nightjar_scene::{AssetPath, AssetRead, MeshMaterial, ModelAsset, TriangleMesh, Wrap};
use wgpu::BindingResource;

use super::{
    images::{GpuImage, Images},
    model::{GpuModel, Uploader},
};
use crate::{Gpu, buffer, scene::pass::layouts::Layouts, texture::Texels};

const STAND_IN_GREY: f32 = 0.4;
/// The memory that the vertices, triangles and keyframes of all the models in use may take.
const MAX_GEOMETRY_MIB: usize = 512;

pub(super) struct Reader {
    gpu: Gpu,
    pub(super) images: Images,
    material_layout: wgpu::BindGroupLayout,
    texture_layout: wgpu::BindGroupLayout,
    /// Each model in use, known by its shape, with the bytes that it takes.
    geometry: Mutex<BTreeMap<AssetPath, (Weak<TriangleMesh>, usize)>>,
    /// For the textures of blocks and of the ground.
    pub(super) tiling: wgpu::Sampler,
}

/// A texture of blocks or of the ground.
pub(crate) struct GpuTexture {
    pub(crate) image: Arc<GpuImage>,
    pub(crate) group: wgpu::BindGroup,
}

/// What came of reading one file.
pub(super) struct Read<T> {
    pub(super) asset: Option<T>,
    pub(super) problems: Vec<Problem>,
    /// The files that went into it.
    pub(super) sources: LinkedFiles,
}

impl Reader {
    pub(super) fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        let images = Images::new(gpu);
        Self {
            gpu: gpu.clone(),
            tiling: images.sampler([Wrap::Repeat; 2], false),
            images,
            geometry: Mutex::default(),
            material_layout: layouts.material.clone(),
            texture_layout: layouts.texture.clone(),
        }
    }

    pub(super) fn model(&self, files: &Files, game: &str, path: AssetPath) -> Read<GpuModel> {
        Read::new(path.prepare_model(files, game), |prepared, faults| {
            let mut geometry = self.geometry.lock().unwrap_or_else(PoisonError::into_inner);
            geometry.retain(|other, (shape, _)| *other != path && shape.strong_count() > 0);
            let weight = prepared.geometry_bytes();
            if geometry.values().map(|(_, bytes)| bytes).sum::<usize>() + weight
                > MAX_GEOMETRY_MIB << 20
            {
                return Err(format!(
                    "with this model, those in use would pass the limit of {MAX_GEOMETRY_MIB} MiB of geometry: remove or simplify some"
                ));
            }
            self.images.release(path);
            let model = self.uploader().upload(&prepared, path, faults);
            geometry.insert(path, (Arc::downgrade(&model.shape), weight));
            Ok(model)
        })
    }

    pub(super) fn texture(&self, files: &Files, game: &str, path: AssetPath) -> Read<GpuTexture> {
        Read::new(path.read_image(files, game), |file, _| {
            self.images.release(path);
            let image = self.images.get(&file, Texels::Colors, path)?;
            Ok(GpuTexture { group: self.texture_group(&image.view), image })
        })
    }

    pub(super) fn texture_group(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources =
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.tiling)];
        buffer::group(&self.gpu, &self.texture_layout, &resources)
    }

    fn uploader(&self) -> Uploader<'_> {
        Uploader { gpu: &self.gpu, images: &self.images, material_layout: &self.material_layout }
    }

    /// Bare triangles, in grey.
    pub(super) fn stand_in(&self, path: AssetPath, shape: &TriangleMesh) -> GpuModel {
        let base_color = glam::Vec3::splat(STAND_IN_GREY).extend(1.0);
        let materials =
            vec![MeshMaterial { base_color, is_two_sided: true, ..MeshMaterial::default() }];
        self.uploader().upload(
            &ModelAsset { materials, ..shape.into() }.into(),
            path,
            &mut Vec::new(),
        )
    }
}

impl<T> Read<T> {
    /// Has `upload` put what was read on the GPU. It may note faults, and go on without what has them.
    fn new<A>(
        read: AssetRead<A>,
        upload: impl FnOnce(A, &mut Vec<String>) -> Result<T, String>,
    ) -> Self {
        let mut faults = Vec::new();
        let uploaded = read.asset.and_then(|asset| upload(asset, &mut faults));
        let asset = uploaded.map_err(|fault| faults.push(fault)).ok();
        let problems = faults.iter().map(|fault| warning(&read.file, fault)).collect();
        Self { asset, problems, sources: read.sources }
    }
}

pub(super) fn warning(file: &str, fault: &str) -> Problem {
    Problem::warning(file, clean(fault, 600))
}
