//! Reading, changing and adding a map's objects in its file.

use nightjar_scene::ObjectRef;
use serde_json::Value;

use super::{
    EditableMap, Pose,
    list::{EditableList, ground_m},
    map::Placeable,
};
use crate::{Documents, EditContext};

impl EditableMap {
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
        let (fields, poses): (Vec<_>, Vec<_>) = (poses.into_iter())
            .map(|(object, item, pose)| {
                let layout = &self.list(object.list).layout;
                (layout.field.join(object.index), (layout, item, pose))
            })
            .unzip();
        documents.alter_values(&self.file, step, &fields, |index, value| {
            let (layout, item, pose) = poses[index];
            overwrite(value, item);
            layout.set_pose(value, pose, &ground_m(&self.terrain));
        });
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

    /// Adds a copy of each object, whose values are as given, in its pose. Returns the copies.
    pub(super) fn add_copies(
        &self,
        cx: &mut EditContext<'_>,
        step: &str,
        copies: &[(ObjectRef, &Value, Pose)],
    ) -> Vec<ObjectRef> {
        let mut objects = Vec::new();
        for EditableList { layout, .. } in &self.lists {
            let own = copies.iter().filter(|(object, ..)| object.list == layout.keys.key);
            let items =
                own.map(|(_, item, pose)| layout.posed(item, *pose, &ground_m(&self.terrain)));
            objects.extend(self.append(cx, step, layout.keys.key, items.collect()));
        }
        objects
    }

    /// Adds `items` to a list for as long as there is room, and returns them.
    pub(super) fn append(
        &self,
        cx: &mut EditContext<'_>,
        step: &str,
        list: &'static str,
        items: Vec<Value>,
    ) -> Vec<ObjectRef> {
        let added = self.list(list).layout.append(cx.documents, (&self.file, step), items);
        if let Some(refusal) = added.refusal {
            cx.notify(refusal);
        }
        added.indices.map(|index| ObjectRef { list, index }).collect()
    }
}

/// Makes `value` a copy of `source`, in the memory that it has where they are alike.
fn overwrite(value: &mut Value, source: &Value) {
    match (value, source) {
        (Value::Object(table), Value::Object(source)) if table.keys().eq(source.keys()) => {
            table.values_mut().zip(source.values()).for_each(|(to, from)| overwrite(to, from));
        }
        (Value::Array(items), Value::Array(source)) if items.len() == source.len() => {
            items.iter_mut().zip(source).for_each(|(to, from)| overwrite(to, from));
        }
        (Value::String(text), Value::String(source)) => text.clone_from(source),
        (value, source) => *value = source.clone(),
    }
}
