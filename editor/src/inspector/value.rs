//! The control for one plain value. Each returns the new value if the designer changed it.

use std::cell::Cell;

use egui::{Checkbox, ComboBox, DragValue, Key, Response, RichText, TextEdit, Ui, vec2};
use nightjar_core::{
    Color,
    schema::{Number, Text, Variant},
};
use serde_json::Value;

use crate::widgets::{in_words, parse_number, shortened};

/// How far the pointer travels, in points, to double a number.
const POINTS_TO_DOUBLE: f64 = 120.0;
/// How far it travels to cross the whole range of a number that can be negative.
const POINTS_ACROSS_RANGE: f64 = 1000.0;

/// A text that may be longer than this gets more than one line.
const LINE_CHARS: usize = 64;

/// A control's response, and the value that it was changed to.
pub(super) type Edited = (Response, Option<Value>);

/// Where a control puts the reason why it could not take what was typed.
pub(super) type Refusal = Cell<Option<String>>;

/// What stands for a value that differs among the selected objects. The controls take `None` for one.
pub(super) const MIXED: &str = "Mixed";
/// The same where there is little room.
const MIXED_NUMBER: &str = "—";

/// How a number's field is shown.
pub(super) struct NumberLook<'a> {
    /// What stands before the number. May be empty, as may the unit.
    pub axis: RichText,
    pub unit: &'a str,
    pub width: f32,
    pub is_mixed: bool,
}

pub(super) fn flag(ui: &mut Ui, value: Option<&Value>) -> Edited {
    let mut on = value.is_some_and(|value| value == true);
    let response = ui.add(Checkbox::new(&mut on, "").indeterminate(value.is_none()));
    let changed = response.changed().then(|| on.into());
    (response, changed)
}

pub(super) fn number(
    ui: &mut Ui,
    value: &Value,
    schema: &Number,
    NumberLook { axis, unit, width, is_mixed }: NumberLook<'_>,
    refusal: &Refusal,
) -> Edited {
    let before = value.as_f64().unwrap_or(schema.min);
    let text = |number| if is_mixed { MIXED_NUMBER.to_owned() } else { spell(number) };
    let (mut number, shown, is_typed) = (before, text(before), Cell::new(false));
    let control = DragValue::new(&mut number)
        .range(schema.min..=schema.max)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(speed(before, schema))
        .custom_formatter(|number, _| text(number))
        // Entering a field and leaving it must not round or clamp what it holds.
        .custom_parser(|typed| {
            let read = (typed != shown).then(|| read_number(typed, schema))?;
            is_typed.set(read.is_ok());
            read.map_err(|why| refusal.set(Some(why))).ok()
        })
        .prefix(axis)
        .suffix(if unit.is_empty() || unit == "°" { unit.to_owned() } else { format!(" {unit}") })
        .clip_text(true)
        .min_size(vec2(width, ui.spacing().interact_size.y));
    let mut response = ui.add(control);
    if is_mixed {
        response = response.on_hover_text("The selected objects differ. A change sets them all");
    }
    let is_changed = number != before || (is_mixed && is_typed.get());
    (response, is_changed.then(|| schema.value(number)))
}

fn read_number(typed: &str, schema: &Number) -> Result<f64, String> {
    let number = parse_number(typed).map_err(|error| error.refusal(typed))?;
    if (schema.min..=schema.max).contains(&number) {
        return Ok(number);
    }
    let (typed, range) = (shortened(typed, 24), schema.range_in_words());
    Err(format!("{typed} is not {range}, so nothing changed."))
}

fn refuse(typed: &str, wanted: &str, example: &str) -> String {
    format!(
        "\"{}\" is not {wanted}, so nothing changed. Write it like {example}.",
        shortened(typed, 24)
    )
}

/// How much a point of dragging changes a number.
fn speed(number: f64, schema: &Number) -> f64 {
    let range = schema.max - schema.min;
    // Amounts are tuned in proportion to their size, and positions evenly.
    let speed = match schema.min < 0.0 {
        true => (range / POINTS_ACROSS_RANGE).min(1.0),
        false => number.abs().max((range / 100.0).min(1.0)) / POINTS_TO_DOUBLE,
    };
    speed.max(if schema.whole { 0.1 } else { f64::EPSILON })
}

