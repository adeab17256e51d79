//! The Problems panel.

use egui::{Button, RichText, ScrollArea, Ui};
use nightjar_core::{Panicked, Problem};

use crate::{
    ValuePath,
    widgets::{self, count},
};

/// Rows wrap, so each must be laid out to be measured. A long list shows a page at a time.
const PAGE_ROWS: usize = 100;

/// "2 errors, 1 warning", or `None` if there are no problems.
pub(super) fn summary(problems: &[Problem]) -> Option<String> {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let counts = [(errors, "error"), (problems.len() - errors, "warning")];
    let counts = counts.into_iter().filter(|(number, _)| *number > 0);
    counts.map(|(number, thing)| count(number, thing)).reduce(|a, b| format!("{a}, {b}"))
}

/// The problem that a panic in the rules is, at its line of code.
pub(super) fn of_panic(panic: &Panicked) -> Problem {
    let message =
        format!("the rules panicked, and the game stands on the tick before: {}", panic.message);
    Problem::error(panic.place.as_deref().unwrap_or("the game's code"), message)
}

/// Where a panic was, as the end of a sentence.
pub(super) fn at_place(panic: &Panicked) -> String {
    panic.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default()
}

/// Lists the problems, and returns the value at fault in the one that was clicked.
pub(super) fn show(ui: &mut Ui, problems: &[Problem]) -> Option<ValuePath> {
    if problems.is_empty() {
        ui.add_space(4.0);
        widgets::note(ui, "✔  No problems. Errors and warnings appear here as you edit.");
        return None;
    }
    let (id, pages) = (ui.make_persistent_id("page"), problems.len().div_ceil(PAGE_ROWS));
    let page = ui.data(|data| data.get_temp(id)).unwrap_or(1_usize).min(pages);
    let page = if pages > 1 { widgets::pager(ui, page, pages) } else { page };
    ui.data_mut(|data| data.insert_temp(id, page));
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in problems.iter().skip((page - 1) * PAGE_ROWS).take(PAGE_ROWS) {
            let (sign, color) = widgets::severity(ui, problem.severity);
            let place = problem.place();
            let place = RichText::new(place.strip_prefix("assets/").unwrap_or(&place)).weak();
            let message = problem.message.as_str();
            let text =
                (RichText::new(sign).color(color), egui::AtomExt::atom_shrink(message, true));
            let row = Button::selectable(false, text).right_text(place).wrap();
            let row = ui.add(row.min_size(egui::vec2(ui.available_width(), 0.0)));
            if row.accessible_name(message).on_hover_text(problem.to_string()).clicked() {
                clicked =
                    Some(ValuePath { file: problem.file.clone(), field: problem.field.clone() });
            }
        }
    });
    clicked
}
