//! A number that can be dragged, or typed as a sum.

use std::{cell::Cell, rc::Rc, time::Duration};

use egui::{DragValue, Response, RichText, Ui, Widget};

use super::parse_number;

/// How long a refusal stays beside its field.
const REFUSAL_S: f64 = 5.0;

/// `drag` as a field that takes sums, applies them on Enter or on leaving it, and says why it
/// refuses one: `ui.add(number_field(DragValue::new(&mut height_m)))`.
pub fn number_field(drag: DragValue<'_>) -> impl Widget {
    move |ui: &mut Ui| {
        let refusal = Rc::new(Cell::new(None));
        let refused = refusal.clone();
        let parse = move |typed: &str| {
            parse_number(typed).map_err(|error| refused.set(Some(error.refusal(typed)))).ok()
        };
        let response = ui.add(drag.update_while_editing(false).custom_parser(parse));
        explain_refusal(ui, &response, refusal.take());
        response
    }
}

fn explain_refusal(ui: &Ui, field: &Response, new: Option<String>) {
    let (id, now_s) = (field.id.with("refusal"), ui.input(|input| input.time));
    if let Some(why) = new {
        ui.data_mut(|data| data.insert_temp(id, (why, now_s + REFUSAL_S)));
    }
    match ui.data(|data| data.get_temp::<(String, f64)>(id)) {
        Some((why, until_s)) if now_s < until_s && !field.has_focus() && !field.changed() => {
            field.show_tooltip_text(RichText::new(why).color(ui.visuals().error_fg_color));
            ui.request_repaint_after(Duration::from_secs_f64(until_s - now_s));
        }
        Some(_) => ui.data_mut(|data| data.remove::<(String, f64)>(id)),
        None => {}
    }
}
