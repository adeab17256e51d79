//! `nightjar bench night` and `bench village`: the scenes that the peers in bench/peers draw too.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use nightjar_app::Platform;
use nightjar_bench_scenes::{BenchScene, village_layout_json};
use nightjar_core::Files;
use nightjar_editor::cli::{CommandLine, ProjectOption, Report};
use nightjar_render::{Preset, Target};
use serde_json::json;

use super::drawing::{Drawing, Drawn};

#[derive(Args)]
pub(super) struct Night {
    /// How many paintballs are in the air
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(..=1_000_000))]
    balls: u32,
    /// How many crates stand in the arena
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u32).range(..=100_000))]
    crates: u32,
    #[command(flatten)]
    timing: Timing,
}

#[derive(Args)]
pub(super) struct Village {
    /// Time nothing, but write the models and their places into this folder, for a peer
    #[arg(long, value_name = "DIR")]
    write_scene: Option<PathBuf>,
    #[command(flatten)]
    timing: Timing,
}

#[derive(Args)]
struct Timing {
    /// Samples for each pixel
    #[arg(long, value_name = "N", default_value = "1", action = clap::ArgAction::Set,
        value_parser = PossibleValuesParser::new(["1", "4"]).map(|samples| samples == "4"))]
    msaa: bool,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    project_option: ProjectOption,
}

impl Night {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let scene = BenchScene::night(self.balls, self.crates);
        self.timing.run(program, scene, &format!("{} balls", self.balls))
    }
}

impl Village {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let mut scene = BenchScene::village();
        let Some(folder) = self.write_scene else {
            return self.timing.run(program, scene, "The village");
        };
        scene.files.insert("village.json", village_layout_json());
        write(&scene.files, &folder)
            .with_context(|| format!("{} could not be written", folder.display()))?;
        Ok(Report::new(format!("Wrote {}", folder.display()), json!({ "folder": folder })))
    }
}

impl Timing {
    /// Draws with the project's own shaders, if it has any.
    fn run(
        self,
        program: &CommandLine,
        mut scene: BenchScene,
        what: &str,
    ) -> anyhow::Result<Report> {
        let project = self.project_option.open(program)?;
        for (path, bytes) in project.files().readable().filter(|it| it.0.starts_with("shaders/")) {
            scene.files.insert(path, bytes.clone());
        }
        scene.quality = self.drawing.preset.map_or(scene.quality, |it| Preset::from(it).into());
        scene.quality.msaa |= self.msaa;
        let frames = self.drawing.time(self.frames, |platform| {
            platform.reload(&scene.files);
            scene
        });
        frames?.report(what)
    }
}

impl Drawn for BenchScene {
    fn show(&mut self, ui: &mut egui::Ui, platform: &mut Platform) {
        Self::show(self, ui, platform);
    }

    fn target(&self) -> Option<&Target> {
        Self::target(self)
    }
}

fn write(files: &Files, folder: &Path) -> std::io::Result<()> {
    files.readable().try_for_each(|(path, bytes)| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)
    })
}
