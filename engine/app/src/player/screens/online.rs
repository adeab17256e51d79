//! A game's window while its player is with others.

use egui::{Key, Sense, Ui};

use super::{BACKDROP, GameScreens, Screen};
use crate::{
    Platform, Request, RunOptions, View, menus,
    online::{OnlineFlow, OnlineRole, PAGE_WIDTH},
    player::title,
    words::{menus::RESUME, online as text, replays::SAVE_REPLAY},
};

impl<V: View> GameScreens<V> {
    pub(super) fn go_online(&mut self, role: OnlineRole, platform: &Platform) {
        self.finish_run();
        self.online = Some(OnlineFlow::new(role, &self.launch, &self.files, &platform.folders));
    }

    /// Goes straight to the lobby that the command line named, once.
    pub(super) fn join_at_launch(&mut self, platform: &Platform) {
        if self.launch.join.is_none() || self.runner.is_none() {
            return;
        }
        self.go_online(OnlineRole::Join, platform);
        self.launch.join = None;
        self.screen = Screen::Title;
        // A link is the same for every friend, so each is asked their name.
        let asks_name = crate::system::IS_WEB
            && crate::online::nickname(&self.launch, &platform.folders).is_none();
        if !asks_name && let Some((online, runner)) = self.online.as_mut().zip(self.runner.as_mut())
        {
            online.connect(runner);
        }
    }

    pub(super) fn show_online(&mut self, ui: &mut Ui, platform: &mut Platform) {
        let maps = self.valid_maps();
        let Some((online, runner)) = self.online.as_mut().zip(self.runner.as_mut()) else {
            return;
        };
        let (rect, accent) = (ui.max_rect(), runner.accent());
        let response = ui.interact(rect, ui.scope_id().with("stage"), Sense::hover());
        let listens = self.screen == Screen::Playing;
        let was_remote = runner.is_remote();
        let run_options = match was_remote {
            true => RunOptions { listens, ..RunOptions::default() },
            false => RunOptions { redraws: self.screen != Screen::Title, ..BACKDROP },
        };
        let mut request = runner.show(ui, &response, platform, run_options);
        let map = runner.session.map().to_owned();
        let escape = ui.input(|input| input.key_pressed(Key::Escape));

        if !runner.is_remote() {
            if was_remote {
                // The backdrop has yet to be drawn, in the next frame.
                return ui.ctx().request_repaint();
            }
            self.screen = Screen::Title;
            self.page = None;
            platform.audio.music(V::menu_music(runner.session.world()).as_deref());
            let title = online.title(runner);
            let backs_out = escape && !online.is_active(runner);
            let way_out = online.way_out(runner);
            let page = |ui: &mut Ui| online.page(ui, runner, (&maps, &map));
            let ((), is_left) =
                menus::page_with_way_out(ui, &title, PAGE_WIDTH, accent, Some(&way_out), page);
            if (is_left && online.back_out(runner).is_break()) || backs_out {
                self.online = None;
                ui.ctx().request_repaint();
            }
            return;
        }
        if self.screen == Screen::Title {
            self.screen = Screen::Playing;
            platform.audio.music(None);
        }
        OnlineFlow::overlay(ui, rect, runner, listens);
        if self.page.is_some() {
            return self.show_page(ui, platform, escape);
        } else if escape {
            request = Some(Request::Menu);
        } else if self.screen == Screen::Paused {
            let (has_run, mut saves) = (runner.has_run(), false);
            request = menus::page(ui, &online.title(runner), PAGE_WIDTH, accent, |ui| {
                let words = menus::words(ui);
                ui.weak(words.get(text::GAME_GOES_ON));
                online.addresses::<V>(ui);
                online.room_details(ui, runner);
                let resume =
                    menus::main_button(ui, words.get(RESUME)).clicked().then_some(Request::Menu);
                self.page = title::page_buttons(ui);
                let save = ui
                    .add_enabled_ui(has_run, |ui| menus::wide_button(ui, words.get(SAVE_REPLAY)))
                    .inner;
                saves = save.on_disabled_hover_text(words.get(text::NO_REPLAY_YET)).clicked();
                resume.or(menus::wide_button(ui, words.get(text::LEAVE_ROOM))
                    .clicked()
                    .then_some(Request::Leave))
            });
            if saves {
                self.save_replay();
            }
        }
        match request {
            Some(Request::Menu) if listens => self.screen = Screen::Paused,
            Some(Request::Menu) => self.screen = Screen::Playing,
            Some(Request::Restart | Request::Leave) => {
                self.finish_run();
                self.runner.iter_mut().for_each(OnlineFlow::leave_room);
            }
            Some(Request::NextMap) | None => {}
        }
    }
}
