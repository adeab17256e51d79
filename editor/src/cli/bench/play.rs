//! `nightjar bench play GAME`: the frames of a real game, HUD included, while a bot plays it.

use clap::{Args, value_parser};
use nightjar_app::{Direction, Stage, View};
use nightjar_core::{Files, Rules};

use super::window::{Frames, time_frames};
use crate::{
    cli::{Choice, Report, Source, Start, game_parser},
    games::Entry,
};

#[derive(Args)]
pub(super) struct Play {
    /// The game
    #[arg(value_parser = game_parser())]
    game: Entry,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    choice: Choice,
}

impl Play {
    pub(super) fn run(self, built_in: Files) -> anyhow::Result<Report> {
        let project = self.source.open(built_in)?;
        (self.game.time_play)(project.files(), &self.choice, self.frames)?.report(self.game.name())
    }
}

/// Starts from the busy moment that a screenshot shows.
pub(crate) fn time_play<V: View>(
    files: &Files,
    choice: &Choice,
    frames: u32,
) -> anyhow::Result<Frames> {
    let mut session = Start::<V::Rules>::new(files, choice)?.session();
    V::showcase(&mut session);
    time_frames(frames, |host| {
        host.reload(files);
        let mut stage = Stage::<V>::new(session, host);
        stage.pilot = Some(Box::new(V::Rules::bot));
        move |ui, host| {
            let response = ui.allocate_rect(ui.max_rect(), egui::Sense::hover());
            stage.show(
                ui,
                &response,
                host,
                Direction { listens: false, is_heard: false, ..Direction::default() },
            );
        }
    })
}
