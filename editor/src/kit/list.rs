//! A list of objects in a map's file.

use glam::{DVec2, DVec3};
use nightjar_core::{
    field,
    schema::{List, Number, Schema},
};
use schemars::JsonSchema;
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

    /// Checks that a map of type `M` has these lists, and that their items have the keys that they name.
    ///
    /// # Errors
    /// With the first key that is missing, or of the wrong type.
    pub fn check<M: JsonSchema>(lists: &[Self]) -> Result<(), String> {
        let map = Schema::of::<M>();
        lists.iter().try_for_each(|list| list.find_in(&map).map(drop))
    }

    fn find_in<'a>(&self, map: &'a Schema) -> Result<&'a List, String> {
        let Self { key, position, .. } = *self;
        let field = map.fields(&Value::Null).iter().find(|field| field.key == key);
        let Some(Schema::List(list)) = field.map(|field| &field.schema) else {
            return Err(format!("the map's type has no list called `{key}`"));
        };
        let item = list.item.blank();
        let numbers = if item.is_array() { &item } else { &item[position] }.as_array();
        if !numbers.is_some_and(|it| matches!(it.len(), 2 | 3) && it.iter().all(Value::is_number)) {
            return Err(format!(
                "each of `{key}` must be a position, or always have one called `{position}`: [f64; 2] or [f64; 3]"
            ));
        }
        let usual = Self::new(key);
        let own = [(self.height, usual.height), (self.yaw, usual.yaw), (self.scale, usual.scale)];
        let own = own.into_iter().filter(|(own, usual)| own != usual).map(|(own, _)| own);
        match own.chain(self.model).find(|own| item.get(own).is_none()) {
            Some(missing) => Err(format!("the items of `{key}` have no key called `{missing}`")),
            None => Ok(list),
        }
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
    /// If `keys` fail their [check](ObjectList::check), which the command line has run.
    pub(crate) fn new(keys: ObjectList, map: &Schema) -> Self {
        let schema = keys.find_in(map).unwrap_or_else(|mistake| panic!("{mistake}"));
        Self { keys, schema: schema.clone() }
    }

    /// What one item is called, such as "spawn".
    pub(crate) fn noun(&self) -> String {
        widgets::singular(self.keys.key).replace('_', " ")
    }

    /// The items in a map's values.
    pub(crate) fn items<'a>(&self, tree: &'a Value) -> &'a [Value] {
        tree[self.keys.key].as_array().map_or(&[], Vec::as_slice)
    }

    /// The first of those, as many as a map must have.
    pub(crate) fn fewest(&self, tree: &Value) -> Vec<Value> {
        self.items(tree).iter().take(self.schema.min).cloned().collect()
    }

    /// Whether its items can have `key`.
    #[cfg(feature = "3d")]
    pub(crate) fn has(&self, key: &str) -> bool {
        let item = &self.schema.item;
        item.fields(&item.blank()).iter().any(|field| field.key == key)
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
                (key, _)
                    if key == self.keys.height && position.len() == 2 && above_m != old.above_m =>
                {
                    vec![above_m]
                }
                (key, Schema::Number(range))
                    if key == self.keys.yaw && pose.yaw_deg != old.yaw_deg =>
                {
                    let yaw_deg = pose.wrapped_yaw_deg();
                    vec![if yaw_deg < range.min { yaw_deg + 360.0 } else { yaw_deg }]
                }
                (key, _) if key == self.keys.scale && pose.scale == old.scale => continue,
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
        let refusal = (poses.len() > room)
            .then(|| {
                format!(
                    "A map can hold at most {} {}.",
                    self.schema.max,
                    self.keys.key.replace('_', " ")
                )
            })
            .or_else(|| {
                (!is_added && !changes.is_empty())
                    .then(|| format!("The map's file does not take that {}.", self.noun()))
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
            if place.is_null() {
                *place = schema.blank();
            }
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its schema is read")]
    struct Map {
        things: Vec<Thing>,
        names: Vec<String>,
    }

    #[derive(JsonSchema)]
    #[expect(dead_code, reason = "only its schema is read")]
    struct Thing {
        at_m: [f64; 2],
        above_m: Option<f64>,
        scale: Option<[f64; 3]>,
    }

    #[test]
    fn optional_keys_stay_out_until_they_are_changed() {
        let layout = ListLayout::new(ObjectList::new("things"), &Schema::of::<Map>());
        let thing = json!({ "at_m": [0.0, 0.0], "above_m": null, "scale": null });
        let moved = Pose::at(DVec2::X);
        assert_eq!(
            layout.posed(&thing, moved, &|_| 0.0),
            json!({ "at_m": [1.0, 0.0], "above_m": null, "scale": null })
        );
        let grown = Pose { above_m: 2.0, scale: DVec3::new(1.0, 3.0, 1.0), ..moved };
        assert_eq!(
            layout.posed(&thing, grown, &|_| 0.0),
            json!({ "at_m": [1.0, 0.0], "above_m": 2.0, "scale": [1.0, 3.0, 1.0] })
        );
    }

    #[test]
    fn a_misspelt_key_is_named() {
        let things = ObjectList::new("things");
        for (list, named) in [
            (ObjectList::new("thing"), "no list called `thing`"),
            (ObjectList::new("names"), "must be a position"),
            (things.with_position("scale"), "always have one called `scale`"),
            (things.with_model("kind"), "no key called `kind`"),
            (things.with_keys("above_m", "turn_deg", "scale"), "no key called `turn_deg`"),
        ] {
            let mistake = list.find_in(&Schema::of::<Map>()).unwrap_err();
            assert!(mistake.contains(named), "{mistake}");
        }
    }
}
