//! Games in a window of their own, following the project's files as they change.

mod game;
mod launcher;
mod notices;
mod replays;
mod screens;
mod title;

use std::process::ExitCode;

use egui::{Key, Ui, ViewportCommand};
use nightjar_core::{Problem, Project, ProjectError, log_reload, names, run::RunFile};

pub use self::game::{Game, Launch, fresh_seed};
pub(crate) use self::replays::SavedRun;
use self::{notices::Notices, screens::AnyGameScreens, title::WayOut};
use crate::{
    Platform, Program, View, WindowError, WindowOptions, export::icon::icon_with, input::Devices,
    menus, run_window, system, watch_project, words,
};

const ICON_PX: u32 = 64;
const BRANDING_FILES: [&str; 3] = ["project.toml", "icon.png", "words.toml"];

/// Opens a window and plays until it closes. With more than one game, it starts at a menu of them.
///
/// # Errors
/// If there is no display, or no graphics adapter.
pub fn play(games: &[Game], project: Project, launch: &Launch) -> Result<(), WindowError> {
    let title = if let [only] = games { &only.title_in(project.files()) } else { "Nightjar" };
    let (games, launch) = (games.to_vec(), launch.clone());
    run_window(WindowOptions::titled(title), move |context, platform| {
        Player::new(&games, project, &launch, context, platform)
    })
}

/// The whole program of a game that has no editor: plays `V` from its export, in a web page too, or
/// from the project that [`Project::folder_of`] finds. It says why if it cannot.
pub fn run<V: View>() -> ExitCode {
    run_one_of(&[Game::of::<V>()])
}

/// As [`run`], for a program with several games. It plays the one that it was exported with.
pub fn run_one_of(games: &[Game]) -> ExitCode {
    system::run_player(games)
}

/// The program that [`play`] runs.
pub struct Player {
    project: Project,
    games: Vec<(Game, Box<dyn AnyGameScreens>)>,
    /// The game on screen, or `None` at the menu of them.
    current: Option<usize>,
    notices: Notices,
    is_fullscreen: bool,
}

impl Player {
    /// Starts watching the project, and opens its games.
    pub fn new(
        games: &[Game],
        mut project: Project,
        launch: &Launch,
        context: &egui::Context,
        platform: &mut Platform,
    ) -> Self {
        watch_project(&mut project, context);
        platform.reload(project.files());
        let player = Self {
            games: games
                .iter()
                .map(|game| (*game, (game.open)(&project, platform, launch)))
                .collect(),
            current: (games.len() == 1).then_some(0),
            project,
            notices: Notices::default(),
            is_fullscreen: false,
        };
        player.brand_window(context, platform);
        player
    }

    /// Gives the window of one game that game's title and icon. A page has had them from the start.
    fn brand_window(&self, context: &egui::Context, platform: &mut Platform) {
        let ([(game, screens)], false) = (&self.games[..], system::IS_WEB) else { return };
        let files = self.project.files();
        let rgba = icon_with(|| screens.accent(), game, files, ICON_PX).into_raw();
        let icon = egui::IconData { rgba, width: ICON_PX, height: ICON_PX };
        let title = words::title(&screens.words(platform), game.title()).to_owned();
        context.send_viewport_cmd(ViewportCommand::Title(title));
        context.send_viewport_cmd(ViewportCommand::Icon(Some(icon.into())));
    }

    fn reload_changed_files(&mut self, ui: &Ui, platform: &mut Platform) {
        let mut changed = self.project.refresh();
        if changed.is_empty() {
            return;
        }
        let files = self.project.files();
        platform.reload(files);
        if changed.iter().any(|path| {
            BRANDING_FILES.iter().any(|it| names::is_same_name(it, names::file_name(path)))
        }) {
            self.brand_window(ui.ctx(), platform);
        }
        changed.retain(|path| self.games.iter().all(|(_, screens)| !screens.reads(path)));
        platform.keep_applied(&mut changed);
        changed
            .extend(self.games.iter_mut().flat_map(|(_, screens)| screens.reload(files, platform)));
        log_reload(&changed);
        self.notices.reloaded(ui, &changed);
    }

    /// Watches a run file that has been dropped on the window, in the game that it is of.
    fn take_dropped_run(&mut self, ui: &Ui, platform: &mut Platform) {
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        let Some(path) = dropped.or(platform.chosen_run.take()) else { return };
        let game = RunFile::open(&path).ok().map(|file| file.info().game.clone());
        let owner = self.games.iter().position(|(it, _)| Some(it.name()) == game.as_deref());
        // A game under way is not left for it. That game's own page says why it cannot be watched.
        let is_free = self.current.is_none_or(|index| self.games[index].1.is_at_title());
        let index = owner.filter(|_| is_free).or(self.current).unwrap_or(0);
        self.current = Some(index);
        self.games[index].1.watch(path);
    }

    fn apply_fullscreen(&mut self, ui: &Ui, platform: &mut Platform) {
        if ui.input(|input| input.key_pressed(Key::F11)) {
            platform.settings.value.fullscreen ^= true;
            platform.settings.keep();
        }
        if self.is_fullscreen != platform.settings.value.fullscreen {
            self.is_fullscreen ^= true;
            system::fill_screen(ui.ctx(), self.is_fullscreen);
        }
    }
}

impl Program for Player {
    fn ui(&mut self, ui: &mut Ui, platform: &mut Platform) {
        self.reload_changed_files(ui, platform);
        Devices::note_menus(ui.ctx());
        platform.is_interrupted |= Devices::read(ui.ctx(), |devices| devices.is_unplugged);
        self.take_dropped_run(ui, platform);
        self.apply_fullscreen(ui, platform);
        if !system::IS_WEB && ui.input(|input| input.modifiers.mac_cmd && input.key_pressed(Key::Q))
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        menus::fit_to_window(ui.ctx());
        let way_out = match self.games.len() {
            1 if system::IS_WEB => WayOut::None,
            1 => WayOut::Quit,
            _ => WayOut::AllGames,
        };
        let mut problems = Vec::new();
        match self.current {
            None => self.current = launcher::show(ui, platform, &mut self.games),
            Some(index) => {
                let screens = &mut self.games[index].1;
                if screens.show(ui, platform, way_out).is_break() {
                    platform.audio.music(None);
                    match way_out {
                        WayOut::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                        WayOut::AllGames => self.current = None,
                        WayOut::None => {}
                    }
                }
                problems = screens.problems();
            }
        }
        platform.is_interrupted = false;
        let gone = self.project.root().filter(|_| self.project.is_gone()).map(|root| {
            Problem::warning("assets", ProjectError::Gone(root.to_owned()).to_string())
        });
        let mut others = platform.problems();
        others.retain(|other| !problems.iter().any(|known| known.says_the_same(other)));
        problems.extend(others.into_iter().chain(gone));
        let is_beside_menu = self.current.is_some_and(|index| self.games[index].1.is_at_title());
        self.notices.show(ui, problems, is_beside_menu);
    }
}
