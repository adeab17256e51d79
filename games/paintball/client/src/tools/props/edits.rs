//! Carrying out the commands on props, in the documents and the viewport.

use nightjar_core::field;
use nightjar_editor::{EditContext, ObjectList, ValuePath, viewport3d::Viewport3d, widgets};
use nightjar_paintball_rules::data::{Map, Prop, Props};
use nightjar_scene::ObjectRef;

use super::convert;
use crate::tools::{LIGHTS, all_props};

/// What an open prop holds.
const LISTS: &[ObjectList] = &[ObjectList::blocks("parts"), LIGHTS];

pub(super) fn opened(cx: &EditContext<'_>, viewport: &Viewport3d) -> Option<Prop> {
    let index = viewport.opened_model(cx.documents)?.0.field.index_in("props")?;
    cx.documents.get::<Props>("")?.props.get(index).cloned()
}

pub(super) fn open(
    cx: &mut EditContext<'_>,
    viewport: &mut Viewport3d,
    name: &str,
    copy: Option<ObjectRef>,
) {
    let all = all_props(cx.documents.parsed(), Map::OBJECTS);
    // A model that is a prop by its name alone needs an entry, to hold lights and parts.
    if let Some(prop) = all.as_ref().and_then(|(all, _)| all.get(name)) {
        cx.documents.edit("", &format!("List {name} in props.toml"), |listed: &mut Props| {
            listed.props.extend(listed.get(name).is_none().then(|| prop.clone()));
        });
    }
    let props = cx.documents.get::<Props>("");
    let Some(index) = props.and_then(|props| props.props.iter().position(|prop| prop.name == name))
    else {
        return cx.notify(convert::Refusal::Unknown(name.to_owned()).to_string());
    };
    // The tools work on lists.
    cx.documents.edit("", &format!("List the light of {name}"), |props: &mut Props| {
        let Prop { light, lights, .. } = &mut props.props[index];
        lights.splice(..0, light.take());
    });
    viewport.open_model(cx, &ValuePath::of::<Props>("", field!["props", index]), LISTS, copy);
    // These are opened for their own values, more than for any parts.
    let key = all.as_ref().and_then(|(all, _)| all.get(name)).and_then(|prop| {
        let keys = [
            ("mass_kg", prop.mass_kg.is_some()),
            ("launch_m_per_s", prop.launch_m_per_s.is_some()),
            ("model", prop.model.is_some()),
        ];
        keys.into_iter().find(|(_, is_set)| *is_set)
    });
    if let Some((key, _)) = key {
        cx.selection.show(ValuePath::of::<Props>("", field!["props", index, key]));
    }
}

pub(super) fn make(cx: &mut EditContext<'_>, viewport: &Viewport3d, name: &str) -> Option<()> {
    let (editable, step) = (viewport.map()?, format!("Make the prop {name}"));
    let mut map = Map::clone(&*cx.documents.get(cx.map)?);
    let (mut props, (all, _)) =
        (Props::clone(&*cx.documents.get("")?), all_props(cx.documents.parsed(), Map::OBJECTS)?);
    let placed = |object| editable.placement(object).copied();
    let ground_m = |at_m| editable.terrain.point_above(at_m, 0.0).y.into();
    match convert::make(
        &mut map,
        (&mut props, &all),
        &viewport.movable(cx),
        name,
        &placed,
        &ground_m,
    ) {
        Ok(()) => {
            let copy = ObjectRef { list: Map::OBJECTS, index: map.objects.len() - 1 };
            cx.documents.put("", &step, props);
            cx.documents.put(cx.map, &step, map);
            cx.selection.set([editable.path(copy)]);
        }
        Err(refusal) => cx.notify(refusal.to_string()),
    }
    Some(())
}

pub(super) fn break_apart(cx: &mut EditContext<'_>, viewport: &Viewport3d, objects: &[ObjectRef]) {
    let files = cx.documents.get::<Map>(cx.map).zip(all_props(cx.documents.parsed(), Map::OBJECTS));
    let Some(((before, (props, _)), editable)) = files.zip(viewport.map()) else { return };
    let mut map = Map::clone(&before);
    if let Err(refusal) = convert::break_apart(&mut map, &props, objects, &|object| {
        editable.placement(object).copied()
    }) {
        return cx.notify(refusal.to_string());
    }
    let added = [
        (Map::LIGHTS, before.lights.len()..map.lights.len()),
        (Map::BLOCKS, before.blocks.len()..map.blocks.len()),
    ];
    cx.documents.put(
        cx.map,
        &format!("Break apart {}", widgets::count(objects.len(), "object")),
        map,
    );
    cx.selection.set(added.into_iter().flat_map(|(list, indices)| {
        indices.map(move |index| editable.path(ObjectRef { list, index }))
    }));
}
