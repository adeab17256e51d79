//! The Balance tab: heat maps and a table of spawns, from bots' games or from playtests.

mod bots;
mod findings;
mod fit;
mod plan;
mod playtests;
mod scale;
mod sheet;
mod sim_files;
mod summary;
mod table;

use std::sync::Arc;

use egui::{Align2, Button, Label, ProgressBar, RichText, ScrollArea, Ui, vec2};
use glam::Vec3;
use nightjar_app::theme;
use nightjar_editor::{ViewportCamera, balance::fade_if_stale, sheet::copy_menu, widgets};
use nightjar_paintball_rules::survey::{Activity, Players};
use nightjar_render::Tiles;

use self::{
    bots::Bots,
    findings::{Findings, Results, Status},
    playtests::Playtests,
};
use super::Cx;

pub use self::bots::BotGames;
pub(super) use self::{
    fit::OPTIONS as FIT,
    sim_files::SimFiles,
    table::{in_text as spawn_table, sheet as spawn_sheet},
};

const CONTROLS_WIDTH: f32 = 262.0;
const LINE_HEIGHT: f32 = 20.0;

/// Whose games are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PlaySource {
    Bots,
    Playtests(Players),
}

pub(super) struct Balance {
    source: PlaySource,
    activity: Option<Activity>,
    bots: Bots,
    playtests: Playtests,
    /// What the tab last showed, and in which of egui's passes.
    shown: Option<(Results, u64)>,
}

impl Default for Balance {
    fn default() -> Self {
        Self {
            source: PlaySource::Bots,
            activity: Some(Activity::Walking),
            bots: Bots::default(),
            playtests: Playtests::default(),
            shown: None,
        }
    }
}

impl Balance {
    /// The tab. Games are played only while it is open.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>) {
        let results = match self.source {
            PlaySource::Bots => self.bots.update(ui, cx),
            PlaySource::Playtests(players) => self.playtests.update(ui, cx, players),
        };
        ui.add_space(4.0);
        let height = ui.available_height();
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CONTROLS_WIDTH);
                let area = ScrollArea::vertical().id_salt("controls").auto_shrink(false);
                area.max_height(height).show(ui, |ui| self.controls(ui, &results));
            });
            ui.add_space(4.0);
            ui.vertical(|ui| {
                ui.set_height(height);
                fade_if_stale(ui, results.is_fresh);
                table::show(ui, cx, &results);
            });
        });
        self.shown = Some((results, ui.ctx().cumulative_pass_nr()));
    }

    /// The heat map, while the tab is open.
    pub(super) fn tiles(&self, ui: &Ui, cx: &Cx<'_>) -> Option<Tiles> {
        let (findings, _) = self.in_view(ui, cx)?;
        Some(findings.heat(self.activity?).tiles.clone())
    }

    /// Marks the unfair spawns at their places.
    pub(super) fn paint(&self, ui: &Ui, cx: &Cx<'_>, view: ViewportCamera) {
        const OVERHEAD_M: f32 = 2.0;
        let Some((findings, true)) = self.in_view(ui, cx) else { return };
        for (index, (spawn, &feet)) in findings.spawns.iter().zip(&findings.places).enumerate() {
            let at =
                view.to_screen(feet + Vec3::Y * OVERHEAD_M).filter(|at| view.rect.contains(*at));
            if let Some((unfair, at)) = spawn.unfair.zip(at) {
                let (text, at) =
                    (format!("⚖  Spawn {}: {unfair}", index + 1), at - vec2(0.0, 14.0));
                widgets::tag(ui.painter(), at, Align2::CENTER_BOTTOM, &text, theme::ERROR);
            }
        }
    }

    /// What the viewport may show, and whether it is of the current values.
    fn in_view(&self, ui: &Ui, cx: &Cx<'_>) -> Option<(&Arc<Findings>, bool)> {
        let (results, pass) = self.shown.as_ref()?;
        let is_open = *pass == ui.ctx().cumulative_pass_nr();
        let findings = results.latest.as_ref().filter(|_| is_open && !cx.is_playing_tool());
        Some((findings.filter(|_| !cx.is_guest)?, results.is_fresh))
    }

    fn controls(&mut self, ui: &mut Ui, results: &Results) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let sources = [
            (PlaySource::Bots, "Bots", "Bots play the open map again after each edit"),
            (
                PlaySource::Playtests(Players::All),
                "Runs",
                "This map's runs in the playtests folder",
            ),
            (
                PlaySource::Playtests(Players::People),
                "People in runs",
                "The same, without their bots",
            ),
        ];
        choice(ui, &mut self.source, sources);
        status(ui, &results.status);
        let activities = Activity::ALL.map(|it| (Some(it), scale::name(it), scale::title(it)));
        choice(
            ui,
            &mut self.activity,
            activities.into_iter().chain([(None, "Off", "No heat map")]),
        );
        fade_if_stale(ui, results.is_fresh);
        let heat = self.activity.zip(results.latest.as_ref());
        scale::legend(
            ui,
            heat.map(|(activity, findings)| (activity, findings.heat(activity).hottest)),
        );
        summary::show(ui, results, self.source == PlaySource::Bots);
        if let Some(findings) = &results.latest {
            copy_menu(ui, || table::sheet(&findings.spawns));
        }
    }
}

/// A row of buttons, each a value with its name and its tooltip.
fn choice<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, &'static str, &'static str)>,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (value, name, help) in options {
            if ui.add(Button::new(name).selected(*chosen == value)).on_hover_text(help).clicked() {
                *chosen = value;
                ui.request_repaint();
            }
        }
    });
}

/// One line, so that nothing under it moves when it changes.
fn status(ui: &mut Ui, status: &Status) {
    ui.horizontal(|ui| {
        ui.set_height(LINE_HEIGHT);
        let (text, color) = match status {
            Status::Playing(text, share) => {
                let bar = ProgressBar::new(*share).desired_width(54.0).desired_height(6.0);
                ui.add(bar).accessible_name("Games are being played");
                (text, theme::MUTED)
            }
            Status::Done(text) => (text, theme::MUTED),
            Status::Trouble(text) => (text, theme::WARNING),
        };
        ui.add(Label::new(RichText::new(text).color(color)).truncate());
    });
}
