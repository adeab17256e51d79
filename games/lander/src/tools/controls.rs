//! The test controls, and the pin.

use egui::Ui;
use nightjar_core::Rules;
use nightjar_editor::{Mode, widgets};
use serde::{Deserialize, Serialize};

use super::{Cx, SLOT, edits};
use crate::{Lander, data::Stage, rules::Practice};

/// What the designer has asked for. It outlasts restarts, which begin with none of it.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Controls {
    practice: Practice,
    autopilot: bool,
}

impl Controls {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        widgets::section(ui, "Test");
        let Practice { unlimited_lives, repeat_stage, .. } = &mut self.practice;
        for (flag, label, tip) in [
            (
                &mut cx.play.keeps_seed,
                "Keep the seed",
                "Every try and restart has the same slots, headings and wobble",
            ),
            (unlimited_lives, "Unlimited lives", "A crash costs nothing"),
            (repeat_stage, "Repeat this stage", "A docking leads to the same stage again"),
            (&mut self.autopilot, "Autopilot", "The autopilot flies, with the player's three keys"),
        ] {
            ui.checkbox(flag, label).on_hover_text(tip);
        }
    }

    /// Brings the game into line with the controls.
    pub(super) fn apply(&self, cx: &mut Cx) {
        if cx.play.runner().is_some_and(|runner| runner.pilot.is_some() != self.autopilot)
            && let Some(runner) = cx.play.runner_mut()
        {
            runner.pilot = self.autopilot.then(|| Box::new(Lander::bot) as _);
        }
        let wanted = Practice { keep_seed: cx.play.keeps_seed, ..self.practice };
        // Amending a rewound game would take over, and forget what came later.
        let live = cx
            .play
            .session()
            .filter(|session| !session.is_rewound() && cx.play.mode() != Mode::Stopped);
        if live.is_some_and(|session| session.state().practice != wanted) {
            cx.play.control(&wanted);
        }
    }
}

/// The button in a slot's row that pins the true body to it.
pub(super) fn pin_button(ui: &mut Ui, cx: &mut Cx, stage: &str, slot: usize) {
    let is_pinned = cx
        .documents
        .get::<Stage>(stage)
        .is_some_and(|stage| stage.slots.get(slot).is_some_and(|slot| slot.pinned));
    let name = format!(
        "{} slot {}",
        if is_pinned { "Unpin the true body from" } else { "Pin the true body to" },
        slot + 1
    );
    let button = ui.scope(|ui| {
        let color = if is_pinned {
            widgets::accent(ui)
        } else {
            ui.visuals().weak_text_color().gamma_multiply(0.5)
        };
        ui.visuals_mut().override_text_color = Some(color);
        widgets::icon_button(ui, SLOT.icon, &name)
    });
    if button.inner.clicked() {
        cx.documents.edit(stage, "Pin the body", |stage| edits::toggle_pin(stage, slot));
    }
}
