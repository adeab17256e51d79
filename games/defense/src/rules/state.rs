//! Everything that changes in play.

use std::sync::Arc;

use glam::DVec2;
use nightjar_core::Color;
use serde::{Deserialize, Deserializer, Serialize};

use super::tower::Aura;
use crate::{
    Cell, EnemyKind, HitEffects, Hits, MAX_BOARD_CELLS, Plan, Pointer, Tower, Wave, World,
};

/// A game of Cluster Defense.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// What the node has left. At 0 the game is lost.
    pub node_hp: u32,
    /// What the node started with.
    pub full_node_hp: u32,
    /// What the players can spend.
    pub credits: u64,
    /// The number of the latest wave to start, or 0 before the first.
    pub wave_number: u32,
    /// The wave that is running, if one is.
    pub wave: Option<Wave>,
    /// How many waves have been cleared.
    pub cleared: u32,
    /// Whether the wave that wins has been cleared.
    pub won: bool,
    /// What the node had left then.
    #[serde(default)]
    pub won_with_hp: Option<u32>,
    /// What has got through, by kind, in the order that each first did.
    #[serde(default)]
    pub leaks: Vec<Leak>,
    /// Whether steps run no ticks.
    pub paused: bool,
    /// The ticks in a step.
    pub speed: u8,
    /// The towers, in the order that they were built.
    #[serde(deserialize_with = "one_to_a_cell")]
    pub towers: Vec<Tower>,
    /// The shells in flight.
    pub shells: Vec<Shell>,
    /// Each seat's pointer in the latest step.
    pub cursors: [Option<Pointer>; 2],
    /// The plan of the bot that is playing this game, if one is.
    pub pilot: Option<Arc<Plan>>,
    pub(crate) seed: u64,
    pub(super) before_wave: Option<Arc<Checkpoint>>,
    /// Whether the data may have changed since the last tick. Fitting a game to the data that it
    /// already fits changes nothing, so this is no part of the hash. A state from a run file lacks
    /// all that is looked up, and so begins stale.
    #[serde(skip, default = "always")]
    pub(crate) stale: bool,
}

/// A forged run with more towers than a board has cells could fill the memory with shells in one step.
fn one_to_a_cell<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tower>, D::Error> {
    const MOST_CELLS: usize = MAX_BOARD_CELLS.pow(2) as usize;
    let towers = Vec::<Tower>::deserialize(deserializer)?;
    match towers.len() > MOST_CELLS {
        true => Err(serde::de::Error::custom("it has more towers than a board has cells")),
        false => Ok(towers),
    }
}

fn always() -> bool {
    true
}

/// What "restart this wave" goes back to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub(super) node_hp: u32,
    pub(super) credits: u64,
    #[serde(deserialize_with = "one_to_a_cell")]
    pub(super) towers: Vec<Tower>,
    pub(super) shells: Vec<Shell>,
    #[serde(default)]
    pub(super) leaks: Vec<Leak>,
}

/// The enemies of one kind that have got through.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leak {
    /// The name of their kind.
    pub enemy: Arc<str>,
    /// How many have.
    pub count: u32,
    /// The sum of their damage to the node.
    pub damage: u32,
}

impl Leak {
    pub(super) fn add(leaks: &mut Vec<Self>, kind: &EnemyKind) {
        match leaks.iter_mut().find(|leak| *leak.enemy == *kind.name) {
            Some(leak) => {
                leak.count = leak.count.saturating_add(1);
                leak.damage = leak.damage.saturating_add(kind.node_damage);
            }
            None => leaks.push(Self {
                enemy: kind.name.as_str().into(),
                count: 1,
                damage: kind.node_damage,
            }),
        }
    }
}

/// A shell in flight. It keeps the figures that it was fired with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shell {
    /// Where it is.
    pub at: DVec2,
    /// Where it will burst.
    pub target: DVec2,
    /// How fast it flies.
    pub speed_cells_per_s: f64,
    /// Its tower's colour.
    pub color: Color,
    pub(super) damage: f64,
    pub(super) blast_cells: f64,
    /// Its tower's cell.
    #[serde(default)]
    pub from: Option<Cell>,
    #[serde(default)]
    pub(super) hits: Hits,
    #[serde(default)]
    pub(super) effects: HitEffects,
}

impl State {
    pub(crate) fn new(world: &World, seed: u64) -> Self {
        let node_hp = world.map.start_node_hp.unwrap_or(world.rules.start_node_hp);
        Self {
            node_hp,
            full_node_hp: node_hp,
            credits: world.map.start_credits.unwrap_or(world.rules.start_credits),
            wave_number: 0,
            wave: None,
            cleared: 0,
            won: false,
            won_with_hp: None,
            leaks: Vec::new(),
            paused: false,
            speed: 1,
            towers: Vec::new(),
            shells: Vec::new(),
            cursors: [None; 2],
            pilot: None,
            seed,
            before_wave: None,
            stale: false,
        }
    }

    /// Whether the node has fallen.
    pub fn is_lost(&self) -> bool {
        self.node_hp == 0
    }

    /// Whether the next wave can be started.
    pub fn is_between_waves(&self) -> bool {
        self.wave.is_none() && !self.is_lost()
    }

    /// How the game stands, in a few words.
    pub(super) fn outcome(&self) -> String {
        let (wave, hp) = (self.wave_number, self.node_hp);
        match &self.wave {
            _ if self.is_lost() => format!("Fell on wave {wave}"),
            Some(_) => format!("In wave {wave} with {hp} HP"),
            None if wave == 0 => "Before the first wave".to_owned(),
            None => format!("Survived wave {wave} with {hp} HP"),
        }
    }

    /// The tower on `cell`.
    pub fn tower_on(&self, cell: Cell) -> Option<&Tower> {
        self.towers.iter().find(|tower| tower.cell == cell)
    }

    /// What the best aura multiplies the damage of a tower on `cell` by, or 1.
    pub fn boost(&self, cell: Cell, world: &World) -> f64 {
        Aura::best(&Aura::all(&self.towers, world), cell)
    }

    /// The stars that it has earned: none before a win, and then 1 to 3.
    pub fn stars(&self, world: &World) -> u8 {
        self.won_with_hp.map_or(0, |hp| world.rules.stars.earned(hp, self.full_node_hp))
    }

    pub(super) fn earn(&mut self, credits: u64) {
        self.credits = self.credits.saturating_add(credits);
    }
}
