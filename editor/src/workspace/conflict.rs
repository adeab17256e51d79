//! The banner for a file that has changed both in the editor and on disk.

use egui::{Frame, Id, Label, Modal, RichText, ScrollArea, Sides, Ui};
use similar::{ChangeTag, TextDiff};

use crate::{Documents, Side, widgets};

/// Lines that two versions do not share, each with the side that has it.
type Lines = Vec<(ChangeTag, String)>;

/// The banner, and the comparison that it can open.
#[derive(Default)]
pub(super) struct Banner {
    comparison: Option<Lines>,
}

impl Banner {
    /// Offers both versions of the first file in conflict, if there is one.
    pub(super) fn show(&mut self, ui: &mut Ui, documents: &mut Documents) {
        let Some(path) = documents.conflicts().first().cloned() else {
            self.comparison = None;
            return;
        };
        let (color, mut side) = (ui.visuals().warn_fg_color, None);
        let fill = ui.visuals().panel_fill.lerp_to_gamma(color, 0.16);
        let frame = Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(10, 6));
        egui::Panel::top("conflict").frame(frame).show(ui, |ui| {
            let text = format!(
                "⚠  {} changed on disk, and you have unsaved edits.",
                widgets::file_name(&path)
            );
            let message =
                |ui: &mut Ui| ui.add(Label::new(RichText::new(text).color(color)).truncate());
            Sides::new().shrink_left().show(ui, message, |ui| {
                side = choices(ui);
                let compare =
                    ui.add_enabled(documents.schema(&path).is_some(), egui::Button::new("Compare"));
                if compare.on_hover_text("Show the lines that differ").clicked() {
                    self.comparison = Some(compare_lines(documents, &path));
                }
            });
        });
        if let Some(lines) = &self.comparison {
            let dialog = Modal::new(Id::unique("compare")).frame(widgets::dialog(ui));
            let shown = dialog.show(ui, |ui| comparison(ui, &path, lines));
            side = side.or(shown.inner);
            if shown.should_close() || side.is_some() {
                self.comparison = None;
            }
        }
        if let Some(side) = side {
            documents.keep(&path, side);
        }
    }
}

fn choices(ui: &mut Ui) -> Option<Side> {
    let disk = ui.button("Use the disk's").on_hover_text("Undo brings your version back");
    let mine = ui.button("Keep mine").on_hover_text("Undo brings the disk's version back");
    disk.clicked().then_some(Side::Disk).or(mine.clicked().then_some(Side::Mine))
}

fn compare_lines(documents: &Documents, path: &str) -> Lines {
    let [disk, mine] =
        [documents.disk(), documents.files()].map(|files| files.text(path).unwrap_or_default());
    let diff = TextDiff::configure()
        .timeout(std::time::Duration::from_millis(300))
        .diff_lines(&*disk, &*mine);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(2) {
        let changes = group.iter().flat_map(|op| diff.iter_changes(op));
        lines.extend(changes.map(|change| (change.tag(), change.value().trim_end().to_owned())));
        lines.push((ChangeTag::Equal, "…".to_owned()));
    }
    lines
}

fn comparison(ui: &mut Ui, path: &str, lines: &Lines) -> Option<Side> {
    ui.set_width(620.0);
    ui.heading(path);
    ui.add_space(6.0);
    let height = ui.text_style_height(&egui::TextStyle::Monospace);
    ScrollArea::both().max_height(340.0).auto_shrink([false, true]).show_rows(
        ui,
        height,
        lines.len(),
        |ui, rows| {
            for (tag, line) in &lines[rows] {
                let (side, color) = match tag {
                    ChangeTag::Equal => ("    ", ui.visuals().weak_text_color()),
                    ChangeTag::Delete => ("disk", ui.visuals().warn_fg_color),
                    ChangeTag::Insert => ("mine", widgets::accent(ui)),
                };
                ui.add(
                    Label::new(RichText::new(format!("{side}  {line}")).monospace().color(color))
                        .extend(),
                );
            }
        },
    );
    widgets::dialog_buttons(ui, |ui| {
        let side = choices(ui);
        if ui.button("Decide later").clicked() {
            ui.close();
        }
        side
    })
}
