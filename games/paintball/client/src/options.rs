//! The player's own settings.

use nightjar_paintball_rules::{
    Setup,
    data::{self, Level},
};
use nightjar_render::Preset;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What `settings-paintball.toml` holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Options {
    /// What is played when you are not online. A match under way keeps its own.
    pub mode: Mode,
    /// How many play when you are not online, you included.
    pub players: Players,
    /// How well bots play when you are not online.
    pub bots: Bots,
    /// How far the mouse turns you, and how fast a stick does.
    #[schemars(range(min = 10, max = 400))]
    pub mouse_speed_percent: u32,
    /// Whether pushing the mouse or the stick away looks down.
    pub inverted_look: bool,
    /// How much you see from top to bottom.
    #[schemars(range(min = 45, max = 100))]
    pub field_of_view_deg: u32,
    /// How bright the night is on your screen.
    #[schemars(range(min = 50, max = 300))]
    pub brightness_percent: u32,
    /// Smooth edges, shadows and resolution. It never changes how far you see.
    pub quality: Quality,
}

/// What is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// As the game's rules say.
    Usual,
    /// The player with the most knockouts wins.
    FreeForAll,
    /// The team with the most knockouts wins.
    Teams,
    /// Capture the Lantern: two teams fight to carry it home, and it lights up whoever has it.
    Lantern,
}

/// How well bots play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bots {
    /// As the game's rules say.
    Usual,
    /// Slow to notice you, and wide of the mark.
    Easy,
    /// A fair fight.
    Normal,
    /// They lead their shots and stalk in the dark.
    Hard,
}

/// How many play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Players {
    /// As the game's rules say.
    Usual,
    /// A duel.
    Two,
    /// Two a side.
    Four,
    /// A crowd.
    Five,
    /// Three a side.
    Six,
    /// A brawl.
    Eight,
}

/// What a picture may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// What suits the graphics adapter, and lower if frames are slow.
    Auto,
    /// Fewer pixels and coarse shadows.
    Low,
    /// Every pixel.
    Medium,
    /// Smooth edges, and finer shadows and beams.
    High,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::Usual,
            bots: Bots::Usual,
            players: Players::Usual,
            mouse_speed_percent: 100,
            inverted_look: false,
            field_of_view_deg: 68,
            brightness_percent: 100,
            quality: Quality::Auto,
        }
    }
}

impl Options {
    pub(crate) fn setup(&self) -> Setup {
        let skill = match self.bots {
            Bots::Usual => None,
            Bots::Easy => Some(Level::Easy),
            Bots::Normal => Some(Level::Normal),
            Bots::Hard => Some(Level::Hard),
        };
        let places = match self.players {
            Players::Usual => None,
            Players::Two => Some(2),
            Players::Four => Some(4),
            Players::Five => Some(5),
            Players::Six => Some(6),
            Players::Eight => Some(8),
        };
        let mode = match self.mode {
            Mode::Usual => None,
            Mode::FreeForAll => Some(data::Mode::FreeForAll),
            Mode::Teams => Some(data::Mode::Teams),
            Mode::Lantern => Some(data::Mode::Lantern),
        };
        Setup { places, skill, mode }
    }

    /// `None` for Auto.
    pub(crate) fn preset(&self) -> Option<Preset> {
        match self.quality {
            Quality::Auto => None,
            Quality::Low => Some(Preset::Low),
            Quality::Medium => Some(Preset::Medium),
            Quality::High => Some(Preset::High),
        }
    }
}
