//! The editor's part in live code: saying how the build goes, handing over, and taking over.

use std::{cell::Cell, io, path::PathBuf, process::Command, rc::Rc, time::SystemTime};

use egui::{Ui, ViewportCommand};
use nightjar_app::WindowPlace;

use super::Editor;
use crate::live_code::{BuildStatus, Handover, LiveCode, Successor};

/// Live code, in an editor that has it.
pub(super) struct Code {
    pub live: LiveCode,
    build_status: BuildStatus,
    /// The bottom tab that was open before errors brought up Problems.
    tab_before_errors: Option<String>,
    /// For whoever runs the window to start, once that has closed.
    successor: Rc<Cell<Option<Successor>>>,
}

impl Editor {
    /// Takes over from the last build, if there was one, and follows the code from here on.
    pub(crate) fn with_live_code(
        mut self,
        context: &egui::Context,
        handover: Option<io::Result<Handover>>,
        successor: Rc<Cell<Option<Successor>>>,
    ) -> Self {
        let handover = handover.transpose().unwrap_or_else(|error| {
            // Unsaved work is then offered as it is after a crash.
            self.status.say(format!("The game and undo history were not carried over: {error}."));
            None
        });
        let live = LiveCode::start(context, handover.as_ref().map(|it| it.built_from));
        self.code = live.map(|live| Code {
            live,
            build_status: BuildStatus::Idle,
            tab_before_errors: None,
            successor,
        });
        if let Some((handover, open)) = handover.zip(self.open.as_mut()) {
            context.set_zoom_factor(handover.zoom);
            open.restore(&handover.game, handover.workspaces);
            self.status.say("The new code is running.");
            self.announces_code = true;
            context.request_repaint();
        }
        self
    }

    /// Builds saved code, and hands over to it as soon as that would cut nothing short.
    pub(super) fn update_live_code(&mut self, ui: &Ui) {
        // Scripts wait for this line, so it comes once a frame has been drawn.
        if ui.cumulative_frame_nr() > 0 && std::mem::take(&mut self.announces_code) {
            tracing::info!("the new code is running");
        }
        let obstacle = self.obstacle_to_new_code(ui);
        let Some(code) = &mut self.code else { return };
        let build_status = code.live.update(
            ui.ctx(),
            self.open.as_ref().filter(|open| !open.project.is_gone()).map(|open| &*open.root),
        );
        if std::mem::replace(&mut code.build_status, build_status) != build_status {
            ui.request_repaint();
            if build_status == BuildStatus::Failed {
                let tab = std::mem::replace(
                    &mut self.preferences.layout.tab,
                    crate::workspace::PROBLEMS.name.to_owned(),
                );
                code.tab_before_errors.get_or_insert(tab);
            }
        }
        self.status.code = match (build_status, obstacle) {
            (BuildStatus::Idle, _) | (BuildStatus::Built, None) => None,
            (BuildStatus::Building, _) => Some("Building the new code…".to_owned()),
            (BuildStatus::Failed, _) => Some("The old code is still running.".to_owned()),
            (BuildStatus::Built, Some(what)) => {
                Some(format!("The new code waits for {what} to end."))
            }
        };
        let is_free = build_status == BuildStatus::Built && obstacle.is_none();
        let Some((program, built_from)) = is_free.then(|| code.live.take_built()).flatten() else {
            return;
        };
        match (self.hand_over(ui, program, built_from), &mut self.code) {
            (Ok(successor), Some(code)) => {
                code.successor.set(Some(successor));
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
            (Err(error), Some(code)) => {
                code.live.fail(format!("the new code cannot take over: {error}"))
            }
            (_, None) => {}
        }
    }

    fn obstacle_to_new_code(&self, ui: &Ui) -> Option<&'static str> {
        let open = self.open.as_ref();
        let is_asking = self.dialog.is_some() || open.is_some_and(|open| open.orphan.is_some());
        let workspaces = open.into_iter().flat_map(|open| &open.workspaces);
        let mut busy = workspaces.filter_map(|workspace| workspace.is_busy_with());
        // A window that is not in front keeps the focus on a field, but nobody types there.
        let is_typing = self.is_typing && ui.input(|input| input.focused);
        let is_gone = open.is_some_and(|open| open.project.is_gone());
        busy.next().or((is_asking || is_typing || is_gone).then_some("what you are doing"))
    }

    fn hand_over(
        &mut self,
        ui: &Ui,
        program: PathBuf,
        built_from: SystemTime,
    ) -> io::Result<Successor> {
        let (game, workspaces) = self.open.as_mut().map(|open| open.suspend()).unwrap_or_default();
        let (place, zoom) = (WindowPlace::of(ui.ctx()), ui.zoom_factor());
        let path = Handover { place, zoom, built_from, game, workspaces }.write()?;
        if let Some(tab) = self.code.as_mut().and_then(|code| code.tab_before_errors.take()) {
            self.preferences.layout.tab = tab;
        }
        self.stored.store(&mut self.preferences);
        let mut command = Command::new(program);
        command.args(["edit", "--handover"]).arg(path);
        if let Some(open) = &self.open {
            command.arg("--project").arg(&open.root);
        }
        command.args(self.options.listen.map(|address| format!("--listen={address}")));
        Ok(Successor(command))
    }
}
