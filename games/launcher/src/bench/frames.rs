//! The times of a benchmark's frames, and their report.

use std::time::{Duration, Instant};

use nightjar_editor::cli::Report;
use serde_json::json;

use super::quantile_ms;

/// Frames that are left out, in which pipelines are compiled.
const WARM_UP_FRAMES: usize = 10;

/// When each frame began, and what drew it.
#[derive(Default)]
pub(super) struct Frames {
    pub(super) starts: Vec<Instant>,
    pub(super) adapter: String,
    pub(super) is_unseen: bool,
    /// For each frame, if they were timed.
    pub(super) passes: Vec<Vec<(&'static str, Duration)>>,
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
        let presented = if self.is_unseen { ", not presented" } else { "" };
        let mut text = format!(
            "{what}{presented}: {frame_ms:.2} ms a frame, {:.0} a second \
             (median of {frames}; 95% within {slow_ms:.2} ms) on {adapter}",
            1e3 / frame_ms
        );
        let mut json = json!({ "frame_ms": frame_ms, "p95_ms": slow_ms, "frames": frames, "adapter": adapter });
        let timed = self.passes.get(WARM_UP_FRAMES..).unwrap_or_default();
        for (index, (pass, _)) in timed.last().into_iter().flatten().enumerate() {
            let times: Vec<_> =
                timed.iter().filter_map(|frame| Some(frame.get(index)?.1)).collect();
            let pass_ms = quantile_ms(&times, 0.5);
            text += &format!("\n{pass:>10} {pass_ms:>7.2} ms");
            json["pass_ms"][pass.replace(' ', "_")] = json!(pass_ms);
        }
        Ok(Report::new(text, json))
    }
}
