//! From a project's files to models and textures on the GPU. Any thread may do it.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use nightjar_core::{
    Bytes, Files, Import, LinkError, LinkedFiles, Problem, internal::clean, names,
};
use nightjar_scene::{AssetPath, ImageFile, MeshMaterial, ModelAsset, TriangleMesh, Wrap};
use wgpu::BindingResource;

use super::{
    images::{GpuImage, Images},
    model::GpuModel,
};
use crate::{Gpu, buffer, scene::pass::recorder::Layouts, texture::Texels};

const STAND_IN_GREY: f32 = 0.4;
/// The memory that the vertices, triangles and keyframes of all the models in use may take.
const MAX_GEOMETRY_MIB: usize = 512;

pub(super) struct Reader {
    pub(super) gpu: Gpu,
    pub(super) images: Images,
    pub(super) material_layout: wgpu::BindGroupLayout,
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
    pub(super) sources: Vec<LinkedFiles>,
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
        read(files, game, path, |_, bytes, import, faults| {
            let asset = ModelAsset::read(bytes, import)
                .map_err(|error| faults.push(error.to_string()))
                .ok()?;
            let mut geometry = self.geometry.lock().unwrap_or_else(PoisonError::into_inner);
            geometry.retain(|other, (shape, _)| *other != path && shape.strong_count() > 0);
            let weight = weight(&asset);
            if geometry.values().map(|(_, bytes)| bytes).sum::<usize>() + weight
                > MAX_GEOMETRY_MIB << 20
            {
                faults.push(format!("with this model, those in use would pass the limit of {MAX_GEOMETRY_MIB} MiB of geometry: remove or simplify some"));
                return None;
            }
            self.images.release(path);
            let model = self.upload(asset, path, faults);
            geometry.insert(path, (Arc::downgrade(&model.shape), weight));
            Some(model)
        })
    }

    pub(super) fn texture(&self, files: &Files, game: &str, path: AssetPath) -> Read<GpuTexture> {
        read(files, game, path, |file, bytes, _, faults| {
            self.images.release(path);
            let image = self.images.get(&image_file(file, bytes), Texels::Colors, path);
            let image = image.map_err(|fault| faults.push(fault)).ok()?;
            Some(GpuTexture { group: self.texture_group(&image.view), image })
        })
    }

    pub(super) fn texture_group(&self, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources =
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.tiling)];
        buffer::group(&self.gpu, &self.texture_layout, &resources)
    }

    /// Bare triangles, in grey.
    pub(super) fn stand_in(&self, path: AssetPath, shape: &TriangleMesh) -> GpuModel {
        let base_color = glam::Vec3::splat(STAND_IN_GREY).extend(1.0);
        let materials =
            vec![MeshMaterial { base_color, is_two_sided: true, ..MeshMaterial::default() }];
        self.upload(ModelAsset { materials, ..shape.into() }, path, &mut Vec::new())
    }
}

fn weight(asset: &ModelAsset) -> usize {
    let meshes =
        asset.meshes.iter().map(|it| size_of_val(&*it.vertices) + size_of_val(&*it.triangles));
    let channels = asset.rig.iter().flat_map(|rig| &rig.clips).flat_map(|clip| &clip.channels);
    meshes.chain(channels.map(|it| size_of_val(&*it.times_s) + size_of_val(&*it.values))).sum()
}

/// Finds the file at `path`, and has `make` turn its path and bytes into something.
fn read<T>(
    files: &Files,
    game: &str,
    path: AssetPath,
    make: impl FnOnce(&str, &Bytes, &mut Import<'_>, &mut Vec<String>) -> Option<T>,
) -> Read<T> {
    let folder = format!("assets/{game}/");
    let (mut finding, mut faults, mut sources) =
        (Import::new(files, &folder), Vec::new(), Vec::new());
    let in_project = path.in_project(game).unwrap_or_else(|| path.to_string());
    let file = files.find(&in_project).unwrap_or(&in_project);
    let asset = match finding.read(path.as_str()) {
        Ok((_, bytes)) => {
            let mut import = Import::new(files, file);
            let asset = make(file, &bytes, &mut import, &mut faults);
            sources.push(import.linked_files());
            asset
        }
        Err(error) => {
            faults.push(match error {
                LinkError::Refused(_, why) => why,
                LinkError::Outside(_) => "this is outside the project".into(),
                LinkError::Missing(_) | LinkError::TooMany => {
                    "the game uses this file, but it is missing".into()
                }
            });
            None
        }
    };
    sources.push(finding.linked_files());
    Read { asset, problems: faults.iter().map(|fault| warning(file, fault)).collect(), sources }
}

pub(super) fn image_file(path: &str, bytes: &Bytes) -> ImageFile {
    ImageFile { name: names::file_name(path).to_owned(), bytes: Ok(bytes.clone()) }
}

pub(super) fn warning(file: &str, fault: &str) -> Problem {
    Problem::warning(file, clean(fault, 600))
}
