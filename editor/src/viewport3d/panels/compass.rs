//! The axes in the viewport's corner, which show the way that the camera faces and orbit it.

use egui::{
    Align2, Color32, CursorIcon, FontId, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use glam::Vec3;
use nightjar_app::theme;
use nightjar_render::Camera3d;

use crate::viewport3d::transform::AXIS_COLORS;

const RADIUS: f32 = 36.0;
const KNOB: f32 = 7.5;

/// Paints the axes. Dragging the response is meant to orbit.
pub(crate) fn show(ui: &Ui, camera: Camera3d) -> Response {
    let center = ui.max_rect().right_top() + vec2(-1.0, 1.0) * (RADIUS + 8.0);
    let rect = Rect::from_center_size(center, Vec2::splat(2.0 * RADIUS));
    let response = ui.interact(rect, ui.make_persistent_id("compass"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, "Orbit"));
    let painter = ui.painter();
    let is_lit = response.hovered() || response.dragged();
    painter.circle_filled(
        center,
        RADIUS,
        theme::PANEL.gamma_multiply(if is_lit { 0.94 } else { 0.7 }),
    );
    let ends = (0..3).flat_map(|axis| [1.0, -1.0].map(|sign| (axis, sign)));
    let mut ends: Vec<_> = ends
        .map(|(axis, sign)| (axis, sign, camera.rotation().inverse() * (Vec3::AXES[axis] * sign)))
        .collect();
    ends.sort_by(|a, b| a.2.z.total_cmp(&b.2.z));
    for (axis, sign, seen) in ends {
        let (at, color) =
            (center + vec2(seen.x, -seen.y) * (RADIUS - KNOB - 3.0), AXIS_COLORS[axis]);
        if sign > 0.0 {
            painter.line_segment([center, at], (2.0, color));
            painter.circle_filled(at, KNOB, color);
            painter.text(
                at,
                Align2::CENTER_CENTER,
                ["X", "Y", "Z"][axis],
                FontId::monospace(10.5),
                Color32::BLACK,
            );
        } else {
            painter.circle(
                at,
                KNOB - 3.0,
                color.gamma_multiply(0.25),
                (1.0, color.gamma_multiply(0.8)),
            );
        }
    }
    response.on_hover_cursor(CursorIcon::Grab).on_hover_text(
        "Drag here to orbit, or anywhere with Shift and the middle button, or Alt and the left.\n\
         The middle button pans, the wheel zooms, and F frames the selection.\n\
         Hold the right button to look round and fly: W A S D, Q down, E up, Shift faster.",
    )
}
