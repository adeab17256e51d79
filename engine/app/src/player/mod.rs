//! Games in a window of their own, following the project's files as they change.

mod launcher;
mod notices;
mod replays;
mod screens;
mod title;

use std::{
    error::Error,
    hash::{BuildHasher, RandomState},
    process::ExitCode,
};

use egui::{Key, Ui, ViewportCommand};
use nightjar_core::{
    Color, GameData, Problem, Project, ProjectError, Rules, log_reload, run::RunFile,
};
use nightjar_net::Transport;

use self::{
    notices::Notices,
    screens::{AnyGameScreens, GameScreens},
};
use crate::{Platform, Program, View, WindowError, WindowOptions, run_window, watch_project};

/// The least room, in points, that the menus fit in.
const MENU_ROOM: egui::Vec2 = egui::vec2(720.0, 640.0);

/// A game that can be [played](play).
#[derive(Clone, Copy, Debug)]
pub struct Game {
    name: &'static str,
    title: &'static str,
    tagline: &'static str,
    accent: Color,
    transport: Option<Transport>,
    open: fn(&Project, &Platform, &Launch) -> Box<dyn AnyGameScreens>,
}

impl Game {
    /// The game that `V` shows.
    pub fn of<V: View>() -> Self {
        Self {
            name: <V::Rules as Rules>::Data::NAME,
            title: V::TITLE,
            tagline: V::TAGLINE,
            accent: V::ACCENT,
            transport: V::MULTIPLAYER.map(|multiplayer| multiplayer.transport),
            open: |project, platform, launch| {
                Box::new(GameScreens::<V>::new(project, platform, launch))
            },
        }
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its title, as players see it.
    pub fn title(&self) -> &'static str {
        self.title
    }

    /// The sockets that it is played online over, if it can be.
    pub fn transport(&self) -> Option<Transport> {
        self.transport
    }
}

/// How play begins. The default is at the title menu, with a new seed for each game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Launch {
    /// A map to start on at once.
    pub map: Option<String>,
    /// The map that the title menu opens on.
    pub menu_map: Option<String>,
    /// The seed of every game.
    pub seed: Option<u64>,
    /// A server whose lobby to go straight to.
    pub join: Option<String>,
    /// The player's nickname online.
    pub name: Option<String>,
    /// Where Host listens, if not on port 4000 of every interface.
    pub listen: Option<std::net::SocketAddr>,
    /// A run file to watch at once.
    pub replay: Option<std::path::PathBuf>,
}

/// A seed that differs from run to run, and is short enough to read out and type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

/// Opens a window and plays until it closes. With more than one game, it starts at a menu of them.
///
/// # Errors
/// If there is no display, or no graphics adapter.
pub fn play(games: &[Game], project: Project, launch: &Launch) -> Result<(), WindowError> {
    let title = if let [only] = games { only.title } else { "Nightjar" };
    run_window(WindowOptions::titled(title), |context, platform| {
        Player::new(games, project, launch, context, platform)
    })
}

/// The whole program of a game that has no editor: plays `V` from the project that
/// [`Project::folder_of`] finds, and says why if it cannot.
pub fn run<V: View>() -> ExitCode {
    let game = Game::of::<V>();
    let play_it = || -> Result<(), Box<dyn Error>> {
        if std::env::args_os().skip(1).any(|argument| argument != "play") {
            return Err(
                "this build only plays: build it with the feature `editor` for the other commands"
                    .into(),
            );
        }
        let folder =
            Project::folder_of(game.name()).ok_or_else(|| ProjectError::NoGame(game.name()))?;
        Ok(play(&[game], Project::open(&folder)?, &Launch::default())?)
    };
    play_it().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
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
        Self {
            games: games
                .iter()
                .map(|game| (*game, (game.open)(&project, platform, launch)))
                .collect(),
            current: (games.len() == 1).then_some(0),
            project,
            notices: Notices::default(),
            is_fullscreen: false,
        }
    }

    fn reload_changed_files(&mut self, ui: &Ui, platform: &mut Platform) {
        let mut changed = self.project.refresh();
        if changed.is_empty() {
            return;
        }
        let files = self.project.files();
        platform.reload(files);
        changed.retain(|path| self.games.iter().all(|(_, screens)| !screens.reads(path)));
        platform.keep_applied(&mut changed);
        changed
            .extend(self.games.iter_mut().flat_map(|(_, screens)| screens.reload(files, platform)));
        log_reload(&changed);
        self.notices.reloaded(ui, &changed);
    }

    /// Watches a run file that has been dropped on the window, in the game that it is of.
    fn take_dropped_run(&mut self, ui: &Ui) {
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        let Some(path) = dropped else { return };
        let game = RunFile::open(&path).ok().map(|file| file.info().game.clone());
        let owner = self.games.iter().position(|(it, _)| Some(it.name) == game.as_deref());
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
            ui.ctx().send_viewport_cmd(ViewportCommand::Fullscreen(self.is_fullscreen));
        }
    }
}

/// Draws the menus smaller in a window that has no room for them.
fn fit_menus(context: &egui::Context) {
    let room = context.content_rect().size() * context.zoom_factor() / MENU_ROOM;
    // In steps, since every new scale has all its glyphs drawn afresh.
    let zoom = ((room.min_elem() * 8.0 + 0.01).floor() / 8.0).clamp(0.5, 1.0);
    if zoom != context.zoom_factor() {
        context.set_zoom_factor(zoom);
    }
}

impl Program for Player {
    fn ui(&mut self, ui: &mut Ui, platform: &mut Platform) {
        self.reload_changed_files(ui, platform);
        self.take_dropped_run(ui);
        self.apply_fullscreen(ui, platform);
        if ui.input(|input| input.modifiers.mac_cmd && input.key_pressed(Key::Q)) {
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
        }
        fit_menus(ui.ctx());
        let is_alone = self.games.len() == 1;
        let mut problems = Vec::new();
        match self.current {
            None => self.current = launcher::show(ui, platform, &mut self.games),
            Some(index) => {
                let screens = &mut self.games[index].1;
                if screens
                    .show(ui, platform, if is_alone { "Quit" } else { "All games" })
                    .is_break()
                {
                    platform.audio.music(None);
                    match is_alone {
                        true => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                        false => self.current = None,
                    }
                }
                problems = screens.problems();
            }
        }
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
