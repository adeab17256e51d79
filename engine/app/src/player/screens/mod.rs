//! One game's way from its logo through the title menu into play and out again.

mod data;
mod online;

use std::{collections::BTreeSet, ops::ControlFlow};

use egui::{Event, Key, Response, Sense, Ui};
use nightjar_core::{Files, GameData, Loader, MapInfo, Problem, Project, Rules, Scores, Session};

use super::{Launch, fresh_seed, title};
use crate::{
    GameRunner, Platform, Request, RunOptions, View,
    menus::{self, KeysPage},
    online::OnlineFlow,
    theme,
};

/// The game behind the title menu starts again after this long, before its bot runs out of things to do.
const BACKDROP_S: f64 = 40.0;

/// A [`GameScreens`] of any game.
pub(super) trait AnyGameScreens {
    /// Runs a frame. It breaks when the player picks the title menu's last button, `way_out`.
    fn show(&mut self, ui: &mut Ui, platform: &mut Platform, way_out: &str) -> ControlFlow<()>;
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
}

pub(super) struct GameScreens<V: View> {
    loader: Loader<<V::Rules as Rules>::Data>,
    maps: Vec<MapInfo>,
    /// The map that is played, or picked on the title menu. It may be broken.
    chosen: String,
    /// `None` until some map has been valid. While the chosen one is broken, it holds another.
    runner: Option<GameRunner<V>>,
    scores: Scores,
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
        let mut screens = Self {
            loader: Loader::new(project.files()),
            maps: Vec::new(),
            chosen: String::new(),
            unapplied: BTreeSet::new(),
            runner: None,
            scores: Scores::open(&platform.folders, project, <V::Rules as Rules>::Data::NAME),
            launch: launch.clone(),
            screen: Screen::Logo(None),
            page: None,
            backdrop_s: 0.0,
            files: project.files().clone(),
            online: None,
        };
        screens.take_data(platform);
        screens
    }

    fn is_in_play(&self) -> bool {
        matches!(self.screen, Screen::Playing | Screen::Paused)
    }

    /// Starts `map`, or the first if there is no such map: for the player, or else for a bot behind
    /// the title menu. A broken one is only picked on that menu.
    fn start(&mut self, map: &str, screen: Screen, platform: &Platform) {
        let listed = self.maps.iter().find(|info| info.name == map).or(self.maps.first());
        let is_played = screen == Screen::Playing && self.has_map(map);
        let chosen = if is_played { Some(map) } else { listed.map(|info| info.name.as_str()) };
        let Some((version, chosen)) = self.loader.version().zip(chosen) else { return };
        let seed = self.launch.seed.unwrap_or_else(fresh_seed);
        let maps = [chosen].into_iter().chain(self.maps.iter().map(|info| info.name.as_str()));
        let mut sessions = maps.filter_map(|map| Session::new(version.clone(), map, seed));
        let Some(mut session) = sessions.next() else { return };
        let is_broken = session.map() != chosen;
        let screen = if is_broken && screen == Screen::Playing { Screen::Title } else { screen };
        self.chosen = chosen.to_owned();
        self.screen = screen;
        self.backdrop_s = 0.0;
        self.scores.end_run();
        let is_backdrop = !self.is_in_play();
        if is_backdrop {
            V::showcase(&mut session);
        }
        let runner = match &mut self.runner {
            Some(runner) => {
                runner.start(session);
                runner
            }
            None => self.runner.insert(GameRunner::new(session, platform)),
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
        let is_still = platform.settings.value.reduced_motion || self.page.is_some();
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
            if let Some(ended) = runner.session.take_ended_round() {
                self.scores.enter(&map, ended.score);
                self.scores.end_run();
            }
            self.scores.enter(&map, runner.session.score());
        } else if !is_still {
            self.backdrop_s += f64::from(ui.input(|input| input.stable_dt));
        }
        runner.best = self.scores.best(&map).to_vec();
        runner.set_new_best(self.scores.is_new_best());
        Some((map, request))
    }

    fn show_page(&mut self, ui: &Ui, platform: &mut Platform, escape: bool) {
        let (Some(page), Some(runner)) = (&mut self.page, &mut self.runner) else { return };
        let (title, is_waiting) = match page {
            Page::Controls(keys) => ("Controls", keys.is_waiting()),
            Page::Settings => ("Settings", false),
        };
        let contents = |ui: &mut Ui| match page {
            Page::Controls(keys) => keys.show::<V>(ui, &mut platform.settings),
            Page::Settings => menus::settings_page(ui, &mut platform.settings, &mut runner.options),
        };
        let ((), back) = menus::page_with_way_out(
            ui,
            title,
            460.0,
            theme::color(V::ACCENT),
            Some("Back"),
            contents,
        );
        if back || (escape && !is_waiting) {
            self.page = None;
        }
    }

    fn pause_menu(&mut self, ui: &Ui) -> Option<Request> {
        menus::page(ui, "Paused", 280.0, theme::color(V::ACCENT), |ui| {
            let resume = menus::main_button(ui, "Resume").clicked().then_some(Request::Menu);
            // A game that held the mouse leaves the pointer here, where a stray click does no harm.
            self.page = title::page_buttons(ui);
            let restart = menus::wide_button(ui, "Restart").clicked().then_some(Request::Restart);
            let leave = menus::wide_button(ui, "Main menu").clicked().then_some(Request::Leave);
            resume.or(restart).or(leave)
        })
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
    fn show(&mut self, ui: &mut Ui, platform: &mut Platform, way_out: &str) -> ControlFlow<()> {
        self.join_at_launch(platform);
        if self.online.is_some() {
            self.show_online(ui, platform);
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
            platform.audio.music(V::MENU_MUSIC);
            let is_broken = |map: &str| self.loader.validator().version_for(map).is_none();
            match title::show::<V>(ui, &self.maps, &is_broken, &map, &self.scores, way_out) {
                Some(title::TitleAction::Map(map)) => self.start(&map, Screen::Title, platform),
                Some(title::TitleAction::Play) => {
                    platform.audio.music(None);
                    self.start(&map, Screen::Playing, platform);
                }
                Some(title::TitleAction::Online(role)) => self.go_online(role, platform),
                Some(title::TitleAction::Page(page)) => self.page = Some(page),
                Some(title::TitleAction::Leave) => return ControlFlow::Break(()),
                None if self.backdrop_s > BACKDROP_S => self.start(&map, Screen::Title, platform),
                None => {}
            }
        } else if escape {
            request = Some(Request::Menu);
        } else if self.screen == Screen::Paused {
            request = self.pause_menu(ui);
        }
        match request {
            Some(Request::Menu) if self.screen == Screen::Paused => self.screen = Screen::Playing,
            Some(Request::Menu) => self.screen = Screen::Paused,
            Some(Request::Restart) => self.start(&map, Screen::Playing, platform),
            Some(Request::Leave) => self.start(&map, Screen::Title, platform),
            None => {}
        }
        if before != (self.screen, self.page.is_some()) {
            platform.audio.hush();
            ui.ctx().request_repaint();
        }
        ControlFlow::Continue(())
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
        self.screen == Screen::Title && self.runner.is_some()
    }
}
