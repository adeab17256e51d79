//! The dialogs that import and export a map's sculpted layer.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use egui::{Align2, Area, Id, Ui, vec2};
use image::ImageReader;
use nightjar_core::{BinaryFile, DataFile, save_atomically};
use nightjar_editor::{
    Picked, Picker, Want,
    viewport3d::{self, EditableMap},
    widgets::{self, plate},
};
use nightjar_paintball_rules::data::Sculpt;
use nightjar_scene::Heightmap;

use super::{height_image::HeightImage, preview::Preview};
use crate::tools::Cx;

/// Whichever of the dialogs is open.
#[derive(Default)]
pub(crate) struct HeightmapDialogs {
    step: Option<Step>,
    /// Where the last image came from or went.
    folder: Option<PathBuf>,
}

enum Step {
    Choosing(Picker),
    Previewing(Preview),
    Exporting(Picker),
}

impl HeightmapDialogs {
    /// The buttons that open them, for the sidebar.
    pub(crate) fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        widgets::section(ui, "Height image");
        type Open = fn(&mut HeightmapDialogs, &mut Cx<'_>);
        let actions: [(_, _, Open); 2] = [
            (
                "Import…",
                "Replace the sculpted layer by a PNG, JPEG, RAW or R16 file, with a preview",
                HeightmapDialogs::import,
            ),
            (
                "Export…",
                "Write the sculpted layer as a 16-bit PNG, with no loss",
                HeightmapDialogs::export,
            ),
        ];
        widgets::tiles(ui, 2, 22.0, actions, |ui, size, (name, help, open)| {
            if ui.add_sized(size, egui::Button::new(name)).on_hover_text(help).clicked() {
                open(self, cx);
            }
        });
    }

    fn import(&mut self, cx: &mut Cx<'_>) {
        let want = Want::File(&["png", "jpg", "jpeg", "raw", "r16"]);
        self.step = Some(Step::Choosing(Picker::new(
            "Import a height image",
            "Preview",
            want,
            &self.folder(cx),
        )));
    }

    /// Offers to import the map's own image, if it is one with too few bits to be used as it is.
    pub(crate) fn offer(&mut self, ui: &Ui, cx: &mut Cx<'_>) {
        let path = Sculpt::path(cx.map);
        let is_doubted = cx.problems.iter().any(|it| it.file == path && !it.is_error());
        let bytes =
            cx.documents.files().get(&path).filter(|it| is_doubted && Heightmap::is_shallow(it));
        let Some(bytes) = bytes.cloned().filter(|_| self.step.is_none() && !cx.is_playing_tool())
        else {
            return;
        };
        let (name, at) = (widgets::file_name(&path), ui.max_rect().center_top() + vec2(0.0, 48.0));
        let row = |ui: &mut Ui| {
            ui.label(format!("{name} has 8 bits, so it spans 64 m."));
            let button = widgets::primary_button(ui, true, "Import it…");
            button.on_hover_text("Choose the heights of black and of white").clicked()
        };
        let area = Area::new(Id::unique("shallow heights")).pivot(Align2::CENTER_TOP).fixed_pos(at);
        if area
            .show(ui, |ui| plate().inner_margin(8).show(ui, |ui| ui.horizontal(row).inner).inner)
            .inner
        {
            match HeightImage::read(ImageReader::new(Cursor::new(bytes))) {
                Ok(image) => self.step = Some(Step::Previewing(Preview::new(name.into(), image))),
                Err(error) => cx.notify(error.to_string()),
            }
        }
    }

    fn export(&mut self, cx: &mut Cx<'_>) {
        if is_layer_broken(cx) {
            return;
        }
        let want = Want::New(format!("{}-heights.png", cx.map));
        self.step = Some(Step::Exporting(Picker::new(
            "Export the sculpted heights",
            "Export",
            want,
            &self.folder(cx),
        )));
    }

    fn folder(&self, cx: &Cx<'_>) -> PathBuf {
        self.folder.as_deref().or(cx.project.root()).unwrap_or(Path::new(".")).to_owned()
    }

    pub(crate) fn show(&mut self, ui: &Ui, cx: &mut Cx<'_>, editable: &EditableMap) {
        self.step = match self.step.take() {
            None => None,
            Some(Step::Previewing(mut preview)) => {
                preview.show(ui, cx, editable).then_some(Step::Previewing(preview))
            }
            Some(Step::Choosing(picker)) => self.pick(ui, picker, Step::Choosing, |path| {
                let preview = Preview::open(path).map_err(|error| error.to_string())?;
                Ok(Some(Step::Previewing(preview)))
            }),
            Some(Step::Exporting(picker)) => self.pick(ui, picker, Step::Exporting, |path| {
                if is_layer_broken(cx) {
                    return Ok(None);
                }
                let layer = cx.documents.get::<Sculpt>(cx.map);
                let bytes = layer.map_or_else(
                    || Heightmap::level(editable.terrain.points()).encode(),
                    |layer| layer.encode(),
                );
                save_atomically(path, &bytes)
                    .map_err(|error| format!("It cannot be written: {error}"))?;
                cx.notify(format!("Exported {}", path.display()));
                Ok(None)
            }),
        };
    }

    /// Shows a picker, and goes on to the step that `take` makes of the chosen path.
    fn pick(
        &mut self,
        ui: &Ui,
        mut picker: Picker,
        again: fn(Picker) -> Step,
        take: impl FnOnce(&Path) -> Result<Option<Step>, String>,
    ) -> Option<Step> {
        match picker.show(ui) {
            Picked::Open => Some(again(picker)),
            Picked::Cancelled => None,
            Picked::Path(path) => {
                self.folder = path.parent().map(Path::to_owned);
                ui.request_repaint();
                take(&path).unwrap_or_else(|refusal| {
                    picker.refuse(refusal);
                    Some(again(picker))
                })
            }
        }
    }
}

fn is_layer_broken(cx: &mut Cx<'_>) -> bool {
    let path = Sculpt::path(cx.map);
    viewport3d::is_unreadable(&mut cx.editing(), &path)
}
