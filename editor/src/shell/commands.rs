//! What the File menu does, and the dialogs that it leads through.

use std::{
    path::{Path, PathBuf},
    process::{self, Stdio},
};

use egui::{Ui, ViewportCommand};
use nightjar_core::{Project, ProjectError, ProjectId};

use super::{
    Dialog, Editor,
    dialogs::{self, Answer},
    export::show_exported,
    gone,
    open::Open,
};
use crate::{
    Documents, Picked, Picker, Want, action::Command, folder, import, preferences::Layout,
    widgets::count, workspace::RunToSave,
};

impl Editor {
    pub(super) fn run(&mut self, command: Command, ui: &Ui) {
        let leaves = matches!(command, Command::NewProject | Command::OpenProject | Command::Quit);
        if let Some(open) = self.open.as_mut().filter(|_| leaves) {
            open.workspace().leave();
            if !open.unsaved_paths().is_empty() {
                self.dialog = Some(Dialog::Unsaved(command));
                return;
            }
        }
        self.go_on(command, ui);
    }

    fn go_on(&mut self, command: Command, ui: &Ui) {
        let beside = self.open.as_ref().and_then(|open| open.root.parent().map(Path::to_owned));
        let folder = beside.unwrap_or_else(|| PathBuf::from("."));
        let picker = |title, verb, want| Picker::new(title, verb, want, &folder);
        match command {
            Command::NewProject => {
                self.dialog = Some(Dialog::New(picker(
                    "New project",
                    "Create",
                    Want::New("my-games".into()),
                )));
            }
            Command::OpenProject => {
                self.dialog = Some(Dialog::Open(picker("Open a project", "Open", Want::Folder)))
            }
            Command::Save => drop(self.save()),
            Command::OpenRun if self.open.is_some() => {
                let want = Want::File(&[nightjar_core::run::EXTENSION]);
                self.dialog = Some(Dialog::OpenRun(picker("Open a run", "Open", want)));
            }
            Command::Import if self.open.is_some() => {
                let want = Want::File(import::ENDINGS);
                let folder = self.import_folder.as_ref().unwrap_or(&folder);
                let picker = Picker::new("Import a model or texture", "Import", want, folder);
                self.dialog = Some(Dialog::Import(picker));
            }
            Command::OpenRun | Command::Import => {}
            Command::SaveRun => {
                match self.open.as_mut().and_then(|open| open.workspace().run_file()) {
                    Some(RunToSave { name, bytes: Ok(bytes), is_shortened }) => {
                        let want = Want::New(format!("{name}.{}", nightjar_core::run::EXTENSION));
                        let picker = picker("Save this run", "Save", want);
                        self.dialog = Some(Dialog::SaveRun { picker, bytes, is_shortened });
                    }
                    Some(RunToSave { name, bytes: Err(error), .. }) => {
                        self.dialog = Some(Dialog::Message(
                            "The run is not saved",
                            format!("{name}: {error}."),
                        ));
                    }
                    None => self.status.say("There is no run to save yet."),
                }
            }
            Command::RunInWindow if self.save() => self.run_in_window(),
            Command::RunInWindow => {}
            Command::Export => self.dialog = self.export_dialog(&folder).map(Dialog::Export),
            Command::Quit => {
                if let Some(open) = self.open.take() {
                    open.close();
                }
                ui.send_viewport_cmd(ViewportCommand::Close);
            }
            Command::ResetLayout => self.preferences.layout = Layout::default(),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
        }
    }

    /// Returns whether a project is open and all of it is now saved.
    pub(super) fn save(&mut self) -> bool {
        let Some(open) = &mut self.open else { return false };
        if open.workspace().documents().is_in_gesture() {
            open.workspace().documents_mut().interrupt();
        }
        let files = open.unsaved_paths().len();
        let saved = open.save();
        if open.project.is_gone() || matches!(saved, Err(ProjectError::Gone(_))) {
            self.dialog = Some(Dialog::Find(gone::Search::new(&open.root, true)));
            return false;
        }
        self.status.failure = saved.err().map(|error| error.to_string());
        let left = open.unsaved_paths();
        match (&self.status.failure, open.documents().flat_map(Documents::conflicts).next()) {
            (Some(failure), _) => {
                let text =
                    format!("{failure}\n\nYour edits are still here, and still marked as unsaved.");
                self.dialog = Some(Dialog::Message("The save failed", text));
            }
            (None, Some(path)) => {
                let text = format!(
                    "{path} has also changed on disk. Choose a version in the banner over its game's viewport, then save again."
                );
                self.dialog = Some(Dialog::Message("One file was not saved", text));
            }
            (None, None) if files > 0 => {
                self.status.say(format!("Saved {}.", count(files, "file")))
            }
            (None, None) => {}
        }
        left.is_empty()
    }

    fn run_in_window(&mut self) {
        let Some(open) = &self.open else { return };
        let (game, map) =
            (self.options.program.games[open.current].name(), open.workspaces[open.current].map());
        let started = std::env::current_exe().and_then(|program| {
            let mut command = process::Command::new(program);
            command.args(["play", game, &format!("--map={map}"), "--project"]).arg(&open.root);
            command.stdin(Stdio::null()).spawn()
        });
        match started {
            Ok(mut game) => {
                // A child that nobody waits for stays in the process table after its window closes.
                std::thread::spawn(move || game.wait());
                self.status.say("The game in its own window follows each save.");
            }
            Err(error) => {
                self.dialog = Some(Dialog::Message("The game did not start", error.to_string()))
            }
        }
    }

