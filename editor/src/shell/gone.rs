//! What the editor shows while its project's folder is gone.

use std::path::{Path, PathBuf};

use egui::{Frame, Label, Panel, RichText, Ui};
use nightjar_core::Files;

use super::Dialog;
use crate::{Picker, Want};

/// The nearest folder that is still there, of those that held `root`.
fn nearest(root: &Path) -> &Path {
    root.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(root)
}

/// The question of where the project is now.
pub(super) struct Search {
    pub picker: Picker,
    /// Whether a save is waiting for the answer.
    pub then_save: bool,
    /// The folder that was last chosen, and refused for holding something else.
    pub doubted: Option<PathBuf>,
}

impl Search {
    pub(super) fn new(root: &Path, then_save: bool) -> Self {
        let note = "Its folder was moved, renamed or deleted. Your edits are still here. If it is gone for good, cancel and choose Save to a new folder.";
        let picker = Picker::new(
            "Where is the project now?",
            "Use this folder",
            Want::Folder,
            nearest(root),
        );
        Self { picker: picker.with_note(note), then_save, doubted: None }
    }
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
            asked = Some(Dialog::Find(Search::new(root, false)));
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

/// Tells what a project that was written out again from `files` lacks of its old folder.
pub(super) fn what_is_missing(files: &Files) -> String {
    let refused = files.paths().filter(|path| files.refusal(path).is_some());
    let paths: String = refused.chain(files.unread()).map(|path| format!("\n• {path}")).collect();
    format!(
        "It has all that the games read, with your edits. The editor never held the rest, so copy that over if the old folder turns up:\n\n• Anything beside assets and shaders, such as CREDITS.txt{paths}"
    )
}
