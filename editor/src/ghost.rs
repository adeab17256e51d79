//! The ghost: the recorded inputs, run again from the playhead under the current values, and drawn beside
//! what really happened.
//!
//! A game gets it by implementing [`Traced`] and keeping a [`Ghost`] in its tools.

use egui::{Align2, Color32, Painter, Pos2, RichText, Shape, Stroke, Ui, vec2};
use glam::DVec2;
use nightjar_app::theme;
use nightjar_core::{Job, Panicked, Playback, Progress, Rules};

use crate::{Context, Mode, RulesOf, Tools, plane::tag};

/// How long a run goes on past the recording, with no keys held.
const OVERRUN_S: u64 = 10;
/// A longer trail keeps only every second point, then every fourth, and so on.
const MAX_POINTS: usize = 4096;
const AS_PLAYED: Color32 = Color32::from_rgb(0xc8, 0xce, 0xdc);

/// What a game supplies to get a ghost.
pub trait Traced: Rules {
    /// Where the player is.
    fn trail(state: &Self::State) -> DVec2;

    /// Whether there is a run to follow, rather than one that has just ended.
    fn is_under_way(state: &Self::State) -> bool;

    /// How the run from `start` ended, if `event` ends it.
    fn ending(event: &Self::Event, start: &Self::State, world: &Self::World) -> Option<Ending>;

    /// Whether the player went from one point to the next, rather than being put there.
    fn is_joined(_from: DVec2, _to: DVec2, _world: &Self::World) -> bool {
        true
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    /// Such as "docked, 1135".
    pub words: String,
    pub is_good: bool,
    /// What to try, if a change of data alone is unlikely to fix it.
    pub hint: Option<String>,
}

#[derive(Debug, PartialEq)]
struct Trail {
    /// Each point, and whether a line leads to it.
    points: Vec<(DVec2, bool)>,
    ending: Option<Ending>,
}

impl Trail {
    fn record<R: Traced>(mut run: Playback<R>, progress: &Progress) -> Option<Self> {
        let start = run.state().clone();
        let mut last = R::trail(&start);
        let mut trail = Self { points: vec![(last, false)], ending: None };
        let mut overrun = OVERRUN_S * u64::from(R::tick_rate(run.world()));
        let (mut events, mut stride, mut is_joined) = (Vec::new(), 1, true);
        while trail.ending.is_none() && overrun > 0 {
            if progress.is_cancelled() {
                return None;
            }
            overrun -= u64::from(run.is_past_recording());
            run.step(&mut events);
            trail.ending =
                events.drain(..).find_map(|event| R::ending(&event, &start, run.world()));
            let at = R::trail(run.state());
            is_joined &= R::is_joined(std::mem::replace(&mut last, at), at, run.world());
            if run.tick().is_multiple_of(stride) || trail.ending.is_some() {
                trail.points.push((at, std::mem::replace(&mut is_joined, true)));
            }
            if trail.points.len() == MAX_POINTS {
                let merged = |pair: &[(DVec2, bool)]| (pair[1].0, pair[0].1 && pair[1].1);
                (trail.points, stride) = (trail.points.chunks(2).map(merged).collect(), 2 * stride);
            }
        }
        Some(trail)
    }

    fn words(&self) -> &str {
        self.ending.as_ref().map_or("no ending yet", |ending| &ending.words)
    }

