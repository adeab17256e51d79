//! The part of `rules.toml` that says how the game's bots fly.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the autopilot flies. Human pilots mean to fly the same way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Autopilot {
    /// Its top speed, across or down.
    #[schemars(range(min = 0.1, max = 50.0), extend("unit" = "px/tick"))]
    pub cruise: f64,
    /// The most that it leans.
    #[schemars(range(min = 0.01, max = 1.5))]
    pub lean_rad: f64,
    /// How long it takes to settle on a new angle. Less is sharper, and thirstier.
    #[schemars(range(min = 1, max = 120))]
    pub turn_ticks: u32,
    /// How long it takes to settle on a new sideways speed.
    #[schemars(range(min = 1, max = 600))]
    pub steer_ticks: u32,
    /// The share of the motor's power, and of the falling limit, that it counts on.
    #[schemars(range(min = 0.05, max = 1.0))]
    pub nerve: f64,
    /// The room that it keeps above hills and bodies on its way.
    #[schemars(range(min = 0.0, max = 1000.0))]
    pub clearance_px: f64,
    /// The room that it tries to keep from rivals and rock.
    #[schemars(range(min = 0.0, max = 500.0))]
    pub berth_px: f64,
    /// How far ahead it looks for rivals and rock.
    #[schemars(range(min = 0, max = 240))]
    pub foresight_ticks: u32,
    /// Each pilot's flights on each stage in the balance table.
    #[schemars(range(min = 1, max = 1000))]
    pub balance_seeds: u32,
    /// A flight in the balance table that lasts longer than this is given up.
    #[schemars(range(min = 60, max = 36_000))]
    pub budget_ticks: u32,
}

impl Autopilot {
    /// What it is called among the pilots.
    pub const NAME: &str = "autopilot";
}

/// A pilot who sees late, misjudges and fumbles, as a person does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HumanPilot {
    /// What Balance and `sim --pilot` call it.
    #[schemars(length(min = 1, max = 32))]
    pub name: String,
    /// How long after something happens it can first answer with a key.
    #[schemars(range(min = 0, max = 120))]
    pub reaction_ticks: u32,
    /// The time from one decision to the next. Each is at most one press of thrust and one of spin.
    #[schemars(range(min = 1, max = 120))]
    pub decision_ticks: u32,
    /// The most that it misreads speed, spin and tilt by, as a share of their limits, and its place,
    /// as a share of the head's radius.
    #[schemars(range(min = 0.0, max = 2.0))]
    pub misjudgement: f64,
    /// The most that a press is too long or too short by.
    #[schemars(range(min = 0, max = 30))]
    pub fumble_ticks: u32,
}

impl HumanPilot {
    /// The three that a project has unless it lists its own.
    pub fn usual() -> Vec<Self> {
        let pilot = |(name, reaction_ticks, decision_ticks, misjudgement, fumble_ticks)| Self {
            name: String::from(name),
            reaction_ticks,
            decision_ticks,
            misjudgement,
            fumble_ticks,
        };
        [("clumsy", 21, 14, 0.3, 2), ("average", 15, 12, 0.2, 1), ("expert", 11, 8, 0.1, 1)]
            .map(pilot)
            .into()
    }
}
