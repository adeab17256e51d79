//! Panels whose sizes are kept in the preferences rather than by egui.
//!
//! A small window squeezes them, but only a drag of an edge changes the size that they return to.

use egui::{Frame, Margin, Panel, PanelState, Ui};

use crate::widgets;

/// The largest share of the room that is left which one panel may take.
const MAX_SHARE: f32 = 0.6;
/// However small the window, the sides leave the viewport this share of its width between them.
const MAX_SIDE_SHARE: f32 = 0.38;

/// A side of the window.
#[derive(Clone, Copy)]
pub(super) enum Edge {
    Left,
    Right,
    Bottom,
}

/// Shows a resizable panel, which keeps its size whatever is in it.
pub(super) fn show<R>(
    ui: &mut Ui,
    edge: Edge,
    name: &str,
    size_px: &mut f64,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let margin = |left, right, top| Margin { left, right, top, bottom: 4 };
    let widest = ui.content_rect().width() * MAX_SIDE_SHARE;
    let (panel, axis, min, max, margin) = match edge {
        Edge::Left => (Panel::left(name), 0, 160.0, widest, margin(10, 8, 0)),
        Edge::Right => (Panel::right(name), 0, 250.0, widest, margin(10, 6, 4)),
        Edge::Bottom => {
            (Panel::bottom(name), 1, 90.0, ui.available_height() * MAX_SHARE, margin(10, 10, 2))
        }
    };
    let max = max.round().max(min);
    let wanted = (*size_px as f32).clamp(min, max);
    let may_be_dragged = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if !may_be_dragged {
        let id = ui.scope_id().with(name);
        ui.data_mut(|data| data.remove::<PanelState>(id));
    }
    let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin);
    let panel = panel.resizable(true).default_size(wanted).size_range(min..=max).frame(frame);
    let shown = panel.show(ui, |ui| widgets::confined(ui, contents));
    let size = shown.response.rect.size()[axis];
    if may_be_dragged && (size - wanted).abs() > 1.5 {
        *size_px = size.round().into();
    }
    shown.inner
}
