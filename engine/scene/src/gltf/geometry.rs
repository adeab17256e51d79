//! From the nodes' primitives to one mesh for each material.
//!
//! What no clip moves is put in its place once. A node that a clip moves becomes a joint with its
//! whole mesh on it, so that it is drawn just as a skin is.

use std::{collections::BTreeMap, ops::Range};

use glam::{Affine3A, Mat4};
use gltf::json::{self, Index, mesh::Primitive};

use super::{
    document::Document,
    error::{GltfError, Limit, Result, invalid},
    nodes::Tree,
    primitive,
};
use crate::{Clip, Joint, Mesh, ModelAsset};

const DECIMATE: &str = "reduce it, as Blender's Decimate modifier does";
const TRIANGLES: Limit =
    Limit { most: ModelAsset::MAX_TRIANGLES as u64, what: "triangles", advice: DECIMATE };
const VERTICES: Limit = Limit { most: 3 * TRIANGLES.most, what: "vertices", advice: DECIMATE };
const PARTS: Limit =
    Limit { most: 100_000, what: "primitives", advice: "join some of its objects" };
const JOINTS: Limit = Limit {
    most: ModelAsset::MAX_JOINTS as u64,
    what: "joints",
    advice: "export only its deformation bones",
};

pub(super) struct Geometry<'a> {
    document: &'a Document<'a>,
    tree: &'a Tree<'a>,
    /// By the file's index of their material.
    pub(super) meshes: BTreeMap<Option<Index<json::Material>>, Mesh>,
    /// The first is on the tree's top, which never moves.
    pub(super) joints: Vec<Joint>,
    /// The joints of each skin that has been read.
    skins: BTreeMap<usize, Range<usize>>,
}

impl<'a> Geometry<'a> {
    pub(super) fn read(
        document: &'a Document<'a>,
        tree: &'a Tree<'a>,
        clips: &[Clip],
    ) -> Result<Self> {
        let joints = vec![Joint { node: 0, node_from_mesh: Affine3A::IDENTITY }];
        let mut geometry =
            Self { document, tree, meshes: BTreeMap::new(), joints, skins: BTreeMap::new() };
        let mut is_moved = vec![false; tree.nodes.len()];
        clips
            .iter()
            .flat_map(|clip| &clip.channels)
            .for_each(|channel| is_moved[channel.node] = true);
        for (place, it) in tree.nodes.iter().enumerate() {
            is_moved[place] |= it.node.parent.is_some_and(|parent| is_moved[parent]);
        }
        for (place, node, mesh) in check_size(document, tree)? {
            let weights =
                node.weights.as_ref().or(mesh.weights.as_ref()).map_or(&[][..], Vec::as_slice);
            for part in &mesh.primitives {
                if primitive::size(document, part)?[0] > 0 {
                    let mut read = primitive::read(document, part, weights)?;
                    if !geometry.skin(node, part, &mut read)? {
                        geometry.place(place, is_moved[place], &mut read)?;
                    }
                    // Primitives may share one array of vertices, and each use a little of it.
                    read.remove_unused_vertices();
                    geometry.meshes.entry(part.material).or_default().append(read);
                }
            }
        }
        Ok(geometry)
    }

    /// Hangs `mesh` on its node's skin, and returns whether there is one. The node's own place then means nothing.
    fn skin(&mut self, node: &json::Node, part: &Primitive, mesh: &mut Mesh) -> Result<bool> {
        let Some(index) = node.skin else { return Ok(false) };
        let joints = match self.skins.get(&index.value()) {
            Some(known) => known.clone(),
            None => self.add_skin(self.document.get(index, "skin")?)?,
        };
        self.skins.insert(index.value(), joints.clone());
        let Joint { node, node_from_mesh } = self.joints[joints.start];
        let is_skinned = primitive::skin(self.document, part, joints, &mut mesh.vertices)?;
        if is_skinned && is_mirror(self.tree.nodes[node].model_from_node * node_from_mesh) {
            mesh.flip_winding();
        }
        Ok(is_skinned)
    }

    fn add_skin(&mut self, skin: &json::Skin) -> Result<Range<usize>> {
        let joints = self.joints.len()..self.joints.len() + skin.joints.len();
        JOINTS.check(joints.end - 1)?;
        let matrices = match skin.inverse_bind_matrices {
            Some(matrices) => self.document.floats::<16>(matrices, "bind matrices")?,
            None => vec![Mat4::IDENTITY.to_cols_array(); joints.len()],
        };
        if joints.is_empty() || matrices.len() < joints.len() {
            return Err(invalid("a skin has no joints, or fewer bind matrices than joints"));
        }
        for (&node, matrix) in skin.joints.iter().zip(matrices) {
            let node_from_mesh = Affine3A::from_mat4(Mat4::from_cols_array(&matrix));
            self.joints.push(Joint { node: self.tree.place(node)?, node_from_mesh });
        }
        Ok(joints)
    }

    /// Puts a mesh with no skin where the node at `place` is.
    fn place(&mut self, place: usize, is_moved: bool, mesh: &mut Mesh) -> Result<()> {
        let model_from_node = self.tree.nodes[place].model_from_node;
        if !is_moved {
            mesh.transform(&model_from_node);
            return Ok(());
        }
        let joint = Joint { node: place, node_from_mesh: Affine3A::IDENTITY };
        if self.joints.last() != Some(&joint) {
            JOINTS.check(self.joints.len())?;
            self.joints.push(joint);
        }
        mesh.vertices.iter_mut().for_each(|it| *it = it.on_joint(self.joints.len() as u16 - 1));
        if is_mirror(model_from_node) {
            mesh.flip_winding();
        }
        Ok(())
    }
}

fn is_mirror(transform: Affine3A) -> bool {
    transform.matrix3.determinant() < 0.0
}

/// Each node that shows a mesh, with its place in the tree, unless together they are past a limit.
fn check_size<'a>(
    document: &'a Document<'_>,
    tree: &Tree<'a>,
) -> Result<Vec<(usize, &'a json::Node, &'a json::Mesh)>> {
    // Only the vertices that triangles have are kept, so it is one primitive's that need a limit.
    let (mut shown, mut triangles, mut vertices, mut parts) = (Vec::new(), 0_u64, 0, 0);
    for (place, node) in
        tree.nodes.iter().enumerate().filter_map(|(place, it)| Some((place, it.shown?)))
    {
        let Some(mesh) = node.mesh.map(|mesh| document.get(mesh, "mesh")).transpose()? else {
            continue;
        };
        parts += mesh.primitives.len();
        PARTS.check(parts)?;
        for part in &mesh.primitives {
            let [own_triangles, own_vertices] = primitive::size(document, part)?;
            triangles = triangles.saturating_add(own_triangles);
            vertices = vertices.max(own_vertices);
        }
        shown.push((place, node, mesh));
    }
    TRIANGLES.check(triangles)?;
    VERTICES.check(vertices)?;
    if triangles == 0 { Err(GltfError::Empty) } else { Ok(shown) }
}
