//! Controls that fit the narrow sidebar.

use std::ops::RangeInclusive;

use egui::{DragValue, Label, Slider, SliderClamping, Ui, Vec2, vec2};

use super::number_field;

const GAP: f32 = 4.0;
const LABEL_WIDTH: f32 = 54.0;
const VALUE_WIDTH: f32 = 50.0;

/// Lays `items` out in rows of `columns` that fill the width.
pub fn tiles<T>(
    ui: &mut Ui,
    columns: usize,
    height: f32,
    items: impl IntoIterator<Item = T>,
    mut tile: impl FnMut(&mut Ui, Vec2, T),
) {
    let size = vec2(((ui.available_width() + GAP) / columns as f32 - GAP).floor(), height);
    let mut items = items.into_iter().peekable();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.spacing_mut().button_padding.x = 2.0;
        while items.peek().is_some() {
            ui.horizontal(|ui| items.by_ref().take(columns).for_each(|item| tile(ui, size, item)));
        }
    });
}

/// A row of a name, a slider and a number. A wide range of lengths is spread logarithmically.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    unit: &str,
    help: &str,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 2.0;
        let (height, is_length) = (ui.spacing().interact_size.y, unit == " m");
        let label = ui.allocate_ui(vec2(LABEL_WIDTH, height), |ui| {
            ui.set_min_width(LABEL_WIDTH);
            ui.add(Label::new(name).truncate()).on_hover_text(help)
        });
        let decimals = usize::from(is_length);
        ui.spacing_mut().slider_width = (ui.available_width() - VALUE_WIDTH - GAP).max(20.0);
        let slider =
            Slider::new(value, range.clone()).logarithmic(is_length).max_decimals(decimals);
        // Otherwise it would round what has been typed beside it.
        let slider = slider.clamping(SliderClamping::Edits);
        ui.add(slider.show_value(false)).labelled_by(label.inner.id).on_hover_text(help);
        let number = DragValue::new(value).range(range).speed(if is_length { 0.1 } else { 1.0 });
        let number = number.min_decimals(decimals).max_decimals(2).suffix(unit).clip_text(true);
        let number = ui.add_sized([VALUE_WIDTH, height], number_field(number));
        number.accessible_name(format!("{name} value")).on_hover_text(help);
    });
}
