//! The trait that a game's rules implement.

mod control;
mod mark;

use glam::DVec3;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use self::{
    control::TestControl,
    mark::{Mark, MarkKind, TimelineMarker},
};
use crate::{GameData, MapInfo, Win};

/// The random generator that rules keep in their state. Its stream is the same on every machine.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// A player's place in a game. Someone playing alone has `Seat(0)`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Seat(pub u8);

/// A game's rules, as pure functions.
///
/// Hot reload, rewind and lockstep all rest on the same inputs giving the same bits. So rules read
/// no clock, file or socket, iterate no `HashMap`, and take `sin`, `pow` and their kin from `libm`.
pub trait Rules: Sized + 'static {
    /// Everything that a designer edits.
    type Data: GameData;
    /// One map's data, with what is derived from the data alone.
    type World: Send + Sync + 'static;
    /// Everything that changes in play. It refers to data by name, never by position in a file.
    ///
    /// Run files hold it by its fields' names, so give a field that you add `#[serde(default)]`.
    type State: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What one player does in one tick. The default is to do nothing.
    ///
    /// Run files hold it too, so give it `#[serde(default)]`, and it can gain fields.
    type Input: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// Something that happened in a tick, for the view to show or sound.
    type Event;

    /// The maps in menu order. The first is the default.
    ///
    /// A game whose maps are [standalone](crate::FileKind::standalone) lists the broken ones too, so
    /// that no other takes the place of one.
    fn maps(data: &Self::Data) -> Vec<MapInfo>;

    /// How a menu would list `map`, which can be played though [`maps`](Self::maps) leaves it out.
    fn unlisted_map(_data: &Self::Data, _map: &str) -> Option<MapInfo> {
        None
    }

    /// The world of one map from valid data, or `None` if there is no such map.
    ///
    /// It may know more names than the menu lists, such as a later stage: `--map` takes those too.
    fn build(data: &Self::Data, map: &str) -> Option<Self::World>;

    /// The same world as [`build`](Self::build) gives, sharing with `like` what has not changed.
    fn rebuild(data: &Self::Data, map: &str, _like: &Self::World) -> Option<Self::World> {
        Self::build(data, map)
    }

    /// Ticks in a second.
    fn tick_rate(world: &Self::World) -> u32;

    /// A new game.
    fn start(world: &Self::World, seed: u64) -> Self::State;

    /// Runs one tick. A seat may have any number of inputs, in order.
    fn step(
        state: &mut Self::State,
        world: &Self::World,
        inputs: &[(Seat, Self::Input)],
        events: &mut Vec<Self::Event>,
    );

    /// How much longer than usual a step from `state` takes, in usual steps. The timeline keeps states
    /// more often while it is above 0, so that a seek has no more work to do.
    fn extra_work(_state: &Self::State) -> usize {
        0
    }

    /// Fits a running game to changed data.
    ///
    /// It must destroy nothing: every step of a drag and every half-written file comes through here.
    fn adapt(state: &mut Self::State, old: &Self::World, new: &Self::World);

    /// What a bot in `Seat(0)` does next. Screenshots and tests play with it.
    fn bot(state: &Self::State, world: &Self::World) -> Self::Input;

    /// The label of an event that deserves a mark on the timeline.
    fn mark(_event: &Self::Event) -> Option<String> {
        None
    }

    /// An event's whole mark, from the state after its tick: who, what and where. By default it is
    /// [`mark`](Self::mark)'s label at the player's [`position`](Self::position).
    fn mark_in(event: &Self::Event, state: &Self::State, _world: &Self::World) -> Option<Mark> {
        Some(Mark { place: Self::position(state), ..Mark::new(Self::mark(event)?) })
    }

    /// How the game stands, in a few words, such as "Fell on wave 12". Playtests are compared by it.
    /// By default it gives the score, or else the [`measures`](Self::measures).
    fn outcome(state: &Self::State, world: &Self::World) -> String {
        let standing = if Self::is_over(state) { "Over" } else { "Under way" };
        let figures = match Self::score(state) {
            Some(score) => format!(", score {score}"),
            None => {
                let measures = Self::measures(state, world).into_iter();
                let rounded = |value: f64| (value * 100.0).round() / 100.0;
                measures.map(|(name, value)| format!(", {name} {}", rounded(value))).collect()
            }
        };
        format!("{standing}{figures}")
    }

    /// Whether something is under way that ends with no more input, such as a wave. A what-if in
    /// which the player outlives their recorded inputs runs on while this holds.
    fn plays_on(_state: &Self::State) -> bool {
        false
    }

    /// Whether the run has ended, so that its score stands whatever is edited afterwards. If the
    /// game then goes on by itself, as to another match, that is a new run with a score of its own.
    fn is_over(_state: &Self::State) -> bool {
        false
    }

    /// The run's score, once it has one that belongs in the map's best results.
    fn score(_state: &Self::State) -> Option<i64> {
        None
    }

    /// All that the run on `map` has won so far. A player's wins are kept, unless the run sets no
    /// score: they give stars, and [unlock](MapInfo::unlocked_by) other maps.
    fn wins(_state: &Self::State, _world: &Self::World, _map: &str) -> Vec<Win> {
        Vec::new()
    }

    /// Where the player is, as the view draws them. With this the editor draws a ghost. In 2D, z is 0.
    fn position(_state: &Self::State) -> Option<DVec3> {
        None
    }

    /// What to measure at the end of a bot's run, besides its time and score: the columns of the
    /// Balance table and of `sim`. Name each as a data key is named, such as `"walked_m"`.
    fn measures(_state: &Self::State, _world: &Self::World) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// Carries out one of the game's test controls.
    fn control(_state: &mut Self::State, _world: &Self::World, _control: &TestControl) {}
}

/// A hash of a state's bytes. Two states with the same hash play on alike.
pub fn state_hash(state: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&state_bytes(state))
}

pub(crate) fn state_bytes(state: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(state).expect("a game's state is plain data")
}
