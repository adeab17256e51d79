//! The card of controls, as a touch screen has it.

use egui::{RichText, Ui};

use crate::{Side, TouchControl};

pub(super) fn show(ui: &mut Ui, controls: &[TouchControl], hints: &[(&str, &str)]) {
    let mut entry = |what: &str, how: &str| {
        ui.horizontal_wrapped(|ui| {
            ui.label(what);
            ui.weak(how);
        });
    };
    for (side, name) in [(Side::Left, "Left"), (Side::Right, "Right")] {
        let mut buttons = Vec::new();
        for control in controls {
            match control {
                TouchControl::Stick(own, ways) if *own == side => {
                    entry(&format!("{name} stick"), &ways.map(|way| way.label).join(", "));
                }
                TouchControl::Button(own, action) if *own == side => buttons.push(action.label),
                _ => {}
            }
        }
        if !buttons.is_empty() {
            entry(&format!("{name} thumb"), &buttons.join(", "));
        }
    }
    hints.iter().for_each(|(what, how)| entry(what, how));
    ui.separator();
    ui.label(
        RichText::new("Press a key or a gamepad's button to see its controls.").size(13.0).weak(),
    );
}
