//! Choosing a preset for a player who has not: by the adapter's kind, and then by how frames go.

use glam::UVec2;

use super::Preset;
use crate::AdapterKind;

/// Past this many pixels, an integrated GPU starts on Low: 2560 by 1600.
const MOST_INTEGRATED_PX: u32 = 4_096_000;
/// A frame that takes longer is slow: under 40 a second.
const SLOW_FRAME_S: f32 = 0.025;
/// Frames are judged over this long, so that a stall or a shader being compiled changes nothing.
const TRIAL_S: f32 = 3.0;
/// One frame counts for at most this long.
const LONGEST_FRAME_S: f32 = 0.1;

/// The preset for the Auto setting. It only ever steps down, so the picture does not flicker
/// between two, and starts again when the picture's size changes.
#[derive(Debug, Default)]
pub struct AutoQuality {
    size_px: UVec2,
    steps_down: usize,
    trial: Trial,
}

#[derive(Debug, Default)]
struct Trial {
    elapsed_s: f32,
    frames: u32,
    slow_frames: u32,
}

impl AutoQuality {
    /// The preset for this frame. `frame_s` is the real time since the last, or 0 if the game stood still.
    pub fn choose(&mut self, adapter: AdapterKind, size_px: UVec2, frame_s: f32) -> Preset {
        if size_px != self.size_px {
            *self = Self { size_px, ..Self::default() };
        }
        if frame_s > 0.0 {
            self.count(frame_s);
        }
        let first = match adapter {
            AdapterKind::Discrete => Preset::High,
            AdapterKind::Integrated if size_px.element_product() <= MOST_INTEGRATED_PX => {
                Preset::Medium
            }
            AdapterKind::Integrated | AdapterKind::Software => Preset::Low,
        };
        Preset::ALL[(first as usize).saturating_sub(self.steps_down)]
    }

    fn count(&mut self, frame_s: f32) {
        let trial = &mut self.trial;
        trial.elapsed_s += frame_s.min(LONGEST_FRAME_S);
        trial.frames += 1;
        trial.slow_frames += u32::from(frame_s > SLOW_FRAME_S);
        if trial.elapsed_s >= TRIAL_S {
            self.steps_down += usize::from(2 * trial.slow_frames > trial.frames);
            *trial = Trial::default();
        }
    }
}
