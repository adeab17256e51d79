//! Watching one of the Balance panel's games in the viewport, and leaving it again.

use egui::{Frame, Ui, UiBuilder};
use nightjar_app::theme;
use nightjar_defense::Plan;

use super::{Cx, controls};
use crate::{Mode, widgets};

/// Where the designer's own game was left for a bot's.
#[derive(Default)]
pub(super) struct Watching {
    /// The run, and its last tick before the bot's.
    left_at: Option<(u64, u64)>,
    was_running: bool,
}

impl Watching {
    /// Has a bot play `plan` in the viewport. The record keeps the game that was there.
    pub(super) fn begin(&mut self, cx: &mut Cx, plan: Plan, seed: u64) {
        if pilot(cx).is_none() {
            let tick = cx.play.session().and_then(|session| session.tick().checked_sub(1));
            self.was_running = cx.play.mode() == Mode::Running;
            self.left_at = tick.map(|tick| (cx.play.run(), tick));
        }
        controls::run(cx, move |state, world| state.hand_to_bot(plan.clone(), seed, world));
    }

    /// Says over the picture that the game is a bot's, beside the button that leaves it.
    pub(super) fn banner(&self, ui: &mut Ui, cx: &mut Cx) {
        let Some(plan) = pilot(cx) else { return };
        let text = format!("Watching a bot: {}", in_words(plan.towers.len(), plan.upgrades));
        let own_tick = self.left_at.filter(|(run, _)| *run == cx.play.run()).map(|(_, tick)| tick);
        let (leave, tip) = match own_tick {
            Some(_) => ("Back to my game", "Rewind to where you left your own game"),
            None => ("Stop watching", "End the bot's game"),
        };
        let room = ui.max_rect().shrink(8.0);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room.with_min_y(room.top() + 28.0)));
        let row = |ui: &mut Ui| {
            ui.colored_label(theme::WARNING, text);
            ui.button(leave).on_hover_text(tip).clicked()
        };
        if Frame::popup(ui.style()).show(&mut ui, |ui| ui.horizontal(row).inner).inner {
            if let Some(tick) = own_tick {
                cx.play.seek(tick);
            }
            // The record may no longer reach back to the designer's game.
            if pilot(cx).is_some() {
                cx.play.stop();
            } else if self.was_running {
                cx.play.start();
            }
        }
    }
}

fn pilot<'a>(cx: &'a Cx) -> Option<&'a Plan> {
    cx.play.session()?.state().pilot.as_deref()
}

/// Such as "3 towers with upgrades".
pub(super) fn in_words(towers: usize, upgrades: bool) -> String {
    let with = if upgrades { "with" } else { "without" };
    format!("{} {with} upgrades", widgets::count(towers, "tower"))
}
