//! Going on after a panic in a game's view or tools, which leaves a frame half drawn.

use egui::{CentralPanel, Frame, RichText, Ui};
use nightjar_app::theme;
use nightjar_core::{Panicked, internal::catch_panic, run::RunError};

use super::{GameWorkspace, NOT_OPENED, Shell, problems};
use crate::{Tools, runs::not_opened, widgets};

impl<T: Tools> GameWorkspace<T> {
    /// Shows a frame. A panic in it is caught where its cause may be a run from a file, or code
    /// that can be fixed while the editor waits.
    pub(super) fn guarded_frame(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        if let Some(panic) = self.fault.clone() {
            return self.show_fault(ui, shell, &panic);
        }
        // The rules have been tried on such a run, but the view and the tools have not.
        let has_run = self.state.play.holds_opened_run() || self.opening.is_some();
        if !has_run && !shell.has_live_code {
            return self.frame(ui, shell);
        }
        let Err(panic) = catch_panic(|| self.frame(ui, shell)) else { return };
        self.state.documents.commit();
        ui.request_repaint();
        if shell.has_live_code {
            tracing::warn!("the game waits for new code: {}", panic.message);
            self.state.play.leave();
            self.queued.clear();
            self.fault = Some(panic);
            shell.platform.audio.hush();
            shell.platform.audio.music(None);
        } else {
            let run = self.state.play.opened().map_or("The run", |run| &run.name).to_owned();
            self.state.play.discard();

            shell.refuse(NOT_OPENED, not_opened(run, &RunError::unshown(&panic)));
        }
    }

    /// Takes the place of all the panels, since any of them may run the code that panics.
    fn show_fault(&mut self, ui: &mut Ui, shell: &mut Shell<'_>, panic: &Panicked) {
        let frame = Frame::new().fill(theme::PANEL).inner_margin(32);
        let (retries, stops) = CentralPanel::no_frame()
            .frame(frame)
            .show(ui, |ui| {
                ui.set_max_width(ui.available_width().min(720.0));
                ui.spacing_mut().item_spacing.y = 10.0;
                ui.heading(format!("The game's code panicked{}", problems::at_place(panic)));
                let message = RichText::new(widgets::shortened(&panic.message, 400)).monospace();
                ui.label(message.color(theme::ERROR));
                ui.label(
                    "Fix it and save, and the game goes on. The record and your edits are whole.",
                );
                let buttons = |ui: &mut Ui| {
                    (ui.button("Try again").clicked(), ui.button("Stop the game").clicked())
                };
                let clicked = ui.horizontal(buttons).inner;
                ui.label(
                    RichText::new(shell.status.code.clone().unwrap_or_default())
                        .color(theme::WARNING),
                );
                if !shell.code_problems.is_empty() {
                    problems::show(ui, shell.code_problems);
                }
                clicked
            })
            .inner;
        if retries || stops || !self.queued.is_empty() || self.opening.is_some() {
            self.fault = None;
            self.state.play.renew_view(shell.platform);
            ui.request_repaint();
        }
        if stops {
            self.state.play.discard();
        }
    }
}
