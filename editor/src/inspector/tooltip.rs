//! What the inspector says about a value when the pointer rests on it.

use egui::{Response, RichText};
use nightjar_core::schema::Schema;

use super::node::Node;
use crate::widgets;

/// Gives a label or control its tooltip: the doc comment, the range and the key.
pub(super) fn explain(response: Response, node: &Node<'_>) -> Response {
    response.on_hover_ui(|ui| {
        ui.set_max_width(300.0);
        ui.strong(&node.label);
        let Some(field) = node.field else { return };
        ui.label(&field.about);
        if let Schema::Number(number) = node.schema {
            ui.weak(format!("{} {}", widgets::in_words(&number.range_in_words()), field.unit));
            ui.weak("Drag it, with Shift for fine steps, or click and type a number or a sum.");
            ui.weak("Right-click to fit it to a goal.");
        }
        if field.at_start {
            ui.weak("It only matters when a game starts.");
        }
        ui.label(RichText::new(node.path.to_string()).monospace().weak());
    })
}
