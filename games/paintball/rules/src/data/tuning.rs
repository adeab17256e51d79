//! `rules.toml`: movement, weapon and match values.

use nightjar_core::{Color, DataFile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bots, LanternRules, Level, Mode};

/// The numbers that decide how a match plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tuning {
    /// Steps of the rules in a second.
    #[schemars(range(min = 10, max = 120))]
    pub tick_rate_hz: u32,
    /// How players move.
    pub movement: Movement,
    /// What crouching changes.
    #[serde(default)]
    pub crouch: Crouch,
    /// The paintball gun.
    pub marker: Marker,
    /// Health, time and who plays.
    pub r#match: Match,
    /// The rules of Capture the Lantern.
    #[serde(default)]
    pub lantern: LanternRules,
    /// Each player's torch.
    pub torch: Torch,
    /// What bots notice, and how well they fight.
    pub bots: Bots,
}

impl DataFile for Tuning {
    const PATH: &'static str = "assets/paintball/rules.toml";
}

/// How players move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Movement {
    /// Walking speed.
    #[schemars(range(min = 0.1, max = 30))]
    pub speed_m_per_s: f64,
    /// Upward speed at the start of a jump.
    #[schemars(range(min = 0, max = 30))]
    pub jump_m_per_s: f64,
    /// How fast players and loose props fall.
    #[schemars(range(min = 0.5, max = 100))]
    pub gravity_m_per_s2: f64,
    /// A jump still counts this long after leaving the ground, or before landing.
    #[schemars(range(min = 0, max = 1))]
    pub jump_grace_s: f64,
    /// Half the straight part of a player's capsule.
    #[schemars(range(min = 0.05, max = 3))]
    pub half_height_m: f64,
    /// The radius of a player's capsule.
    #[schemars(range(min = 0.1, max = 2))]
    pub radius_m: f64,
    /// The eye's height, as a share of the player's.
    #[schemars(range(min = 10, max = 95))]
    pub eye_percent: f64,
    /// Steeper slopes cannot be climbed.
    #[schemars(range(min = 5, max = 80))]
    pub max_slope_deg: f64,
    /// The highest ledge that needs no jump.
    #[schemars(range(min = 0.01, max = 2))]
    pub step_m: f64,
    /// How hard a player shoves a loose prop.
    #[serde(default = "usual_player_mass_kg")]
    #[schemars(range(min = 0, max = 10000))]
    pub mass_kg: f64,
}

/// What crouching changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Crouch {
    /// A crouching player's height, as a share of the usual. It is never less than their width.
    #[schemars(range(min = 20, max = 100))]
    pub height_percent: f64,
    /// Their speed, as a share of the usual.
    #[schemars(range(min = 0, max = 100))]
    pub speed_percent: f64,
    /// The share of `bots.close_m` within which a bot notices them in the dark.
    #[schemars(range(min = 0, max = 100))]
    pub noticed_percent: f64,
}

impl Default for Crouch {
    fn default() -> Self {
        Self { height_percent: 60.0, speed_percent: 50.0, noticed_percent: 40.0 }
    }
}

/// The paintball gun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Marker {
    /// The speed at which a ball leaves.
    #[schemars(range(min = 1, max = 500))]
    pub speed_m_per_s: f64,
    /// How fast a ball falls.
    #[schemars(range(min = 0, max = 100))]
    pub gravity_m_per_s2: f64,
    /// How far above the crosshair a ball leaves, so that it falls back onto it.
    #[schemars(range(min = 0, max = 20))]
    pub loft_deg: f64,
    /// Balls fired while the button is held, at most one in a tick.
    #[schemars(range(min = 0.1, max = 60))]
    pub shots_per_s: f64,
    /// Health that a hit takes.
    #[schemars(range(min = 1, max = 10000))]
    pub damage: u32,
    /// A ball's radius.
    #[schemars(range(min = 0.005, max = 1))]
    pub ball_radius_m: f64,
    /// How hard a ball knocks a loose prop.
    #[serde(default = "usual_ball_mass_kg")]
    #[schemars(range(min = 0, max = 1000))]
    pub ball_mass_kg: f64,
    /// A ball that has hit nothing by then is gone.
    #[schemars(range(min = 0.1, max = 10))]
    pub flight_s: f64,
    /// Online, how far back in time a shot may be judged, to match what the shooter saw.
    #[schemars(range(min = 0, max = 1000))]
    pub max_rewind_ms: f64,
}

/// Health, time and who plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Match {
    /// What is played: free_for_all, teams or lantern.
    #[serde(default)]
    pub mode: Mode,
    /// A player's full health.
    #[schemars(range(min = 1, max = 10000))]
    pub hp: u32,
    /// The wait after being knocked out.
    #[schemars(range(min = 0, max = 60))]
    pub respawn_s: f64,
    /// A returning player cannot be hurt for this long, or until they fire.
    #[schemars(range(min = 0, max = 60))]
    pub safe_s: f64,
    /// The length of a match.
    #[schemars(range(min = 1, max = 3600))]
    pub length_s: f64,
    /// How long the scoreboard shows between matches.
    #[schemars(range(min = 0, max = 120))]
    pub scoreboard_s: f64,
    /// Places in a match. Bots fill those that no person takes.
    #[schemars(range(min = 1, max = 8))]
    pub players: u8,
    /// The same in a match of teams, for both together.
    #[serde(default = "usual_team_players")]
    #[schemars(range(min = 1, max = 8))]
    pub team_players: u8,
    /// Online, how long a warm-up waits for the rest once half of the people are ready.
    #[serde(default = "usual_ready_wait_s")]
    #[schemars(range(min = 0, max = 3600))]
    pub ready_wait_s: f64,
    /// The time from then, or from everyone being ready, until the match.
    #[serde(default = "usual_countdown_s")]
    #[schemars(range(min = 1, max = 60))]
    pub countdown_s: f64,
    /// How well bots play: easy, normal or hard.
    pub skill: Level,
}

impl Match {
    /// The places in a match of `mode`.
    pub fn places(&self, mode: Mode) -> u8 {
        if mode.has_teams() { self.team_players } else { self.players }
    }
}

/// Each player's torch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Torch {
    /// How far it lights, and shows others to a bot.
    #[schemars(range(min = 1, max = 200))]
    pub range_m: f64,
    /// The full width of its beam.
    #[schemars(range(min = 5, max = 150))]
    pub cone_deg: f64,
    /// How far below the crosshair it points, so that the ground ahead is lit.
    #[schemars(range(min = -30, max = 45))]
    pub dip_deg: f64,
    /// The colour of its light.
    pub color: Color,
    /// Its brightness.
    #[schemars(range(min = 0, max = 10000))]
    pub intensity: f64,
    /// How much its beam shows in the air, to other players.
    #[schemars(range(min = 0, max = 400))]
    pub beam_percent: f64,
}

fn usual_team_players() -> u8 {
    6
}

fn usual_ready_wait_s() -> f64 {
    30.0
}

fn usual_countdown_s() -> f64 {
    3.0
}

fn usual_player_mass_kg() -> f64 {
    80.0
}

/// Far more than a real one's, which would move nothing.
fn usual_ball_mass_kg() -> f64 {
    5.0
}
