//! The open map as something to point at, valid or not.

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3};
use nightjar_core::{FieldPath, Parsed, field};
use nightjar_physics::Terrain;
use nightjar_scene::{Bounds, Model, ObjectRef, Placement, Solid};
use serde_json::Value;

use super::{
    Pose,
    shape::{MARKER_COLORS, ModelShape},
};
use crate::{Documents, EditContext, ObjectList, Selection, ValuePath, kit::ListLayout};

/// The least and greatest side of the level ground that stands in for a game's.
const STAND_IN_SIDE_M: (f32, f32) = (20.0, 10_000.0);

/// What a game says of one of its lists.
pub(super) struct ListSource {
    pub list: ObjectList,
    pub models: Vec<Model>,
    /// Where the game's world has put the objects, if it knows of them and is up to date.
    pub placements: Option<Vec<Placement>>,
}

/// One list of objects.
#[derive(Debug)]
pub(super) struct EditableList {
    pub layout: ListLayout,
    pub models: Vec<ModelShape>,
    /// For an object that has none of those.
    stand_in: ModelShape,
    placements: Vec<Placement>,
}

impl EditableList {
    /// Whether its objects have no model, so that the game does not draw them and the editor does.
    pub(super) fn is_markers(&self) -> bool {
        self.models.is_empty() && self.layout.keys.model.is_none()
    }

    pub(super) fn shape(&self, model: Option<usize>) -> &ModelShape {
        model.and_then(|index| self.models.get(index)).unwrap_or(&self.stand_in)
    }
}

/// All that the tools know of the open map in one frame.
#[derive(Debug)]
pub struct EditableMap {
    /// The path of its file.
    pub file: String,
    /// The ground of the last valid data. It is level if there has been none.
    pub terrain: Arc<Terrain>,
    pub(super) lists: Vec<EditableList>,
}

/// Something that can be added to a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placeable {
    pub list: &'static str,
    pub model: Option<usize>,
}

impl EditableMap {
    /// The map at `file` as the documents have it or, while it does not parse, as in `last_valid`.
    pub(super) fn new(
        file: String,
        (documents, last_valid): (&Documents, Option<&Parsed>),
        terrain: Option<Arc<Terrain>>,
        sources: Vec<ListSource>,
    ) -> Option<Self> {
        let schema = documents.schema(&file)?;
        let tree = documents.tree(&file).or_else(|| last_valid?.tree(&file).map(Arc::new))?;
        let layouts: Vec<_> =
            sources.iter().map(|source| ListLayout::new(source.list, schema)).collect();
        let terrain = terrain.unwrap_or_else(|| Arc::new(level_ground(&layouts, &tree)));
        let mut colors = MARKER_COLORS.into_iter().cycle();
        let list = |(layout, source): (ListLayout, ListSource)| {
            let models: Vec<_> = source.models.into_iter().map(ModelShape::new).collect();
            let from_file = |item: &Value| {
                let model = match layout.keys.model {
                    Some(key) => models.iter().position(|model| item[key] == *model.name),
                    None => (!models.is_empty()).then_some(0),
                };
                stand(&terrain, model, layout.pose(item, &ground_m(&terrain)))
            };
            let placements = source
                .placements
                .unwrap_or_else(|| layout.items(&tree).iter().map(from_file).collect());
            let stand_in = match layout.keys.model.is_none() && models.is_empty() {
                true => ModelShape::marker(layout.noun(), colors.next().expect("they go round")),
                false => ModelShape::unknown(layout.noun()),
            };
            EditableList { stand_in, layout, models, placements }
        };
        let lists = layouts.into_iter().zip(sources).map(list).collect();
        Some(Self { file, terrain, lists })
    }

    pub(super) fn list(&self, key: &str) -> &EditableList {
        self.lists
            .iter()
            .find(|list| list.layout.keys.key == key)
            .expect("objects are of the map's own lists")
    }

    /// The value in the map's file that is `object`.
    pub fn path(&self, object: ObjectRef) -> ValuePath {
        ValuePath { file: self.file.clone(), field: field![object.list, object.index] }
    }

