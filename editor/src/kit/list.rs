//! A list of objects in a map's file.

use glam::{DVec2, DVec3, Vec3Swizzles};
use nightjar_core::{
    FieldPath,
    schema::{List, Number, Schema},
};
use serde_json::Value;

use super::{
    ObjectList, Pose,
    keys::{FIXED_HEIGHT, ItemKind, NAME, TILT, TINT},
    tidy,
};
use crate::{Documents, objects, widgets};

/// Differences below this come from arithmetic, not from the designer.
const NOISE: f64 = 1e-9;

/// An [`ObjectList`] with what the map's schema says of it.
#[derive(Clone, Debug)]
pub(crate) struct ListLayout {
    pub keys: ObjectList,
    /// The way to the list in its file.
    pub field: FieldPath,
    /// What a new item is like while the list has none, if not a blank.
    pub first_item: Option<Value>,
    schema: List,
}

impl ListLayout {
    /// # Panics
    /// If `keys` fail their [check](ObjectList::check), which the command line has run.
    pub(crate) fn new(keys: ObjectList, map: &Schema) -> Self {
        let schema = keys.find_in(map).unwrap_or_else(|mistake| panic!("{mistake}"));
        let field = FieldPath::default().join(keys.key);
        Self { keys, field, first_item: None, schema: schema.clone() }
    }

    /// What one item is called, such as "spawn".
    pub(crate) fn noun(&self) -> String {
        widgets::singular(self.keys.key).replace('_', " ")
    }

