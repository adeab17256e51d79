//! The dialog that shows an image as ground, before it is imported.

use std::path::Path;

use egui::{
    Color32, ColorImage, DragValue, Grid, Id, Modal, TextureHandle, TextureOptions, Ui, vec2,
};
use glam::Vec3;
use nightjar_editor::{viewport3d::EditableMap, widgets};
use nightjar_paintball_rules::data::{Map, Sculpt};
use nightjar_scene::Heightmap;

use super::{
    height_image::{HeightImage, ImportError, MAX_SIDE, Mapping, REACH_M},
    raw::{RawFile, RawLayout, Sample},
};
use crate::tools::Cx;

const PREVIEW_SIDE: usize = 200;
const PREVIEW_SUN: Vec3 = Vec3::new(-0.5, 0.7, -0.5);
/// The preview's colours for the lowest and the highest ground.
const PREVIEW_TINTS: [Color32; 2] =
    [Color32::from_rgb(0x4a, 0x66, 0x9c), Color32::from_rgb(0xf4, 0xf8, 0xff)];

pub(super) struct Preview {
    name: String,
    image: HeightImage,
    /// The file that `image` was made from, if that does not say how to read it.
    raw: Option<RawSource>,
    mapping: Mapping,
    keeps_waves: bool,
    picture: Option<(Mapping, TextureHandle)>,
}

struct RawSource {
    file: RawFile,
    layout: RawLayout,
    /// Why the file cannot have that layout. The image is then that of the last one which fitted.
    misfit: Option<String>,
}

impl Preview {
    pub(super) fn open(path: &Path) -> Result<Self, ImportError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if !RawFile::is_meant_by(&name) {
            return Ok(Self::new(name, HeightImage::open(path)?));
        }
        let file = RawFile::open(path)?;
        let layout = file.likeliest_layout()?;
        let image = file.image(layout)?;
        Ok(Self { raw: Some(RawSource { file, layout, misfit: None }), ..Self::new(name, image) })
    }

    pub(super) fn new(name: String, image: HeightImage) -> Self {
        Self {
            name,
            mapping: image.usual_mapping(),
            image,
            raw: None,
            keeps_waves: true,
            picture: None,
        }
    }

    /// Returns whether it is still open.
    pub(super) fn show(&mut self, ui: &Ui, cx: &mut Cx<'_>, editable: &EditableMap) -> bool {
        let shown =
            Modal::new(Id::unique("height image")).frame(widgets::dialog(ui)).show(ui, |ui| {
                ui.set_width(520.0);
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
                    let fits = self.raw.as_ref().is_none_or(|raw| raw.misfit.is_none());
                    let confirmed = widgets::primary_button(ui, fits, "Import").clicked();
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

    /// The choices that a RAW file leaves open.
    fn raw_options(&mut self, ui: &mut Ui) {
        let Some(RawSource { file, layout, misfit }) = &mut self.raw else { return };
        let before = *layout;
        Grid::new("layout").show(ui, |ui| {
            ui.label("Depth");
            ui.horizontal(|ui| {
                if ui.radio(layout.sample == Sample::Byte, "8 bits").clicked() {
                    layout.sample = Sample::Byte;
                }
                if ui.radio(layout.sample != Sample::Byte, "16 bits").clicked() {
                    layout.sample = file.likelier_byte_order();
                }
            });
            ui.end_row();
            ui.label("Byte order");
            ui.vertical(|ui| {
                if layout.sample == Sample::Byte {
                    ui.disable();
                }
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                let help = "The wrong one shows as noise";
                ui.radio_value(&mut layout.sample, Sample::LittleEndian, "Little-endian (Windows)")
                    .on_hover_text(help);
                ui.radio_value(&mut layout.sample, Sample::BigEndian, "Big-endian (Mac)")
                    .on_hover_text(help);
            });
            ui.end_row();
            let label = ui.label("Width");
            let width = DragValue::new(&mut layout.width).range(1..=MAX_SIDE).suffix(" pixels");
            ui.add(widgets::number_field(width))
                .labelled_by(label.id)
                .on_hover_text("The file does not say. A wrong one shows as slanting stripes");
            ui.end_row();
        });
        let is_other_depth = layout.sample.bytes() != before.sample.bytes();
        if is_other_depth {
            layout.width = file.likeliest_width(layout.sample).unwrap_or(layout.width);
        }
        if *layout != before {
            let read = file.image(*layout);
            *misfit = read.as_ref().err().map(ToString::to_string);
            if let Ok(image) = read {
                if image.bits() != self.image.bits() {
                    self.mapping = image.usual_mapping();
                }
                self.image = image;
                self.picture = None;
            }
            ui.request_repaint();
        }
        if let Some(why) = misfit {
            ui.colored_label(ui.visuals().error_fg_color, &*why);
        }
        ui.separator();
    }

    fn options(&mut self, ui: &mut Ui) {
        self.raw_options(ui);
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
                ui.add(widgets::number_field(value.suffix(" m")))
                    .labelled_by(label.id)
                    .on_hover_text(tip);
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
