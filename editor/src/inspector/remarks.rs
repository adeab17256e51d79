//! What the inspector says about a value under its row.

use egui::{Label, RichText, Ui};
use nightjar_core::Problem;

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
