//! The dialogs that import and export a map's sculpted layer.

use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

use egui::{
    Align2, Area, Color32, ColorImage, DragValue, Grid, Id, Modal, TextureHandle, TextureOptions,
    Ui, vec2,
};
use glam::Vec3;
use image::ImageReader;
use nightjar_core::{BinaryFile, DataFile, save_atomically};
use nightjar_editor::{
    Picked, Picker, Want,
    viewport3d::{self, EditableMap},
    widgets::{self, plate},
};
use nightjar_paintball_rules::data::{Map, Sculpt};
use nightjar_scene::Heightmap;

use super::height_image::{HeightImage, Mapping, REACH_M};
use crate::tools::Cx;

const PREVIEW_SIDE: usize = 200;
const PREVIEW_SUN: Vec3 = Vec3::new(-0.5, 0.7, -0.5);
/// The preview's colours for the lowest and the highest ground.
const PREVIEW_TINTS: [Color32; 2] =
    [Color32::from_rgb(0x4a, 0x66, 0x9c), Color32::from_rgb(0xf4, 0xf8, 0xff)];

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

struct Preview {
    name: String,
    image: HeightImage,
    mapping: Mapping,
    keeps_waves: bool,
    picture: Option<(Mapping, TextureHandle)>,
}

impl HeightmapDialogs {
    /// The buttons that open them, for the sidebar.
    pub(crate) fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        widgets::section(ui, "Height image");
        type Open = fn(&mut HeightmapDialogs, &mut Cx<'_>);
        let actions: [(_, _, Open); 2] = [
            (
                "Import…",
                "Replace the sculpted layer by a PNG or JPEG, with a preview",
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
        let want = Want::File(&["png", "jpg", "jpeg"]);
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
                let image = HeightImage::open(path).map_err(|error| error.to_string())?;
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                Ok(Some(Step::Previewing(Preview::new(name, image))))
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

impl Preview {
    fn new(name: String, image: HeightImage) -> Self {
        Self { name, mapping: image.usual_mapping(), image, keeps_waves: true, picture: None }
    }

    /// Returns whether it is still open.
    fn show(&mut self, ui: &Ui, cx: &mut Cx<'_>, editable: &EditableMap) -> bool {
        let shown =
            Modal::new(Id::unique("height image")).frame(widgets::dialog(ui)).show(ui, |ui| {
                ui.set_width(480.0);
                ui.heading(format!("Import {}", widgets::shortened(&self.name, 40)));
                ui.add_space(8.0);
                ui.horizontal_top(|ui| {
                    let picture = self.picture(ui, editable.terrain.size_m().x);
                    let picture =
                        egui::Image::new((picture.id(), vec2(1.0, 1.0) * PREVIEW_SIDE as f32));
                    ui.add(picture.corner_radius(4).alt_text("Preview of the heights"))
                        .on_hover_text("The arena as the top view shows it, lit from the top left");
                    ui.add_space(8.0);
                    ui.vertical(|ui| self.options(ui));
                });
                widgets::dialog_buttons(ui, |ui| {
                    let confirmed = widgets::primary_button(ui, true, "Import").clicked();
                    if ui.button("Cancel").clicked() {
                        ui.close();
                    }
                    confirmed
                })
            });
        if shown.inner {
            let step = "Import heights";
            cx.documents.put(
                cx.map,
                step,
                Sculpt(self.image.layer(self.mapping, Heightmap::MAX_SIDE)),
            );
            if !self.keeps_waves {
                cx.documents.edit(cx.map, step, |map: &mut Map| map.terrain.layers.clear());
            }
        }
        !(shown.inner || shown.should_close())
    }

    fn options(&mut self, ui: &mut Ui) {
        let [width, height] = self.image.size();
        widgets::note(
            ui,
            format!(
                "{width} × {height} pixels, {} bits, stretched over the arena.",
                self.image.bits()
            ),
        );
        ui.add_space(4.0);
        Grid::new("range").show(ui, |ui| {
            for (color, height_m) in ["Black", "White"].into_iter().zip(&mut self.mapping.range_m) {
                let label = ui.label(format!("{color} is"));
                let value =
                    DragValue::new(height_m).range(-REACH_M..=REACH_M).speed(0.05).max_decimals(2);
                let tip = format!("The height that a {} pixel adds", color.to_lowercase());
                ui.add(value.suffix(" m")).labelled_by(label.id).on_hover_text(tip);
                ui.end_row();
            }
        });
        ui.checkbox(&mut self.mapping.stretches, "Stretch the contrast")
            .on_hover_text("Take the image's darkest pixel as black and its lightest as white");
        ui.checkbox(&mut self.keeps_waves, "Keep the sine layers").on_hover_text(
            "Add the image to the map's waves. Without them, the ground is the image alone",
        );
        ui.add_space(4.0);
        let [low_m, high_m] = self.image.span_m(self.mapping);
        ui.label(format!("Heights from {low_m:.2} m to {high_m:.2} m"));
        widgets::note(ui, "This replaces what has been sculpted. Undo brings that back.");
    }

    fn picture(&mut self, ui: &Ui, arena_m: f32) -> &TextureHandle {
        let mapping = self.mapping;
        self.picture.take_if(|(drawn, _)| *drawn != mapping);
        let paint = || {
            let relief = relief(
                &self.image.layer(mapping, PREVIEW_SIDE),
                self.image.span_m(mapping),
                arena_m,
            );
            (mapping, ui.load_texture("height image", relief, TextureOptions::LINEAR))
        };
        &self.picture.get_or_insert_with(paint).1
    }
}

/// A shaded map of `layer`, whose slopes look as steep as they will be in the arena.
fn relief(layer: &Heightmap, [low_m, high_m]: [f32; 2], arena_m: f32) -> ColorImage {
    let pixel =
        |at: usize, axis: usize| (at * (layer.size()[axis] - 1)) as f32 / PREVIEW_SIDE as f32;
    let height_m = |x, z| layer.sample_m(pixel(x, 0), pixel(z, 1));
    let shade = |index: usize| {
        let (x, z) = (index % PREVIEW_SIDE, index / PREVIEW_SIDE);
        let here_m = height_m(x, z);
        let normal = Vec3::new(
            here_m - height_m(x + 1, z),
            arena_m / PREVIEW_SIDE as f32,
            here_m - height_m(x, z + 1),
        );
        let light = 0.35 + 0.75 * normal.normalize().dot(PREVIEW_SUN).max(0.0);
        let tint = PREVIEW_TINTS[0].lerp_to_gamma(
            PREVIEW_TINTS[1],
            (here_m - low_m) / (high_m - low_m).max(Heightmap::STEP_M),
        );
        Color32::BLACK.lerp_to_gamma(tint, light.min(1.0))
    };
    ColorImage::new([PREVIEW_SIDE; 2], (0..PREVIEW_SIDE * PREVIEW_SIDE).map(shade).collect())
}

fn is_layer_broken(cx: &mut Cx<'_>) -> bool {
    let path = Sculpt::path(cx.map);
    viewport3d::is_unreadable(&mut cx.editing(), &path)
}
