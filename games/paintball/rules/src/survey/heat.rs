//! Where things happen, counted on the bots' floors so that a bridge is apart from what it spans.

use glam::Vec3;

use super::{GAME_S, Players};
use crate::{
    Event, Patch, State, World,
    floors::{FloorGrid, NodeMap, Traversal},
};

/// The share of spots that are under the top of the scale, so that one hot cell does not dim the rest.
const SCALE_QUANTILE: f32 = 0.99;
/// Fainter spots are left out.
const LEAST_HEAT: f32 = 0.12;

/// What a heat map shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// Where players spend their time.
    #[default]
    Walking,
    /// Where they fire from.
    Firing,
    /// Where they are knocked out.
    Knockouts,
}

impl Activity {
    /// All of them, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Walking, Self::Firing, Self::Knockouts];

    /// The rarer it is, the further each time is spread.
    fn blur_passes(self) -> usize {
        match self {
            Self::Walking => 2,
            Self::Firing => 4,
            Self::Knockouts => 10,
        }
    }
}

/// One activity over a map's floors.
#[derive(Clone, Debug, Default)]
pub struct HeatMap {
    /// The seconds, shots or knockouts in a square metre in ten minutes that have a heat of 1.
    pub hottest: f32,
    /// Wherever it has happened.
    pub spots: Vec<Spot>,
}

/// One patch of a heat map.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Where it is.
    pub patch: Patch,
    /// How many floors lie under it.
    pub storey: usize,
    /// From 0 to 1: the square root of its share of [`HeatMap::hottest`], so that quiet ways still show.
    pub heat: f32,
}

/// The amount of each activity on each floor.
#[derive(Clone, Debug)]
pub(super) struct Heat(NodeMap<[f32; Activity::ALL.len()]>);

impl Heat {
    pub(super) fn new(world: &World) -> Self {
        Self(NodeMap::new(&FloorGrid::of(world)))
    }

    pub(super) fn note(
        &mut self,
        world: &World,
        players: Players,
        state: &State,
        tick_s: f32,
        events: &[Event],
    ) {
        let grid = FloorGrid::of(world);
        let mut add = |activity: Activity, feet: Vec3, amount: f32| {
            if let Some(node) = grid.nearest(feet) {
                self.0.entry(&grid, node)[activity as usize] += amount;
            }
        };
        for player in state.players.iter().filter(|player| players.includes(player)) {
            let feet = player.avatar.body.feet;
            if player.avatar.in_play {
                add(Activity::Walking, feet, tick_s);
            }
            for event in events {
                match *event {
                    Event::Launched { ball, .. } if ball.owner == player.seat => {
                        add(Activity::Firing, feet, 1.0);
                    }
                    Event::Hit { victim, knockout: true, .. } if victim == player.seat => {
                        add(Activity::Knockouts, feet, 1.0);
                    }
                    _ => {}
                }
            }
        }
    }

    pub(super) fn map(&self, world: &World, activity: Activity, played_s: f64) -> HeatMap {
        let grid = FloorGrid::of(world);
        let mut amounts = NodeMap::<f32>::new(&grid);
        for &(node, counted) in self.0.iter().filter(|(node, _)| grid.stance(*node).is_firm) {
            *amounts.entry(&grid, node) = counted[activity as usize];
        }
        for _ in 0..activity.blur_passes() {
            amounts = blurred(&grid, &amounts);
        }
        let warm = || amounts.iter().filter(|(_, amount)| *amount > 0.0);
        let mut sorted: Vec<f32> = warm().map(|&(_, amount)| amount).collect();
        sorted.sort_by(f32::total_cmp);
        let Some(&top) = sorted.get((sorted.len() as f32 * SCALE_QUANTILE) as usize) else {
            return HeatMap::default();
        };
        let spots = warm().filter_map(|&(node, amount)| {
            let heat = (amount / top).min(1.0).sqrt();
            let spot = || Spot { patch: grid.patch(node), storey: grid.storey(node), heat };
            (heat >= LEAST_HEAT).then(spot)
        });
        let games = (played_s / f64::from(GAME_S)) as f32;
        let hottest = top / (grid.cell_m() * grid.cell_m()) / games;
        HeatMap { hottest, spots: spots.collect() }
    }
}

/// Spreads each amount to the floors that can be walked to, so never through a wall or off a bridge.
fn blurred(grid: &FloorGrid<'_>, amounts: &NodeMap<f32>) -> NodeMap<f32> {
    const SHARE: f32 = 0.2;
    let mut spread = NodeMap::<f32>::new(grid);
    for &(node, amount) in amounts.iter().filter(|(_, amount)| *amount > 0.0) {
        let mut kept = amount;
        for step in grid.straight_moves(node).filter(|step| step.traversal == Traversal::Walk) {
            *spread.entry(grid, step.to) += SHARE * amount;
            kept -= SHARE * amount;
        }
        *spread.entry(grid, node) += kept;
    }
    spread
}
