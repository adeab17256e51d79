//! What the editor shows while its project's folder is gone.

use std::path::Path;

use egui::{Frame, Label, Panel, RichText, Ui};

use super::commands::Dialog;
use crate::{Picker, Want};

/// The nearest folder that is still there, of those that held `root`.
fn nearest(root: &Path) -> &Path {
    root.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(root)
}

/// Asks where the project that was at `root` is now.
pub(super) fn finder(root: &Path) -> Picker {
    Picker::new("Where is the project now?", "Use this folder", Want::Folder, nearest(root))
        .with_note("Its folder was moved, renamed or deleted. Your edits are still here. If it is gone for good, cancel and choose Save to a new folder.")
}

/// Says that the folder `root` is gone. Returns the dialog that was asked for.
pub(super) fn banner(ui: &mut Ui, root: &Path) -> Option<Dialog> {
    let fill = ui.visuals().error_fg_color.gamma_multiply(0.22);
    let frame = Frame::new().fill(ui.visuals().panel_fill.blend(fill)).inner_margin([10, 6]);
    let row = |ui: &mut Ui| {
        let mut asked = None;
        let rewrite = ui.button("Save to a new folder…");
        if rewrite.on_hover_text("Write the project as it was last read, with your edits").clicked()
        {
            let name = root.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let picker =
                Picker::new("Save to a new folder", "Save", Want::New(name), nearest(root));
            asked = Some(Dialog::Rewrite(picker));
        }
        if ui.button("Find it…").on_hover_text("Show the editor where the folder is now").clicked()
        {
            asked = Some(Dialog::Find { picker: finder(root), then_save: false });
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            let text = format!(
                "The project's folder is gone: {} was moved, renamed or deleted.",
                root.display()
            );
            ui.add(Label::new(RichText::new(text).strong()).truncate());
        });
        asked
    };
    let panel = Panel::top("gone").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), row).inner
        })
        .inner
    });
    panel.inner
}
