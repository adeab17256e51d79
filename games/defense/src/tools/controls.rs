//! The sidebar: the test controls, and the bot's tower list.

use egui::{Button, DragValue, Grid, Ui};
use nightjar_editor::widgets;

use super::Cx;
use crate::{Control, MAX_BOT_TOWERS, MAX_NAMED_WAVE, MapFile, Tower};

/// The values beside the test controls.
pub(super) struct Controls {
    wave: u32,
    credits: u64,
}

impl Default for Controls {
    fn default() -> Self {
        Self { wave: 10, credits: 1000 }
    }
}

impl Controls {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, shows_bot_towers: &mut bool) {
        widgets::section(ui, "Test");
        Grid::new("test controls").num_columns(2).show(ui, |ui| {
            let button = |text| Button::new(text).min_size(egui::vec2(96.0, 0.0));
            let about = "Start this wave, with the towers that the bot would have by then";
            if ui.add(button("Start at wave")).on_hover_text(about).clicked() {
                start_at_wave(cx, self.wave);
            }
            let wave = DragValue::new(&mut self.wave).range(1..=MAX_NAMED_WAVE).speed(0.1);
            ui.add(wave).accessible_name("Wave to start at").on_hover_text("The wave to start at");
            ui.end_row();

            if ui
                .add(button("Set credits"))
                .on_hover_text("Give the game this many credits")
                .clicked()
            {
                cx.play.control(&Control::SetCredits(self.credits));
            }
            let credits = DragValue::new(&mut self.credits).range(0..=1_000_000).speed(10);
            ui.add(credits).accessible_name("Credits to set").on_hover_text("The credits to set");
            ui.end_row();
        });
        let state = cx.play.session().map(|session| session.state());
        let has_started = state.is_some_and(|state| state.wave_number > 0);

        let built: Vec<_> = state
            .iter()
            .flat_map(|state| &state.towers)
            .take(MAX_BOT_TOWERS)
            .map(Tower::placement)
            .collect();

        let restart = ui.add_enabled(has_started, Button::new("Restart this wave"));
        let about =
            "Play the latest wave again, with the towers, credits and node HP it started with";
        if restart.on_hover_text(about).on_disabled_hover_text("No wave has started yet").clicked()
        {
            run(cx, &Control::RestartWave);
        }

        widgets::section(ui, "Bot's towers");
        ui.checkbox(shows_bot_towers, "Show on the board")
            .on_hover_text("Mark the map's tower list, so that its towers can be moved");
        let store = ui.add_enabled(!built.is_empty(), Button::new("Use the towers I built"));
        let about =
            "Store the towers of this game in the map, as the list that the balance bot builds";
        if store.on_hover_text(about).on_disabled_hover_text("Build some towers first").clicked() {
            cx.documents
                .edit(cx.map, "Store the bot's towers", |map: &mut MapFile| map.bot_towers = built);
        }
    }
}

pub(super) fn start_at_wave(cx: &mut Cx, wave: u32) {
    run(cx, &Control::StartAtWave(wave));
}

/// Changes the game in the viewport, and lets it run.
pub(super) fn run(cx: &mut Cx, control: &Control) {
    cx.play.control(control);
    cx.play.start();
}
