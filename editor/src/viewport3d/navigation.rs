//! The viewport's camera: where it looks from, what moves it, and the one that each map keeps.

use egui::{Response, Ui};
use glam::{Vec3, Vec3Swizzles};
use nightjar_render::Camera;
use nightjar_scene::Bounds;

use super::{EditableMap, HiddenAndLocked, Viewport3d, camera::CameraRig};
use crate::{EditContext, Tool, ToolState, ViewportCamera};

/// How much is shown on each side of a mark's place.
const AROUND_A_PLACE_M: f32 = 5.0;
/// A cutaway starts this far over a floor: above the windows' sills, and below the lintels.
const CUTAWAY_OVER_FLOOR_M: f32 = 1.75;

/// The top view starts this far over the highest thing, which leaves room for a player on it.
const HEADROOM_M: f32 = 4.0;

impl Viewport3d {
    /// The editor's camera in the world, and where its picture is.
    pub fn view(&self) -> ViewportCamera {
        let view = self.navigator.view();
        let camera =
            self.opened.as_ref().map_or(view.camera, |opened| opened.in_world(view.camera));
        ViewportCamera { camera, ..view }
    }

    /// For `camera`: the editor's, unless `tool` plays the game.
    pub fn camera(&self, tool: Tool) -> Option<Camera> {
        (tool != Tool::PLAY).then(|| Camera::Spatial(self.view().camera))
    }

    /// Brings `bounds` into view, looking along `yaw_rad`.
    pub fn frame_from(&mut self, yaw_rad: f32, bounds: Bounds) {
        self.leave_model();
        self.navigator.rig.face(yaw_rad);
        self.navigator.frame(bounds);
    }

    /// Keeps each map's camera, for [`Tools::save_state`](crate::Tools::save_state).
    pub fn save_state(&self, state: &mut ToolState) {
        let mut rig = self.navigator.rig;
        if let Some(opened) = &self.opened {
            rig.remap(|camera| opened.in_world(camera));
        }
        let others = self.elsewhere.iter().map(|(map, (rig, _))| (map, rig.pose()));
        let open = self.entered.iter().map(|map| (map, rig.pose()));
        state.put("viewport3d", &others.chain(open).collect::<Vec<_>>());
    }

    /// Takes the cameras back.
    pub fn restore_state(&mut self, state: &ToolState) {
        for (map, pose) in state.get::<Vec<_>>("viewport3d").unwrap_or_default() {
            self.elsewhere.insert(map, (CameraRig::posed(pose), HiddenAndLocked::default()));
        }
    }

    /// Moves the camera. Returns whether the pointer is busy with that.
    pub(super) fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        cx: &EditContext<'_>,
        map: &EditableMap,
    ) -> bool {
        let selected = || {
            Some(map.selected(cx.selection)).filter(|it| !it.is_empty()).map(|it| map.bounds(&it))
        };
        if self.switches.view != self.navigator.rig.flat().map(|flat| flat.view) {
            self.navigator.rig.set_view(self.switches.view, self.navigator.focus(map));
            if let Some(bounds) = selected().filter(|_| self.navigator.view().is_elevation()) {
                self.navigator.frame(bounds);
            }
        }
        if self.switches.cutaway && self.switches.cutaway_m.is_none() {
            let ground_m = |at: Vec3| ground_floor_m(map, at);
            let floor_m = selected().map_or_else(
                || ground_m(self.navigator.focus(map)),
                |it| it.min.y.max(ground_m(it.center())),
            );
            self.switches.cutaway_m = Some(((floor_m + CUTAWAY_OVER_FLOOR_M) * 4.0).round() / 4.0);
        }
        if cx.commands.frame {
            let parts: Vec<_> =
                map.objects().map(|(part, _)| part).filter(|_| self.opened.is_some()).collect();
            self.navigator.frame(selected().unwrap_or_else(|| map.bounds(&parts)));
        }
        if let Some(place) = cx.commands.look_at.filter(|_| self.opened.is_none()) {
            self.navigator.frame(Bounds::around(place.as_vec3(), Vec3::splat(AROUND_A_PLACE_M)));
        }
        let is_steering = self.navigator.steer(ui, response, map);
        self.keep_inside(map);
        self.note_view();
        is_steering
    }

    /// From outside the ground's edge, a level view would show only the map's wall. The top view stays
    /// as low as it can, since from far above, the picture's depths cannot tell one floor from the next.
    fn keep_inside(&mut self, map: &EditableMap) {
        let view = self.navigator.view();
        let Some(flat) = self.navigator.rig.flat_mut() else { return };
        if !view.is_elevation() {
            flat.before_m = map.top_m() + HEADROOM_M - flat.center.y;
        } else {
            let back = -view.camera.forward().xz();
            let room_m = back.abs().dot(map.terrain.size_m() / 2.0) - back.dot(flat.center.xz());
            flat.before_m = flat.before_m.min(room_m - 0.1).max(0.1);
        }
    }

    /// Has the switches show the view that the camera has.
    pub(super) fn note_view(&mut self) {
        self.switches.view = self.navigator.rig.flat().map(|flat| flat.view);
    }

    /// Puts away the last map's camera and flags, and takes out this one's.
    pub(super) fn enter(&mut self, cx: &EditContext<'_>, map: &EditableMap) {
        self.leave_model();
        let left = (self.navigator.rig, std::mem::take(&mut self.flags));
        let last = self.entered.replace(cx.map.to_owned());
        let is_gone = |file: &str| cx.documents.files().get(file).is_none();
        self.renamed_from = last.clone().filter(|_| left.1.remembered.file().is_some_and(is_gone));
        self.elsewhere.extend(last.map(|last| (last, left)));
        if let Some((rig, flags)) = self.elsewhere.remove(cx.map) {
            self.navigator.rig = rig;
            self.flags = flags;
            self.flags.track(cx.documents, map);
        } else {
            self.navigator.rig = CameraRig::default();
            self.navigator.frame(map.bounds(&[]));
        }
        self.note_view();
    }
}

/// The height of the ground at `at`, or of the floor that is laid on it there.
fn ground_floor_m(map: &EditableMap, at: Vec3) -> f32 {
    let ground = map.on_ground(at.xz());
    let parts = map.objects().flat_map(|(object, placement)| {
        map.shape(object.list, placement)
            .parts
            .iter()
            .map(|(part, _)| placement.place(part).bounds())
    });
    let is_floor = |part: &Bounds| {
        part.distance(ground) == 0.0 && part.half().y < part.half().xz().min_element()
    };
    parts.filter(is_floor).map(|part| part.max.y).fold(ground.y, f32::max)
}
