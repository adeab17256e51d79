//! What the inspector says about a value: under its row, and in its tooltip.

use egui::{Label, Response, RichText, Ui};
use nightjar_core::{Problem, schema::Schema};

use super::{Request, form::Form, node::Node};
use crate::widgets;

impl Form<'_> {
    /// What is wrong with a value, what the game notes of it, and whether a change to it waits for a restart.
    pub(super) fn remarks(&mut self, ui: &mut Ui, node: &Node<'_>, inner_too: bool) {
        let is_here = |problem: &&&Problem| match inner_too {
            true => problem.field.is_within(&node.path),
            false => problem.field == node.path,
        };
        for problem in self.problems.iter().filter(is_here) {
            let color = widgets::severity(ui, problem.severity).1;
            ui.add(Label::new(RichText::new(&problem.message).small().color(color)).wrap());
        }
        if let Some((_, why)) =
            self.refused.as_ref().filter(|(path, _)| inner_too && path.is_within(&node.path))
        {
            ui.add(
                Label::new(RichText::new(why).small().color(ui.visuals().error_fg_color)).wrap(),
            );
        }
        if let Some(note) = (self.note)(&self.item(&node.path), self.documents) {
            ui.add(Label::new(RichText::new(note).small().color(widgets::accent(ui))).wrap());
        }
        if self.under_way && node.is_changed() && node.field.is_some_and(|field| field.at_start) {
            ui.horizontal(|ui| {
                ui.label(RichText::new("Applies at the start.").small().weak());
                let button = ui.small_button("Restart now");
                if button.on_hover_text("Start again with this value").clicked() {
                    self.request = Some(Request::Restart);
                }
            });
        }
    }
}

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
