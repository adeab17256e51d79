//! A model that is open in the viewport, so that its parts can be edited as a map's blocks are.
//!
//! The tools then work in the model's own axes, on level ground at its foot. Only the camera and
//! the guides are turned into the world's, so no tool knows the difference.

use std::sync::Arc;

use glam::{EulerRot, Quat, Vec3};
use nightjar_physics::Terrain;
use nightjar_render::Camera3d;
use nightjar_scene::{ObjectRef, Placement};
use serde_json::Value;

use super::{EditableMap, HiddenAndLocked, Viewport3d, list::ListSource};
use crate::{Documents, EditContext, ObjectList, ValueId, ValuePath};

const GROUND_SIDE_M: f32 = 400.0;

pub(super) struct Opened {
    table: ValueId,
    lists: &'static [ObjectList],
    /// Where its foot is, upright and at its own size.
    pub frame: Placement,
    /// The object that it is shown in place of.
    copy: Option<ValueId>,
    pub flags: HiddenAndLocked,
    /// `None` until the viewport's next update.
    pub map: Option<Arc<EditableMap>>,
}

impl Opened {
    /// Catches up with the documents. False if the model has gone.
    pub(super) fn update(
        &mut self,
        documents: &Documents,
        cutaway_m: Option<f32>,
        first_item: fn(&str) -> Option<Value>,
    ) -> bool {
        let source = |list: &ObjectList| ListSource {
            list: *list,
            models: Vec::new(),
            files: Default::default(),
            placements: None,
            first_item: first_item(list.key),
        };
        let ground = Some(Arc::new(Terrain::from_fn(GROUND_SIDE_M, 2, |_| 0.0)));
        let sources = self.lists.iter().map(source).collect();
        let map = documents
            .find(&self.table)
            .and_then(|table| EditableMap::new(table, (documents, None), ground, sources));
        self.map = map.map(|map| Arc::new(EditableMap { cutaway_m, ..map }));
        self.map.is_some()
    }

    pub(super) fn copy(&self, documents: &Documents, outer: &EditableMap) -> Option<ObjectRef> {
        let item = documents.find(self.copy.as_ref()?)?;
        outer.object_at(&item.file, &item.field)
    }

    fn yaw(&self) -> f32 {
        self.frame.rotation.to_euler(EulerRot::YXZ).0
    }

    pub(super) fn in_world(&self, camera: Camera3d) -> Camera3d {
        Camera3d {
            position: self.frame.world_from_model(camera.position),
            yaw: camera.yaw + self.yaw(),
            ..camera
        }
    }

    fn in_model(&self, camera: Camera3d) -> Camera3d {
        let position = self.frame.rotation.inverse() * (camera.position - self.frame.foot);
        Camera3d { position, yaw: camera.yaw - self.yaw(), ..camera }
    }
}

impl Viewport3d {
    /// Opens the model whose values are the table at `table`, and has `lists` for its parts and
    /// whatever else it holds. It is shown in place of `copy` or, with none, in the middle of the view.
    pub fn open_model(
        &mut self,
        cx: &mut EditContext<'_>,
        table: &ValuePath,
        lists: &'static [ObjectList],
        copy: Option<ObjectRef>,
    ) {
        self.close_model(cx);
        let Some(map) = &self.map else { return };
        let placement = copy.and_then(|copy| map.placement(copy));
        let foot = placement.map_or_else(|| self.navigator.focus(map), |it| it.foot);
        let yaw = placement.map_or(0.0, |it| it.rotation.to_euler(EulerRot::YXZ).0);
        let opened = Opened {
            table: cx.documents.identify(table),
            lists,
            frame: Placement {
                rotation: Quat::from_rotation_y(yaw),
                ..Placement::new(None, foot, 0.0, Vec3::ONE)
            },
            copy: copy.map(|copy| cx.documents.identify(&map.path(copy))),
            flags: HiddenAndLocked::default(),
            map: None,
        };
        self.navigator.rig.remap(|camera| opened.in_model(camera));
        self.switches.cutaway_m = self.switches.cutaway_m.map(|y_m| y_m - foot.y);
        self.opened = Some(opened);
        self.start_afresh();
        cx.selection.clear();
    }

    /// Goes back to the map, with the object selected that the model was shown in place of.
    pub fn close_model(&mut self, cx: &mut EditContext<'_>) {
        if let Some(opened) = self.leave_model() {
            cx.selection.set(opened.copy.and_then(|copy| cx.documents.find(&copy)));
        }
    }

    pub(super) fn leave_model(&mut self) -> Option<Opened> {
        let opened = self.opened.take()?;
        self.navigator.rig.remap(|camera| opened.in_world(camera));
        self.switches.cutaway_m = self.switches.cutaway_m.map(|y_m| y_m + opened.frame.foot.y);
        self.start_afresh();
        Some(opened)
    }

    /// Lets go of all that belongs to what was being edited before.
    fn start_afresh(&mut self) {
        self.note_view();
        self.inputs = None;
        self.pointed = None;
        self.transform.rest();
        self.placer.rest();
        self.builder.rest();
        self.cutter = Default::default();
    }

    /// The model that is open, and where it is shown.
    pub fn opened_model(&self, documents: &Documents) -> Option<(ValuePath, Placement)> {
        let opened = self.opened.as_ref()?;
        Some((documents.find(&opened.table)?, opened.frame))
    }
}
