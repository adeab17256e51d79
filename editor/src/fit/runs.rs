//! What was measured in some games.

use nightjar_core::Progress;
use rayon::prelude::*;

/// Plays the named bot's game on a seed.
pub(super) type Player = Box<dyn Fn(&str, u64, &Progress) -> Option<Measures> + Sync>;

/// What was measured in one game. Name each as a data key is named, such as `"time_s"`. A yes or no
/// is 100 or 0 under a key that ends in `_percent`, so that its mean is a rate.
pub type Measures = Vec<(&'static str, f64)>;

/// The measures of one bot's games on several seeds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Runs(Vec<Measures>);

impl FromIterator<Measures> for Runs {
    fn from_iter<I: IntoIterator<Item = Measures>>(games: I) -> Self {
        Self(games.into_iter().collect())
    }
}

impl Runs {
    /// Plays `seeds` on every core. `None` if that was cancelled.
    pub(super) fn play(
        player: &Player,
        bot: &str,
        seeds: std::ops::Range<u64>,
        progress: &Progress,
    ) -> Option<Self> {
        let game = |seed| {
            let measures = (!progress.is_cancelled()).then(|| player(bot, seed, progress))?;
            progress.advance();
            measures
        };
        seeds.into_par_iter().map(game).collect::<Option<_>>().map(Self)
    }

    /// How many games there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The key of each measure, in the order in which they were first met.
    pub fn keys(&self) -> Vec<&'static str> {
        let mut keys = Vec::new();
        for &(key, _) in self.0.iter().flatten() {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        keys
    }

    /// The measure called `key`, in each game that has it.
    pub fn values(&self, key: &str) -> Vec<f64> {
        let of_game = |game: &Measures| game.iter().rfind(|it| it.0 == key).map(|it| it.1);
        self.0.iter().filter_map(of_game).filter(|value| value.is_finite()).collect()
    }

    /// Its mean over the games that have it.
    pub fn mean(&self, key: &str) -> Option<f64> {
        let values = self.values(key);
        (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
    }

    /// Its least and greatest values.
    pub fn extremes(&self, key: &str) -> Option<[f64; 2]> {
        let values = self.values(key).into_iter();
        Some([values.clone().reduce(f64::min)?, values.reduce(f64::max)?])
    }

    /// In how many games it is above 0.
    pub fn count_positive(&self, key: &str) -> usize {
        self.values(key).into_iter().filter(|&value| value > 0.0).count()
    }

    /// Whether it is a yes or no in each game, whose extremes say nothing.
    pub(super) fn is_rate(&self, key: &str) -> bool {
        key.ends_with("_percent") && self.values(key).iter().all(|it| [0.0, 100.0].contains(it))
    }

    /// Its extremes or, for a rate, Wilson's 95% interval.
    pub(super) fn spread(&self, key: &str) -> Option<[f64; 2]> {
        const Z: f64 = 1.96;
        if !self.is_rate(key) {
            return self.extremes(key);
        }
        let (share, games) = (self.mean(key)? / 100.0, self.values(key).len() as f64);
        let middle = share + Z * Z / (2.0 * games);
        let reach = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
        Some([middle - reach, middle + reach].map(|end| 100.0 * end / (1.0 + Z * Z / games)))
    }
}
