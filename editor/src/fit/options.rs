//! What a game tells Fit: its bots, and how one of their games is played and measured.

use nightjar_core::{Parsed, Progress, Rules, Validator};

use super::{Measures, Runs, runs::Player};
use crate::{DataOf, RulesOf, Tools, balance};

/// One game for a bot to play.
#[non_exhaustive]
pub struct Trial<'a, R: Rules> {
    /// Valid data, with the value that is being tried.
    pub data: &'a R::Data,
    /// The open map, built from that data.
    pub world: &'a R::World,
    /// The open map's name.
    pub map: &'a str,
    /// One of [`FitOptions::bots`].
    pub bot: &'a str,
    /// The game's seed.
    pub seed: u64,
    /// Give up once this [is cancelled](Progress::is_cancelled). Fit counts the games itself.
    pub progress: &'a Progress,
}

/// The goal that the Fit panel starts with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// The key of one of the [`Measures`].
    pub measure: &'static str,
    /// What its mean should be.
    pub value: f64,
    /// How far from that is near enough.
    pub within: f64,
}

/// How Fit plays a game. Change what you need: `FitOptions { seeds: 20, ..FitOptions::DEFAULT }`.
pub struct FitOptions<R: Rules> {
    /// The bots' names. The first is the one to start with.
    pub bots: fn(&R::Data) -> Vec<String>,
    /// Plays one game and measures it. `None` if it was cancelled.
    pub play: fn(&Trial<'_, R>) -> Option<Measures>,
    /// How many games each value is tried on, unless the designer says otherwise.
    pub seeds: u32,
    /// With `None`, the panel starts with the score as it is now.
    pub target: Option<Target>,
    /// Some games in the game's own words, such as "wins 8 of 8 with 3 HP left".
    pub summary: Option<fn(&Runs) -> String>,
}

impl<R: Rules> FitOptions<R> {
    /// The games of the Balance table that a game gets when it has none of its own.
    pub const DEFAULT: Self = Self {
        bots: |_| vec!["The bot".to_owned()],
        play: |it| balance::measure::<R>(it.world, it.seed, balance::LONGEST_RUN_S, it.progress),
        seeds: balance::SEEDS,
        target: None,
        summary: None,
    };
}

/// One version of the files, ready to play a map.
pub(super) struct Prepared {
    /// The message of each error in them, on any map.
    pub errors: Vec<String>,
    /// `None` if the map cannot be played.
    pub player: Option<Player>,
}

/// A game's [`FitOptions`] with its types hidden, so that Fit is compiled once for all games.
#[derive(Clone, Copy)]
pub struct FitGame {
    pub(super) prepare: fn(&Parsed, &str) -> Prepared,
    pub(super) seeds: u32,
    pub(super) target: Option<Target>,
    pub(super) summary: Option<fn(&Runs) -> String>,
}

impl FitGame {
    /// The game that `T` edits.
    pub fn of<T: Tools>() -> Self {
        let FitOptions { seeds, target, summary, .. } = T::FIT;
        Self { prepare: prepare::<T>, seeds, target, summary }
    }
}

fn prepare<T: Tools>(files: &Parsed, map: &str) -> Prepared {
    let mut validator = Validator::<DataOf<T>>::default();
    validator.check(files);
    let errors = validator.problems().iter().filter(|problem| problem.is_error());
    let player = validator.version_for(map).and_then(|data| {
        let world = RulesOf::<T>::build(data, map)?;
        let (data, map, play) = (data.clone(), map.to_owned(), T::FIT.play);
        let player: Player = Box::new(move |bot, seed, progress| {
            play(&Trial { data: &*data, world: &world, map: &map, bot, seed, progress })
        });
        Some(player)
    });
    Prepared { errors: errors.map(|error| error.message.clone()).collect(), player }
}
