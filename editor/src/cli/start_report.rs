//! `edit --report-start`, by which a benchmark times the editor's start.

use egui::{Ui, ViewportCommand};
use nightjar_app::{Platform, Program};

use super::print;
use crate::Editor;

/// A game that has no picture by this frame has errors in its data.
const LAST_FRAME: u64 = 10;

/// An editor that prints `frame` once its first has been presented, and `viewport` once one with
/// the game's picture has. Then it closes.
pub(super) struct StartReport(pub(super) Editor);

impl Program for StartReport {
    fn ui(&mut self, ui: &mut Ui, platform: &mut Platform) {
        let earlier_frames = ui.cumulative_frame_nr();
        if earlier_frames > 0 && ui.current_pass_index() == 0 {
            // The last frame has been handed over, but may still be being drawn.
            platform.gpu().inspect(|gpu| gpu.wait());
            if earlier_frames == 1 {
                print("frame").ok();
            }
            if self.0.has_picture() {
                print("viewport").ok();
            }
            if self.0.has_picture() || earlier_frames >= LAST_FRAME {
                return ui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        self.0.ui(ui, platform);
        ui.request_repaint();
    }
}
