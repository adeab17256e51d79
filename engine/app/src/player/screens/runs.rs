//! A game's window and its runs: keeping each, to be continued or saved.

use egui::{Align2, Area, Id, Key, Order, Ui};
use nightjar_core::{
    Bytes, GameData, Project, Rules, Session,
    run::{KeptRun, Replay, RunFolder, RunKeeper},
};

use super::{GameScreens, Screen};
use crate::{
    Button, HudLayout, InputDevice, PadButton, Platform, View,
    input::Devices,
    menus,
    player::replays::Saved,
    words::{button_name, replays as text},
};

/// Saves the replay on an end screen, where a game may still hold the mouse.
const SAVE_KEY: Key = Key::F9;

pub(super) struct Runs<V: View> {
    /// `None` if the person has no folder for data.
    keeper: Option<RunKeeper<V::Rules>>,
    /// The runs that can be continued, the latest first.
    unfinished: Vec<KeptRun>,
    /// The last run from a server that has been kept.
    received: Option<Bytes>,
    saved: Option<Saved>,
}

impl<V: View> Runs<V> {
    pub(super) fn new(project: &Project, platform: &Platform) -> Self {
        let folder = RunFolder::new(&platform.folders, project, <V::Rules as Rules>::Data::NAME);
        let keeper = folder.map(RunKeeper::new);
        let mut runs = Self { keeper, unfinished: Vec::new(), received: None, saved: None };
        runs.find_unfinished();
        runs
    }

    pub(super) fn folder(&self) -> Option<&RunFolder> {
        self.keeper.as_ref().map(RunKeeper::folder)
    }

    pub(super) fn trouble(&self) -> Option<&str> {
        self.keeper.as_ref()?.trouble()
    }

    fn find_unfinished(&mut self) {
        self.unfinished = self.folder().map(RunFolder::kept).unwrap_or_default();
        self.unfinished.retain(|run| run.can_continue);
    }

    /// What Continue resumes while `map` is picked: that map's run, or else the latest.
    pub(super) fn to_continue(&self, map: &str) -> Option<&KeptRun> {
        self.unfinished.iter().find(|run| run.info.map == map).or(self.unfinished.first())
    }
}

impl<V: View> GameScreens<V> {
    /// Writes what has been played. Call it in each frame.
    pub(super) fn keep_run(&mut self) {
        let (is_own, is_paused) = (self.is_in_own_game(), self.screen == Screen::Paused);
        let Some((keeper, runner)) = self.runs.keeper.as_mut().zip(self.runner.as_ref()) else {
            return;
        };
        let remote = runner.remote.as_ref();
        match remote.and_then(|remote| remote.session()) {
            Some(session) => keeper.update(session),
            None if is_own && is_paused => keeper.flush(&runner.session),
            None if is_own => keeper.update(&runner.session),
            None => keeper.abandon(),
        }
        if let Some(run) = remote.and_then(|remote| remote.received_run())
            && self.runs.received.replace(run.clone()).is_none_or(|last| !last.is_shared_with(run))
        {
            keeper.keep_received(run);
        }
    }

    /// Ends the file of the game that is being played, which is about to be left.
    pub(super) fn finish_run(&mut self) {
        let is_own = self.is_in_own_game();
        let Some((keeper, runner)) = self.runs.keeper.as_mut().zip(self.runner.as_ref()) else {
            return;
        };
        let online = runner.remote.as_ref().and_then(|remote| remote.session());
        if let Some(session) = online.or(is_own.then_some(&runner.session)) {
            keeper.finish(session);
            self.runs.find_unfinished();
        }
        self.runs.saved = None;
    }

    fn is_in_own_game(&self) -> bool {
        self.is_in_play() && self.online.is_none()
    }

    pub(super) fn save_replay(&mut self) {
        let run = self.runner.as_ref().and_then(|runner| runner.run_file());
        self.runs.saved = run.map(|run| Saved::save(self.runs.folder(), run));
    }

    /// Offers Save replay on an end screen, and says where the file went for as long as that
    /// screen or the pause menu is up.
    pub(super) fn offer_replay(&mut self, ui: &Ui) {
        let is_playing = self.screen == Screen::Playing;
        let Some(runner) = &mut self.runner else { return };
        let is_ending = is_playing
            && runner.with_frame(|view, frame, _| view.shows_ending(frame)) == Some(true);
        if !is_ending && self.screen != Screen::Paused {
            self.runs.saved = None;
        } else if let Some(saved) = &self.runs.saved {
            saved.show(ui, 20.0);
        } else if is_ending && runner.has_run() {
            let has_key = !runner.uses_key(SAVE_KEY);
            let area = Area::new(Id::unique("save replay")).order(Order::Foreground);
            let (anchor, offset) = match menus::layout(ui.ctx()) {
                HudLayout::Wide => (Align2::CENTER_BOTTOM, [0.0, -92.0]),
                HudLayout::Upright => (Align2::CENTER_BOTTOM, [0.0, -16.0]),
                HudLayout::Sideways => (Align2::LEFT_BOTTOM, [10.0, -10.0]),
            };
            let button = area.anchor(anchor, offset).show(ui.ctx(), |ui| {
                menus::style(ui, runner.accent());
                let words = &menus::words(ui);
                let button = egui::Button::new(words.get(text::SAVE_REPLAY))
                    .corner_radius(6)
                    .min_size(egui::vec2(0.0, 36.0));
                let button = match Devices::device(ui.ctx()) {
                    InputDevice::Keyboard if has_key => button.shortcut_text(SAVE_KEY.name()),
                    InputDevice::Gamepad => {
                        let start = button_name(words, Button::Pad(PadButton::Start));
                        button.shortcut_text(words.fill(text::SAVE_ON_PAD, &[("button", &start)]))
                    }
                    InputDevice::Keyboard | InputDevice::Touch => button,
                };
                ui.add(button).accessible_name(words.get(text::SAVE_REPLAY))
            });
            if button.inner.clicked() || (has_key && ui.input(|input| input.key_pressed(SAVE_KEY)))
            {
                self.save_replay();
            }
        }
    }

    /// Puts a kept run back into play, now that it has been opened.
    pub(super) fn go_on_with(
        &mut self,
        replay: &Replay<V::Rules>,
        run: &KeptRun,
        platform: &mut Platform,
    ) {
        let map = &replay.info.map;
        let session = Session::resume(&replay.recording, self.loader.validator().version_for(map));
        if let Some(keeper) = &mut self.runs.keeper {
            keeper.resume(&session, run);
        }
        self.scores.resume(map, session.score());
        platform.audio.music(None);
        self.chosen.clone_from(map);
        self.page = None;
        // The player has yet to see where things stand.
        self.screen = Screen::Paused;
        self.put_on(session, platform);
    }
}

impl<V: View> Drop for GameScreens<V> {
    fn drop(&mut self) {
        self.finish_run();
    }
}
