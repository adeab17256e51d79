//! The game's sounds, and how far they carry.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the files in `sounds/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A match begins.
    Begin,
    /// Your ball hurts someone.
    Hit,
    /// You are hurt.
    Hurt,
    /// You knock someone out.
    Knockout,
    /// Someone lands from a jump.
    Land,
    /// The music of the menus.
    Menu,
    /// You are knocked out.
    Out,
    /// A match ends.
    Over,
    /// You come back after a knockout.
    Return,
    /// A ball is fired.
    Shot,
    /// A ball lands.
    Splat,
    /// A footstep.
    Step,
    /// One of a match's last seconds.
    Tick,
    /// A torch is switched.
    Torch,
    /// The wind, all the time.
    Wind,
}

impl Cue {
    pub(super) const ALL: [Self; 15] = [
        Self::Begin,
        Self::Hit,
        Self::Hurt,
        Self::Knockout,
        Self::Land,
        Self::Menu,
        Self::Out,
        Self::Over,
        Self::Return,
        Self::Shot,
        Self::Splat,
        Self::Step,
        Self::Tick,
        Self::Torch,
        Self::Wind,
    ];

    /// Its path in the project.
    pub const fn path(self) -> &'static str {
        match self {
            Self::Begin => "assets/paintball/sounds/begin.wav",
            Self::Hit => "assets/paintball/sounds/hit.wav",
            Self::Hurt => "assets/paintball/sounds/hurt.wav",
            Self::Knockout => "assets/paintball/sounds/knockout.wav",
            Self::Land => "assets/paintball/sounds/land.wav",
            Self::Menu => "assets/paintball/sounds/menu.wav",
            Self::Out => "assets/paintball/sounds/out.wav",
            Self::Over => "assets/paintball/sounds/over.wav",
            Self::Return => "assets/paintball/sounds/return.wav",
            Self::Shot => "assets/paintball/sounds/shot.wav",
            Self::Splat => "assets/paintball/sounds/splat.wav",
            Self::Step => "assets/paintball/sounds/step.wav",
            Self::Tick => "assets/paintball/sounds/tick.wav",
            Self::Torch => "assets/paintball/sounds/torch.wav",
            Self::Wind => "assets/paintball/sounds/wind.wav",
        }
    }
}

/// How far sounds carry, and when the clock is heard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Sounds {
    /// How far a shot carries, as a share of the distance from which bots hear one.
    #[schemars(range(min = 0, max = 1000))]
    pub shot_reach_percent: f64,
    /// The same for a ball that lands, a loose prop and a jump pad.
    #[schemars(range(min = 0, max = 1000))]
    pub splat_reach_percent: f64,
    /// The same for footsteps and the click of a torch.
    #[schemars(range(min = 0, max = 1000))]
    pub foot_reach_percent: f64,
    /// The volume and the reach of a crouching player's footsteps, as a share of the usual.
    #[schemars(range(min = 0, max = 100))]
    pub crouched_percent: f64,
    /// The volume of your own shots and steps.
    #[schemars(range(min = 0, max = 200))]
    pub own_volume_percent: f64,
    /// How far the pitch of a sound that repeats may stray, either way.
    #[schemars(range(min = 0, max = 50))]
    pub pitch_variation_percent: f64,
    /// This many of a match's last seconds are counted aloud.
    #[schemars(range(min = 0, max = 60))]
    pub countdown_s: u32,
}

impl Default for Sounds {
    fn default() -> Self {
        Self {
            shot_reach_percent: 150.0,
            splat_reach_percent: 70.0,
            foot_reach_percent: 50.0,
            crouched_percent: 30.0,
            own_volume_percent: 60.0,
            pitch_variation_percent: 10.0,
            countdown_s: 5,
        }
    }
}
