//! A model with all that is slow to work out from it, for both the rules and the renderer.

use std::sync::Arc;

use glam::Vec3;
use nightjar_core::{Import, Preload};

use crate::{
    Alpha, DetailLevel, GltfError, ImageFile, Mesh, MeshMaterial, ModelAsset, Rig, TriangleMesh,
    Vertex,
};

/// A [`ModelAsset`] that is ready to be collided with and put on the GPU.
#[derive(Debug)]
pub struct PreparedModel {
    /// Its triangles at rest.
    pub shape: Arc<TriangleMesh>,
    /// Those of them that can be seen through.
    pub blended_shape: Arc<TriangleMesh>,
    /// The longest edge among all of them.
    pub longest_edge_m: f32,
    /// Those of all its meshes, each with a normal.
    pub vertices: Vec<Vertex>,
    /// Its triangles among those: whole, and then ever coarser.
    pub levels: Vec<DetailLevel>,
    /// One for each part of a level.
    pub materials: Vec<MeshMaterial>,
    /// The images of those materials.
    pub images: Vec<ImageFile>,
    /// What moves its vertices, if it has clips.
    pub rig: Option<Rig>,
}

impl PreparedModel {
    /// As [`ModelAsset::read`], unless the watcher has read this file already.
    pub fn read(bytes: &[u8], import: &mut Import<'_>) -> Result<Arc<Self>, GltfError> {
        match import.preloaded(bytes) {
            Some(preloaded) => Ok(preloaded),
            None => Ok(Arc::new(ModelAsset::read(bytes, import)?.into())),
        }
    }

    /// The memory that its vertices, its whole triangles and its keyframes take.
    pub fn geometry_bytes(&self) -> usize {
        let channels = self.rig.iter().flat_map(|rig| &rig.clips).flat_map(|clip| &clip.channels);
        let keyframes = channels.map(|it| size_of_val(&*it.times_s) + size_of_val(&*it.values));
        size_of_val(&*self.vertices) + size_of_val(self.shape.indices()) + keyframes.sum::<usize>()
    }

    fn new(asset: ModelAsset, shape: Arc<TriangleMesh>) -> Self {
        let blended_shape =
            asset.rest_shape_of(|mesh| asset.materials[mesh.material].alpha == Alpha::Blend);
        let edges = shape.triangles().flat_map(|[a, b, c]| [a - b, b - c, c - a]);
        let longest_edge_m = edges.map(Vec3::length_squared).fold(0.0, f32::max).sqrt();
        let ModelAsset { meshes, materials, images, rig } = asset;
        let materials = meshes.iter().map(|mesh| materials[mesh.material].clone()).collect();
        let (vertices, whole) = joined(meshes);
        // Clips stretch a model, and its vertices may be at any scale until its joints have moved them.
        let levels = if rig.is_some() { vec![whole] } else { whole.with_coarser_levels(&vertices) };
        let blended_shape = Arc::new(blended_shape);
        Self { shape, blended_shape, longest_edge_m, vertices, levels, materials, images, rig }
    }
}

impl From<ModelAsset> for PreparedModel {
    fn from(asset: ModelAsset) -> Self {
        let shape = Arc::new(asset.rest_shape());
        Self::new(asset, shape)
    }
}

impl Preload for PreparedModel {
    const ENDINGS: &'static [&'static str] = &["glb", "gltf"];

    fn preload(bytes: &[u8], import: &mut Import<'_>) -> Option<Self> {
        let asset = ModelAsset::read(bytes, import).ok()?;
        let shape = Arc::new(asset.rest_shape());
        std::thread::scope(|scope| {
            scope.spawn(|| shape.build_tree());
            Some(Self::new(asset, shape.clone()))
        })
    }

    fn weight(&self) -> usize {
        let images = self.images.iter().flat_map(|image| &image.bytes).map(|bytes| bytes.len());
        // The shape's tree and the coarser levels each take about as much as the shape.
        self.geometry_bytes() + 3 * self.shape.weight() + images.sum::<usize>()
    }
}

/// The vertices of all `meshes` in one list, and their triangles among those.
fn joined(meshes: Vec<Mesh>) -> (Vec<Vertex>, DetailLevel) {
    let (mut all, mut parts) = (Mesh::default(), Vec::new());
    for mut mesh in meshes {
        mesh.fill_in_normals();
        all.append(mesh);
        parts.push(std::mem::take(&mut all.triangles));
    }
    (all.vertices, DetailLevel { least_pixel_m: 0.0, parts })
}
