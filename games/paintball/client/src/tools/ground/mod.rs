//! The Sculpt tool.

mod brush;
mod dialogs;
mod height_image;

use egui::{Key, Modifiers, Ui};
use glam::Vec3Swizzles;
use nightjar_core::{Color, DataFile};
use nightjar_editor::widgets;
use nightjar_paintball_rules::data::Sculpt;

use super::{
    Cx, ToolInput,
    panels::controls::{self, RADIUS_M},
    scene::Overlay3d,
};

pub use brush::{Brush, Effect, Stroke};
pub(super) use dialogs::HeightmapDialogs;

const EFFECT_KEYS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
/// A stroke starts as if the button had been down this long, so that a click leaves a mark.
const FIRST_DAB_S: f32 = 0.1;
/// A frame that took longer than this does no more.
const LONGEST_DAB_S: f32 = 0.25;

/// The brush, and the stroke under way.
#[derive(Default)]
pub(super) struct Sculptor {
    pub dialogs: HeightmapDialogs,
    brush: Brush,
    stroke: Option<Stroke>,
    strokes: u32,
    dabbed_at_s: f64,
}

impl Sculptor {
    pub(super) fn work(&mut self, input: &ToolInput<'_>, cx: &mut Cx<'_>, overlay: &mut Overlay3d) {
        if input.has_keys {
            let pressed = |key| input.ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let picked = Effect::ALL.into_iter().zip(EFFECT_KEYS).find(|(_, key)| pressed(*key));
            self.brush.effect = picked.map_or(self.brush.effect, |(effect, _)| effect);
            controls::resize_by_keys(input.ui, &mut self.brush.radius_m);
        }
        let effect = if input.shift { self.brush.effect.reversed() } else { self.brush.effect };
        let under = |ground: &nightjar_paintball_rules::physics::Terrain, at| {
            Some(ground.cast(input.lens.ray(at))?.point.xz())
        };
        let now_s = input.ui.input(|input| input.time);
        if let Some(at) = input.pressed_at.and_then(|at| under(&input.editable.terrain, at)) {
            self.stroke = self.begin(
                cx,
                Stroke::begin(Brush { effect, ..self.brush }, input.editable, at, self.strokes),
            );
            self.dabbed_at_s = now_s - f64::from(FIRST_DAB_S);
        }
        let ground = self.stroke.as_ref().map_or(&*input.editable.terrain, Stroke::first_ground);
        let at = input.pointer.and_then(|at| under(ground, at));
        let time_s = (now_s - self.dabbed_at_s) as f32;
        if let Some((stroke, at)) = self.stroke.as_mut().zip(at) {
            stroke.extend(cx.documents, cx.map, at, time_s.min(LONGEST_DAB_S));
            self.dabbed_at_s = now_s;
        }
        if !input.is_down {
            self.rest();
        } else if self.stroke.is_some() {
            input.ui.request_repaint();
        }
        if let Some(at) = at {
            overlay.contours(input.editable, at, self.brush.radius_m);
            overlay.brush(input.editable, at, self.brush.radius_m, color(effect));
        }
    }

    /// Lets go of a stroke.
    pub(super) fn rest(&mut self) {
        self.stroke = None;
    }

    fn begin(&mut self, cx: &mut Cx<'_>, stroke: Stroke) -> Option<Stroke> {
        if is_layer_broken(cx) {
            return None;
        }
        self.strokes += 1;
        Some(stroke)
    }

    pub(super) fn options(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        widgets::section(ui, "Brush");
        controls::tiles(
            ui,
            3,
            22.0,
            Effect::ALL.into_iter().zip(EFFECT_KEYS),
            |ui, size, (effect, key)| {
                let (name, help) = effect.about();
                let button = egui::Button::new(name).selected(self.brush.effect == effect);
                if ui
                    .add_sized(size, button)
                    .on_hover_text(format!("{help} ({})", key.name()))
                    .clicked()
                {
                    self.brush.effect = effect;
                }
            },
        );
        controls::slider(
            ui,
            "Radius",
            &mut self.brush.radius_m,
            RADIUS_M,
            " m",
            controls::RADIUS_HELP,
        );
        let strength = &mut self.brush.strength_percent;
        controls::slider(
            ui,
            "Strength",
            strength,
            1.0..=100.0,
            "%",
            "How fast the brush works while the button is held",
        );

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
        controls::tiles(ui, 2, 22.0, actions, |ui, size, (name, help, open)| {
            if ui.add_sized(size, egui::Button::new(name)).on_hover_text(help).clicked() {
                open(&mut self.dialogs, cx);
            }
        });
    }
}

/// Whether the map has a layer that cannot be read, which the designer is then told. Taking it for
/// level ground would write over heights that another program may yet fix.
fn is_layer_broken(cx: &mut Cx<'_>) -> bool {
    let (path, parsed) = (Sculpt::path(cx.map), cx.documents.parsed());
    let is_broken = parsed.paths().any(|other| other == path) && !parsed.parses(&path);
    if is_broken {
        let name = widgets::file_name(&path);
        cx.notify(format!("{name} cannot be read. Fix it, or import other heights."));
    }
    is_broken
}

fn color(effect: Effect) -> Color {
    Color::hex(match effect {
        Effect::Raise => 0x1f86ff,
        Effect::Lower => 0xff5a4f,
        Effect::Smooth => 0x10b8a6,
        Effect::Flatten => 0xff9d14,
        Effect::Noise => 0xa85cff,
    })
}
