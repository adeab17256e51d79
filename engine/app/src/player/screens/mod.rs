//! One game's way from its logo through the title menu into play and out again.

mod data;
mod menus;
mod online;
mod overlay;
mod runs;

use std::{collections::BTreeSet, ops::ControlFlow, path::PathBuf};

use egui::{Color32, Event, Key, Response, Sense, Ui};
use nightjar_core::{
    Files, GameData, Loader, MapInfo, Problem, Project, Rules, Scores, Session, Words, run::Viewer,
};

use self::{overlay::Overlay, runs::Runs};
use super::{
    Launch, fresh_seed,
    replays::ReplaysPage,
    title::{self, WayOut},
};
use crate::{
    Game, GameRunner, Platform, Request, RunOptions, View,
    menus::{KeysPage, set_words},
    online::OnlineFlow,
    theme,
};

/// The game behind the title menu starts again after this long, before its bot runs out of things to do.
const BACKDROP_S: f64 = 40.0;

/// A [`GameScreens`] of any game.
pub(super) trait AnyGameScreens {
    /// Runs a frame. It breaks when the player picks the title menu's last button, `way_out`.
    fn show(&mut self, ui: &mut Ui, platform: &mut Platform, way_out: WayOut) -> ControlFlow<()>;
    /// The colour of its menus.
    fn accent(&self) -> Color32;
    /// Its words in this project.
    fn words(&self, platform: &mut Platform) -> Words;
    /// Paints a still of the game.
    fn preview(&mut self, ui: &Ui, response: &Response, platform: &mut Platform);
    /// Whether the file at `path` is part of the game's data.
    fn reads(&self, path: &str) -> bool;
    /// Takes changed files, and returns the paths of those that have been applied.
    fn reload(&mut self, files: &Files, platform: &Platform) -> Vec<String>;
    /// What is wrong with the game's data.
    fn problems(&self) -> Vec<Problem>;
    /// Whether it shows its title menu.
    fn is_at_title(&self) -> bool;
    /// Watches the run file at `path`. A game under way is paused for it.
    fn watch(&mut self, path: PathBuf);
}

#[derive(Clone, Copy, PartialEq)]
enum Screen {
    /// Holds when it began, once it has.
    Logo(Option<f64>),
    Title,
    Playing,
    Paused,
}

/// A page that opens from the title menu or the pause menu.
pub(super) enum Page {
    Controls(KeysPage),
    Settings,
    Replays(ReplaysPage),
}

pub(super) struct GameScreens<V: View> {
    loader: Loader<<V::Rules as Rules>::Data>,
    maps: Vec<MapInfo>,
    /// The map that is played, or picked on the title menu. It may be broken.
    chosen: String,
    /// `None` until some map has been valid. While the chosen one is broken, it holds another.
    runner: Option<GameRunner<V>>,
    scores: Scores,
    /// Until there is a runner to take them.
    saves: nightjar_core::Saves,
    runs: Runs<V>,
    overlay: Option<Overlay<V>>,
    launch: Launch,
    screen: Screen,
    page: Option<Page>,
    backdrop_s: f64,
    /// Files that have changed, and that errors have so far kept from the game.
    unapplied: BTreeSet<String>,
    /// The files of the last data that was not blocked, for a game that is hosted here.
    files: Files,
    online: Option<OnlineFlow>,
}

impl<V: View> GameScreens<V> {
    pub(super) fn new(project: &Project, platform: &Platform, launch: &Launch) -> Self {
        let title = Game::of::<V>().title_in(project.files());
        // A logo spells out the usual title.
        let screen = if title == V::TITLE { Screen::Logo(None) } else { Screen::Title };
        let mut screens = Self {
            loader: Loader::of_kinds(crate::words::file_kinds::<V>(), project.files()),
            maps: Vec::new(),
            chosen: String::new(),
            unapplied: BTreeSet::new(),
            runner: None,
            scores: Scores::open(&platform.folders, project, <V::Rules as Rules>::Data::NAME),
            saves: nightjar_core::Saves::open(
                &platform.folders,
                project,
                <V::Rules as Rules>::Data::NAME,
            ),
            runs: Runs::new(project, platform),
            overlay: None,
            launch: launch.clone(),
            screen,
            page: None,
            backdrop_s: 0.0,
            files: project.files().clone(),
            online: None,
        };
        screens.take_data(platform);
        if let Some(path) = screens.launch.replay.take() {
            screens.watch(path);
        }
        screens
    }

