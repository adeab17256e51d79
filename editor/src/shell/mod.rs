//! The editor as a whole: its projects, its top bar, and the questions that it asks.

mod code;
mod commands;
mod dialogs;
mod dropped;
mod export;
mod gone;
mod menu;
mod open;
mod runs;
mod start;

use egui::{SurrenderFocusOn, Ui, ViewportCommand};
use export::ExportDialog;
use nightjar_app::{Platform, Program};
use nightjar_core::{Project, UserFolders, internal::SettingsFile};
use open::Open;

use crate::{
    Documents, Picker,
    action::Command,
    cli::CommandLine,
    export::Export,
    preferences::{OpenMap, Preferences},
    status::Status,
    workspace::Shell,
};

/// How the editor starts.
#[derive(Clone, Default)]
pub struct Options {
    /// The games that it can edit, and the files that a new project starts with.
    pub program: CommandLine,
    /// The game to show, in place of the one last shown.
    pub game: Option<String>,
    /// That game's map, in place of the one last open.
    pub map: Option<String>,
    /// The seed of every game played, in place of a fresh one.
    pub seed: Option<u64>,
    /// Where the layout and the recovery files are kept.
    pub folders: UserFolders,
    /// Where Host listens, if not on port 4000 of every interface.
    pub listen: Option<std::net::SocketAddr>,
    /// A run file to open onto the Timeline.
    pub replay: Option<std::path::PathBuf>,
}

/// The dialog that is open.
enum Dialog {
    /// Asks about unsaved work, before going on with a command that would lose it.
    Unsaved(Command),
    New(Picker),
    Open(Picker),
    Export(ExportDialog),
    Import(Picker),
    OpenRun(Picker),
    /// Asks where to write this run file.
    SaveRun {
        picker: Picker,
        bytes: Vec<u8>,
        is_shortened: bool,
    },
    /// Asks where the project's folder has gone.
    Find(gone::Search),
    /// Asks where to write a project whose folder has gone.
    Rewrite(Picker),
    Exported(Export),
    Shortcuts,
    Message(&'static str, String),
}

/// The editor.
pub struct Editor {
    options: Options,
    stored: SettingsFile<Preferences>,
    /// `stored`, with the changes of a drag that has not ended.
    preferences: Preferences,
    open: Option<Open>,
    dialog: Option<Dialog>,
    /// Where the last model or texture came from.
    import_folder: Option<std::path::PathBuf>,
    /// What the last export was for.
    export_target: crate::export::Target,
    status: Status,
    title: String,
    /// The revision that "Save on every change" last tried, so that a failing disk is not hammered.
    auto_saved: u64,
    /// The window's close button was pressed while there was unsaved work.
    is_close_asked: bool,
    /// A field may hold something that has not been applied yet.
    is_typing: bool,
    code: Option<code::Code>,
    /// This build has just taken over, and has yet to log that.
    announces_code: bool,
}

impl Editor {
    /// An editor of `project`. For the built-in one, which has no folder, it shows the start screen.
    pub fn new(project: Project, options: Options) -> Self {
        let stored =
            SettingsFile::<Preferences>::open(options.folders.config.as_deref(), "editor.toml");
        let mut editor = Self {
            options,
            preferences: stored.get().clone(),
            stored,
            open: None,
            dialog: None,
            import_folder: None,
            export_target: Default::default(),
            status: Status::default(),
            title: String::new(),
            auto_saved: 0,
            is_close_asked: false,
            is_typing: false,
            code: None,
            announces_code: false,
        };
        editor.open_project(project);
        editor
    }

    /// The documents of the game that is shown.
    pub fn documents(&self) -> Option<&Documents> {
        self.open.as_ref().map(|open| open.workspaces[open.current].documents())
    }

    /// The name of the open map.
    pub fn map(&self) -> Option<&str> {
        self.open.as_ref().map(|open| open.workspaces[open.current].map())
    }

    /// The tools and the running game of the game that is shown, if `T` edits it.
    pub fn game<T: crate::Tools>(&self) -> Option<(&T, &crate::Play<T::View>)> {
        self.open.as_ref().and_then(|open| crate::workspace::parts(&*open.workspaces[open.current]))
    }

    fn open_project(&mut self, project: Project) {
        let Options { program: CommandLine { games, .. }, game, map, seed, folders, .. } =
            &mut self.options;
        let Some(root) = project.root().filter(|_| !games.is_empty()).map(ToOwned::to_owned) else {
            return;
        };
        let mut maps = self.preferences.maps(&root).to_vec();
        let asked_map = map.take();
        let shown = game.take().or(maps.first().map(|open| open.game.clone()));
        if let Some(game) = shown.or(asked_map.as_ref().map(|_| games[0].name().to_owned())) {
            let last = maps.iter().find(|open| open.game == game).map(|open| open.map.clone());
            maps.insert(0, OpenMap { game, map: asked_map.clone().or(last).unwrap_or_default() });
        }
        let mut open = Open::new(project, &root, games, &maps, *seed, folders);
        if let Some(name) = asked_map.filter(|name| !open.workspace().answers_to(name)) {
            self.status.say(format!("There is no map called {name}."));
        }
        if let Some(last) = self.open.replace(open) {
            last.close();
        }
        self.auto_saved = 0;
    }

