//! A model as it is drawn: meshes, their materials and images, and the rig that moves them.

mod clustering;
mod coarsening;
mod detail;
mod image_file;
mod material;
mod mesh;
mod weld;

pub use detail::DetailLevel;
pub use image_file::{ImageError, ImageFile};
pub use material::{Alpha, MeshMaterial, TextureMap, Wrap};
pub use mesh::{Mesh, Vertex};

use crate::{Rig, TriangleMesh};

/// All that a glTF file holds. [`read`](Self::read) and [`to_glb`](Self::to_glb) convert.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelAsset {
    /// Its triangles. One that has been read has a mesh for each material.
    pub meshes: Vec<Mesh>,
    /// What they are made of.
    pub materials: Vec<MeshMaterial>,
    /// The images of those materials.
    pub images: Vec<ImageFile>,
    /// What moves its vertices, if it has clips.
    pub rig: Option<Rig>,
}

impl ModelAsset {
    /// The most triangles in a model, counting each node that shows them.
    pub const MAX_TRIANGLES: usize = 500_000;
    /// The most joints in a model, counting the parts that clips move whole.
    pub const MAX_JOINTS: usize = 512;
    /// The most memory that a model's textures take unpacked, at four bytes a pixel.
    pub const MAX_TEXTURE_MIB: u64 = 256;

    /// Its triangles in its rest pose.
    pub fn rest_shape(&self) -> TriangleMesh {
        self.rest_shape_of(|_| true)
    }

    /// The same for the meshes that `is_wanted` accepts.
    pub(crate) fn rest_shape_of(&self, is_wanted: impl Fn(&Mesh) -> bool) -> TriangleMesh {
        let joints = self.rig.as_ref().map(|rig| rig.pose(&[]));
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for mesh in self.meshes.iter().filter(|mesh| is_wanted(mesh)) {
            let first = vertices.len() as u32;
            triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|it| first + it)));
            vertices.extend(mesh.vertices.iter().map(|vertex| match &joints {
                Some(joints) => vertex.skinning(joints).transform_point3(vertex.position),
                None => vertex.position,
            }));
        }
        TriangleMesh::new(vertices, triangles)
    }

    /// It in its rest pose, with no rig.
    pub fn at_rest(mut self) -> Self {
        let Some(joints) = self.rig.take().map(|rig| rig.pose(&[])) else { return self };
        for vertex in self.meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices) {
            *vertex = vertex.moved(&vertex.skinning(&joints)).on_joint(0);
        }
        self
    }

    /// The indices of the images that its materials show, each once.
    pub fn used_images(&self) -> impl Iterator<Item = usize> {
        let maps = self.materials.iter().flat_map(MeshMaterial::maps).flatten();
        maps.map(|map| map.image).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    /// Adds the meshes of `other`, which has no rig, with their materials and images.
    pub fn append(&mut self, other: Self) {
        let mut place = |image: ImageFile| {
            self.images.iter().position(|known| *known == image).unwrap_or_else(|| {
                self.images.push(image);
                self.images.len() - 1
            })
        };
        let images: Vec<_> = other.images.into_iter().map(&mut place).collect();
        let mut materials = Vec::new();
        for mut material in other.materials {
            material.maps_mut().into_iter().flatten().for_each(|map| map.image = images[map.image]);
            let known = self.materials.iter().position(|known| *known == material);
            materials.push(known.unwrap_or(self.materials.len()));
            self.materials.extend(known.is_none().then_some(material));
        }
        let meshes = other.meshes.into_iter();
        self.meshes.extend(meshes.map(|mesh| Mesh { material: materials[mesh.material], ..mesh }));
    }
}

/// A model of one plain material, with no normals.
impl From<&TriangleMesh> for ModelAsset {
    fn from(shape: &TriangleMesh) -> Self {
        let mesh = Mesh {
            vertices: shape.vertices().iter().copied().map(Vertex::at).collect(),
            triangles: shape.indices().to_vec(),
            ..Mesh::default()
        };
        Self { meshes: vec![mesh], materials: vec![MeshMaterial::default()], ..Self::default() }
    }
}
