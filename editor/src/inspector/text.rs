//! A plain text editor, for a file that does not parse and for those who like to type.

use egui::{Label, RichText, ScrollArea, TextEdit, TextFormat, TextStyle, Ui, text::LayoutJob};
use nightjar_core::{Problem, toml::TextStyle as FileStyle};

use crate::{Documents, widgets};

/// Shows the text of the file at `path` under its problems, with the lines at fault marked.
/// Returns whether it was typed in.
pub(super) fn show(
    ui: &mut Ui,
    documents: &mut Documents,
    path: &str,
    problems: &[&Problem],
    scroll_to_fault: bool,
) -> bool {
    // A fixed height, so that the text does not jump as mistakes come and go.
    let summary = ScrollArea::vertical().id_salt("faults").auto_shrink(false);
    summary.max_height(52.0).min_scrolled_height(52.0).show(ui, |ui| {
        if problems.is_empty() {
            widgets::note(ui, "This file has no problems. What you type applies at once.");
        }
        for problem in problems {
            let line = problem.location.as_ref().map(|at| format!("Line {}: ", at.line));
            let text = RichText::new(format!("{}{}", line.unwrap_or_default(), problem.message));
            ui.add(Label::new(text.color(widgets::severity(ui, problem.severity).1)).wrap());
        }
    });
    let Some(mut text) = documents.files().text(path).map(|text| text.replace("\r\n", "\n")) else {
        return false;
    };
    let lines: Vec<_> =
        problems.iter().filter_map(|problem| Some(problem.location.as_ref()?.line)).collect();
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
        ui.fonts_mut(|fonts| fonts.layout_job(highlight(ui, text.as_str(), &lines)))
    };
    let size = ui.available_size();
    let area = ScrollArea::both().id_salt(path).auto_shrink(false).show(ui, |ui| {
        let editor = TextEdit::multiline(&mut text).code_editor().min_size(size);
        let editor = editor.id_salt(path).desired_width(f32::INFINITY).layouter(&mut layouter);
        let shown = ui.name_inputs("File's text", |ui| editor.show(ui));
        let fault = lines.first().and_then(|line| shown.galley.rows.get(line - 1));
        if let Some(row) = fault.filter(|_| scroll_to_fault) {
            let start = egui::Rect::from_pos(shown.galley_pos + row.pos.to_vec2());
            ui.scroll_to_rect(start, Some(egui::Align::Center));
        }
        shown.response.changed()
    });
    if area.inner {
        let style =
            documents.files().get(path).map(|bytes| FileStyle::of(bytes)).unwrap_or_default();
        documents.type_text(path, style.encode(&text.replace('\n', style.line_end())).into());
    }
    area.inner
}

fn highlight(ui: &Ui, text: &str, faulty_lines: &[usize]) -> LayoutJob {
    let (mut job, visuals) = (LayoutJob::default(), ui.visuals());
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let color = match line.trim_start().chars().next() {
            Some('#') => visuals.weak_text_color(),
            Some('[') if !line.contains(',') => widgets::accent(ui),
            _ => visuals.text_color(),
        };
        let mut format = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), color);
        if faulty_lines.contains(&(index + 1)) {
            format.background = visuals.error_fg_color.gamma_multiply(0.25);
        }
        job.append(line, 0.0, format);
    }
    job
}
