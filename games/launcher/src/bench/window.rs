//! Timing frames that are really presented, in the window that the games use.

use std::time::Instant;

use nightjar_app::{Platform, Program, WindowOptions, run_window};
use nightjar_core::UserFolders;

use super::frames::Frames;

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
