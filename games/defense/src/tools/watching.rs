//! Watching one of the Balance panel's games in the viewport, and leaving it again.

use egui::{Frame, Ui, UiBuilder};
use nightjar_app::theme;

use super::{Cx, bots};
use crate::{Control, Plan};

/// Has a bot play `plan` in the viewport. The game that was there is set aside, with its record.
pub(super) fn begin(cx: &mut Cx, plan: Plan, seed: u64) {
    if pilot(cx).is_none() {
        cx.play.set_aside();
    }
    super::controls::run(cx, &Control::HandToBot { plan, seed });
}

/// Says over the picture that the game is a bot's, beside the button that leaves it.
pub(super) fn banner(ui: &mut Ui, cx: &mut Cx) {
    let Some(plan) = pilot(cx) else { return };
    let text = format!("Watching a bot: {}", bots::name_of(plan));
    let (leave, tip) = match cx.play.has_set_aside() {
        true => ("Back to my game", "Go back to where you left your own game"),
        false => ("Stop watching", "End the bot's game"),
    };
    let room = ui.max_rect().shrink(8.0);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room.with_min_y(room.top() + 28.0)));
    let row = |ui: &mut Ui| {
        ui.colored_label(theme::WARNING, text);
        ui.button(leave).on_hover_text(tip).clicked()
    };
    if Frame::popup(ui.style()).show(&mut ui, |ui| ui.horizontal(row).inner).inner {
        cx.play.take_back();
    }
}

fn pilot<'a>(cx: &'a Cx) -> Option<&'a Plan> {
    cx.play.session()?.state().pilot.as_deref()
}
