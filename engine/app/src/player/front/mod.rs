//! One game's way from its logo through the title menu into play and out again.

mod data;
mod online;

use std::{collections::BTreeSet, ops::ControlFlow};

use egui::{Event, Key, Response, Sense, Ui};
use nightjar_core::{Files, GameData, Loader, MapInfo, Problem, Project, Rules, Scores, Session};

use super::{Launch, fresh_seed, title};
use crate::{
    Direction, Host, Request, Stage, View,
    menus::{self, KeysPage},
    online::Together,
    theme,
};

/// The game behind the title menu starts again after this long, before its bot runs out of things to do.
const BACKDROP_S: f64 = 40.0;

/// A [`Front`] of any game.
pub(super) trait AnyFront {
    /// Runs a frame. It breaks when the player picks the title menu's last button, `way_out`.
    fn show(&mut self, ui: &mut Ui, host: &mut Host, way_out: &str) -> ControlFlow<()>;
    /// Paints a still of the game.
    fn preview(&mut self, ui: &Ui, response: &Response, host: &mut Host);
    /// Whether the file at `path` is part of the game's data.
    fn reads(&self, path: &str) -> bool;
    /// Takes changed files, and returns the paths of those that have been applied.
    fn reload(&mut self, files: &Files, host: &Host) -> Vec<String>;
    /// What is wrong with the game's data.
    fn problems(&self) -> Vec<Problem>;
    /// Whether it shows its title menu.
    fn is_at_title(&self) -> bool;
}

#[derive(Clone, Copy, PartialEq)]
enum Scene {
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

pub(super) struct Front<V: View> {
    loader: Loader<<V::Rules as Rules>::Data>,
    maps: Vec<MapInfo>,
    /// The map that is played, or picked on the title menu. It may be broken.
    chosen: String,
    /// `None` until some map has been valid. While the chosen one is broken, it holds another.
    stage: Option<Stage<V>>,
    scores: Scores,
    launch: Launch,
    scene: Scene,
    page: Option<Page>,
    backdrop_s: f64,
    /// Files that have changed, and that errors have so far kept from the game.
    unapplied: BTreeSet<String>,
    /// The files of the last data that was not blocked, for a game that is hosted here.
    files: Files,
    together: Option<Together>,
}

impl<V: View> Front<V> {
    pub(super) fn new(project: &Project, host: &Host, launch: &Launch) -> Self {
        let mut front = Self {
            loader: Loader::new(project.files()),
            maps: Vec::new(),
            chosen: String::new(),
            unapplied: BTreeSet::new(),
            stage: None,
            scores: Scores::open(&host.folders, project, <V::Rules as Rules>::Data::NAME),
            launch: launch.clone(),
            scene: Scene::Logo(None),
            page: None,
            backdrop_s: 0.0,
            files: project.files().clone(),
            together: None,
        };
        front.take_data(host);
        front
    }

    fn is_in_play(&self) -> bool {
        matches!(self.scene, Scene::Playing | Scene::Paused)
    }

    /// Starts `map`, or the first if there is no such map: for the player, or else for a bot behind
    /// the title menu. A broken one is only picked on that menu.
    fn start(&mut self, map: &str, scene: Scene, host: &Host) {
        let listed = self.maps.iter().find(|info| info.name == map).or(self.maps.first());
        let is_played = scene == Scene::Playing && self.has_map(map);
        let chosen = if is_played { Some(map) } else { listed.map(|info| info.name.as_str()) };
        let Some((version, chosen)) = self.loader.version().zip(chosen) else { return };
        let seed = self.launch.seed.unwrap_or_else(fresh_seed);
        let maps = [chosen].into_iter().chain(self.maps.iter().map(|info| info.name.as_str()));
        let mut sessions = maps.filter_map(|map| Session::new(version.clone(), map, seed));
        let Some(mut session) = sessions.next() else { return };
        let is_broken = session.map() != chosen;
        let scene = if is_broken && scene == Scene::Playing { Scene::Title } else { scene };
        self.chosen = chosen.to_owned();
        (self.scene, self.backdrop_s) = (scene, 0.0);
        self.scores.end_run();
        let is_backdrop = !self.is_in_play();
        if is_backdrop {
            V::showcase(&mut session);
        }
        let stage = match &mut self.stage {
            Some(stage) => {
                stage.start(session);
                stage
            }
            None => self.stage.insert(Stage::new(session, host)),
        };
        stage.pilot = is_backdrop.then(|| Box::new(V::Rules::bot) as _);
    }

    fn logo(&mut self, ui: &mut Ui, host: &mut Host, began_s: Option<f64>) {
        let is_press = |event: &Event| crate::Button::in_event(event).is_some_and(|(_, down)| down);
        let (now_s, is_skipped) = ui.input(|input| (input.time, input.events.iter().any(is_press)));
        let began_s = began_s.unwrap_or(now_s);
        ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
        let goes_on = V::logo(ui, (now_s - began_s) as f32, &mut host.audio) && !is_skipped;
        self.scene = if goes_on { Scene::Logo(Some(began_s)) } else { Scene::Title };
        ui.ctx().request_repaint();
    }

    /// Whether the stage holds the chosen map.
    fn has_chosen(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| stage.session.map() == self.chosen)
    }

