//! A plain text editor, for a file that does not parse and for those who like to type.

use std::ops::Range;

use egui::{Label, RichText, ScrollArea, TextEdit, TextFormat, TextStyle, Ui, text::LayoutJob};
use nightjar_core::{Problem, internal::toml::TextStyle as FileStyle};

use crate::{Documents, widgets};

/// egui lays out all the text that it is given, so a long file is shown a page at a time.
const PAGE_LINES: usize = 1000;
const MAX_PAGE_BYTES: usize = 256 << 10;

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
    let Some(bytes) = documents.files().get(path).cloned() else { return false };
    let style = FileStyle::of(&bytes);
    let decoded = documents.files().text(path).unwrap_or_default();
    // Letters that could not be decoded would be written back as question marks.
    if style.encode(&decoded) != *bytes {
        widgets::note(
            ui,
            "It cannot be edited here without losing letters. Convert it in a text editor.",
        );
        return false;
    }
    let whole = decoded.replace("\r\n", "\n");
    let lines = problems.iter().filter_map(|problem| Some(problem.location.as_ref()?.line));
    let (skipped, span) = page(ui, path, &whole, lines.clone().next(), scroll_to_fault);
    if span.len() > MAX_PAGE_BYTES {
        widgets::note(ui, "These lines are too long to edit here. Fix them in a text editor.");
        return false;
    }
    let mut text = whole[span.clone()].to_owned();
    let lines: Vec<_> = lines.filter_map(|line| line.checked_sub(skipped + 1)).collect();
    let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
        ui.fonts_mut(|fonts| fonts.layout_job(highlight(ui, text.as_str(), &lines)))
    };
    let size = ui.available_size();
    let area = ScrollArea::both().id_salt(path).auto_shrink(false).show(ui, |ui| {
        let editor = TextEdit::multiline(&mut text).code_editor().min_size(size);
        let editor = editor.id_salt(path).desired_width(f32::INFINITY).layouter(&mut layouter);
        let shown = ui.name_inputs("File's text", |ui| editor.show(ui));
        let fault = lines.first().and_then(|line| shown.galley.rows.get(*line));
        if let Some(row) = fault.filter(|_| scroll_to_fault) {
            let start = egui::Rect::from_pos(shown.galley_pos + row.pos.to_vec2());
            ui.scroll_to_rect(start, Some(egui::Align::Center));
        }
        shown.response.changed()
    });
    if area.inner {
        let text = [&whole[..span.start], &text, &whole[span.end..]].concat();
        documents.type_text(path, style.encode(&text.replace('\n', style.line_end())).into());
    }
    area.inner
}

/// The number of lines before the page to show, and its bytes. It starts as the page at fault.
fn page(
    ui: &mut Ui,
    path: &str,
    text: &str,
    fault: Option<usize>,
    go_to_fault: bool,
) -> (usize, Range<usize>) {
    let ends =
        text.match_indices('\n').map(|(at, _)| at + 1).skip(PAGE_LINES - 1).step_by(PAGE_LINES);
    let bounds: Vec<_> =
        [0].into_iter().chain(ends.filter(|end| *end < text.len())).chain([text.len()]).collect();
    let (id, pages) = (ui.make_persistent_id(("page", path)), bounds.len() - 1);
    let kept = ui.data(|data| data.get_temp(id)).filter(|_| !go_to_fault);
    let page = kept.or(fault.map(|line| line.div_ceil(PAGE_LINES))).unwrap_or(1).clamp(1, pages);
    let page = ui.scope(|ui| if pages > 1 { widgets::pager(ui, page, pages) } else { page }).inner;
    ui.data_mut(|data| data.insert_temp(id, page));
    ((page - 1) * PAGE_LINES, bounds[page - 1]..bounds[page])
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
        if faulty_lines.contains(&index) {
            format.background = visuals.error_fg_color.gamma_multiply(0.25);
        }
        job.append(line, 0.0, format);
    }
    job
}