    fn color(&self) -> Color32 {
        match &self.ending {
            Some(Ending { is_good: true, .. }) => theme::GOOD,
            Some(Ending { is_good: false, .. }) => theme::ERROR,
            None => theme::ACCENT,
        }
    }
}

/// The two runs from one tick.
struct Runs {
    as_played: Trail,
    /// Whether any of it was played, rather than all of it lying past the recording.
    is_recorded: bool,
    /// `None` while the data makes no difference.
    current: Option<Trail>,
}

impl Runs {
    /// The hint of the run under the current values.
    fn hint(&self) -> Option<&str> {
        self.current.as_ref().unwrap_or(&self.as_played).ending.as_ref()?.hint.as_deref()
    }
}

/// What a pair of runs depends on: the game, the tick, the record's end and the data's revision.
type Source = [u64; 4];

/// The ghost's trails, and the job that is making newer ones.
pub struct Ghost {
    is_wanted: bool,
    source: Option<Source>,
    job: Option<Job<Runs>>,
    runs: Option<Runs>,
    failure: Option<Panicked>,
}

impl Default for Ghost {
    fn default() -> Self {
        Self { is_wanted: true, source: None, job: None, runs: None, failure: None }
    }
}

impl Ghost {
    /// Takes the last run's result, and starts a new run if the playhead or the data has moved.
    /// There is a ghost while the game is paused or looping.
    pub fn update<T: Tools>(&mut self, ui: &Ui, cx: &Context<'_, T>)
    where
        RulesOf<T>: Traced,
    {
        if let Some(runs) = self.job.as_ref().and_then(Job::take) {
            self.failure = runs.as_ref().err().cloned();
            self.runs = runs.ok();
            self.job = None;
            // The legend was laid out earlier in this frame.
            ui.request_repaint();
        }
        let session = cx.play.session().filter(|_| self.is_wanted);
        let start = session.and_then(|session| {
            let paused_at = (cx.play.mode() == Mode::Paused).then(|| session.tick());
            Some((session, session.looped().map(|ticks| ticks.start).or(paused_at)?))
        });
        let source = start.map(|(session, tick)| {
            [cx.play.run(), tick, *session.recorded().end(), cx.data_revision]
        });
        if std::mem::replace(&mut self.source, source) == source {
            return;
        }
        let runs =
            start.map(|(session, tick)| (session.recording_from(tick), session.replay_from(tick)));
        let Some((as_played, current)) =
            runs.filter(|(run, _)| RulesOf::<T>::is_under_way(run.state()))
        else {
            self.runs.take().inspect(|_| ui.request_repaint());
            self.job = None;
            return;
        };
        let is_recorded = !as_played.is_past_recording();
        let work = move |progress: &Progress| {
            let (as_played, current) =
                (Trail::record(as_played, progress)?, Trail::record(current, progress)?);
            Some(Runs {
                current: (current != as_played).then_some(current),
                as_played,
                is_recorded,
            })
        };
        let context = ui.ctx().clone();
        self.job = Some(Job::spawn(work, move || context.request_repaint()));
    }

    /// Draws the trails. Each ends in a ring of `radius`, in points.
    pub fn paint(&self, painter: &Painter, radius: f32, to_screen: impl Fn(DVec2) -> Pos2) {
        let Some(runs @ Runs { as_played, current, .. }) = &self.runs else { return };
        let end = |trail: &Trail| trail.points.last().map_or(Pos2::ZERO, |&(at, _)| to_screen(at));
        let old = (as_played, AS_PLAYED, 1.5);
        let trails = [Some(old), current.as_ref().map(|current| (current, current.color(), 2.5))];
        for &(trail, color, width) in trails.iter().flatten() {
            for stretch in trail.points.chunk_by(|_, (_, is_joined)| *is_joined) {
                let mut line: Vec<Pos2> = stretch.iter().map(|&(at, _)| to_screen(at)).collect();
                line.dedup_by(|a, b| a.distance(*b) < 1.0);
                painter.add(Shape::line(
                    line.clone(),
                    Stroke::new(width + 2.0, Color32::from_black_alpha(110)),
                ));
                painter.add(Shape::line(line, Stroke::new(width, color)));
            }
            painter.circle(end(trail), radius, color.gamma_multiply(0.18), (width, color));
        }
        if let Some((hint, &(start, _))) = runs.hint().zip(as_played.points.first()) {
            let above = to_screen(start) - vec2(0.0, radius + 12.0);
            tag(painter, above, Align2::CENTER_BOTTOM, hint, theme::WARNING);
        }
        // Each label goes on the side that faces away from the other, since they often end together.
        let old_side = if current.as_ref().is_some_and(|current| end(current).x < end(as_played).x)
        {
            1.0
        } else {
            -1.0
        };
        for (&(trail, color, _), side) in trails.iter().flatten().zip([old_side, -old_side]) {
            let anchor = if side < 0.0 { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
            tag(
                painter,
                end(trail) + vec2(side * (radius + 12.0), 0.0),
                anchor,
                trail.words(),
                color,
            );
        }
    }

    /// The switch and both endings in words, for the row under the Timeline's bar.
    pub fn legend(&mut self, ui: &mut Ui) {
        let tip = "Run the recorded inputs again from the playhead under the current values, and draw both paths";
        ui.checkbox(&mut self.is_wanted, "Ghost").on_hover_text(tip);
        if let Some(panic) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, format!("The ghost {panic}"));
            return;
        }
        let Some(runs @ Runs { as_played, current, is_recorded }) = &self.runs else {
            ui.weak("Rewind into a flight to see how it would end under the current values.");
            return;
        };
        let old = if *is_recorded { "As played" } else { "With no keys" };
        ui.add_space(8.0);
        ui.label(RichText::new(format!("{old}: {}", as_played.words())).color(AS_PLAYED));
        ui.add_space(8.0);
        if let Some(current) = current {
            ui.label(RichText::new(format!("Now: {}", current.words())).color(current.color()));
            ui.add_space(8.0);
        }
        let advice = match (runs.hint(), current) {
            (Some(hint), _) => RichText::new(hint).color(theme::WARNING),
            (None, None) => {
                RichText::new("Drag a value in the inspector to see the difference.").weak()
            }
            (None, Some(_)) => return,
        };
        ui.add(egui::Label::new(advice).truncate());
    }
}
