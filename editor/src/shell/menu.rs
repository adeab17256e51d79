//! The top bar: the menus, a tab for each game, and the open game's own controls.

use egui::{Frame, Margin, MenuBar, Panel, Ui};

use super::Editor;
use crate::{
    action::{Action, Command, MapAction},
    presentation::PresentationFile,
    widgets,
};

const MENU_WIDTH: f32 = 230.0;

/// What was picked in the bar.
#[derive(Default)]
pub(super) struct Picked {
    pub command: Option<Command>,
    pub game: Option<usize>,
}

impl Picked {
    fn offer(&mut self, ui: &mut Ui, commands: &[Command]) {
        for &command in commands {
            if command.about().menu_item(ui, command.about().label, true).clicked() {
                self.command = Some(command);
            }
        }
    }
}

fn menu(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| {
        ui.set_min_width(MENU_WIDTH);
        contents(ui);
    });
}

impl Editor {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) -> Picked {
        let mut picked = Picked::default();
        let frame =
            Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(8, 5));
        Panel::top("top bar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(26.0);
                let style = ui.style().clone();
                MenuBar::new().ui(ui, |ui| {
                    ui.spacing_mut().button_padding = egui::vec2(7.0, 3.0);
                    ui.spacing_mut().item_spacing.x = 2.0;
                    self.menus(ui, &mut picked);
                    ui.set_style(style);
                    ui.separator();
                    self.game_tabs(ui, &mut picked);
                });
            });
        });
        picked
    }

    fn menus(&mut self, ui: &mut Ui, picked: &mut Picked) {
        let Some(open) = &mut self.open else { return };
        let (workspace, preferences) = (open.workspace(), &mut self.preferences);
        menu(ui, "File", |ui| {
            picked.offer(ui, &[Command::NewProject, Command::OpenProject]);
            ui.separator();
            let maps = [MapAction::New, MapAction::Duplicate, MapAction::Rename, MapAction::Delete];
            workspace.menu(ui, &maps.map(Action::Map));
            ui.separator();
            picked.offer(ui, &[Command::Save]);
            let tip = "Lets a game in another window, or a server, follow each edit";
            ui.checkbox(&mut preferences.save_on_every_change, "Save on every change")
                .on_hover_text(tip);
            ui.separator();
            picked.offer(ui, &[Command::Import]);
            ui.separator();
            picked.offer(ui, &[Command::RunInWindow, Command::Export]);
            ui.separator();
            picked.offer(ui, &[Command::OpenRun, Command::SaveRun]);
            ui.separator();
            picked.offer(ui, &[Command::Quit]);
        });
        menu(ui, "Edit", |ui| {
            workspace.menu(ui, &[Action::Undo, Action::Redo]);
            ui.separator();
            workspace.menu(
                ui,
                &[Action::Cut, Action::Copy, Action::Paste, Action::Duplicate, Action::Delete],
            );
            ui.separator();
            workspace.menu(ui, &[Action::SelectAll]);
            ui.separator();
            workspace.menu(ui, &PresentationFile::ALL.map(Action::Open));
        });
        menu(ui, "View", |ui| {
            workspace.menu(ui, &[Action::Frame, Action::SwitchTool]);
            ui.separator();
            egui::gui_zoom::zoom_menu_buttons(ui);
            ui.separator();
            picked.offer(ui, &[Command::ResetLayout]);
        });
        menu(ui, "Help", |ui| {
            picked.offer(ui, &[Command::Shortcuts]);
            ui.separator();
            ui.weak(concat!("Nightjar ", env!("CARGO_PKG_VERSION")));
        });
    }

    fn game_tabs(&mut self, ui: &mut Ui, picked: &mut Picked) {
        let Some(open) = &mut self.open else { return };
        for (index, (game, documents)) in
            self.options.program.games.iter().zip(open.documents()).enumerate()
        {
            let name = game.label();
            let mark = if documents.unsaved_paths().next().is_some() { " •" } else { "" };
            let tab = widgets::tab(ui, index == open.current, &format!("{name}{mark}"));
            if tab
                .accessible_name(name)
                .on_hover_text(format!("Edit {}", game.game.title()))
                .clicked()
            {
                picked.game = Some(index);
            }
        }
        ui.separator();
        open.workspace().toolbar(ui);
    }
}
