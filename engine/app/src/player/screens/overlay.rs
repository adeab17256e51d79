//! A run that is shown in place of a game's own screens, while it is opened, watched or refused.

use std::path::PathBuf;

use egui::{Key, Ui};
use nightjar_core::{internal::OpeningRun, run::KeptRun};

use super::{AnyGameScreens, GameScreens};
use crate::{
    Platform, View,
    player::replays::{self, Watching, map_title},
    theme,
};

pub(super) enum Overlay<V: View> {
    /// To be watched or, if it says which run it is, continued.
    Opening(OpeningRun<V::Rules>, Option<Box<KeptRun>>),
    Watching(Box<Watching<V>>),
    Refused(String),
}

impl<V: View> Overlay<V> {
    pub(super) fn for_watching(path: PathBuf) -> Self {
        Self::Opening(OpeningRun::start(path), None)
    }

    pub(super) fn for_continuing(run: KeptRun) -> Self {
        Self::Opening(OpeningRun::start(run.path.clone()), Some(run.into()))
    }
}

impl<V: View> GameScreens<V> {
    /// Shows a run that is being opened or watched. False if there is none.
    pub(super) fn show_replay(&mut self, ui: &mut Ui, platform: &mut Platform) -> bool {
        let Some(overlay) = self.overlay.take() else { return false };
        let (accent, escape) = (self.accent(), ui.input(|input| input.key_pressed(Key::Escape)));
        ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT);
        self.overlay = match overlay {
            Overlay::Opening(..) | Overlay::Refused(_) if escape => None,
            Overlay::Opening(opening, run) => {
                match (replays::show_opening(ui, accent, &opening), run) {
                    (None, run) => Some(Overlay::Opening(opening, run)),
                    (Some(Err(refusal)), _) => Some(Overlay::Refused(refusal)),
                    (Some(Ok(replay)), Some(run)) => {
                        self.go_on_with(&replay, &run, platform);
                        None
                    }
                    (Some(Ok(replay)), None) => {
                        platform.audio.music(None);
                        let title = map_title(&self.maps, &replay.info.map);
                        Some(Overlay::Watching(Box::new(Watching::new(
                            &replay,
                            opening.path().to_owned(),
                            title,
                            platform,
                        ))))
                    }
                }
            }
            Overlay::Watching(mut watching) => {
                match watching.show(ui, platform, self.runs.folder()) {
                    Ok(goes_on) => goes_on.then_some(Overlay::Watching(watching)),
                    Err(refusal) => Some(Overlay::Refused(refusal)),
                }
            }
            Overlay::Refused(text) => {
                (!replays::show_refusal(ui, accent, &text)).then_some(Overlay::Refused(text))
            }
        };
        if !matches!(self.overlay, Some(Overlay::Watching(_))) {
            platform.audio.hush();
        }
        if self.overlay.is_none() {
            self.refresh_page();
            ui.ctx().request_repaint();
        }
        true
    }
}
