//! The Sculpt tool's part of the sidebar.

use std::ops::RangeInclusive;

use egui::{Button, DragValue, Ui};

use super::{EFFECT_KEYS, Sculptor, effect::Effect};
use crate::{viewport3d::radius, widgets};

const LEVEL_M: RangeInclusive<f32> = -200.0..=200.0;

impl Sculptor {
    /// The choice of brush, for the sidebar.
    pub fn options(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Brush");
        let effects = Effect::ALL.into_iter().zip(EFFECT_KEYS);
        widgets::tiles(ui, 3, 22.0, effects, |ui, size, (effect, key)| {
            let (name, help) = effect.about();
            let button =
                ui.add_sized(size, Button::new(name).selected(self.brush.effect == effect));
            if button.on_hover_text(format!("{help} ({})", key.name())).clicked() {
                self.brush.effect = effect;
            }
        });
        radius::slider(ui, &mut self.brush.radius_m);
        if self.brush.effect == Effect::Ramp {
            let how = || "Drag from one end to the other.".to_owned();
            return widgets::note(ui, self.ramp.map_or_else(how, |ramp| ramp.measures()));
        }
        let help = "How fast the brush works while the button is held";
        widgets::slider(ui, "Strength", &mut self.brush.strength_percent, 1.0..=100.0, "%", help);
        if self.brush.effect == Effect::Flatten {
            ui.horizontal(|ui| self.level_options(ui));
        }
    }

    fn level_options(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let mut is_fixed = self.brush.level_m.is_some();
        let tick = ui.checkbox(&mut is_fixed, "Height").accessible_name("Flatten to a set height");
        let help = "Level to this height, and not to that at which the stroke begins";
        if tick.on_hover_text(help).changed() {
            self.brush.level_m = is_fixed.then_some(0.0);
        }
        let mut level_m = self.brush.level_m.unwrap_or(0.0);
        let field = DragValue::new(&mut level_m).range(LEVEL_M).speed(0.05).max_decimals(3);
        let field = widgets::number_field(field.suffix(" m").clip_text(true));
        let field = ui.add_sized([62.0, ui.spacing().interact_size.y], field);
        // Typing the 0 that it shows changes no number, but still asks for that height.
        if field.changed() || widgets::entered(&field) {
            self.brush.level_m = Some(level_m);
        }
        field.accessible_name("Height value").on_hover_text("The height to level to");
        let pick = ui.add(Button::new("Pick").selected(self.is_picking));
        let help = "Click the ground to take its height. Shift-click does that at any time";
        self.is_picking ^= pick.accessible_name("Pick a height").on_hover_text(help).clicked();
    }
}
