//! The settings page, made from the settings' own types.

use egui::{Checkbox, Response, Slider, SliderClamping, Ui};
use nightjar_core::{
    internal::toml,
    schema::{Field, Schema},
};
use serde_json::Value;

use super::{kept_in_view, row};
use crate::{LiveSettings, Platform, Preferences, theme};

/// Shows the shared settings and a game's own. A change applies at once, and is saved on release.
pub fn settings_page<T: Preferences>(
    ui: &mut Ui,
    platform: &mut Platform,
    own: &mut LiveSettings<T>,
) {
    section(ui, own);
    section(ui, &mut platform.settings);
    section(ui, &mut platform.gamepad);
}

fn section<T: Preferences>(ui: &mut Ui, kept: &mut LiveSettings<T>) {
    let (schema, mut tree) = (Schema::of::<T>(), toml::tree(&kept.value));
    let fields = schema.fields(&tree);
    for field in fields {
        control(ui, field, &mut tree[&field.key]);
    }
    if let Ok(changed) = serde_json::from_value(tree) {
        kept.value = changed;
    }
    if !ui.input(|input| input.pointer.any_down()) {
        kept.keep();
    }
    if let Some(trouble) = kept.trouble() {
        ui.label(egui::RichText::new(trouble).size(13.0).color(theme::WARNING));
    }
    if !fields.is_empty() {
        ui.separator();
    }
}

fn control(ui: &mut Ui, field: &Field, value: &mut Value) {
    let mut labelled = |add: &mut dyn FnMut(&mut Ui) -> Response| {
        row(ui, &field.label, |ui, label| {
            label.clone().on_hover_text(&field.about);
            kept_in_view(add(ui)).labelled_by(label.id).on_hover_text(&field.about);
        });
    };
    match (&field.schema, &mut *value) {
        (Schema::Flag, Value::Bool(flag)) => {
            labelled(&mut |ui| ui.add(Checkbox::without_text(flag)))
        }
        (Schema::Number(range), _) => labelled(&mut |ui| {
            let mut number = value.as_f64().unwrap_or_default();
            let slider = Slider::new(&mut number, range.min..=range.max).suffix(&field.unit);
            let slider = slider.clamping(SliderClamping::Edits).max_decimals(2);
            ui.spacing_mut().interact_size.x = 68.0;
            let response = ui.add(if range.whole { slider.integer() } else { slider });
            *value = range.value(number);
            response
        }),
        (Schema::Choice(choices), Value::String(chosen)) => labelled(&mut |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            // The row runs from the right.
            for choice in choices.iter().rev() {
                let button =
                    ui.selectable_value(chosen, choice.name.clone(), choice.name.replace('_', " "));
                kept_in_view(button).on_hover_text(&choice.about);
            }
            ui.label("")
        }),
        // Anything else, such as the key bindings, has a page of its own.
        _ => {}
    }
}
