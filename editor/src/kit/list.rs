//! A list of objects in a map's file.

use glam::{DVec2, DVec3};
use nightjar_core::{
    field,
    schema::{List, Number, Schema},
};
use serde_json::Value;

use super::{Pose, tidy};
use crate::{Documents, Tool, objects, widgets};

/// Differences below this come from arithmetic, not from the designer.
const NOISE: f64 = 1e-9;

/// A top-level list in a map's file whose items have a position, and the keys of their values.
///
/// An item is a table, or else just its position. Tools leave alone whichever of the height, yaw
/// and scale it lacks, and stop at the ranges that its schema gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectList {
    /// The list's key.
    pub key: &'static str,
    /// `[x, y]` in 2D. In 3D, `[x, z]` on the ground or `[x, y, z]` in the world.
    pub position: &'static str,
    /// The height above the ground, in metres.
    pub height: &'static str,
    /// The way that it faces, in degrees to the left of -Z.
    pub yaw: &'static str,
    /// One factor, or one for each axis.
    pub scale: &'static str,
    /// The name of its model, if the items differ in that.
    pub model: Option<&'static str>,
    /// The tool that adds an item, in place of a tile in the Place tool's palette.
    pub tool: Option<Tool>,
}

impl ObjectList {
    /// The list under `key`, whose items have `at_m` and may have `above_m`, `yaw_deg` and `scale`.
    pub const fn new(key: &'static str) -> Self {
        Self {
            key,
            position: "at_m",
            height: "above_m",
            yaw: "yaw_deg",
            scale: "scale",
            model: None,
            tool: None,
        }
    }

    /// This list with another key for the position.
    pub const fn with_position(self, key: &'static str) -> Self {
        Self { position: key, ..self }
    }

    /// This list with other keys for the height, the yaw and the scale.
    pub const fn with_keys(
        self,
        height: &'static str,
        yaw: &'static str,
        scale: &'static str,
    ) -> Self {
        Self { height, yaw, scale, ..self }
    }

    /// This list with a key that names each item's model.
    pub const fn with_model(self, key: &'static str) -> Self {
        Self { model: Some(key), ..self }
    }

    /// This list with a tool of its own.
    pub const fn with_tool(self, tool: Tool) -> Self {
        Self { tool: Some(tool), ..self }
    }
}

/// An [`ObjectList`] with what the map's schema says of it.
#[derive(Clone, Debug)]
pub(crate) struct ListLayout {
    pub keys: ObjectList,
    schema: List,
}

impl ListLayout {
    /// # Panics
    /// If a map with this schema has no such list, which is a bug in the game's tools.
    pub(crate) fn new(keys: ObjectList, map: &Schema) -> Self {
        let field = map.fields(&Value::Null).iter().find(|field| field.key == keys.key);
        let Some(Schema::List(schema)) = field.map(|field| &field.schema) else {
            panic!("the tools name the list `{}`, which the map's type does not have", keys.key);
        };
        let layout = Self { keys, schema: schema.clone() };
        let position = layout.position(&schema.item.blank()).as_array().map(Vec::len);
        assert!(
            matches!(position, Some(2 | 3)),
            "the items of `{}` need a position of two or three numbers called `{}`",
            keys.key,
            keys.position
        );
        layout
    }

    /// What one item is called, such as "spawn".
    pub(crate) fn noun(&self) -> String {
        widgets::singular(self.keys.key).replace('_', " ")
    }

