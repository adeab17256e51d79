//! The open map as something to point at, valid or not.

use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use nightjar_core::{FieldPath, Parsed, Step};
use nightjar_physics::Terrain;
use nightjar_scene::{Bounds, ObjectRef, Placement, Solid};
use serde_json::Value;

use super::{
    Pose,
    list::{EditableList, ListSource, ground_m, stand},
    shape::{MARKER_COLORS, ModelShape},
};
use crate::{Documents, Selection, ValuePath, kit::ListLayout};

/// The least and greatest side of the level ground that stands in for a game's.
const STAND_IN_SIDE_M: (f32, f32) = (20.0, 10_000.0);

/// All that the tools know of the open map in one frame, or of a model that is open in it.
#[derive(Debug)]
pub struct EditableMap {
    /// The path of its file.
    pub file: String,
    /// The ground of the last valid data. It is level if there has been none.
    pub terrain: Arc<Terrain>,
    pub(super) lists: Vec<EditableList>,
    /// What is above this height cannot be pointed at.
    pub(super) cutaway_m: Option<f32>,
    pub(super) top_m: OnceLock<f32>,
}

/// Something that can be added to a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placeable {
    pub list: &'static str,
    pub model: Option<usize>,
}

impl EditableMap {
    /// The table at `table` as the documents have it or, while its file does not parse, as in `last_valid`.
    pub(super) fn new(
        table: ValuePath,
        (documents, last_valid): (&Documents, Option<&Parsed>),
        terrain: Option<Arc<Terrain>>,
        sources: Vec<ListSource>,
    ) -> Option<Self> {
        let ValuePath { file, field: root } = table;
        let tree = documents.tree(&file).or_else(|| last_valid?.tree(&file).map(Arc::new))?;
        let schema = documents.schema(&file)?.at(&root, &tree)?;
        let layout = |source: &ListSource| {
            let mut layout = ListLayout::new(source.list, schema);
            layout.field = root.join(source.list.key);
            layout.first_item.clone_from(&source.first_item);
            layout
        };
        let layouts: Vec<_> = sources.iter().map(layout).collect();
        let terrain = terrain.unwrap_or_else(|| Arc::new(level_ground(&layouts, &tree)));
        let mut colors = MARKER_COLORS.into_iter().cycle();
        let list =
            |(layout, source)| EditableList::new(layout, source, &tree, &terrain, &mut colors);
        let lists = layouts.into_iter().zip(sources).map(list).collect();
        Some(Self { file, terrain, lists, cutaway_m: None, top_m: OnceLock::new() })
    }

    /// The list that the Block tool builds in, if there is one.
    pub(super) fn blocks(&self) -> Option<&EditableList> {
        self.lists.iter().find(|list| list.is_blocks())
    }

    pub(super) fn list(&self, key: &str) -> &EditableList {
        self.lists
            .iter()
            .find(|list| list.layout.keys.key == key)
            .expect("objects are of the map's own lists")
    }

    /// The value in the map's file that is `object`.
    pub fn path(&self, object: ObjectRef) -> ValuePath {
        ValuePath {
            file: self.file.clone(),
            field: self.list(object.list).layout.field.join(object.index),
        }
    }

    /// The object that holds the value at `field` of `file`, if one does.
    pub fn object_at(&self, file: &str, field: &FieldPath) -> Option<ObjectRef> {
        self.lists.iter().filter(|_| file == self.file).find_map(|list| {
            match field.0.strip_prefix(&*list.layout.field.0)?.first()? {
                Step::Index(index) => Some(ObjectRef { list: list.layout.keys.key, index: *index }),
                Step::Key(_) => None,
            }
        })
    }

    /// Those of its objects that are selected, in the order in which they were picked.
    pub fn selected(&self, selection: &Selection) -> Vec<ObjectRef> {
        selection
            .items()
            .iter()
            .filter_map(|item| self.object_at(&item.file, &item.field))
            .collect()
    }

    /// Where `object` stands.
    pub fn placement(&self, object: ObjectRef) -> Option<&Placement> {
        self.list(object.list).placements.get(object.index)
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectRef, &Placement)> {
        self.lists.iter().flat_map(objects_of)
    }

    /// The objects that only the editor draws, such as spawns.
    pub(super) fn markers(&self) -> impl Iterator<Item = (ObjectRef, &Placement)> {
        self.lists.iter().filter(|list| list.is_markers()).flat_map(objects_of)
    }

    pub(super) fn shape(&self, list: &str, placement: &Placement) -> &ModelShape {
        self.list(list).shape(placement.model)
    }

    /// The box round something of `list` that stands at `placement`, turned with it.
    pub(super) fn hull(&self, list: &str, placement: &Placement) -> Solid {
        placement.place(&self.shape(list, placement).hull)
    }

    /// The box round these objects or, if there are none, round the ground.
    pub fn bounds(&self, objects: &[ObjectRef]) -> Bounds {
        let hulls = objects
            .iter()
            .filter_map(|&object| Some(self.hull(object.list, self.placement(object)?).bounds()));
        hulls.reduce(Bounds::union).unwrap_or_else(|| self.terrain.bounds())
    }

    /// The height of the highest thing in it, in whole metres.
    pub(super) fn top_m(&self) -> f32 {
        *self.top_m.get_or_init(|| {
            let tops_m = self
                .objects()
                .map(|(object, placement)| self.hull(object.list, placement).bounds().max.y);
            tops_m
                .filter(|top_m| top_m.is_finite())
                .fold(self.terrain.bounds().max.y, f32::max)
                .ceil()
        })
    }

    /// The point of the ground at an x and z.
    pub fn on_ground(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.terrain.height_m(at), at.y)
    }

    /// Where the foot of something in `pose` is in the world.
    pub fn foot(&self, pose: Pose) -> DVec3 {
        DVec3::new(pose.at_m.x, ground_m(&self.terrain)(pose.at_m) + pose.above_m, pose.at_m.y)
    }

    /// `pose` with its foot at a point of the world.
    pub fn with_foot(&self, pose: Pose, foot: DVec3) -> Pose {
        Pose { at_m: foot.xz(), above_m: foot.y - ground_m(&self.terrain)(foot.xz()), ..pose }
    }

    /// Whether `object` keeps its height when the ground changes.
    pub(super) fn is_fixed(&self, documents: &Documents, object: ObjectRef) -> bool {
        self.read(documents, object).is_some_and(|(_, pose)| pose.is_fixed)
    }

    /// Where `placeable` would stand in `pose`.
    pub(super) fn stand(&self, placeable: Placeable, pose: Pose) -> Placement {
        stand(&self.terrain, placeable.model, pose)
    }
}

fn objects_of(list: &EditableList) -> impl Iterator<Item = (ObjectRef, &Placement)> {
    (0..).map(|index| ObjectRef { list: list.layout.keys.key, index }).zip(&list.placements)
}

/// Level ground that reaches a little past every object.
fn level_ground(layouts: &[ListLayout], tree: &Value) -> Terrain {
    let poses = layouts
        .iter()
        .flat_map(|list| list.items(tree).iter().map(|item| list.pose(item, &|_| 0.0)));
    let reach_m = poses.map(|pose| pose.at_m.abs().max_element() as f32).fold(0.0, f32::max);
    Terrain::from_fn((2.2 * reach_m).clamp(STAND_IN_SIDE_M.0, STAND_IN_SIDE_M.1), 2, |_| 0.0)
}
