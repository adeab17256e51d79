//! The tree of nodes, laid out with parents first.

use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf::json::{self, Index};

use super::{
    document::{Document, out_of_range},
    error::{Limit, Result, finite, invalid},
};
use crate::{Node, Transform, animation::rotation};

const NODES: Limit = Limit { most: 20_000, what: "nodes", advice: "join some of its objects" };

/// All of a file's nodes under one more, which is the first and never moves.
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<TreeNode<'a>>,
    /// The place in `nodes` of each of the file's.
    places: Vec<usize>,
}

#[derive(Default)]
pub(super) struct TreeNode<'a> {
    pub(super) node: Node,
    /// What the file says of it, if it is in the scene that is shown.
    pub(super) shown: Option<&'a json::Node>,
    pub(super) model_from_node: Affine3A,
}

impl<'a> Tree<'a> {
    pub(super) fn read(document: &'a Document<'_>) -> Result<Self> {
        let all = &document.root.nodes;
        NODES.check(all.len())?;
        let children =
            |index: usize| all[index].children.iter().flatten().map(|child| child.value());
        let mut has_parent = vec![false; all.len()];
        for child in (0..all.len()).flat_map(children) {
            let known = has_parent.get_mut(child).ok_or_else(|| out_of_range("node", child))?;
            if std::mem::replace(known, true) {
                return Err(invalid(format!(
                    "node {child} has two parents, or is in a loop of nodes"
                )));
            }
        }
        let mut is_listed = vec![document.scene.is_none(); all.len()];
        for top in document.scene.iter().flatten().map(|top| top.value()) {
            *is_listed.get_mut(top).ok_or_else(|| out_of_range("node", top))? = true;
        }

        let mut tree = Self { nodes: vec![TreeNode::default()], places: vec![0; all.len()] };
        let tops = (0..all.len()).rev().filter(|&index| !has_parent[index]);
        let mut waiting: Vec<_> = tops.map(|index| (index, 0)).collect();
        while let Some((index, parent)) = waiting.pop() {
            let (rest, parent_from_node) = transform(&all[index]);
            let above = &tree.nodes[parent];
            let model_from_node = above.model_from_node * parent_from_node;
            finite(model_from_node.is_finite(), "nodes")?;
            let shown = (is_listed[index] || above.shown.is_some()).then_some(&all[index]);
            let name = all[index].name.clone().unwrap_or_default();
            let place = tree.nodes.len();
            tree.places[index] = place;
            tree.nodes.push(TreeNode {
                node: Node { name, parent: Some(parent), rest },
                shown,
                model_from_node,
            });
            waiting.extend(children(index).rev().map(|child| (child, place)));
        }
        match tree.places.iter().position(|&place| place == 0) {
            Some(index) => Err(invalid(format!("node {index} hangs from a loop of nodes"))),
            None => Ok(tree),
        }
    }

    /// The place in the tree of one of the file's nodes.
    pub(super) fn place(&self, node: Index<json::Node>) -> Result<usize> {
        self.places.get(node.value()).copied().ok_or_else(|| out_of_range("node", node.value()))
    }
}

/// A node's own transform, in parts and as a matrix. Only the matrix can hold a shear.
fn transform(node: &json::Node) -> (Transform, Affine3A) {
    if let Some(matrix) = node.matrix.map(|it| Affine3A::from_mat4(Mat4::from_cols_array(&it))) {
        let (scale, turn, translation) = matrix.to_scale_rotation_translation();
        return (Transform { translation, rotation: rotation(turn.into()), scale }, matrix);
    }
    let parts = Transform {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: rotation(node.rotation.map_or(Vec4::W, |it| it.0.into())),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    };
    (parts, parts.matrix())
}