    fn is_in_play(&self) -> bool {
        matches!(self.screen, Screen::Playing | Screen::Paused)
    }

    /// Starts `map`, or the first if there is no such map: for the player, or else for a bot behind
    /// the title menu. A broken one is only picked on that menu.
    fn start(&mut self, map: &str, screen: Screen, platform: &Platform) {
        self.finish_run();
        let listed = MapInfo::find(&self.maps, map).or(self.maps.first());
        let is_played = screen == Screen::Playing && self.has_map(map);
        let chosen = if is_played { Some(map) } else { listed.map(|info| info.name.as_str()) };
        let Some((version, chosen)) = self.loader.version().zip(chosen) else { return };
        let seed = self.launch.seed.unwrap_or_else(fresh_seed);
        let others = self.maps.iter().map(|info| info.name.as_str());
        let session = [chosen]
            .into_iter()
            .chain(others)
            .find_map(|map| Session::new(version.clone(), map, seed));
        let Some(mut session) = session else { return };
        let is_broken = session.map() != chosen;
        let screen = if is_broken && screen == Screen::Playing { Screen::Title } else { screen };
        self.chosen = chosen.to_owned();
        self.screen = screen;
        self.backdrop_s = 0.0;
        self.scores.end_run();
        if self.is_in_play() {
            let nickname = crate::online::nickname(&self.launch, &platform.folders);
            session.set_viewer(Viewer { nickname, ..Viewer::default() });
        } else {
            // After a panic, the moment before it will do.
            session.guarded(V::showcase).ok();
        }
        self.put_on(session, platform);
    }

    /// Gives the runner `session`, for the player or else for a bot.
    fn put_on(&mut self, session: Session<V::Rules>, platform: &Platform) {
        let is_backdrop = !self.is_in_play();
        let runner = match &mut self.runner {
            Some(runner) => {
                runner.start(session);
                runner
            }
            None => {
                let runner = self.runner.insert(GameRunner::new(session, platform));
                runner.set_saves(std::mem::take(&mut self.saves));
                runner
            }
        };
        runner.pilot = is_backdrop.then(|| Box::new(V::Rules::bot) as _);
    }

    fn logo(&mut self, ui: &mut Ui, platform: &mut Platform, began_s: Option<f64>) {
        let is_press = |event: &Event| crate::Button::in_event(event).is_some_and(|(_, down)| down);
        let (now_s, is_skipped) = ui.input(|input| (input.time, input.events.iter().any(is_press)));
        let began_s = began_s.unwrap_or(now_s);
        ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
        let goes_on = V::logo(ui, (now_s - began_s) as f32, &mut platform.audio) && !is_skipped;
        self.screen = if goes_on { Screen::Logo(Some(began_s)) } else { Screen::Title };
        ui.ctx().request_repaint();
    }

    /// Whether the runner holds the chosen map.
    fn has_chosen(&self) -> bool {
        self.runner.as_ref().is_some_and(|runner| runner.session.map() == self.chosen)
    }

    /// Runs the game itself, and returns the name of its map and what its HUD asked for.
    fn run_game(
        &mut self,
        ui: &mut Ui,
        platform: &mut Platform,
    ) -> Option<(String, Option<Request>)> {
        if self.runner.is_some() && !self.has_chosen() {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
            return Some((self.chosen.clone(), None));
        }
        let (is_in_play, runner) = (self.is_in_play(), self.runner.as_mut()?);
        let is_still =
            platform.settings.value.reduced_motion || platform.is_hidden || self.page.is_some();
        let run_options = match self.screen {
            Screen::Playing => RunOptions::default(),
            Screen::Paused => RunOptions { speed: 0.0, listens: false, ..RunOptions::default() },
            Screen::Title | Screen::Logo(_) => {
                RunOptions { speed: if is_still { 0.0 } else { 1.0 }, ..BACKDROP }
            }
        };
        let response = ui.interact(ui.max_rect(), ui.scope_id().with("stage"), Sense::hover());
        let request = runner.show(ui, &response, platform, run_options);
        let map = runner.session.map().to_owned();
        if is_in_play {
            if runner.panic.is_some() {
                runner.session.mark_code("The rules panicked");
                self.screen = Screen::Paused;
            }
            if let Some(ended) = runner.session.take_ended_round() {
                self.scores.enter(&map, ended.score);
                self.scores.end_run();
            }
            let session = &runner.session;
            self.scores.enter(&map, session.score());
            if session.is_scored() {
                self.scores.record_wins(&V::Rules::wins(session.state(), session.world(), &map));
            }
        } else if !is_still {
            self.backdrop_s += f64::from(ui.input(|input| input.stable_dt));
        }
        runner.best = self.scores.best(&map).to_vec();
        runner.set_new_best(self.scores.is_new_best());
        Some((map, request))
    }
}

