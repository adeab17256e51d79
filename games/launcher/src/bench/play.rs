//! `nightjar bench play GAME`: the frames of a real game, HUD included, while a bot plays it.

use clap::{Args, value_parser};
use nightjar_app::{GameRunner, Platform, Program, RunOptions, View};
use nightjar_core::{Files, Rules, Session};
use nightjar_editor::{
    Editor, Options,
    cli::{Choice, CommandLine, ProjectOption, Report, Start},
};
use nightjar_render::{Overlay3d, Preset, Target};

use super::{
    GameBenches,
    drawing::{Drawing, Drawn},
    frames::Frames,
    window::time_frames,
};

/// The editor has opened its map by then.
const PLAY_AT_FRAME: u32 = 3;

#[derive(Args)]
pub(super) struct Play {
    /// The game
    game: String,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Play it in the editor, with every panel, and with no bot
    #[arg(long, conflicts_with = "Drawing")]
    in_editor: bool,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

impl Play {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let (project, name) = (self.project_option.open(program)?, self.game.as_str());
        if !self.in_editor {
            return (GameBenches::named(name)?.time_play)(&self, project.files())?.report(name);
        }
        let Choice { map, seed } = self.choice;
        let options = Options {
            program: CommandLine::new(program.name, vec![program.game(name)?]),
            game: Some(name.into()),
            map,
            seed,
            ..Options::default()
        };
        let frames = time_frames(self.frames, |_| {
            let (mut editor, mut frame) = (Editor::new(project, options), 0);
            move |ui, host| {
                frame += 1;
                if frame == PLAY_AT_FRAME {
                    let (key, modifiers) = (egui::Key::F5, egui::Modifiers::NONE);
                    let play = egui::Event::Key {
                        key,
                        physical_key: None,
                        pressed: true,
                        repeat: false,
                        modifiers,
                    };
                    ui.input_mut(|input| input.events.push(play));
                }
                editor.ui(ui, host);
            }
        });
        frames?.report(&format!("{name} in the editor"))
    }

    /// Starts from the busy moment that a screenshot shows.
    pub(super) fn time<V: View>(&self, files: &Files) -> anyhow::Result<Frames> {
        let mut session = Start::<V::Rules>::new(files, &self.choice)?.session();
        V::showcase(&mut session);
        let preset = self.drawing.preset.map(Preset::from);
        self.drawing
            .time(self.frames, |platform| BotPlay::<V>::new(session, files, preset, platform))
    }
}

/// A game that a bot plays.
pub(super) struct BotPlay<V: View>(GameRunner<V>);

impl<V: View> BotPlay<V> {
    pub(super) fn new(
        session: Session<V::Rules>,
        files: &Files,
        preset: Option<Preset>,
        platform: &mut Platform,
    ) -> Self {
        platform.reload(files);
        let (mut runner, mut overlay) =
            (GameRunner::<V>::new(session, platform), Overlay3d::default());
        runner.pilot = Some(Box::new(V::Rules::bot));
        overlay.least_quality = preset;
        overlay.most_quality = preset;
        runner.set_overlay(overlay);
        Self(runner)
    }
}

impl<V: View> Drawn for BotPlay<V> {
    fn show(&mut self, ui: &mut egui::Ui, platform: &mut Platform) {
        let response = ui.allocate_rect(ui.max_rect(), egui::Sense::hover());
        let options = RunOptions { listens: false, is_heard: false, ..RunOptions::default() };
        self.0.show(ui, &response, platform, options);
    }

    fn target(&self) -> Option<&Target> {
        self.0.target()
    }
}
