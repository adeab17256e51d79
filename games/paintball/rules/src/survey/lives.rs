//! Follows each life from its spawn to its end.

use glam::{Vec3, Vec3Swizzles};

use super::{Players, estimate::Ratio};
use crate::{MAX_SEATS, Player, State, World, sight};

/// A spawn's exposure is measured over this much of the start of each life.
pub const OPENING_S: f64 = 5.0;
/// How often exposure is sampled.
const LOOK_S: f64 = 0.25;
/// A life that begins further than this from every spawn is no spawn's: its own has since been moved.
const NEAR_SPAWN_M: f32 = 2.0;

/// The lives that began at one spawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// Seconds lived to knockouts. A life that the clock cut short adds only its time, which keeps
    /// the mean from being too low.
    pub(super) life_s: Ratio,
    /// The looks at which an opponent had the player in sight, to all looks.
    pub(super) exposure: Ratio,
}

#[derive(Clone, Copy, Debug, Default)]
struct Life {
    /// Its [`Avatar::life`](crate::Avatar::life).
    number: u8,
    spawn: Option<usize>,
    length_s: f64,
    looks: u32,
    seen: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Lives {
    spawns: Vec<Vec3>,
    records: Vec<Record>,
    /// For each seat.
    under_way: [Option<Life>; MAX_SEATS as usize],
}

impl Lives {
    pub(super) fn new(world: &World) -> Self {
        let entry = |spawn| world.entry_point(spawn);
        Self {
            spawns: world.map.spawns.iter().map(entry).collect(),
            records: vec![Record::default(); world.map.spawns.len()],
            under_way: Default::default(),
        }
    }

    pub(super) fn by_spawn(&self) -> &[Record] {
        &self.records
    }

    pub(super) fn note(&mut self, players: Players, state: &State, world: &World) {
        for seat in 0..self.under_way.len() {
            let player = state.players.iter().find(|player| usize::from(player.seat.0) == seat);
            let playing = player.filter(|player| player.avatar.in_play && players.includes(player));
            let number = playing.map(|player| player.avatar.life);
            if let Some(life) = self.under_way[seat].take_if(|life| Some(life.number) != number) {
                self.end(life, player.is_some_and(|player| player.out_ticks.is_some()));
            }
            let Some(player) = playing else { continue };
            let mut life = self.under_way[seat].unwrap_or_else(|| self.begin(player));
            if life.length_s < OPENING_S && life.length_s >= f64::from(life.looks) * LOOK_S {
                life.looks += 1;
                life.seen += u32::from(is_seen(player, state, world));
            }
            life.length_s += f64::from(world.move_params.tick_s);
            self.under_way[seat] = Some(life);
        }
    }

    pub(super) fn end_all(&mut self) {
        for life in std::mem::take(&mut self.under_way).into_iter().flatten() {
            self.end(life, false);
        }
    }

    fn begin(&self, player: &Player) -> Life {
        let feet = player.avatar.body.feet;
        let spawns = self.spawns.iter().enumerate();
        let near = spawns.filter(|(_, spawn)| spawn.xz().distance(feet.xz()) < NEAR_SPAWN_M);
        let nearest = near.min_by(|a, b| a.1.distance(feet).total_cmp(&b.1.distance(feet)));
        Life { number: player.avatar.life, spawn: nearest.map(|it| it.0), ..Life::default() }
    }

    fn end(&mut self, life: Life, is_knockout: bool) {
        if let Some(spawn) = life.spawn {
            let record = &mut self.records[spawn];
            record.life_s.add(life.length_s, u8::from(is_knockout).into());
            record.exposure.add(life.seen.into(), life.looks.into());
        }
    }
}

fn is_seen(player: &Player, state: &State, world: &World) -> bool {
    let skill = world.tuning.bots.skill(state.setup.skill.unwrap_or(world.tuning.r#match.skill));
    let figure = state.figure(player, world);
    let in_play = state.players.iter().filter(|other| other.avatar.in_play);
    in_play.map(|other| state.figure(other, world)).any(|other| {
        !figure.is_with(&other)
            && sight(world, &state.loose, skill.view_deg, &other, &figure).is_some()
    })
}