    pub(super) fn open_recent(&mut self, folder: &Path) {
        match Project::open(folder) {
            Ok(project) => self.open_project(project),
            Err(error) => {
                self.dialog = Some(Dialog::Message("The project did not open", error.to_string()))
            }
        }
    }

    pub(super) fn show_dialogs(&mut self, ui: &Ui) {
        let Some(mut dialog) = self.dialog.take() else { return self.offer_recovery(ui) };
        let is_over = match &mut dialog {
            Dialog::Unsaved(command) => self.settle_unsaved(ui, *command),
            Dialog::New(picker) => pick(ui, picker, |folder| {
                let program = &self.options.program;
                // A game's own program has no built-in project, so a new one starts from the open one.
                let open = self.open.as_ref().filter(|_| !program.has_built_in());
                let files = open.map_or(&program.built_in, |open| open.project.files());
                folder::write_project(files, &ProjectId::fresh(), &program.games, folder)?;
                self.open_project(Project::open(folder)?);
                Ok(())
            }),
            Dialog::Open(picker) => pick(ui, picker, |folder| {
                self.open_project(Project::open(folder)?);
                Ok(())
            }),
            Dialog::Export(export) => self.show_export(ui, export),
            Dialog::Import(picker) => pick(ui, picker, |path| self.import(path)),
            Dialog::OpenRun(picker) => pick(ui, picker, |path| self.open_run(path.to_owned())),
            Dialog::SaveRun { picker, bytes, is_shortened } => {
                pick(ui, picker, |path| self.save_run(path, bytes, *is_shortened))
            }
            Dialog::Find(gone::Search { picker, then_save, doubted }) => {
                pick(ui, picker, |folder| {
                    let found = Project::open(folder)?;
                    let is_same = self.open.as_ref().is_some_and(|open| open.is_same_as(&found));
                    let is_insisted = doubted.replace(folder.to_owned()).as_deref() == Some(folder);
                    anyhow::ensure!(
                        is_same || is_insisted,
                        "That looks like another project. Choose it again to put your edits there all the same."
                    );
                    self.relocate(found, *then_save)
                })
            }
            Dialog::Rewrite(picker) => pick(ui, picker, |folder| {
                let Some(Open { project, .. }) = &self.open else { return Ok(()) };
                folder::write_project(
                    project.files(),
                    &project.id(),
                    &self.options.program.games,
                    folder,
                )?;
                let missing = gone::what_is_missing(project.files());
                self.relocate(Project::open(folder)?, true)?;
                self.dialog.get_or_insert(Dialog::Message("The project has a new folder", missing));
                Ok(())
            }),
            Dialog::Exported(export) => show_exported(ui, export),
            Dialog::Shortcuts => {
                let own = self.open.as_mut().map(|open| open.workspace().shortcuts());
                dialogs::shortcuts(ui, own.unwrap_or_default())
            }
            Dialog::Message(title, text) => dialogs::message(ui, title, text),
        };
        if is_over {
            ui.request_repaint();
        } else {
            self.dialog = Some(dialog);
        }
    }

    fn relocate(&mut self, moved: Project, then_save: bool) -> anyhow::Result<()> {
        let Some(open) = &mut self.open else { return Ok(()) };
        open.relocate(moved)?;
        self.status.failure = None;
        self.status.say(format!("The project is now in {}.", open.root.display()));
        if then_save {
            self.save();
        }
        Ok(())
    }

    /// Returns whether the question has been answered.
    fn settle_unsaved(&mut self, ui: &Ui, command: Command) -> bool {
        let files = self.open.as_ref().map(Open::unsaved_paths).unwrap_or_default();
        let Some(answer) = dialogs::ask_to_save(ui, &files) else { return false };
        // Discarded work goes only when another project has opened, so Cancel there still keeps it.
        if answer == Answer::Discard || (answer == Answer::Keep && self.save()) {
            self.go_on(command, ui);
        }
        true
    }

    fn offer_recovery(&mut self, ui: &Ui) {
        let Some(open) = &mut self.open else { return };
        let Some(orphan) = &open.orphan else { return };
        let files: Vec<_> = orphan.files.iter().map(|file| file.path.clone()).collect();
        match dialogs::ask_to_recover(ui, &files, orphan.made_in.as_deref()) {
            Some(Answer::Keep) => open.recover(),
            Some(Answer::Discard) => {
                if let Some(orphan) = open.orphan.take() {
                    orphan.discard();
                }
            }
            Some(Answer::NotNow) => open.orphan = None,
            None => return,
        }
        ui.request_repaint();
    }
}

/// Shows `picker` until `use_path` accepts a path or the designer gives up. Returns whether it is over.
fn pick(ui: &Ui, picker: &mut Picker, use_path: impl FnOnce(&Path) -> anyhow::Result<()>) -> bool {
    match picker.show(ui) {
        Picked::Open => false,
        Picked::Cancelled => true,
        Picked::Path(path) => {
            use_path(&path).map_err(|error| picker.refuse(format!("{error:#}"))).is_ok()
        }
    }
}