    fn show_project(&mut self, ui: &mut Ui, platform: &mut Platform) -> Option<Command> {
        let open = self.open.as_mut()?;
        if let Some(notice) = open.sync_from_disk(ui, platform) {
            self.status.say(notice);
        }
        self.status.unsaved = open.unsaved_paths();
        self.status.recovery_failure = open.recovery_failure();
        let picked = self.top_bar(ui);
        let Self { open, preferences, status, .. } = self;
        let Open { project, root, workspaces, current, .. } = open.as_mut()?;
        if project.is_gone()
            && let Some(dialog) = gone::banner(ui, root)
        {
            self.dialog = Some(dialog);
        }
        for (_, hidden) in workspaces.iter_mut().enumerate().filter(|(index, _)| index != current) {
            hidden.run_unseen(ui);
        }
        let code_problems = self.code.as_ref().map_or(&[][..], |code| code.live.problems());
        let (listen, has_live_code) = (self.options.listen, self.code.is_some());
        let mut shell = Shell {
            platform,
            project,
            preferences,
            status,
            program: &self.options.program,
            listen,
            has_live_code,
            code_problems,
            message: None,
        };
        workspaces[*current].show(ui, &mut shell);
        if let Some((title, text)) = shell.message {
            self.dialog = Some(Dialog::Message(title, text));
        }
        if let Some(game) = picked.game {
            workspaces[*current].leave();
            platform.audio.hush();
            platform.audio.music(None);
            *current = game;
            ui.request_repaint();
        }
        picked.command
    }

    /// Saves and remembers what has settled.
    fn end_frame(&mut self, ui: &Ui) {
        let is_settled = !ui.input(|input| input.pointer.any_down())
            && self.documents().is_none_or(|documents| !documents.is_in_gesture());
        if let Some(open) = &mut self.open {
            let is_due = self.preferences.save_on_every_change
                && is_settled
                && open.revision() != self.auto_saved;
            if is_due && !open.unsaved_paths().is_empty() {
                self.status.failure = open.save().err().map(|error| error.to_string());
                self.auto_saved = open.revision();
                ui.request_repaint();
            }
            open.keep_for_recovery();
            let game = self.options.program.games[open.current].name();
            self.preferences.visit(&open.root, game, open.workspaces[open.current].map());
        }
        if is_settled {
            self.stored.store(&mut self.preferences);
        }
        let title = self.open.as_ref().map_or_else(
            || "Nightjar".to_owned(),
            |open| {
                let name = open.root.file_name().unwrap_or_default().to_string_lossy();
                let mark = if open.unsaved_paths().is_empty() { "" } else { "*" };
                let game = self.options.program.games[open.current].label();
                format!("{mark}{name} - {game} - Nightjar")
            },
        );
        if title != self.title {
            ui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl Program for Editor {
    fn ui(&mut self, ui: &mut Ui, platform: &mut Platform) {
        // A drag that starts elsewhere must apply what was typed, before the field can vanish.
        ui.options_mut(|options| {
            options.input_options.surrender_focus_on = SurrenderFocusOn::Presses
        });
        if let Some(open) = self.open.as_mut().filter(|_| self.dialog.is_none()) {
            open.workspace().claim_keys(ui);
        }
        let is_free =
            self.dialog.is_none() && ui.memory(|memory| memory.top_modal_layer().is_none());
        let pressed =
            Command::ALL.into_iter().find(|command| is_free && command.about().is_pressed(ui));
        let pressed = pressed.or(std::mem::take(&mut self.is_close_asked).then_some(Command::Quit));
        if pressed.is_some() {
            // Leaving a field applies what was typed in it, in this frame and before the command.
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        self.take_dropped_files(ui);
        self.take_waiting_run();
        let clicked = match self.open {
            Some(_) => self.show_project(ui, platform),
            None => match start::show(ui, &self.preferences.recent, self.options.replay.as_deref())
            {
                Some(start::StartAction::Command(command)) => Some(command),
                Some(start::StartAction::Recent(folder)) => {
                    self.open_recent(&folder);
                    ui.request_repaint();
                    None
                }
                None => None,
            },
        };
        self.show_dialogs(ui);
        if let Some(command) = pressed.or(clicked) {
            self.run(command, ui);
            ui.request_repaint();
        }
        self.is_typing = ui.text_edit_focused() && self.dialog.is_none();
        self.end_frame(ui);
        self.update_live_code(ui);
    }

    fn may_close(&mut self) -> bool {
        let has_work = |documents: &Documents| {
            documents.is_in_gesture() || documents.unsaved_paths().next().is_some()
        };
        self.is_close_asked =
            self.open.as_ref().is_some_and(|open| self.is_typing || open.documents().any(has_work));
        !self.is_close_asked
    }
}
