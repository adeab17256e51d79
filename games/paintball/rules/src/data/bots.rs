//! What bots notice, and how well they fight.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What bots notice, and how well they fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bots {
    /// A bot notices anyone this near, however dark it is.
    #[schemars(range(min = 0, max = 100))]
    pub close_m: f64,
    /// A bot hears shots from this far.
    #[schemars(range(min = 0, max = 500))]
    pub hearing_m: f64,
    /// How long a bot hunts someone it has lost sight of.
    #[schemars(range(min = 0, max = 60))]
    pub memory_s: f64,
    /// The distance at which a bot likes to fight.
    #[schemars(range(min = 1, max = 100))]
    pub fight_range_m: f64,
    /// A bot does not fire at anyone further away.
    #[schemars(range(min = 1, max = 500))]
    pub fire_range_m: f64,
    /// About how often a bot changes its footwork and its aim wanders.
    #[schemars(range(min = 0.1, max = 10))]
    pub whim_s: f64,
    /// How long a bot keeps to a route before it plans again.
    #[schemars(range(min = 0.5, max = 60))]
    pub patience_s: f64,
    /// How often a bot looks for someone new.
    #[serde(default = "usual_glance_s")]
    #[schemars(range(min = 0.05, max = 5))]
    pub glance_s: f64,
    /// How long a bot takes to follow a bend in its route, or a change in its target's speed.
    #[serde(default = "usual_settle_s")]
    #[schemars(range(min = 0.001, max = 5))]
    pub settle_s: f64,
    /// A lamp gives someone away within this share of its range.
    #[serde(default = "usual_lamplight_percent")]
    #[schemars(range(min = 0, max = 100))]
    pub lamplight_percent: f64,
    /// A bot that has not got a body's width further in this time jumps. In twice it, it breaks away.
    #[serde(default = "usual_stuck_s")]
    #[schemars(range(min = 0.1, max = 10))]
    pub stuck_s: f64,
    /// A bot has reached a point of its route within this many of a player's radii, in the open.
    #[serde(default = "usual_arrival_radii")]
    #[schemars(range(min = 0.5, max = 10))]
    pub arrival_radii: f64,
    /// The share of a full jump that a route may count on.
    #[serde(default = "usual_sure_jump_percent")]
    #[schemars(range(min = 0, max = 100))]
    pub sure_jump_percent: f64,
    /// How far a bot will walk round to avoid a jump or a slide, in cells about a player wide.
    #[serde(default = "usual_detour_cells")]
    #[schemars(range(min = 0.1, max = 100))]
    pub detour_cells: f64,
    /// The chance that a bot with nobody to hunt looks for an upper floor to go to.
    #[serde(default)]
    #[schemars(range(min = 0, max = 100))]
    pub climb_percent: f64,
    /// A bot keeps within this distance of a friend who carries the lantern.
    #[serde(default = "usual_escort_m")]
    #[schemars(range(min = 1, max = 100))]
    pub escort_m: f64,
    /// A beginner.
    pub easy: Skill,
    /// A fair opponent.
    pub normal: Skill,
    /// A sharpshooter that stalks in the dark.
    pub hard: Skill,
}

fn usual_escort_m() -> f64 {
    5.0
}

fn usual_glance_s() -> f64 {
    0.13
}

fn usual_settle_s() -> f64 {
    0.065
}

fn usual_lamplight_percent() -> f64 {
    70.0
}

fn usual_stuck_s() -> f64 {
    0.45
}

fn usual_arrival_radii() -> f64 {
    2.0
}

fn usual_sure_jump_percent() -> f64 {
    90.0
}

fn usual_detour_cells() -> f64 {
    6.0
}

impl Bots {
    /// The values of one level.
    pub fn skill(&self, level: Level) -> &Skill {
        match level {
            Level::Easy => &self.easy,
            Level::Normal => &self.normal,
            Level::Hard => &self.hard,
        }
    }
}

/// How well bots play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// A beginner.
    Easy,
    /// A fair opponent.
    Normal,
    /// A sharpshooter that stalks in the dark.
    Hard,
}

/// How well one level of bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Skill {
    /// The time from noticing someone to firing.
    #[schemars(range(min = 0, max = 10))]
    pub reaction_s: f64,
    /// How fast it turns.
    #[schemars(range(min = 30, max = 3600), extend("unit" = "°/s"))]
    pub turn_deg_per_s: f64,
    /// How far its aim wanders.
    #[schemars(range(min = 0, max = 45))]
    pub aim_error_deg: f64,
    /// How much of a target's movement it allows for.
    #[schemars(range(min = 0, max = 100))]
    pub lead_percent: f64,
    /// The width of what it sees.
    #[schemars(range(min = 10, max = 360))]
    pub view_deg: f64,
    /// The share of a fight in which it holds the trigger.
    #[schemars(range(min = 0, max = 100))]
    pub trigger_percent: f64,
    /// The chance that it jumps when it changes its footwork.
    #[schemars(range(min = 0, max = 100))]
    pub hop_percent: f64,
    /// The chance that it walks a route with its torch off.
    #[schemars(range(min = 0, max = 100))]
    pub stealth_percent: f64,
}
