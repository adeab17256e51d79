//! Running a game's title menu, its pause menu and their pages.

use std::ops::ControlFlow;

use egui::{Key, RichText, Ui};

use super::{AnyGameScreens, BACKDROP_S, GameScreens, Page, Screen, overlay::Overlay};
use crate::{
    Platform, Request, View, menus,
    player::{
        replays::{Picked, ReplaysPage, map_title},
        title::{self, WayOut},
    },
    theme,
    words::{self, menus as text, replays::SAVE_REPLAY},
};

impl<V: View> GameScreens<V> {
    pub(super) fn show_page(&mut self, ui: &Ui, platform: &mut Platform, escape: bool) {
        let (Some(page), Some(runner)) = (&mut self.page, &mut self.runner) else { return };
        let (title, width, is_waiting) = match page {
            Page::Controls(keys) => (text::CONTROLS, 600.0, keys.is_waiting()),
            Page::Settings => (text::SETTINGS, 460.0, false),
            Page::Replays(_) => (text::REPLAYS, 540.0, false),
        };
        let accent = runner.accent();
        let contents = |ui: &mut Ui| match page {
            Page::Controls(keys) => keys.show::<V>(ui, platform),
            Page::Settings => menus::settings_page(ui, platform, &mut runner.options),
            Page::Replays(page) => {
                match page.show(ui, &self.maps) {
                    Some(Picked::Watch(path)) => self.overlay = Some(Overlay::for_watching(path)),
                    Some(Picked::Continue(run)) => {
                        self.overlay = Some(Overlay::for_continuing(run))
                    }
                    None => return,
                }
                ui.ctx().request_repaint();
            }
        };
        let ((), back) = menus::page_with_way_out(
            ui,
            &menus::say(ui, title),
            width,
            accent,
            Some(&menus::say(ui, text::BACK)),
            contents,
        );
        if back || (escape && !is_waiting) {
            self.page = None;
        }
    }

    /// Lists the runs again, if they are being listed.
    pub(super) fn refresh_page(&mut self) {
        if let Some(Page::Replays(page)) = &mut self.page {
            *page = ReplaysPage::new(self.runs.folder());
        }
    }

    pub(super) fn pause_menu(&mut self, ui: &Ui) -> Option<Request> {
        let panic = self.runner.as_ref().and_then(|runner| runner.panic.clone());
        let words = menus::words(ui);
        let title = words.get(if panic.is_some() { text::STOPPED } else { text::PAUSED });
        menus::page(ui, title, 280.0, self.accent(), |ui| {
            if let Some(panic) = &panic {
                ui.label(
                    RichText::new(words.fill(text::BUG, &[("cause", panic)])).color(theme::ERROR),
                );
                ui.label(words.get(text::REPORT_BUG));
            } else if self.runner.as_ref().is_some_and(|runner| !runner.session.is_scored()) {
                ui.label(RichText::new(words.get(text::NO_SCORE)).size(13.5).color(theme::WARNING));
            }
            let [resume_button, save_button] = match panic {
                None => [menus::main_button, menus::wide_button],
                Some(_) => [menus::wide_button, menus::main_button],
            };
            let has_entered = panic.is_none() && title::is_pressed(ui, Key::Enter);
            let resume = (resume_button(ui, words.get(text::RESUME)).clicked() || has_entered)
                .then_some(Request::Menu);
            // A game that held the mouse leaves the pointer here, where a stray click does no harm.
            self.page = title::page_buttons(ui);
            if save_button(ui, words.get(SAVE_REPLAY)).clicked() {
                self.save_replay();
            }
            let restart = menus::wide_button(ui, words.get(text::RESTART))
                .clicked()
                .then_some(Request::Restart);
            let leave = menus::wide_button(ui, words.get(text::MAIN_MENU))
                .clicked()
                .then_some(Request::Leave);
            resume.or(restart).or(leave)
        })
    }

    /// Runs the title menu, on which `map` is picked. It breaks at the last button, `way_out`.
    pub(super) fn title_menu(
        &mut self,
        ui: &mut Ui,
        platform: &mut Platform,
        map: &str,
        way_out: WayOut,
    ) -> ControlFlow<()> {
        let Some(runner) = &mut self.runner else { return ControlFlow::Continue(()) };
        platform.audio.music(V::menu_music(runner.session.world()).as_deref());
        let unfinished = self.runs.to_continue(map).map(|run| &run.info);
        let words = menus::words(ui);
        let menu = title::Menu {
            title: words::title(&words, V::TITLE),
            accent: runner.accent(),
            maps: &self.maps,
            is_broken: &|map| self.loader.validator().version_for(map).is_none(),
            chosen: map,
            scores: &self.scores,
            unfinished: unfinished.map(|run| {
                let map = map_title(&self.maps, &run.map);
                words.fill(text::UNFINISHED, &[("map", &map), ("time", &run.length())])
            }),
            way_out,
        };
        match title::show::<V>(ui, &menu, &mut runner.options) {
            Some(title::TitleAction::Map(map)) => self.start(&map, Screen::Title, platform),
            Some(title::TitleAction::Play) => {
                platform.audio.music(None);
                self.start(map, Screen::Playing, platform);
            }
            Some(title::TitleAction::Continue) => {
                if let Some(run) = self.runs.to_continue(map).cloned() {
                    self.overlay = Some(Overlay::for_continuing(run));
                }
                ui.ctx().request_repaint();
            }
            Some(title::TitleAction::Replays) => {
                self.page = Some(Page::Replays(ReplaysPage::new(self.runs.folder())));
            }
            Some(title::TitleAction::Online(role)) => self.go_online(role, platform),
            Some(title::TitleAction::Page(page)) => self.page = Some(page),
            Some(title::TitleAction::Fullscreen) => platform.settings.value.fullscreen ^= true,
            Some(title::TitleAction::Leave) => return ControlFlow::Break(()),
            None if self.backdrop_s > BACKDROP_S => self.start(map, Screen::Title, platform),
            None => {}
        }
        ControlFlow::Continue(())
    }
}