    /// The items in a map's values.
    pub(crate) fn items<'a>(&self, tree: &'a Value) -> &'a [Value] {
        self.field.get(tree).and_then(Value::as_array).map_or(&[], Vec::as_slice)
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
        let pair = |[x, z]: [&Value; 2]| DVec2::new(number(x, 0.0), number(z, 0.0));
        let (at_m, y_m) = match position.get(2) {
            Some(z) => (pair([&position[0], z]), position[1].as_f64()),
            None => (pair([&position[0], &position[1]]), item[FIXED_HEIGHT].as_f64()),
        };
        let (scale, yaw, tilt) = (&item[self.keys.scale], &item[self.keys.yaw], &item[TILT]);
        let scale = DVec3::from([0, 1, 2].map(|axis| number(&scale[axis], number(scale, 1.0))));
        let pose = Pose { is_fixed: y_m.is_some(), scale, ..Pose::at(at_m) };
        if self.keys.kind == ItemKind::Block {
            let pose =
                Pose { yaw_deg: number(&yaw[1], 0.0), tilt_deg: pair([&yaw[0], &yaw[2]]), ..pose };
            let foot = DVec3::new(at_m.x, y_m.unwrap_or(0.0), at_m.y) - pose.half_height_m();
            return Pose { at_m: foot.xz(), above_m: foot.y - ground_m(foot.xz()), ..pose };
        }
        Pose {
            above_m: y_m.map_or(number(&item[self.keys.height], 0.0), |y_m| y_m - ground_m(at_m)),
            yaw_deg: number(yaw, 0.0),
            tilt_deg: pair([&tilt[0], &tilt[1]]),
            ..pose
        }
    }

    /// A copy of `item`, [put](Self::set_pose) in `pose`.
    pub(crate) fn posed(&self, item: &Value, pose: Pose, ground_m: &dyn Fn(DVec2) -> f64) -> Value {
        let mut posed = item.clone();
        self.set_pose(&mut posed, pose, ground_m);
        posed
    }

    /// Puts `item` in `pose`. What changes is rounded and kept in range. What does not is left exactly
    /// as it was, so that its text in the file is too.
    pub(crate) fn set_pose(&self, item: &mut Value, pose: Pose, ground_m: &dyn Fn(DVec2) -> f64) {
        let old = self.pose(item, ground_m);
        let Pose { at_m, above_m, tilt_deg, .. } = pose;
        let mut place = DVec3::new(at_m.x, ground_m(at_m) + above_m, at_m.y);
        if self.keys.kind == ItemKind::Block {
            place += pose.half_height_m();
        }
        let position: &[f64] = match self.position(item).get(2) {
            Some(_) => &place.to_array(),
            None => &[at_m.x, at_m.y],
        };
        if item.is_array() {
            set(item, &self.schema.item, position);
        }
        let fields = self.schema.item.fields(item);
        let is_fixed = pose.is_fixed && fields.iter().any(|field| field.key == FIXED_HEIGHT);
        let is_turned = (pose.yaw_deg - old.yaw_deg).abs() > NOISE;
        let yaw_deg = if is_turned { pose.wrapped_yaw_deg() } else { old.yaw_deg };
        for field in fields {
            let numbers: &[f64] = match (&*field.key, &field.schema) {
                (key, _) if key == self.keys.position => position,
                (key, _) if key == self.keys.height && position.len() == 2 => {
                    let unset = field.default.clone().unwrap_or_else(|| 0.0.into());
                    let is_moved = old.is_fixed || (above_m - old.above_m).abs() > NOISE;
                    if is_fixed || (is_moved && tidy(above_m) == 0.0 && unset.is_null()) {
                        item[key] = unset;
                        continue;
                    } else if !is_moved {
                        continue;
                    }
                    &[above_m]
                }
                (FIXED_HEIGHT, _) if is_fixed => &[place.y],
                (FIXED_HEIGHT, _) if field.is_optional() => {
                    item[FIXED_HEIGHT] = Value::Null;
                    continue;
                }
                (TILT, _) if tilt_deg != old.tilt_deg => &[tilt_deg.x, tilt_deg.y],
                (key, Schema::List(_)) if key == self.keys.yaw => {
                    &[tilt_deg.x, yaw_deg, tilt_deg.y]
                }
                (key, Schema::Number(range)) if key == self.keys.yaw && is_turned => {
                    &[if yaw_deg < range.min { yaw_deg + 360.0 } else { yaw_deg }]
                }
                (key, _) if key == self.keys.scale && pose.scale == old.scale => continue,
                // One factor follows whichever axis has been stretched.
                (key, Schema::Number(_)) if key == self.keys.scale => {
                    &[pose.scale[(pose.scale - old.scale).abs().max_position()]]
                }
                (key, _) if key == self.keys.scale => &pose.scale.to_array(),
                _ => continue,
            };
            set(&mut item[&field.key], &field.schema, numbers);
        }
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
        let last = self.items(&tree).last().or(self.first_item.as_ref());
        let mut template = last.cloned().unwrap_or_else(|| self.schema.item.blank());
        drop(tree);
        let is_personal = |key: &str| [NAME, TINT].contains(&key);
        for field in self.schema.item.fields(&template.clone()) {
            if field.is_optional() && is_personal(&field.key) {
                template[&field.key] = Value::Null;
            }
        }
        if let Some((key, name)) = self.keys.model.zip(model) {
            template[key] = name.into();
        }
        let items = poses.iter().map(|pose| self.posed(&template, *pose, ground_m)).collect();
        self.append(documents, (file, step), items)
    }

    /// Adds `new` to the list, for as long as there is room. Names that are taken get numbers.
    pub(crate) fn append(
        &self,
        documents: &mut Documents,
        (file, step): (&str, &str),
        mut new: Vec<Value>,
    ) -> Added {
        let Some(tree) = documents.tree(file) else { return Added::default() };
        let (first, wanted) = (self.items(&tree).len(), new.len());
        new.truncate(self.schema.max.saturating_sub(first));
        objects::rename_copies(self.items(&tree), &mut new);
        drop(tree);
        let changes: Vec<_> = (first..).map(|index| self.field.join(index)).zip(new).collect();
        let is_added = documents.set_values(file, step, &changes);
        let refusal = (wanted > changes.len())
            .then(|| {
                format!(
                    "{} can hold at most {} {}.",
                    if self.field.0.len() == 1 { "A map" } else { "It" },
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

    pub(crate) fn position<'a>(&self, item: &'a Value) -> &'a Value {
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
    use schemars::JsonSchema;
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
