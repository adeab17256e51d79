//! The card of controls, as a touch screen has it.

use egui::{RichText, Ui};

use crate::{
    Side, TouchControl,
    words::{TOUCH_HINTS, action_label, hint, menus as text},
};

pub(super) fn show(ui: &mut Ui, controls: &[TouchControl], hints: &[(&str, &str)]) {
    let words = &super::words(ui);
    let mut entry = |what: &str, how: &str| {
        ui.horizontal_wrapped(|ui| {
            ui.label(what);
            ui.weak(how);
        });
    };
    let sides = [
        (Side::Left, text::LEFT_STICK, text::LEFT_THUMB),
        (Side::Right, text::RIGHT_STICK, text::RIGHT_THUMB),
    ];
    for (side, stick, thumb) in sides {
        let mut buttons = Vec::new();
        for control in controls {
            match control {
                TouchControl::Stick(own, ways) if *own == side => {
                    entry(words.get(stick), &ways.map(|way| action_label(words, way)).join(", "));
                }
                TouchControl::Button(own, action) if *own == side => {
                    buttons.push(action_label(words, *action))
                }
                _ => {}
            }
        }
        if !buttons.is_empty() {
            entry(words.get(thumb), &buttons.join(", "));
        }
    }
    for (what, how) in hints.iter().map(|line| hint(words, &TOUCH_HINTS, *line)) {
        entry(what, how);
    }
    ui.separator();
    ui.label(RichText::new(words.get(text::OTHER_DEVICES)).size(13.0).weak());
}
