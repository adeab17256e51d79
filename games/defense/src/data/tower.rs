//! A kind of tower: how it attacks, whom, and with what effects.

use nightjar_core::Color;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{OwnUpgrades, Shape, SoundName, SpriteName, one};

/// One kind of tower, at level 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TowerKind {
    /// What maps and the command line call it.
    #[schemars(length(min = 1, max = 40), extend("name_of" = "towers"))]
    pub name: String,
    /// What players see.
    #[schemars(length(min = 1, max = 60))]
    pub title: String,
    /// What it costs to build.
    #[schemars(range(min = 1, max = 100_000), extend("unit" = "credits"))]
    pub price: u64,
    /// The HP that one hit takes.
    #[schemars(range(min = 0.0, max = 1_000_000.0), extend("unit" = "HP"))]
    pub damage: f64,
    /// How far it reaches, from its centre to an enemy's.
    #[schemars(range(min = 0.5, max = 20.0))]
    pub range_cells: f64,
    /// The time between two attacks.
    #[schemars(range(min = 0.02, max = 60.0))]
    pub cooldown_s: f64,
    /// How it attacks.
    pub attack: Attack,
    /// Which enemies it can hit.
    #[serde(default)]
    pub hits: Hits,
    /// Which of those in range it picks. The player can change this on a built tower.
    #[serde(default)]
    pub aim: Aim,
    /// What a hit does besides its damage: one each of poison, chain and stun at most.
    #[serde(default)]
    #[schemars(length(max = 3))]
    pub on_hit: Vec<OnHit>,
    /// Its own upgrades, in place of those that all towers share.
    pub upgrades: Option<OwnUpgrades>,
    /// Whether it is offered only on the maps that name it among their towers.
    #[serde(default)]
    pub listed_only: bool,
    /// Its outline.
    pub shape: Shape,
    /// The colour of the tower and its attack.
    pub color: Color,
    /// Its picture from defense/sprites, in place of its outline. A sheet plays its tags "idle" and "fire".
    pub sprite: Option<SpriteName>,
    /// Whether its sprite points up and turns to its target. If not, it faces right and is only mirrored.
    #[serde(default)]
    pub sprite_turns: bool,
    /// The picture of its shells, pointing up.
    pub shell_sprite: Option<SpriteName>,
    /// Its own sounds, from defense/sounds.
    #[serde(default)]
    pub sounds: TowerSounds,
    /// How often the balance bot picks it, against the other kinds, on a map with no tower list.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 100))]
    pub bot_weight: u32,
}

/// A tower's own sounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TowerSounds {
    /// As it attacks, in place of beam, pulse or launch.
    pub fire: Option<SoundName>,
    /// As its shell bursts, in place of burst.
    pub burst: Option<SoundName>,
    /// As it is built, in place of build.
    pub build: Option<SoundName>,
}

/// How a tower attacks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Attack {
    /// Hits one enemy at once.
    Single,
    /// Hits every enemy in range, and slows them.
    Pulse {
        /// How long those that it hits stay slow.
        #[schemars(range(min = 0.0, max = 60.0))]
        slow_s: f64,
    },
    /// Fires a shell at where the target stands, which hits everything near that point.
    Shell {
        /// How fast the shell flies.
        #[schemars(range(min = 0.5, max = 100.0))]
        speed_cells_per_s: f64,
        /// How far from its landing point the shell hits.
        #[schemars(range(min = 0.1, max = 20.0))]
        blast_cells: f64,
    },
    /// Hits nothing, and strengthens the towers in range. The best aura counts.
    Aura {
        /// What their damage and poison are multiplied by.
        #[schemars(range(min = 1.0, max = 10.0), extend("when_set" = 1.2))]
        damage_factor: f64,
    },
}

/// Which enemies a tower can hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Hits {
    /// All of them.
    #[default]
    Both,
    /// Those that walk.
    Ground,
    /// Those that fly.
    Air,
}

impl Hits {
    /// Whether it takes in an enemy that flies, or one that does not.
    pub fn covers(self, flying: bool) -> bool {
        self != if flying { Self::Ground } else { Self::Air }
    }
}

/// Which of the enemies in range a tower picks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// The one with least distance left.
    #[default]
    First,
    /// The one with most distance left.
    Last,
    /// The one with most HP.
    Strongest,
    /// The one closest to the tower.
    Nearest,
}

impl Aim {
    /// Every aim, in the order that a player steps through them.
    pub const ALL: [Self; 4] = [Self::First, Self::Last, Self::Strongest, Self::Nearest];
}

/// What a hit does besides its damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum OnHit {
    /// Takes HP for a while, whatever the armour. A new hit renews it, and does not stack.
    Poison {
        /// The HP that it takes in a second.
        #[schemars(range(min = 0.0, max = 1_000_000.0), extend("unit" = "HP/s", "when_set" = 4.0))]
        damage_per_s: f64,
        /// How long it lasts.
        #[schemars(range(min = 0.0, max = 60.0), extend("when_set" = 3.0))]
        duration_s: f64,
    },
    /// Jumps on to the nearest enemy that the attack has not hit, with the other effects.
    Chain {
        /// How many more enemies it can reach.
        #[schemars(range(min = 1, max = 32), extend("when_set" = 2))]
        jumps: u8,
        /// The longest jump.
        #[schemars(range(min = 0.1, max = 20.0), extend("when_set" = 1.5))]
        range_cells: f64,
        /// What each jump multiplies the damage by.
        #[schemars(range(min = 0.0, max = 2.0), extend("when_set" = 0.5))]
        damage_factor: f64,
    },
    /// Stops the enemy, unless it is stunned or has only just recovered.
    Stun {
        /// How long it stands still.
        #[schemars(range(min = 0.0, max = 10.0), extend("when_set" = 0.3))]
        duration_s: f64,
    },
}