/// A number to seven significant digits, which hides the noise of binary fractions.
pub(crate) fn spell(number: f64) -> String {
    match format!("{number:.6e}").parse::<f64>() {
        Ok(rounded) if number.fract() != 0.0 => rounded.to_string(),
        _ => number.to_string(),
    }
}

pub(super) fn text(ui: &mut Ui, value: Option<&Value>, schema: &Text, width: f32) -> Edited {
    let before = value.and_then(Value::as_str).unwrap_or_default();
    let id = ui.make_persistent_id("text");
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| before.to_owned());
    // A sentence wraps, but Enter still ends it.
    let field = match schema.max_chars > LINE_CHARS {
        true => TextEdit::multiline(&mut typed).desired_rows(1).return_key(None),
        false => TextEdit::singleline(&mut typed),
    };
    let field = if value.is_none() { field.hint_text(MIXED) } else { field };
    let field = field.id(id).char_limit(schema.max_chars.max(before.len()));
    let response = ui.add_sized([width, ui.spacing().interact_size.y], field);
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        response.surrender_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return (response, None);
    }
    let done = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    (response, (done && typed != before).then(|| typed.into()))
}

/// The button shows `value` even where the objects share none.
pub(super) fn color(
    ui: &mut Ui,
    (value, shared): (&Value, Option<&Value>),
    name: &str,
    width: f32,
    refusal: &Refusal,
) -> Edited {
    let spelt = value.as_str().unwrap_or_default();
    let Color(mut rgba) = spelt.parse().unwrap_or(Color::WHITE);
    let button = ui.color_edit_button_srgba_unmultiplied(&mut rgba);
    let rest = width - button.rect.width() - ui.spacing().item_spacing.x;
    let (field, typed) =
        text(ui, shared, &Text { min_chars: 0, max_chars: 9, names: None, name_of: None }, rest);
    field
        .accessible_name(format!("{name} as text"))
        .on_hover_text("The colour as #rrggbb or #rrggbbaa");
    let typed = typed.as_ref().and_then(Value::as_str).and_then(|typed| {
        let refused = |_: &_| refusal.set(Some(refuse(typed, "a colour", "#40c0ff")));
        typed.parse::<Color>().inspect_err(refused).ok()
    });
    let color = typed.or(button.changed().then_some(Color(rgba)));
    (button, color.map(|color| color.to_string().into()))
}

/// A drop-down of the variants of an enum.
pub(super) fn choice(
    ui: &mut Ui,
    value: Option<&Value>,
    variants: &[Variant],
    width: f32,
) -> Edited {
    let option = |variant: &Variant| (variant.name.clone(), variant.about.clone());
    drop_down(ui, value, in_words, || variants.iter().map(option).collect(), width)
}

/// A drop-down of the names of other things in the game's data.
pub(super) fn name(
    ui: &mut Ui,
    value: Option<&Value>,
    names: impl Fn() -> Vec<String>,
    width: f32,
) -> Edited {
    let options = || names().into_iter().map(|name| (name, String::new())).collect();
    drop_down(ui, value, str::to_owned, options, width)
}

fn drop_down(
    ui: &mut Ui,
    value: Option<&Value>,
    label: fn(&str) -> String,
    options: impl Fn() -> Vec<(String, String)>,
    width: f32,
) -> Edited {
    let current = value.and_then(Value::as_str).unwrap_or_default();
    let mut picked = None;
    let list = |ui: &mut Ui| {
        for (name, about) in options() {
            let response = ui.selectable_label(name == current, label(&name));
            let response = if about.is_empty() { response } else { response.on_hover_text(about) };
            if response.clicked() {
                picked = (name != current).then(|| name.into());
                ui.close();
            }
        }
    };
    let text = value.map_or_else(|| RichText::new(MIXED).weak(), |_| label(current).into());
    let combo = ComboBox::from_id_salt("choice").selected_text(text);
    let shown = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| {
        combo.width(width).truncate().show_ui(ui, list).response
    });
    (shown.inner, picked)
}