    /// Runs the game itself, and returns the name of its map and what its HUD asked for.
    fn run_stage(&mut self, ui: &mut Ui, host: &mut Host) -> Option<(String, Option<Request>)> {
        if self.stage.is_some() && !self.has_chosen() {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
            return Some((self.chosen.clone(), None));
        }
        let (is_in_play, stage) = (self.is_in_play(), self.stage.as_mut()?);
        let is_still = host.settings.value.reduced_motion || self.page.is_some();
        let direction = match self.scene {
            Scene::Playing => Direction::default(),
            Scene::Paused => Direction { speed: 0.0, listens: false, ..Direction::default() },
            Scene::Title | Scene::Logo(_) => {
                Direction { speed: if is_still { 0.0 } else { 1.0 }, ..BACKDROP }
            }
        };
        let response = ui.interact(ui.max_rect(), ui.scope_id().with("stage"), Sense::hover());
        let request = stage.show(ui, &response, host, direction);
        let map = stage.session.map().to_owned();
        if is_in_play {
            if let Some(ended) = stage.session.take_ended_round() {
                self.scores.enter(&map, ended.score);
                self.scores.end_run();
            }
            self.scores.enter(&map, stage.session.score());
        } else if !is_still {
            self.backdrop_s += f64::from(ui.input(|input| input.stable_dt));
        }
        stage.best = self.scores.best(&map).to_vec();
        stage.set_new_best(self.scores.is_new_best());
        Some((map, request))
    }

    fn show_page(&mut self, ui: &Ui, host: &mut Host, escape: bool) {
        let (Some(page), Some(stage)) = (&mut self.page, &mut self.stage) else { return };
        let (title, is_waiting) = match page {
            Page::Controls(keys) => ("Controls", keys.is_waiting()),
            Page::Settings => ("Settings", false),
        };
        let contents = |ui: &mut Ui| match page {
            Page::Controls(keys) => keys.show::<V>(ui, &mut host.settings),
            Page::Settings => menus::settings_page(ui, &mut host.settings, &mut stage.options),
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

const BACKDROP: Direction = Direction {
    speed: 0.0,
    listens: false,
    has_hud: false,
    is_heard: false,
    redraws: true,
    camera: None,
    is_in_editor: false,
};

impl<V: View> AnyFront for Front<V> {
    fn show(&mut self, ui: &mut Ui, host: &mut Host, way_out: &str) -> ControlFlow<()> {
        self.join_at_launch(host);
        if self.together.is_some() {
            self.show_online(ui, host);
            return ControlFlow::Continue(());
        }
        if let Scene::Logo(began_s) = self.scene {
            self.logo(ui, host, began_s);
            return ControlFlow::Continue(());
        }
        let escape = ui.input(|input| input.key_pressed(Key::Escape));
        let Some((map, mut request)) = self.run_stage(ui, host) else {
            return title::unplayable::<V>(ui, way_out);
        };
        let before = (self.scene, self.page.is_some());
        if self.page.is_some() {
            self.show_page(ui, host, escape);
        } else if self.scene == Scene::Title {
            host.audio.music(V::MENU_MUSIC);
            let is_broken = |map: &str| self.loader.validator().version_for(map).is_none();
            match title::show::<V>(ui, &self.maps, &is_broken, &map, &self.scores, way_out) {
                Some(title::Choice::Map(map)) => self.start(&map, Scene::Title, host),
                Some(title::Choice::Play) => {
                    host.audio.music(None);
                    self.start(&map, Scene::Playing, host);
                }
                Some(title::Choice::Online(door)) => self.open_door(door, host),
                Some(title::Choice::Page(page)) => self.page = Some(page),
                Some(title::Choice::Leave) => return ControlFlow::Break(()),
                None if self.backdrop_s > BACKDROP_S => self.start(&map, Scene::Title, host),
                None => {}
            }
        } else if escape {
            request = Some(Request::Menu);
        } else if self.scene == Scene::Paused {
            request = self.pause_menu(ui);
        }
        match request {
            Some(Request::Menu) if self.scene == Scene::Paused => self.scene = Scene::Playing,
            Some(Request::Menu) => self.scene = Scene::Paused,
            Some(Request::Restart) => self.start(&map, Scene::Playing, host),
            Some(Request::Leave) => self.start(&map, Scene::Title, host),
            None => {}
        }
        if before != (self.scene, self.page.is_some()) {
            host.audio.hush();
            ui.ctx().request_repaint();
        }
        ControlFlow::Continue(())
    }

    fn preview(&mut self, ui: &Ui, response: &Response, host: &mut Host) {
        if let Some(stage) = &mut self.stage {
            stage.show(ui, response, host, Direction { redraws: false, ..BACKDROP });
        }
    }

    fn reads(&self, path: &str) -> bool {
        self.loader.reads(path)
    }

    fn reload(&mut self, files: &Files, host: &Host) -> Vec<String> {
        self.take_files(files, host)
    }

    fn problems(&self) -> Vec<Problem> {
        self.shown_problems()
    }

    fn is_at_title(&self) -> bool {
        self.scene == Scene::Title && self.stage.is_some()
    }
}
