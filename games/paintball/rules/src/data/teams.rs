//! The modes, the two teams, and the lantern that they fight over.

use std::ops::{Index, IndexMut};

use nightjar_core::Color;
use nightjar_scene::AssetPath;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a match is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The player with the most knockouts wins.
    #[default]
    FreeForAll,
    /// The team with the most knockouts wins.
    Teams,
    /// The team that carries the lantern home most often wins.
    Lantern,
}

impl Mode {
    /// All of them, in a menu's order.
    pub const ALL: [Self; 3] = [Self::FreeForAll, Self::Teams, Self::Lantern];

    /// What files, rooms and the command line call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FreeForAll => "free_for_all",
            Self::Teams => "teams",
            Self::Lantern => "lantern",
        }
    }

    /// The one with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mode| mode.name() == name)
    }

    /// Whether it is played in teams.
    pub fn has_teams(self) -> bool {
        self != Self::FreeForAll
    }
}

/// One of the two teams. looks.toml gives each its name and its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    /// The first team.
    #[default]
    Red,
    /// The second team.
    Blue,
}

impl Team {
    /// Both of them.
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    /// Its opponent.
    pub fn other(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }
}

/// A value for each team.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PerTeam<T> {
    /// The first team's.
    pub red: T,
    /// The second team's.
    pub blue: T,
}

impl<T> PerTeam<T> {
    /// What `value` gives for each.
    pub fn from_fn(mut value: impl FnMut(Team) -> T) -> Self {
        Self { red: value(Team::Red), blue: value(Team::Blue) }
    }
}

impl<T> Index<Team> for PerTeam<T> {
    type Output = T;

    fn index(&self, team: Team) -> &T {
        match team {
            Team::Red => &self.red,
            Team::Blue => &self.blue,
        }
    }
}

impl<T> IndexMut<Team> for PerTeam<T> {
    fn index_mut(&mut self, team: Team) -> &mut T {
        match team {
            Team::Red => &mut self.red,
            Team::Blue => &mut self.blue,
        }
    }
}

/// What marks out one team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TeamLooks {
    /// The name that players see.
    #[schemars(length(min = 1, max = 24))]
    pub name: String,
    /// The colour of its suits, its paint and its base.
    pub color: Color,
}

impl TeamLooks {
    /// An orange red and a sky blue, which the colour-blind can tell apart too.
    pub(super) fn usual() -> PerTeam<Self> {
        PerTeam {
            red: Self { name: "Red".into(), color: Color::hex(0xff5533) },
            blue: Self { name: "Blue".into(), color: Color::hex(0x2fa8ff) },
        }
    }
}

/// The rules of Capture the Lantern.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LanternRules {
    /// A player this near to the lantern takes it.
    #[schemars(range(min = 0.5, max = 10))]
    pub reach_m: f64,
    /// A carrier this near to the middle of their own base scores.
    #[schemars(range(min = 0.5, max = 20))]
    pub base_radius_m: f64,
    /// A carrier's speed, as a share of the usual.
    #[schemars(range(min = 10, max = 200))]
    pub carrier_speed_percent: f64,
    /// A lantern that has lain this long where it was dropped goes back to its stand.
    #[schemars(range(min = 1, max = 600))]
    pub return_s: f64,
    /// The wait after a capture until it is lit again, on the next stand.
    #[schemars(range(min = 1, max = 120))]
    pub relight_s: f64,
}

impl Default for LanternRules {
    fn default() -> Self {
        Self {
            reach_m: 1.2,
            base_radius_m: 2.0,
            carrier_speed_percent: 70.0,
            return_s: 15.0,
            relight_s: 6.0,
        }
    }
}

/// How the lantern looks and sounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LanternLooks {
    /// The colour of its light.
    pub color: Color,
    /// Its brightness.
    #[schemars(range(min = 0, max = 1000))]
    pub intensity: f64,
    /// How far it lights.
    #[schemars(range(min = 1, max = 100))]
    pub range_m: f64,
    /// The sound of it being taken, from the game's folder.
    pub taken_sound: Option<AssetPath>,
    /// The sound of it being dropped.
    pub dropped_sound: Option<AssetPath>,
    /// The sound of it being lit on its stand.
    pub lit_sound: Option<AssetPath>,
    /// The sound of a capture by your team.
    pub won_sound: Option<AssetPath>,
    /// The sound of a capture by the other team.
    pub lost_sound: Option<AssetPath>,
}

impl Default for LanternLooks {
    fn default() -> Self {
        Self {
            color: Color::hex(0xffd98a),
            intensity: 14.0,
            range_m: 12.0,
            taken_sound: None,
            dropped_sound: None,
            lit_sound: None,
            won_sound: None,
            lost_sound: None,
        }
    }
}

impl LanternLooks {
    pub(super) fn sounds(&self) -> impl Iterator<Item = AssetPath> + use<> {
        let Self { taken_sound, dropped_sound, lit_sound, won_sound, lost_sound, .. } = *self;
        [taken_sound, dropped_sound, lit_sound, won_sound, lost_sound].into_iter().flatten()
    }
}
