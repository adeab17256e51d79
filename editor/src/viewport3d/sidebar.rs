//! The 3D viewport's part of the sidebar and of the outliner.

use egui::{Button, Ui};
use glam::Vec3;
use nightjar_scene::Bounds;

use super::{
    BLOCK, CUT, PLACE, ROTATE, SCALE, SCATTER, SELECT, Viewport3d, gizmo_mode, panels::selection,
    placed_by,
};
use crate::{Documents, EditContext, Value, ValuePath, kit::keys::FIXED_HEIGHT, tidy, widgets};

impl Viewport3d {
    /// For `sidebar`, after [`update`](Self::update): the current tool's options.
    pub fn sidebar(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>) {
        let Some(map) = &self.edited() else { return };
        let snaps = gizmo_mode(cx.tool).is_some() || [PLACE, BLOCK, CUT].contains(&cx.tool);
        if snaps || placed_by(cx.tool, map).is_some() {
            let help = "The steps that things snap to, and that the arrow keys move them by";
            widgets::slider(ui, "Grid", &mut self.grid.step_m, 0.1..=10.0, " m", help);
        }
        if matches!(cx.tool, PLACE | SCATTER) {
            self.palette.show(ui, map, cx.documents.disk(), self.game);
        }
        selection::missing_key(ui, cx, map);
        match cx.tool {
            SELECT | ROTATE | SCALE => {
                let flags =
                    self.opened.as_mut().map_or(&mut self.flags, |opened| &mut opened.flags);
                selection::buttons(ui, cx, map, flags, &mut self.settle);
            }
            PLACE => {
                let help = "The way that the next one faces";
                widgets::slider(ui, "Facing", &mut self.placer.yaw_deg, -180.0..=180.0, "°", help);
            }
            SCATTER => self.scatter.options(ui),
            BLOCK => {
                let selected = super::transform::movable(map, cx, self.edited_flags());
                self.builder.options.show(ui, cx, map, &selected);
            }
            _ => {}
        }
    }

    /// For `first_value`: the height that keeps an object where it is, in the world or above the ground.
    pub fn first_value(&self, item: &ValuePath, documents: &Documents) -> Option<Value> {
        let map = self.map.as_ref()?;
        let object = map.object_at(&item.file, &item.field)?;
        let (pose, own) = (map.read(documents, object)?.1, map.path(object).field);
        let heights = [
            (FIXED_HEIGHT, map.foot(pose).y),
            (map.list(object.list).layout.keys.height, pose.above_m),
        ];
        heights
            .into_iter()
            .find(|(key, _)| own.join(*key) == item.field)
            .map(|(_, height_m)| tidy(height_m).into())
    }

    /// The name of the model that is chosen in the palette.
    pub fn chosen_model(&self) -> Option<&str> {
        let map = self.map.as_ref()?;
        let placeable = self.palette.chosen(map)?;
        Some(&map.list(placeable.list).models.get(placeable.model?)?.name)
    }

    /// For `sidebar`: a button that brings the player, and the room round them, into view.
    pub fn offer_to_find(&mut self, ui: &mut Ui, player: Vec3) {
        const ROOM_M: Vec3 = Vec3::new(7.0, 1.0, 7.0);
        let button = ui.add_sized([ui.available_width(), 22.0], Button::new("Find the player"));
        if button.on_hover_text("Bring the player into view, with any ghost").clicked() {
            self.navigator.frame(Bounds::around(player, ROOM_M));
        }
    }

    /// For `outliner_row`: the padlock and the eye.
    pub fn outliner_row(&mut self, ui: &mut Ui, item: &ValuePath, cx: &EditContext<'_>) {
        if let Some(map) = &self.edited()
            && let Some(object) = map.object_at(&item.file, &item.field)
        {
            selection::toggles(ui, cx, map, object, self.edited_flags_mut());
        }
    }
}
