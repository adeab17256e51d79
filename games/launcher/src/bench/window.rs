//! Timing frames that are really presented, in the window that the games use.

use std::time::{Duration, Instant};

use nightjar_app::{Platform, Program, WindowOptions, run_window};
use nightjar_core::UserFolders;
use nightjar_editor::cli::Report;
use serde_json::json;

use super::quantile_ms;

/// Frames that are left out, in which pipelines are compiled.
pub(super) const WARM_UP_FRAMES: usize = 10;

/// When each frame began, and what drew it.
#[derive(Default)]
pub(crate) struct Frames {
    pub(super) starts: Vec<Instant>,
    pub(super) adapter: String,
}

impl Frames {
    pub(super) fn are_enough(&self, wanted: u32) -> bool {
        self.starts.len() > WARM_UP_FRAMES + wanted as usize
    }

    pub(super) fn report(&self, what: &str) -> anyhow::Result<Report> {
        let starts = self.starts.get(WARM_UP_FRAMES..).unwrap_or_default();
        let times: Vec<Duration> = starts.array_windows().map(|[a, b]| *b - *a).collect();
        anyhow::ensure!(!times.is_empty(), "the window was closed before any frame was timed");
        let (frame_ms, slow_ms) = (quantile_ms(&times, 0.5), quantile_ms(&times, 0.95));
        let (frames, adapter) = (times.len(), &self.adapter);
        Ok(Report::new(
            format!(
                "{what}: {frame_ms:.1} ms a frame, {:.0} a second \
                 (median of {frames}; 95% within {slow_ms:.1} ms) on {adapter}",
                1e3 / frame_ms
            ),
            json!({ "frame_ms": frame_ms, "p95_ms": slow_ms, "frames": frames, "adapter": adapter }),
        ))
    }
}

struct Timed<'a, F> {
    frame: F,
    frames: &'a mut Frames,
    wanted: u32,
}

impl<F: FnMut(&mut egui::Ui, &mut Platform)> Program for Timed<'_, F> {
    fn ui(&mut self, ui: &mut egui::Ui, platform: &mut Platform) {
        self.frames.starts.push(Instant::now());
        (self.frame)(ui, platform);
        ui.request_repaint();
        if self.frames.are_enough(self.wanted) {
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

/// Times what `make` gives in a window of 1280 by 720, with default settings and no vsync.
pub(super) fn time_frames<F: FnMut(&mut egui::Ui, &mut Platform)>(
    wanted: u32,
    make: impl FnOnce(&mut Platform) -> F,
) -> anyhow::Result<Frames> {
    let mut timed = Frames::default();
    let options = WindowOptions::titled("Nightjar benchmark");
    run_window(WindowOptions { folders: UserFolders::default(), ..options }, |_, platform| {
        platform.settings.value.vsync = false;
        timed.adapter = platform.gpu().map(|gpu| gpu.name()).unwrap_or_default();
        Timed { frame: make(platform), frames: &mut timed, wanted }
    })?;
    Ok(timed)
}
