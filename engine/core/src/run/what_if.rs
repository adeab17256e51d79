//! Playing a run's recorded inputs under other data.
//!
//! The inputs do not react to what then happens, so the answer comes with the first moment at which
//! one of them no longer makes sense.

use std::collections::BTreeSet;

use super::{Recording, named::is_as_stored};
use crate::{
    Mark, MarkKind, Playback, Progress, Rules, TimelineMarker, Version, play::timeline::Segment,
    state_hash,
};

/// The longest that a game [plays on](Rules::plays_on) after its inputs have run out.
const MAX_PLAY_ON_S: u32 = 600;

/// How a game stood when it was left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Its [`Rules::outcome`].
    pub words: String,
    /// Its [`Rules::score`].
    pub score: Option<i64>,
    /// Its [`state_hash`].
    pub state_hash: u64,
    /// Whether it was [over](Rules::is_over).
    pub is_over: bool,
}

impl Ending {
    pub(super) fn of<R: Rules>(state: &R::State, world: &R::World) -> Self {
        Self {
            words: R::outcome(state, world),
            score: R::score(state),
            state_hash: state_hash(state),
            is_over: R::is_over(state),
        }
    }
}

/// The answer to a what-if.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// How the run ended.
    pub then: Ending,
    /// How it stands under the other data, after the same ticks.
    pub at_last_input: Ending,
    /// The same, once a player who has outlived their inputs has [played on](Rules::plays_on).
    pub now: Ending,
    /// The first stored state that it does not arrive at.
    pub differs_at_tick: Option<u64>,
    /// The first input that no longer makes sense, and why.
    pub misfit: Option<TimelineMarker>,
}

impl Verdict {
    /// How it ends now. A game that has fallen behind its inputs has not outlived the run, and says so.
    pub fn now_in_words(&self) -> String {
        let is_behind = self.then.is_over && !self.now.is_over && self.now.score < self.then.score;
        let words = &self.now.words;
        if is_behind { format!("Out of inputs. {words}") } else { words.clone() }
    }
}

impl<R: Rules> Recording<R> {
    /// Plays it as it went up to `tick`, and from there under `data`. `None` if that lacks its map,
    /// or the work was cancelled.
    pub fn what_if(
        &self,
        tick: u64,
        data: &Version<R::Data>,
        progress: &Progress,
    ) -> Option<Verdict> {
        let built = data.can_play(&self.map).then(|| self.like.rebuilt(data, &self.map))??;
        let run = self.closed();
        let (first, last) = run.ticks().into_inner();
        let mut playback = run.playback(tick.clamp(first, last));
        playback.change(&built);
        if playback.tick() == 0 && !run.segments[0].is_replaced() {
            // Values such as the credits to start with are read only here.
            playback.now.state = R::start(&built.world, self.seed);
            run.segments[0].apply_controls(&mut playback.now.state, &built.world);
        }
        progress.set_total(last - playback.tick());
        let refusals = run.markers().filter(|it| it.mark.kind == MarkKind::Refusal);
        let refused_then: BTreeSet<_> = refusals.map(|marker| marker.tick).collect();
        let has_inputs = (run.segments.iter())
            .any(|it| (it.first_tick..it.end_tick()).any(|tick| !it.inputs(tick).is_empty()));
        let (mut differs_at_tick, mut misfit, mut events) = (None, None, Vec::new());
        loop {
            let (tick, stored) = (playback.tick(), &run.segments[run.index_of(playback.tick())]);
            let is_in_play = has_inputs && misfit.is_none() && !R::is_over(playback.state());
            if is_in_play && !refused_then.contains(&tick) {
                misfit = refusal(&playback, &events).map(|mark| TimelineMarker { tick, mark });
            }
            if stored.first_tick == tick {
                let is_same =
                    || is_as_stored(playback.state(), &stored.state, stored.as_stored.as_deref());
                differs_at_tick = differs_at_tick.or_else(|| (!is_same()).then_some(tick));
                if is_in_play && misfit.is_none() {
                    misfit = straying(&playback, stored).map(|mark| TimelineMarker { tick, mark });
                }
            }
            if playback.is_past_recording() {
                break;
            } else if progress.is_cancelled() {
                return None;
            }
            events.clear();
            playback.step(&mut events);
            progress.advance();
        }
        let end = run.end();
        let then = Ending::of::<R>(&end.state, &end.built.world);
        let at_last_input = Ending::of::<R>(playback.state(), playback.world());
        for _ in 0..MAX_PLAY_ON_S * self.tick_rate() {
            if !then.is_over || !R::plays_on(playback.state()) || progress.is_cancelled() {
                break;
            }
            events.clear();
            playback.step(&mut events);
        }
        let now = Ending::of::<R>(playback.state(), playback.world());
        (!progress.is_cancelled()).then_some(Verdict {
            then,
            at_last_input,
            now,
            differs_at_tick,
            misfit,
        })
    }
}

fn refusal<R: Rules>(playback: &Playback<R>, events: &[R::Event]) -> Option<Mark> {
    let mark = |event| R::mark_in(event, playback.state(), playback.world());
    events.iter().filter_map(mark).find(|mark| mark.kind == MarkKind::Refusal)
}

/// Keys and aim mean something only where they were pressed.
fn straying<R: Rules>(playback: &Playback<R>, stored: &Segment<R>) -> Option<Mark> {
    let place = R::position(playback.state());
    let mark = Mark::refusal("The player is no longer where these inputs were made");
    (place != R::position(&stored.state)).then_some(Mark { place, ..mark })
}
