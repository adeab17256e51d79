//! What a game may tell the ghost, beyond where its player is.

use glam::DVec3;
use nightjar_core::Rules;

use crate::balance::measure_in_words;

/// How a game's ghost runs. Change what you need: `GhostOptions { seconds: 3, ..GhostOptions::DEFAULT }`.
#[expect(clippy::type_complexity, reason = "each signature is the field's documentation")]
pub struct GhostOptions<R: Rules> {
    /// How far it runs from the playhead, at most.
    pub seconds: u32,
    /// Whether there is a run to follow, rather than one that has just ended.
    pub is_under_way: fn(&R::State) -> bool,
    /// What else to trace, such as the player's shots: each with a number that it keeps, and its place.
    pub projectiles: fn(&R::State) -> Vec<(u64, DVec3)>,
    /// How the run from the given state ended, if this event ends it.
    pub ending: fn(&R::Event, &R::State, &R::World) -> Option<Ending>,
    /// What to say of a run that no event ended, given its first and last states.
    pub summary: fn(&R::State, &R::State, &R::World) -> Option<Ending>,
    /// Whether the player went from one point to the next, rather than being put there.
    pub is_joined: fn(DVec3, DVec3, &R::World) -> bool,
    /// The radius of the ring in which a trail ends, in the game's units.
    pub radius: fn(&R::World) -> f64,
}

impl<R: Rules> GhostOptions<R> {
    /// Five seconds of the player alone, and then the first measure and the score.
    pub const DEFAULT: Self = Self {
        seconds: 5,
        is_under_way: |state| !R::is_over(state),
        projectiles: |_| Vec::new(),
        ending: |_, _, _| None,
        summary: |_, end, world| {
            let measured =
                R::measures(end, world).first().map(|&(key, value)| measure_in_words(key, value));
            let going = match R::is_over(end) {
                true => "over".into(),
                false => measured.unwrap_or_else(|| "still playing".into()),
            };
            let words =
                R::score(end).map_or(going.clone(), |score| format!("{going}, score {score}"));
            Some(Ending::new(words, None))
        },
        is_joined: |_, _, _| true,
        radius: |_| 0.0,
    };
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// Such as "docked, 1135".
    pub words: String,
    /// Whether it went well, if that can be said.
    pub is_good: Option<bool>,
    /// What to try, if a change of data alone is unlikely to fix it.
    pub hint: Option<String>,
}

impl Ending {
    /// An ending with no hint.
    pub fn new(words: impl Into<String>, is_good: Option<bool>) -> Self {
        Self { words: words.into(), is_good, hint: None }
    }
}
