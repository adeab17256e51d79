//! The settings page, made from the settings' own types.

use std::ops::RangeInclusive;

use egui::{Button, Checkbox, Label, Response, RichText, Slider, SliderClamping, Ui, Vec2, vec2};
use nightjar_core::{
    WordGroup,
    internal::toml,
    schema::{Field, Schema},
};
use serde_json::Value;

use super::{is_touched, kept_in_view, row};
use crate::{
    LiveSettings, Platform, Preferences, theme,
    words::{self, OPTIONS, SETTINGS, menus as text},
};

/// The size of a button for a thumb.
const THUMB: Vec2 = vec2(48.0, 34.0);

/// Shows the shared settings and a game's own. A change applies at once, and is saved on release.
pub fn settings_page<T: Preferences>(
    ui: &mut Ui,
    platform: &mut Platform,
    own: &mut LiveSettings<T>,
) {
    if is_touched(ui) {
        ui.spacing_mut().interact_size.y = THUMB.y;
        ui.spacing_mut().icon_width = 26.0;
    }
    section(ui, &OPTIONS, own);
    section(ui, &SETTINGS, &mut platform.settings);
    ui.label(RichText::new(super::say(ui, text::GAMEPAD)).size(13.5).weak());
    section(ui, &SETTINGS, &mut platform.gamepad);
}

fn section<T: Preferences>(ui: &mut Ui, group: &WordGroup, kept: &mut LiveSettings<T>) {
    let (schema, mut tree) = (Schema::of::<T>(), toml::tree(&kept.value));
    let fields = schema.fields(&tree);
    for field in fields {
        control(ui, group, field, &mut tree[&field.key]);
    }
    if let Ok(changed) = serde_json::from_value(tree) {
        kept.value = changed;
    }
    if !ui.input(|input| input.pointer.any_down()) {
        kept.keep();
    }
    if let Some(trouble) = kept.trouble() {
        ui.label(RichText::new(trouble).size(13.0).color(theme::WARNING));
    }
    if !fields.is_empty() {
        ui.separator();
    }
}

fn control(ui: &mut Ui, group: &WordGroup, field: &Field, value: &mut Value) {
    let words = &super::words(ui);
    let (name, help) = words::setting(words, group, field);
    let mut labelled = |add: &mut dyn FnMut(&mut Ui) -> Response| {
        row(ui, name, |ui, label| {
            label.clone().on_hover_text(help);
            kept_in_view(add(ui)).labelled_by(label.id).on_hover_text(help);
        });
    };
    match (&field.schema, &mut *value) {
        (Schema::Flag, Value::Bool(flag)) => {
            labelled(&mut |ui| ui.add(Checkbox::without_text(flag)))
        }
        (Schema::Number(range), _) => labelled(&mut |ui| {
            let mut number = value.as_f64().unwrap_or_default();
            if is_touched(ui) {
                let response =
                    stepper(ui, &mut number, range.min..=range.max, range.whole, &field.unit);
                *value = range.value(number);
                return response;
            }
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
                let (label, help) = words::choice(words, group, field, choice);
                kept_in_view(ui.selectable_value(chosen, choice.name.clone(), label))
                    .on_hover_text(help);
            }
            ui.label("")
        }),
        // Anything else, such as the key bindings, has a page of its own.
        _ => {}
    }
}

/// Less and more, in place of a slider, which would take a swipe that is meant to scroll the page.
fn stepper(
    ui: &mut Ui,
    number: &mut f64,
    range: RangeInclusive<f64>,
    is_whole: bool,
    unit: &str,
) -> Response {
    let step = round_step(&range, is_whole);
    // The row runs from the right.
    let more = ui.add_sized(THUMB, Button::new("+"));
    let shown = ui.add_sized(THUMB, Label::new(with_unit(*number, unit)));
    let less = ui.add_sized(THUMB, Button::new("−"));
    let steps = f64::from(more.clicked()) - f64::from(less.clicked());
    if steps != 0.0 {
        *number = (*number + steps * step).clamp(*range.start(), *range.end());
    }
    shown
}

/// A round step, of which the range has from 10 to 50.
pub(super) fn round_step(range: &RangeInclusive<f64>, is_whole: bool) -> f64 {
    let tenth = (range.end() - range.start()) / 10.0;
    let power = 10_f64.powf(tenth.log10().floor());
    let step = if 5.0 * power <= tenth { 5.0 * power } else { power };
    step.max(if is_whole { 1.0 } else { 0.01 })
}

pub(super) fn with_unit(number: f64, unit: &str) -> String {
    format!("{}{unit}", (number * 100.0).round() / 100.0)
}
