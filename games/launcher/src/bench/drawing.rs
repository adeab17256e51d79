//! How the benchmarks of frames draw: in a window or with none, and on which preset.

use std::{path::PathBuf, time::Instant};

use anyhow::Context;
use clap::{Args, ValueEnum};
use nightjar_app::Platform;
use nightjar_core::UserFolders;
use nightjar_render::{Gpu, Preset, Renderer, Target};

use super::{frames::Frames, window::time_frames};

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum PresetName {
    Low,
    Medium,
    High,
}

impl From<PresetName> for Preset {
    fn from(name: PresetName) -> Self {
        match name {
            PresetName::Low => Self::Low,
            PresetName::Medium => Self::Medium,
            PresetName::High => Self::High,
        }
    }
}

#[derive(Args)]
pub(super) struct Drawing {
    /// Draw a 3D picture on this preset
    #[arg(long)]
    pub(super) preset: Option<PresetName>,
    /// Save the last frame
    #[arg(long, value_name = "F.png")]
    out: Option<PathBuf>,
    /// Open no window, and so leave out the cost of presenting
    #[arg(long)]
    no_window: bool,
    /// With --no-window, also time each of a 3D picture's passes on the device
    #[arg(long, requires = "no_window")]
    passes: bool,
}

/// Something that a benchmark draws again and again.
pub(super) trait Drawn {
    fn show(&mut self, ui: &mut egui::Ui, platform: &mut Platform);
    /// The picture last drawn.
    fn target(&self) -> Option<&Target>;
}

impl Drawing {
    /// Times `count` frames of what `make` gives.
    pub(super) fn time<D: Drawn>(
        &self,
        count: u32,
        make: impl FnOnce(&mut Platform) -> D,
    ) -> anyhow::Result<Frames> {
        let mut last = None;
        let make = |platform: &mut Platform| {
            let (mut drawn, last) = (make(platform), &mut last);
            move |ui: &mut egui::Ui, platform: &mut Platform| {
                drawn.show(ui, platform);
                *last = platform.gpu().cloned().zip(drawn.target().cloned());
            }
        };
        let frames = match self.no_window {
            true => time_unseen(&Gpu::headless()?, count, self.passes, make),
            false => {
                time_frames(count, make).context("run this under xvfb-run, or add --no-window")?
            }
        };
        if let (Some(path), Some((gpu, target))) = (&self.out, last) {
            let saved = target.capture(&gpu).save_with_format(path, image::ImageFormat::Png);
            saved.with_context(|| format!("{} could not be written", path.display()))?;
        }
        Ok(frames)
    }
}

/// Times what `make` gives with no window. Its clock runs at 60 frames a second, whatever they take,
/// and each is waited for.
pub(super) fn time_unseen<F: FnMut(&mut egui::Ui, &mut Platform)>(
    gpu: &Gpu,
    count: u32,
    times_passes: bool,
    make: impl FnOnce(&mut Platform) -> F,
) -> Frames {
    let mut platform = Platform::headless(Some(gpu), UserFolders::default());
    let (context, mut frame) = (egui::Context::default(), make(&mut platform));
    let mut frames = Frames { adapter: gpu.name(), is_unseen: true, ..Frames::default() };
    let size = nightjar_bench_scenes::SIZE_PX.as_vec2().to_array().into();
    while !frames.are_enough(count) {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            time: Some(frames.starts.len() as f64 / 60.0),
            ..Default::default()
        };
        frames.starts.push(Instant::now());
        context.run_ui(input, |ui| frame(ui, &mut platform)).textures_delta.clear();
        gpu.wait();
        let renderer = platform.renderer.as_mut().filter(|_| times_passes);
        frames.passes.extend(renderer.map(Renderer::pass_times));
    }
    frames
}
