//! glTF 2.0, read and written. The `gltf` crate gives the container and the JSON's types.

mod accessor;
mod clips;
mod document;
mod error;
mod geometry;
mod materials;
mod nodes;
mod primitive;
mod write;

use document::Document;
pub use error::GltfError;
use error::{Limit, finite, invalid};
use geometry::Geometry;
use nightjar_core::Import;
use nodes::Tree;

use crate::{ImageError, Mesh, ModelAsset, Rig};

const MATERIALS: Limit = Limit { most: 256, what: "materials", advice: "merge some" };
const TEXTURES: Limit = Limit {
    most: ModelAsset::MAX_TEXTURE_MIB,
    what: "MiB of textures once they are unpacked",
    advice: "scale some down",
};
/// No vertex lies further from the origin.
const MAX_REACH_M: f32 = 100_000.0;

impl ModelAsset {
    /// Reads a `.glb` or a `.gltf`, and fetches the files that it names through `import`. Its images
    /// stay packed: only their sizes are checked.
    pub fn read(bytes: &[u8], import: &mut Import<'_>) -> Result<Self, GltfError> {
        let document = Document::read(bytes, import)?;
        Self::of_document(&document, import).map_err(|error| document.explain(error))
    }

    fn of_document(document: &Document<'_>, import: &mut Import<'_>) -> Result<Self, GltfError> {
        let images = materials::images(document, import)?;
        let tree = Tree::read(document)?;
        let clips = clips::read(document, &tree)?;
        let Geometry { meshes, joints, .. } = Geometry::read(document, &tree, &clips)?;
        MATERIALS.check(meshes.len())?;
        let materials = meshes.keys().map(|&index| materials::read(document, index));
        let (has_clips, has_joints) = (!clips.is_empty(), joints.len() > 1);
        let nodes = tree.nodes.iter().map(|it| it.node.clone());
        let mut asset = Self {
            materials: materials.collect::<Result<_, _>>()?,
            meshes: meshes
                .into_values()
                .enumerate()
                .map(|(material, it)| Mesh { material, ..it })
                .collect(),
            images,
            rig: (has_clips || has_joints).then(|| Rig { nodes: nodes.collect(), joints, clips }),
        };
        if !has_clips {
            asset = asset.at_rest();
        }
        asset.check_textures()?;
        asset.check_reach()?;
        Ok(asset)
    }

    fn check_textures(&self) -> Result<(), GltfError> {
        let mut total = 0;
        for image in self.used_images() {
            total += match self.images[image].unpacked_bytes() {
                Err(error @ ImageError::TooLarge(..)) => return Err(error.into()),
                // Whoever draws the model tells of an image that is absent or damaged.
                size => size.unwrap_or(0),
            };
        }
        TEXTURES.check(total.div_ceil(1 << 20))
    }

    fn check_reach(&self) -> Result<(), GltfError> {
        let joints = self.rig.as_ref().map(|rig| rig.pose(&[]));
        for vertex in self.meshes.iter().flat_map(|mesh| &mesh.vertices) {
            let skinning = joints.as_ref().map(|joints| vertex.skinning(joints));
            let place = skinning.map_or(vertex.position, |it| it.transform_point3(vertex.position));
            finite(place.is_finite() && vertex.normal.is_finite(), "vertices")?;
            if place.abs().max_element() > MAX_REACH_M {
                return Err(invalid(format!(
                    "a vertex is more than {MAX_REACH_M} m from its origin"
                )));
            }
        }
        Ok(())
    }
}