const BACKDROP: RunOptions = RunOptions {
    speed: 0.0,
    listens: false,
    has_hud: false,
    is_heard: false,
    redraws: true,
    camera: None,
    is_in_editor: false,
};

impl<V: View> AnyGameScreens for GameScreens<V> {
    fn show(&mut self, ui: &mut Ui, platform: &mut Platform, way_out: WayOut) -> ControlFlow<()> {
        set_words(ui.ctx(), platform.words::<V>());
        self.join_at_launch(platform);
        if platform.is_interrupted && self.screen == Screen::Playing {
            self.screen = Screen::Paused;
            // The key that frees the pointer may come too, and must not resume the game.
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
        }
        if self.online.is_some() {
            self.show_online(ui, platform);
            self.keep_run();
            self.offer_replay(ui);
            return ControlFlow::Continue(());
        }
        if self.show_replay(ui, platform) {
            return ControlFlow::Continue(());
        }
        if let Screen::Logo(began_s) = self.screen {
            self.logo(ui, platform, began_s);
            return ControlFlow::Continue(());
        }
        let escape = ui.input(|input| input.key_pressed(Key::Escape));
        let Some((map, mut request)) = self.run_game(ui, platform) else {
            return title::unplayable::<V>(ui, way_out);
        };
        let before = (self.screen, self.page.is_some());
        if self.page.is_some() {
            self.show_page(ui, platform, escape);
        } else if self.screen == Screen::Title {
            self.title_menu(ui, platform, &map, way_out)?;
        } else if escape {
            request = Some(Request::Menu);
        } else if self.screen == Screen::Paused {
            request = self.pause_menu(ui);
        }
        match request {
            Some(Request::Menu) if self.screen == Screen::Paused => {
                self.screen = Screen::Playing;
                self.runner.iter_mut().for_each(|runner| runner.panic = None);
            }
            Some(Request::Menu) => self.screen = Screen::Paused,
            Some(Request::Restart) => self.start(&map, Screen::Playing, platform),
            Some(Request::NextMap) => {
                if let Some(next) = self.runner.as_ref().and_then(GameRunner::next_map).cloned() {
                    self.start(&next.name, Screen::Playing, platform);
                }
            }
            Some(Request::Leave) => self.start(&map, Screen::Title, platform),
            None => {}
        }
        self.keep_run();
        self.offer_replay(ui);
        if before != (self.screen, self.page.is_some()) {
            platform.audio.hush();
            ui.ctx().request_repaint();
        }
        ControlFlow::Continue(())
    }

    fn accent(&self) -> Color32 {
        self.runner.as_ref().map_or(theme::color(V::ACCENT), GameRunner::accent)
    }

    fn words(&self, platform: &mut Platform) -> Words {
        platform.words::<V>()
    }

    fn preview(&mut self, ui: &Ui, response: &Response, platform: &mut Platform) {
        if let Some(runner) = &mut self.runner {
            runner.show(ui, response, platform, RunOptions { redraws: false, ..BACKDROP });
        }
    }

    fn reads(&self, path: &str) -> bool {
        self.loader.reads(path)
    }

    fn reload(&mut self, files: &Files, platform: &Platform) -> Vec<String> {
        self.take_files(files, platform)
    }

    fn problems(&self) -> Vec<Problem> {
        self.shown_problems()
    }

    fn is_at_title(&self) -> bool {
        self.screen == Screen::Title
            && self.runner.is_some()
            && self.overlay.is_none()
            && self.online.is_none()
    }

    fn watch(&mut self, path: PathBuf) {
        if self.online.is_none() {
            self.screen = if self.is_in_play() { Screen::Paused } else { Screen::Title };
            self.overlay = Some(Overlay::for_watching(path));
        }
    }
}
