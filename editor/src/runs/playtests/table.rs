//! The Playtests tab's table: how each run ended then, and how it ends now.

use std::path::Path;

use egui::{Button, Grid, Label, RichText, ScrollArea, Sides, Ui};
use nightjar_core::{
    TimelineMarker,
    run::{Ending, RunError, RunInfo, Verdict},
};

use super::PlaytestsAction;
use crate::{
    balance::fade_if_stale,
    runs::verdict::{self, INPUTS_DO_NOT_REACT, WhatIfStart},
    widgets,
};

/// How a run goes under the current values.
pub(super) enum Now {
    Played(Box<Verdict>),
    /// Holds why.
    Unplayed(String),
}

/// One file's row.
pub(super) struct Line<'a> {
    pub path: &'a Path,
    pub refusal: Option<&'a RunError>,
    /// `None` until it has been loaded.
    pub run: Option<(&'a RunInfo, &'a Ending)>,
    pub caveat: Option<String>,
    pub tick_rate: u32,
    pub now: Option<&'a Now>,
    /// Whether `now` is for the current values.
    pub is_fresh: bool,
}

/// Returns whether the game on the Timeline is to be kept.
pub(super) fn heading(
    ui: &mut Ui,
    start: &mut WhatIfStart,
    marks: &mut dyn Iterator<Item = &TimelineMarker>,
    has_run: bool,
) -> bool {
    let question = |ui: &mut Ui| {
        ui.weak("What if, from");
        start.pick(ui, &[WhatIfStart::Start], marks);
        ui.add(Label::new(RichText::new(INPUTS_DO_NOT_REACT).weak()).truncate());
    };
    let keep = |ui: &mut Ui| {
        let tip = "Write the game on the Timeline into the project's playtests folder";
        let button = ui.add_enabled(has_run, Button::new("Keep this run"));
        button.on_hover_text(tip).on_disabled_hover_text(tip).clicked()
    };
    Sides::new().shrink_left().show(ui, question, keep).1
}

pub(super) fn show(ui: &mut Ui, lines: &[Line<'_>]) -> Option<PlaytestsAction> {
    if lines.is_empty() {
        ui.add_space(4.0);
        let text = "No playtests yet. Put players' run files in the project's playtests folder, or \
                    keep the game that is on the Timeline. Each is played again after every edit.";
        widgets::note(ui, text);
        return None;
    }
    let mut action = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        Grid::new("playtests").striped(true).num_columns(6).spacing([16.0, 6.0]).show(ui, |ui| {
            for heading in ["Run", "Player", "Map", "Then", "Now", "First input to make no sense"] {
                ui.weak(heading);
            }
            ui.end_row();
            for line in lines {
                action = row(ui, line).or(action.take());
                ui.end_row();
            }
        });
    });
    action
}

fn row(ui: &mut Ui, line: &Line<'_>) -> Option<PlaytestsAction> {
    let open = |moment| PlaytestsAction::Open(line.path.to_owned(), moment);
    let name = widgets::shortened(&line.path.file_stem().unwrap_or_default().to_string_lossy(), 26);
    let Some((info, ending)) = line.run else {
        ui.label(name);
        ui.label("");
        ui.label("");
        match line.refusal.map(|error| widgets::capitalized(&error.to_string())) {
            Some(why) => {
                ui.colored_label(ui.visuals().error_fg_color, "Cannot be opened");
                ui.label("");
                ui.add(Label::new(RichText::new(why).weak()).truncate())
            }
            None => ui.weak("Opening…"),
        };
        return None;
    };
    let tip = format!("Open it on the Timeline. It lasts {}", info.length());
    let mut action = ui.link(name).on_hover_text(tip).clicked().then(|| open(None));
    ui.label(info.viewer.nickname.as_deref().unwrap_or("-"));
    ui.label(widgets::shortened(&info.map, 20));
    ui.horizontal(|ui| {
        verdict::then(ui, "", ending, verdict::MOST_CHARS);
        if let Some(caveat) = &line.caveat {
            ui.colored_label(ui.visuals().warn_fg_color, "⚠").on_hover_text(caveat);
        }
    });
    let verdict = match line.now {
        Some(Now::Played(verdict)) => verdict,
        Some(Now::Unplayed(why)) => {
            ui.weak(why);
            return action;
        }
        None => return action,
    };
    ui.scope(|ui| {
        fade_if_stale(ui, line.is_fresh);
        verdict::now(ui, "", verdict, verdict::MOST_CHARS);
    });
    ui.scope(|ui| {
        fade_if_stale(ui, line.is_fresh);
        match &verdict.misfit {
            Some(misfit) if verdict::misfit(ui, misfit, line.tick_rate).clicked() => {
                action = Some(open(Some(misfit.clone())));
            }
            Some(_) => {}
            None => drop(ui.weak("None")),
        }
    });
    action
}
