//! `nightjar bench cpu`: what a frame of Night Paintball costs the processor, which is the limit on a GPU.
//!
//! A frame has the rules' ticks with their bots, the view, the HUD, culling and wgpu's own checks and
//! commands. wgpu's noop backend then throws those away, so no driver's time is in it.

use anyhow::Context;
use clap::{Args, value_parser};
use nightjar_core::{Files, Session};
use nightjar_editor::{
    Documents, Validation,
    cli::{Choice, CommandLine, ProjectOption, Report, Start},
};
use nightjar_paintball::PaintballView;
use nightjar_paintball_rules::{Data, Paintball, data::Map};
use nightjar_render::Gpu;

use super::{
    crowded_map::{fixed_props, many_objects},
    drawing::{Drawn, PresetName, time_unseen},
    play::BotPlay,
};

#[derive(Args)]
pub(super) struct Cpu {
    /// How many objects to spread over the map, of every fixed prop in turn, or 0 for its own
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = value_parser!(u32).range(..=20_000))]
    objects: u32,
    /// The side of the map that they cover, in metres
    #[arg(long, value_name = "M", default_value_t = 1000, value_parser = value_parser!(u32).range(100..=1000))]
    size_m: u32,
    /// The preset to draw on
    #[arg(long, default_value = "high")]
    preset: PresetName,
    /// How many frames to time, at 60 to a second of play
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    #[command(flatten)]
    project_option: ProjectOption,
    #[command(flatten)]
    choice: Choice,
}

impl Cpu {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let session = self.session(&files)?;
        let objects = session.world().map.objects.len();
        let frames = time_unseen(&noop_gpu()?, self.frames, false, |platform| {
            let preset = Some(self.preset.into());
            let mut play = BotPlay::<PaintballView>::new(session, &files, preset, platform);
            move |ui, platform| play.show(ui, platform)
        });
        frames.report(&format!("{objects} objects"))
    }

    fn session(&self, files: &Files) -> anyhow::Result<Session<Paintball>> {
        let mut session = Start::<Paintball>::new(files, &self.choice)?.session();
        if self.objects > 0 {
            let (name, mut documents) = (session.map().to_owned(), Documents::open::<Data>(files));
            documents.edit(&name, "Fill", |map: &mut Map| {
                map.size_m = self.size_m.into();
                map.terrain.grid_points = 1025;
                map.objects =
                    many_objects(map, &fixed_props(session.world()), self.objects as usize);
            });
            let mut validation = Validation::<Data>::default();
            validation.revalidate(&documents);
            let version = validation.validator().version_for(&name);
            session.change(version.context("the map is not valid with those objects")?.clone());
            session.restart(session.seed());
        }
        Ok(session)
    }
}

fn noop_gpu() -> anyhow::Result<Gpu> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.backends = wgpu::Backends::NOOP;
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.backend_options.noop.enable = true;
    Ok(Gpu::new(wgpu::Instance::new(descriptor), None)?)
}
