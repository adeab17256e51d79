//! A few of a game's options as a row of buttons, each of which steps through its values.

use egui::{
    Align2, Button, FontId, Ui,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use nightjar_core::{
    Words,
    internal::toml,
    schema::{Field, Schema},
};
use serde_json::Value;

use super::{
    kept_in_view,
    options::{round_step, with_unit},
};
use crate::{
    LiveSettings, Preferences, theme,
    words::{self, OPTIONS, menus as text},
};

const HEIGHT: f32 = 44.0;

/// Shows the options with these `keys`. A change is saved at once.
pub(crate) fn option_buttons<T: Preferences>(
    ui: &mut Ui,
    keys: &[&str],
    kept: &mut LiveSettings<T>,
) {
    let (schema, mut tree) = (Schema::of::<T>(), toml::tree(&kept.value));
    if row(ui, keys, schema.fields(&Value::Null), &mut tree)
        && let Ok(changed) = serde_json::from_value(tree)
    {
        kept.value = changed;
        kept.keep();
    }
}

/// Returns whether `tree` has changed.
fn row(ui: &mut Ui, keys: &[&str], fields: &[Field], tree: &mut Value) -> bool {
    let words = &super::words(ui);
    let listed = keys.iter().filter_map(|key| fields.iter().find(|field| field.key == *key));
    let shown: Vec<_> = listed
        .filter_map(|field| Some((field, Cycle::of(words, field, &tree[&field.key])?)))
        .collect();
    if shown.is_empty() {
        return false;
    }
    let mut has_changed = false;
    ui.columns(shown.len(), |columns| {
        for (ui, (field, cycle)) in columns.iter_mut().zip(shown) {
            if button(ui, words::setting(words, &OPTIONS, field).0, &cycle) {
                tree[&field.key] = cycle.next;
                has_changed = true;
            }
        }
    });
    has_changed
}

/// An option's value in words, and the value that a click gives it.
struct Cycle<'a> {
    label: String,
    help: &'a str,
    next: Value,
}

impl<'a> Cycle<'a> {
    fn of(words: &'a Words, field: &'a Field, value: &Value) -> Option<Self> {
        let (_, help) = words::setting(words, &OPTIONS, field);
        Some(match &field.schema {
            Schema::Flag => {
                let is_on = value.as_bool()?;
                let label = words.get(if is_on { text::ON } else { text::OFF }).to_owned();
                Self { label, help, next: (!is_on).into() }
            }
            Schema::Number(range) => {
                let number = value.as_f64()?;
                let more =
                    (number + round_step(&(range.min..=range.max), range.whole)).min(range.max);
                let next = range.value(if number < range.max { more } else { range.min });
                Self { label: with_unit(number, &field.unit), help, next }
            }
            Schema::Choice(choices) => {
                let index = choices.iter().position(|choice| *value == *choice.name)?;
                let (label, own_help) = words::choice(words, &OPTIONS, field, &choices[index]);
                let next = choices[(index + 1) % choices.len()].name.as_str().into();
                Self { label, help: if own_help.is_empty() { help } else { own_help }, next }
            }
            _ => return None,
        })
    }
}

/// Returns whether it was clicked.
fn button(ui: &mut Ui, name: &str, Cycle { label, help, .. }: &Cycle<'_>) -> bool {
    let plate = Button::new("").fill(theme::PANEL).stroke((1.0, theme::LINE)).corner_radius(6);
    let button = kept_in_view(ui.add_sized([ui.available_width(), HEIGHT], plate));
    let accent = ui.visuals().hyperlink_color;
    let (inner, painter) = (button.rect.shrink2(vec2(10.0, 4.0)), ui.painter_at(button.rect));
    let line = |text: &str, size: f32, color| {
        let mut job =
            LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), color);
        job.wrap = TextWrapping::truncate_at_width(inner.width());
        painter.layout_job(job)
    };
    let arrow = if button.hovered() { accent } else { theme::MUTED };
    painter.galley(inner.min, line(name, 12.0, theme::MUTED), theme::MUTED);
    painter.galley(inner.min + vec2(0.0, 15.0), line(label, 16.0, theme::TEXT), theme::TEXT);
    painter.text(
        inner.right_top() + vec2(4.0, 0.0),
        Align2::RIGHT_TOP,
        "▸",
        FontId::proportional(12.0),
        arrow,
    );
    let button = button.accessible_name(format!("{name}: {label}"));
    if help.is_empty() { button } else { button.on_hover_text(*help) }.clicked()
}
