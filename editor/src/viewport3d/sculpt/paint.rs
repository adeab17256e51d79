//! The Paint tool.

use std::ops::Deref;

use egui::{AtomExt, Button, Key, Modifiers, Rect, Ui, vec2};
use nightjar_app::theme;
use nightjar_core::{Color, DataFile};
use nightjar_scene::{GroundMaterial, WeightMap};

use super::{
    is_broken,
    paint_stroke::{PaintBrush, PaintStroke},
    under,
};
use crate::{
    EditContext, Tool, ValuePath,
    viewport3d::{Guides, ToolInput, radius},
    widgets,
};

const MATERIAL_KEYS: [Key; WeightMap::MATERIALS] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
/// The colours of the brush's ring. A material's own would vanish on it.
const PAINTING: Color = Color::hex(0xff9d14);
const ERASING: Color = Color::hex(0xff5a4f);
const SWATCH_PX: f32 = 16.0;

/// The brush that paints materials on the ground, and the stroke under way.
pub struct GroundPainter {
    material: usize,
    radius_m: f32,
    opacity_percent: f32,
    entry: super::FirstContact,
    stroke: Option<PaintStroke>,
}

impl Default for GroundPainter {
    fn default() -> Self {
        Self {
            material: 0,
            radius_m: 2.5,
            opacity_percent: 100.0,
            entry: Default::default(),
            stroke: None,
        }
    }
}

impl GroundPainter {
    /// The tool that it is.
    pub const TOOL: Tool = Tool {
        name: "Paint",
        icon: "🎨",
        key: Key::Y,
        help: "Drag to paint the ground. 1 to 4 pick a material, [ and ] size the brush, Shift erases.",
    };

    /// Paints the open map's file of type `F` for a frame, with one of that map's `materials`.
    pub fn work<F: DataFile + Deref<Target = WeightMap> + From<WeightMap>>(
        &mut self,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        materials: &[GroundMaterial],
        guides: &mut Guides,
    ) {
        if cx.tool != Self::TOOL || materials.is_empty() {
            self.stroke = None;
            return;
        }
        if input.has_keys {
            let pressed = |key| input.ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let mut keys = MATERIAL_KEYS.into_iter().take(materials.len());
            self.material = keys.position(pressed).unwrap_or(self.material);
            radius::resize_by_keys(input.ui, &mut self.radius_m);
        }
        let (ground, brush) = (&*input.map.terrain, self.brush(materials, input.shift));
        if let Some(at) = self.entry.place(input) {
            let (path, weights) = (F::path(cx.map), cx.documents.get::<F>(cx.map));
            if is_broken(cx, &path) {
                cx.notify(format!("{path} cannot be read. Fix it, or delete it."));
            } else {
                let weights = weights.as_deref().map(Deref::deref);
                self.stroke = Some(PaintStroke::begin(brush, weights, ground.size_m(), at));
            }
        }
        let at = input.pointer.and_then(|at| under(input, ground, at));
        let brush = self.stroke.as_ref().map_or(brush, |stroke| stroke.brush);
        if let Some(weights) = self.stroke.as_mut().zip(at).and_then(|(it, at)| it.extend(at)) {
            let step = match brush.material.and_then(|index| materials.get(index)) {
                Some(material) => format!("Paint {}", material.name),
                None => "Erase paint".to_owned(),
            };
            cx.documents.put(cx.map, &step, F::from(weights));
        }
        if !input.is_down {
            self.stroke = None;
        }
        if let Some(at) = at {
            let color = if brush.material.is_some() { PAINTING } else { ERASING };
            guides.brush(input.map, at, brush.radius_m, color);
        }
    }

    /// The chosen material's place in `materials`, which may have become fewer.
    fn chosen(&self, materials: &[GroundMaterial]) -> usize {
        self.material.min(materials.len().saturating_sub(1))
    }

    fn brush(&self, materials: &[GroundMaterial], erases: bool) -> PaintBrush {
        PaintBrush {
            material: (!erases).then(|| self.chosen(materials)),
            radius_m: self.radius_m,
            opacity: self.opacity_percent / 100.0,
        }
    }

    /// The palette and the brush, for the sidebar. `list` is where the map's file has its `materials`.
    pub fn options(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        materials: &[GroundMaterial],
        list: &ValuePath,
    ) {
        widgets::section(ui, "Materials");
        let chosen = self.chosen(materials);
        let entries = materials.iter().zip(MATERIAL_KEYS).enumerate();
        widgets::tiles(ui, 2, 26.0, entries, |ui, size, (index, (material, key))| {
            let name = widgets::in_words(&material.name);
            let room = "".atom_size(vec2(SWATCH_PX + 3.0, SWATCH_PX));
            let button = Button::new((room, name.as_str().atom_shrink(true), egui::Atom::grow()));
            let button = button.selected(index == chosen).truncate().min_size(size);
            let tile = ui.allocate_ui(size, |ui| ui.add(button)).inner;
            let middle = tile.rect.left_center() + vec2(5.0 + SWATCH_PX / 2.0, 0.0);
            let swatch = Rect::from_center_size(middle, vec2(SWATCH_PX, SWATCH_PX));
            ui.painter().rect_filled(swatch, 3, theme::color(material.color));
            let tile = tile.accessible_name(format!("{name} material"));
            if tile
                .on_hover_text(format!("Paint with {} ({})", material.name, key.name()))
                .clicked()
            {
                self.material = index;
            }
        });
        let edit = ui.add_sized([ui.available_width(), 22.0], Button::new("Edit the material"));
        if edit.on_hover_text("Show its name, colour and look in the inspector").clicked() {
            cx.selection
                .show(ValuePath { file: list.file.clone(), field: list.field.join(chosen) });
            ui.request_repaint();
        }
        widgets::section(ui, "Brush");
        radius::slider(ui, &mut self.radius_m);
        let help = "How much one stroke covers. Less leaves patches";
        widgets::slider(ui, "Opacity", &mut self.opacity_percent, 1.0..=100.0, "%", help);
    }
}
