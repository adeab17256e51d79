//! The corner that says where the pointer is, and how large the grid is.

use egui::{Align2, Color32, Rect, Ui, vec2};
use glam::Vec3;

use crate::{tidy, widgets};

/// In a narrower viewport, it goes above the switches.
const ROOM_BESIDE_SWITCHES: f32 = 730.0;

/// `scale` is the distance between the grid's lines, in metres and in points.
pub(crate) fn show(ui: &Ui, pointed: Option<Vec3>, scale: Option<(f32, f32)>) {
    let lift = if ui.max_rect().width() < ROOM_BESIDE_SWITCHES { 48.0 } else { 14.0 };
    let corner = ui.max_rect().right_bottom() - vec2(12.0, lift);
    if let Some(point) = pointed {
        let [x, y, z] =
            point.to_array().map(|along_m| tidy((f64::from(along_m) * 100.0).round() / 100.0));
        let text = format!("x {x:.1}   z {z:.1}   height {y:.2} m");
        widgets::tag(ui.painter(), corner, Align2::RIGHT_BOTTOM, &text, Color32::WHITE);
    }
    if let Some((step_m, points)) = scale {
        let bar = Rect::from_min_size(corner - vec2(points, 35.0), vec2(points, 4.0));
        ui.painter().rect(bar, 0, Color32::WHITE, (1.5, Color32::BLACK), egui::StrokeKind::Outside);
        let text = format!("{} m", tidy(step_m.into()));
        widgets::tag(
            ui.painter(),
            bar.left_center() - vec2(10.0, 0.0),
            Align2::RIGHT_CENTER,
            &text,
            Color32::WHITE,
        );
    }
}
