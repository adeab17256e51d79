//! One frame of a workspace: its panels in order, and then what they have asked for.

use egui::Ui;

use super::{GameWorkspace, Shell, WorkspaceState, problems};
use crate::{Tool, Tools, ViewportCommands, context::Requests, sheet::PasteDialog};

impl<T: Tools> GameWorkspace<T> {
    pub(super) fn frame(&mut self, ui: &mut Ui, shell: &mut Shell<'_>) {
        self.state.documents.begin();
        self.state.is_guest = self.state.play.is_online() && self.online.is_guest();
        self.apply_documents(shell);
        self.finish_opening(ui, shell);
        let panic = self.state.play.panic().map(problems::of_panic);
        let others = shell.code_problems.iter().cloned().chain(panic);
        self.state.validation.set_others(others.chain(shell.platform.problems()).collect());
        let look = |workspace: &Self| {
            let WorkspaceState { documents, validation, selection, play, tool, .. } =
                &workspace.state;
            let selected = (selection.items().len(), selection.items().last().cloned());
            (documents.revision(), validation.problems().len(), selected, play.mode(), *tool)
        };
        let before = look(self);
        self.read_keys(ui, shell);
        self.side_panel(ui, shell);
        self.fit.update(&self.state.documents, &self.state.map);
        self.bottom_panel(ui, shell);
        self.sidebar(ui, shell);
        self.state.selection.track(&self.state.documents);
        self.banner.show(ui, &mut self.state.documents);
        self.compare_data(ui);
        self.name_map(ui);
        self.paste_table(ui);
        for action in std::mem::take(&mut self.queued) {
            self.act(action, ui, shell);
        }
        self.tools.update(ui, &mut self.state.context(ui, shell));
        self.apply_presentation(ui, shell);
        self.viewport(ui, shell);
        self.end_frame(ui, shell);
        // Panels that were drawn before a change still show what was there.
        if look(self) != before {
            ui.request_repaint();
        }
    }

    /// Ends the gesture once nothing is held, and does what the tools asked for.
    fn end_frame(&mut self, ui: &Ui, shell: &mut Shell<'_>) {
        let Requests { tool, map, notice, action, model, fit, table } =
            std::mem::take(&mut self.state.requests);
        self.queued.extend(action);
        if tool.is_some()
            || map.is_some()
            || notice.is_some()
            || action.is_some()
            || model.is_some()
            || fit.is_some()
            || table.is_some()
        {
            ui.request_repaint();
        }
        match tool {
            Some(Tool::PLAY) => self.take_up_play(),
            Some(tool) => self.pick_tool(tool),
            None => {}
        }
        if let Some(map) = map {
            self.open_map(map);
        }
        if let Some(number) = fit {
            self.fit.pick(&self.state.documents, &number);
            crate::fit::TAB.name.clone_into(&mut shell.preferences.layout.tab);
        }
        if let Some(list) = table {
            self.pasting = Some(PasteDialog::new(&self.state.documents, &list));
        }
        if let Some(notice) = notice.or(self.state.play.take_notice()) {
            shell.status.say(notice);
        }
        let unrenamed = self.state.documents.take_unrenamed();
        if !unrenamed.is_empty() {
            let names: Vec<_> =
                unrenamed.iter().map(|path| crate::widgets::file_name(path)).collect();
            shell.status.say(format!(
                "Not renamed in {}, which cannot be read. Undo, and fix that first.",
                names.join(", ")
            ));
        }
        if !self.is_held(ui) {
            self.state.documents.commit();
        }
        if let Some(refusal) = self.state.documents.take_refusal() {
            shell.status.say(refusal);
            ui.request_repaint();
        }
        self.state.commands = ViewportCommands::default();
        self.apply_documents(shell);
        let ctx = ui.ctx().clone();
        self.state.validation.review(&self.state.documents, move || ctx.request_repaint());
    }
}
