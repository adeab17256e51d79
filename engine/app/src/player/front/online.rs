//! A game's window while its player is with others.

use egui::{Key, Sense, Ui};

use super::{BACKDROP, Front, Scene};
use crate::{
    Direction, Host, Request, View, menus,
    online::{Door, PAGE_WIDTH, Together},
    player::title,
    theme,
};

impl<V: View> Front<V> {
    pub(super) fn open_door(&mut self, door: Door, host: &Host) {
        self.together = Some(Together::new(door, &self.launch, &self.files, &host.folders));
    }

    /// Goes straight to the lobby that the command line named, once.
    pub(super) fn join_at_launch(&mut self, host: &Host) {
        if self.launch.join.is_none() || self.stage.is_none() {
            return;
        }
        self.open_door(Door::Join, host);
        (self.launch.join, self.scene) = (None, Scene::Title);
        if let Some((together, stage)) = self.together.as_mut().zip(self.stage.as_mut()) {
            together.connect(stage);
        }
    }

    pub(super) fn show_online(&mut self, ui: &mut Ui, host: &mut Host) {
        let maps = self.valid_maps();
        let Some((together, stage)) = self.together.as_mut().zip(self.stage.as_mut()) else {
            return;
        };
        let (rect, accent) = (ui.max_rect(), theme::color(V::ACCENT));
        let response = ui.interact(rect, ui.scope_id().with("stage"), Sense::hover());
        let listens = self.scene == Scene::Playing;
        let was_remote = stage.is_remote();
        let direction = match was_remote {
            true => Direction { listens, ..Direction::default() },
            false => Direction { redraws: self.scene != Scene::Title, ..BACKDROP },
        };
        let mut request = stage.show(ui, &response, host, direction);
        let map = stage.session.map().to_owned();
        let escape = ui.input(|input| input.key_pressed(Key::Escape));

        if !stage.is_remote() {
            if was_remote {
                // The backdrop has yet to be drawn, in the next frame.
                return ui.ctx().request_repaint();
            }
            (self.scene, self.page) = (Scene::Title, None);
            host.audio.music(V::MENU_MUSIC);
            let title = together.title(stage);
            let backs_out = escape && !together.is_active(stage);
            let way_out = Some(together.way_out(stage));
            let page = |ui: &mut Ui| together.page(ui, stage, (&maps, &map));
            let ((), is_left) =
                menus::page_with_way_out(ui, &title, PAGE_WIDTH, accent, way_out, page);
            if (is_left && together.back_out(stage).is_break()) || backs_out {
                self.together = None;
                ui.ctx().request_repaint();
            }
            return;
        }
        if self.scene == Scene::Title {
            self.scene = Scene::Playing;
            host.audio.music(None);
        }
        Together::overlay(ui, rect, stage, listens);
        if self.page.is_some() {
            return self.show_page(ui, host, escape);
        } else if escape {
            request = Some(Request::Menu);
        } else if self.scene == Scene::Paused {
            request = menus::page(ui, &together.title(stage), PAGE_WIDTH, accent, |ui| {
                ui.weak("The game goes on while this is open.");
                together.addresses(ui);
                let resume = menus::main_button(ui, "Resume").clicked().then_some(Request::Menu);
                self.page = title::page_buttons(ui);
                resume.or(menus::wide_button(ui, "Leave the room")
                    .clicked()
                    .then_some(Request::Leave))
            });
        }
        match request {
            Some(Request::Menu) if listens => self.scene = Scene::Paused,
            Some(Request::Menu) => self.scene = Scene::Playing,
            Some(Request::Restart | Request::Leave) => Together::leave_room(stage),
            None => {}
        }
    }
}