    /// The items in a map's values.
    pub(crate) fn items<'a>(&self, tree: &'a Value) -> &'a [Value] {
        tree[self.keys.key].as_array().map_or(&[], Vec::as_slice)
    }

    /// Where `item` stands. `ground_m` gives the ground's height at an x and z.
    pub(crate) fn pose(&self, item: &Value, ground_m: &dyn Fn(DVec2) -> f64) -> Pose {
        let number = |value: &Value, absent| value.as_f64().unwrap_or(absent);
        let position = self.position(item);
        let (x, second) = (number(&position[0], 0.0), number(&position[1], 0.0));
        let (at_m, above_m) = match position[2].as_f64() {
            Some(z) => (DVec2::new(x, z), second - ground_m(DVec2::new(x, z))),
            None => (DVec2::new(x, second), number(&item[self.keys.height], 0.0)),
        };
        let scale = &item[self.keys.scale];
        let scale = DVec3::from([0, 1, 2].map(|axis| number(&scale[axis], number(scale, 1.0))));
        Pose { at_m, above_m, yaw_deg: number(&item[self.keys.yaw], 0.0), scale }
    }

    /// `item` in `pose`. What changes is rounded and kept in range. What does not is left exactly
    /// as it was, so that its text in the file is too.
    pub(crate) fn posed(&self, item: &Value, pose: Pose, ground_m: &dyn Fn(DVec2) -> f64) -> Value {
        let (mut posed, old) = (item.clone(), self.pose(item, ground_m));
        let Pose { at_m, above_m, .. } = pose;
        let position: &[f64] = match self.position(item).get(2) {
            Some(_) => &[at_m.x, ground_m(at_m) + above_m, at_m.y],
            None => &[at_m.x, at_m.y],
        };
        if item.is_array() {
            set(&mut posed, &self.schema.item, position);
        }
        for field in self.schema.item.fields(item) {
            let numbers = match (&*field.key, &field.schema) {
                (key, _) if key == self.keys.position => position.to_vec(),
                (key, _) if key == self.keys.height && position.len() == 2 => vec![above_m],
                (key, Schema::Number(range))
                    if key == self.keys.yaw && pose.yaw_deg != old.yaw_deg =>
                {
                    let yaw_deg = pose.wrapped_yaw_deg();
                    vec![if yaw_deg < range.min { yaw_deg + 360.0 } else { yaw_deg }]
                }
                // One factor follows whichever axis has been stretched.
                (key, Schema::Number(_)) if key == self.keys.scale => {
                    vec![pose.scale[(pose.scale - old.scale).abs().max_position()]]
                }
                (key, _) if key == self.keys.scale => pose.scale.to_array().into(),
                _ => continue,
            };
            set(&mut posed[&field.key], &field.schema, &numbers);
        }
        posed
    }

    /// Adds an item for each of `poses` to the map at `file`, in a gesture called `step`, for as long
    /// as there is room. Its other values are those of the last item, which are likely to be valid.
    pub(crate) fn add(
        &self,
        documents: &mut Documents,
        (file, step): (&str, &str),
        model: Option<&str>,
        poses: &[Pose],
        ground_m: &dyn Fn(DVec2) -> f64,
    ) -> Added {
        let Some(tree) = documents.tree(file) else { return Added::default() };
        let items = self.items(&tree);
        let (first, room) = (items.len(), self.schema.max.saturating_sub(items.len()));
        let template = items.last().cloned().unwrap_or_else(|| self.schema.item.blank());
        let mut new: Vec<_> =
            poses.iter().take(room).map(|pose| self.posed(&template, *pose, ground_m)).collect();
        objects::rename_copies(items, &mut new);
        if let Some((key, name)) = self.keys.model.zip(model) {
            new.iter_mut().for_each(|item| item[key] = name.into());
        }
        drop(tree);
        let changes: Vec<_> =
            (first..).map(|index| field![self.keys.key, index]).zip(new).collect();
        let is_added = documents.set_values(file, step, &changes);
        let refusal = (poses.len() > room).then(|| {
            format!(
                "A map can hold at most {} {}.",
                self.schema.max,
                self.keys.key.replace('_', " ")
            )
        });
        Added { indices: first..first + if is_added { changes.len() } else { 0 }, refusal }
    }

    fn position<'a>(&self, item: &'a Value) -> &'a Value {
        if item.is_array() { item } else { &item[self.keys.position] }
    }
}

/// What came of [adding](ListLayout::add) items.
#[derive(Default)]
pub(crate) struct Added {
    pub indices: std::ops::Range<usize>,
    /// What to tell the designer, if some had no room.
    pub refusal: Option<String>,
}

/// Gives a number, or each of a list of them, the value in `numbers` if that differs.
fn set(place: &mut Value, schema: &Schema, numbers: &[f64]) {
    match schema {
        Schema::Number(range) => set_number(place, range, numbers[0]),
        Schema::List(list) => {
            for (place, number) in place.as_array_mut().into_iter().flatten().zip(numbers) {
                set(place, &list.item, &[*number]);
            }
        }
        _ => {}
    }
}

fn set_number(place: &mut Value, range: &Number, number: f64) {
    if !number.is_nan() && place.as_f64().is_none_or(|old| (number - old).abs() > NOISE) {
        *place = range.value(tidy(number).clamp(range.min, range.max));
    }
}
