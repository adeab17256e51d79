//! The figures of one run.

use std::time::{Duration, Instant};

use anyhow::ensure;
use nightjar_editor::cli::Report;
use serde_json::json;

use super::{Presses, Recording, window::Played};
use crate::bench::quantile_ms;

pub(super) fn of(
    game: &str,
    presses: &Presses,
    played: &Played,
    buffer_ms: f32,
    recording: &Recording,
) -> anyhow::Result<Report> {
    let Presses { during, at } = presses;
    ensure!(
        recording.end().is_some_and(|end| end >= during.end),
        "the sound server stopped before the end"
    );
    let onsets = recording.onsets();
    let (mut latencies, mut to_tick, mut from_tick) = (Vec::new(), Vec::new(), Vec::new());
    for (&press, &next) in at.iter().zip(at.iter().skip(1).chain([&during.end])) {
        let answer =
            |times: &[Instant]| times.iter().copied().find(|it| (press..next).contains(it));
        let Some(onset) = answer(&onsets) else { continue };
        latencies.push(onset - press);
        if let Some(read) = answer(&played.reads) {
            to_tick.push(read - press);
            from_tick.push(onset - read);
        }
    }
    ensure!(
        !latencies.is_empty(),
        "no key's sound was recorded. The game must play on the server's default sink, and nothing else may"
    );
    let frames = played.frames.array_windows().filter(|[began, _]| during.contains(began));
    let frames: Vec<_> = frames.map(|[began, ended]| *ended - *began).collect();
    let gaps = recording.gaps(during);

    let [median_ms, p95_ms, worst_ms] = [0.5, 0.95, 1.0].map(|it| quantile_ms(&latencies, it));
    let [frame_ms, frame_p95_ms] = [0.5, 0.95].map(|it| quantile_ms(&frames, it));
    let [from_tick_ms, from_tick_p95_ms] = [0.5, 0.95].map(|it| quantile_ms(&from_tick, it));
    let (to_tick_ms, sink_ms) = (quantile_ms(&to_tick, 0.5), recording.block().as_secs_f64() * 1e3);
    let (gap_count, gaps_ms) = (gaps.len(), gaps.iter().sum::<Duration>().as_secs_f64() * 1e3);
    let (heard, pressed, seconds) =
        (latencies.len(), at.len(), (during.end - during.start).as_secs());
    let Played { tick_rate_hz, adapter, .. } = played;
    let text = format!(
        "{game}: {median_ms:.1} ms from a key to its sound (median; 95% within {p95_ms:.1} ms, \
         worst {worst_ms:.1} ms; {heard} of {pressed} presses heard)\n  \
         {to_tick_ms:.1} ms to the frame whose tick reads the key, and {from_tick_ms:.1} ms from there \
         (95% within {from_tick_p95_ms:.1} ms)\n  \
         {frame_ms:.1} ms a frame (95% within {frame_p95_ms:.1} ms), {tick_rate_hz} ticks a second, on {adapter}\n  \
         Gaps in {seconds} s: {gap_count}, of {gaps_ms:.1} ms in all, with buffers of {buffer_ms:.1} ms\n  \
         The sink's own {sink_ms:.1} ms and the recorder's least delay are counted in."
    );
    let json = json!({
        "game": game, "seconds": seconds, "presses": pressed, "heard": heard,
        "median_ms": median_ms, "p95_ms": p95_ms, "worst_ms": worst_ms,
        "to_tick_ms": to_tick_ms, "from_tick_ms": from_tick_ms, "from_tick_p95_ms": from_tick_p95_ms,
        "frame_ms": frame_ms, "frame_p95_ms": frame_p95_ms, "tick_rate_hz": tick_rate_hz,
        "gaps": gap_count, "gaps_ms": gaps_ms, "buffer_ms": buffer_ms,
        "sink_ms": sink_ms, "adapter": adapter,
    });
    Ok(Report::new(text, json))
}
