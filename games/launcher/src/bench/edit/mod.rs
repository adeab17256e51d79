//! `nightjar bench edit`: what one step of a gesture costs in Night Paintball's editor.
//!
//! A step goes the way that it does in the viewport, during a match: a ray finds what is under the
//! pointer, the tool changes the documents, they are checked, the game builds its world and
//! colliders and takes them up, and the scene's mesh and props follow, as do the tools' and the
//! panels' views of the map. Panels, handles and the renderer's passes are left out.
//!
//! The match's next tick is timed apart, since it makes what the world builds only when needed.

mod gestures;
mod heat_map;
mod path;

use clap::Args;
use nightjar_editor::cli::{CommandLine, ProjectOption, Report};
use serde_json::json;

use self::{gestures::Gesture, path::Timing};

/// Each gesture's title, and its key in the JSON. The second of each of the first two pairs is also
/// given as a ratio to the first.
const CASES: [(&str, &str, Gesture); 11] = [
    ("Brush dab, 257-point grid", "dab_257", Gesture::DabOnGrid(257)),
    ("Brush dab, 769-point grid", "dab_769", Gesture::DabOnGrid(769)),
    ("Drag, 1000 objects", "drag_1000", Gesture::Slide(1000)),
    ("Drag, 10000 objects", "drag_10000", Gesture::Slide(10_000)),
    ("Brush dab, 1000 objects", "dab_among_1000", Gesture::Dab(1000)),
    ("Paint, 1000 objects", "paint_1000", Gesture::Paint(1000)),
    ("Tilt 100 of 1000 objects", "tilt_100", Gesture::Tilt(1000, 100)),
    ("Tilt all 1000 objects", "tilt_1000", Gesture::Tilt(1000, 1000)),
    ("A prop's part, 1000 objects", "part_1000", Gesture::MovePart(1000)),
    ("A face, 1000 blocks", "face_1000", Gesture::PullFace(0, 1000)),
    ("A face, 10000 objects", "face_10000", Gesture::PullFace(10_000, 100)),
];
const PAIRED_CASES: usize = 4;

#[derive(Args)]
pub(super) struct Edit {
    /// How many steps of each gesture to time
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    steps: u32,
    #[command(flatten)]
    project_option: ProjectOption,
}

impl Edit {
    pub(super) fn run(self, program: &CommandLine) -> anyhow::Result<Report> {
        let files = self.project_option.open(program)?.files().clone();
        let heading = format!("Median of {} steps", self.steps);
        let mut text = format!("{heading:<28}     a step  ratio   next tick  letting go");
        let (mut json, mut last_step_ms) = (json!({ "steps": self.steps }), 0.0);
        for (index, (title, key, gesture)) in CASES.into_iter().enumerate() {
            let Timing { step_ms, tick_ms, end_ms } = gesture.time(&files, self.steps)?;
            let is_compared = index < PAIRED_CASES && index % 2 == 1;
            let ratio = is_compared.then(|| format!("{:.1}", step_ms / last_step_ms));
            text += &format!("\n{title:<28}{step_ms:>8.2} ms{:>7}", ratio.unwrap_or_default());
            text += &format!("{tick_ms:>9.2} ms{end_ms:>9.1} ms");
            for (time, ms) in [("ms", step_ms), ("tick_ms", tick_ms), ("end_ms", end_ms)] {
                json[format!("{key}_{time}")] = json!(ms);
            }
            last_step_ms = step_ms;
        }
        heat_map::report(&files, &mut text, &mut json)?;
        Ok(Report::new(text, json))
    }
}