    /// The object that holds the value at `field` of `file`, if one does.
    pub fn object_at(&self, file: &str, field: &FieldPath) -> Option<ObjectRef> {
        let mut lists =
            self.lists.iter().map(|list| list.layout.keys.key).filter(|_| file == self.file);
        lists.find_map(|list| Some(ObjectRef { list, index: field.index_in(list)? }))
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
    pub(super) fn bounds(&self, objects: &[ObjectRef]) -> Bounds {
        let hulls = objects
            .iter()
            .filter_map(|&object| Some(self.hull(object.list, self.placement(object)?).bounds()));
        hulls.reduce(Bounds::union).unwrap_or_else(|| self.terrain.bounds())
    }

    /// The point of the ground at an x and z.
    pub fn on_ground(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.terrain.height_m(at), at.y)
    }

    /// Where `placeable` would stand in `pose`.
    pub(super) fn stand(&self, placeable: Placeable, pose: Pose) -> Placement {
        stand(&self.terrain, placeable.model, pose)
    }

    /// The values of `object` in the file and the pose that they give, unless the file does not parse.
    pub(super) fn read(&self, documents: &Documents, object: ObjectRef) -> Option<(Value, Pose)> {
        let (layout, tree) = (&self.list(object.list).layout, documents.tree(&self.file)?);
        let item = layout.items(&tree).get(object.index)?;
        Some((item.clone(), layout.pose(item, &ground_m(&self.terrain))))
    }

    /// Puts each object, whose values were as given, in its pose.
    pub(super) fn write<'a>(
        &self,
        documents: &mut Documents,
        step: &str,
        poses: impl IntoIterator<Item = (ObjectRef, &'a Value, Pose)>,
    ) {
        let change = |(object, item, pose): (ObjectRef, &Value, Pose)| {
            (
                self.path(object).field,
                self.list(object.list).layout.posed(item, pose, &ground_m(&self.terrain)),
            )
        };
        documents.set_values(&self.file, step, &poses.into_iter().map(change).collect::<Vec<_>>());
    }

    /// Adds `placeable` in each of `poses`, in a gesture called by `verb`. Returns the first object.
    pub(super) fn add(
        &self,
        cx: &mut EditContext<'_>,
        verb: &str,
        placeable: Placeable,
        poses: &[Pose],
    ) -> Option<ObjectRef> {
        let list = self.list(placeable.list);
        let name = &list.shape(placeable.model).name;
        let step = format!("{verb} {name}");
        let mut added = list.layout.add(
            cx.documents,
            (&self.file, &step),
            Some(name),
            poses,
            &ground_m(&self.terrain),
        );
        if let Some(refusal) = added.refusal {
            cx.notify(refusal);
        }
        Some(ObjectRef { list: placeable.list, index: added.indices.next()? })
    }
}

fn objects_of(list: &EditableList) -> impl Iterator<Item = (ObjectRef, &Placement)> {
    (0..).map(|index| ObjectRef { list: list.layout.keys.key, index }).zip(&list.placements)
}

fn stand(terrain: &Terrain, model: Option<usize>, pose: Pose) -> Placement {
    let foot = terrain.point_above(pose.at_m.into(), pose.above_m);
    Placement::new(model, foot, pose.yaw_deg, pose.scale.as_vec3())
}

fn ground_m(terrain: &Terrain) -> impl Fn(DVec2) -> f64 {
    |at_m| terrain.height_m(at_m.as_vec2()).into()
}

/// Level ground that reaches a little past every object.
fn level_ground(layouts: &[ListLayout], tree: &Value) -> Terrain {
    let poses = layouts
        .iter()
        .flat_map(|list| list.items(tree).iter().map(|item| list.pose(item, &|_| 0.0)));
    let reach_m = poses.map(|pose| pose.at_m.abs().max_element() as f32).fold(0.0, f32::max);
    Terrain::from_fn((2.2 * reach_m).clamp(STAND_IN_SIDE_M.0, STAND_IN_SIDE_M.1), 2, |_| 0.0)
}
