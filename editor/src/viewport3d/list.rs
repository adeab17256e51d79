//! One of a map's lists of objects, with the shape and place of each.

use std::collections::BTreeMap;

use glam::DVec2;
use nightjar_core::Color;
use nightjar_physics::Terrain;
use nightjar_scene::{Model, ModelInstance, Part, Placement};
use serde::Deserialize;
use serde_json::Value;

use super::{Pose, shape::ModelShape};
use crate::{
    ObjectList,
    kit::{ListLayout, keys::ItemKind},
};

/// What a game says of one of its lists.
pub(super) struct ListSource {
    pub list: ObjectList,
    pub models: Vec<Model>,
    /// The glTF models of those that have one, by name.
    pub files: BTreeMap<String, ModelInstance>,
    /// Where the game's world has put the objects, if it knows of them and is up to date.
    pub placements: Option<Vec<Placement>>,
    pub first_item: Option<Value>,
}

/// One list of objects.
#[derive(Debug)]
pub(super) struct EditableList {
    pub layout: ListLayout,
    /// Each block is a model of its own.
    pub models: Vec<ModelShape>,
    /// The values of a list of blocks.
    pub blocks: Vec<Part>,
    pub placements: Vec<Placement>,
    /// For an object that has none of the models.
    stand_in: ModelShape,
}

impl EditableList {
    /// A list of markers takes the next of `colors`.
    pub(super) fn new(
        layout: ListLayout,
        source: ListSource,
        tree: &Value,
        terrain: &Terrain,
        colors: &mut impl Iterator<Item = Color>,
    ) -> Self {
        let (items, noun) = (layout.items(tree), layout.noun());
        if layout.keys.kind == ItemKind::Block {
            let blocks: Vec<_> =
                items.iter().map_while(|item| Part::deserialize(item).ok()).collect();
            let models = blocks.iter().map(ModelShape::block).collect();
            let placements = blocks.iter().enumerate().map(block_placement).collect();
            return Self {
                layout,
                models,
                blocks,
                placements,
                stand_in: ModelShape::unknown(noun),
            };
        }
        let shape = |model: Model| {
            let file = source.files.get(&model.name).cloned();
            ModelShape::with_file(model, file)
        };
        let models: Vec<_> = source.models.into_iter().map(shape).collect();
        let from_file = |item: &Value| {
            let model = match layout.keys.model {
                Some(key) => models.iter().position(|model| item[key] == *model.name),
                None => (!models.is_empty()).then_some(0),
            };
            stand(terrain, model, layout.pose(item, &ground_m(terrain)))
        };
        let placements = source.placements.unwrap_or_else(|| items.iter().map(from_file).collect());
        let is_markers = layout.keys.model.is_none() && models.is_empty();
        let stand_in = match layout.keys.kind {
            _ if !is_markers => ModelShape::unknown(noun),
            ItemKind::Floating { .. } => ModelShape::bulb(noun),
            _ => ModelShape::marker(noun, colors.next().expect("they go round")),
        };
        Self { layout, models, blocks: Vec::new(), placements, stand_in }
    }

    pub(super) fn is_blocks(&self) -> bool {
        self.layout.keys.kind == ItemKind::Block
    }

    /// Whether its objects have no model, so that the game does not draw them and the editor does.
    pub(super) fn is_markers(&self) -> bool {
        self.models.is_empty() && self.layout.keys.model.is_none() && !self.is_blocks()
    }

    /// How far over a surface a new one is put.
    pub(super) fn lift_m(&self) -> f64 {
        match self.layout.keys.kind {
            ItemKind::Floating { lift_m } => lift_m,
            ItemKind::Standing | ItemKind::Block => 0.0,
        }
    }

    pub(super) fn shape(&self, model: Option<usize>) -> &ModelShape {
        model.and_then(|index| self.models.get(index)).unwrap_or(&self.stand_in)
    }
}

fn block_placement((index, block): (usize, &Part)) -> Placement {
    let solid = block.solid();
    let foot = solid.center - solid.rotation * glam::Vec3::Y * solid.size_m.y / 2.0;
    Placement { rotation: solid.rotation, ..Placement::new(Some(index), foot, 0.0, solid.size_m) }
}

pub(super) fn stand(terrain: &Terrain, model: Option<usize>, pose: Pose) -> Placement {
    let foot = terrain.point_above(pose.at_m.into(), pose.above_m);
    Placement::new(model, foot, pose.yaw_deg, pose.scale.as_vec3()).tilted(pose.tilt_deg.into())
}

pub(super) fn ground_m(terrain: &Terrain) -> impl Fn(DVec2) -> f64 {
    |at_m| terrain.height_m(at_m.as_vec2()).into()
}
