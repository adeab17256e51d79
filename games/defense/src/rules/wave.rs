//! The running wave: its queue, and its enemies on the road.
//!
//! A wave carries the figures of its own enemies and the length of the road that they were measured
//! on. So a reload leaves it alone, and only the next tick [fits](Wave::fit) it to the data of that
//! moment. Whatever versions came and went in between leave no trace.

use std::sync::Arc;

use nightjar_core::Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{EnemyKind, Order, World, rules::world::Stretches};

/// How long a wave that an edit has shortened stays open after its queue is empty. The edit may be
/// a file caught half written, and a wave that is cleared and paid for cannot be taken back.
const GRACE_S: f64 = 3.0;

/// The running wave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Wave {
    /// The enemies on the road, in the order that they spawned.
    pub enemies: Vec<Enemy>,
    /// Every kind that this wave has named. It only grows, so enemies can refer into it.
    pub(super) roster: Vec<Breed>,
    /// Places in `roster`, with the next to spawn last.
    queue: Vec<u16>,
    spawn_timer_s: f64,
    spawned: u32,
    /// The most enemies that any version of the data has given it.
    fullest: u32,
    /// What is left of [`GRACE_S`]. It stays 0 in a game that nobody edits.
    grace_s: f64,
    road_cells: f64,
    number: u32,
    seed: u64,
}

/// A kind of enemy as this wave last knew it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Breed {
    pub(super) kind: Arc<EnemyKind>,
    full_hp: f64,
    /// How many of it the whole wave holds.
    planned: u32,
    /// How many of those have spawned, as this kind or as one that it has replaced.
    spawned: u32,
}

/// An enemy on the road.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enemy {
    /// How many spawned before it in its wave.
    pub id: u32,
    /// How long it stays slow.
    pub slow_s: f64,
    pub(super) breed: u16,
    pub(super) distance_cells: f64,
    pub(super) speed_cells_per_s: f64,
    pub(super) hp: f64,
    /// Its HP before this tick's attacks.
    #[serde(skip)]
    pub(super) hp_before: f64,
    /// Where this tick's move took it.
    #[serde(skip)]
    pub(super) stretch: Stretches,
}

impl Wave {
    pub(super) fn new(world: &World, number: u32, game_seed: u64) -> Self {
        let mut wave = Self {
            enemies: Vec::new(),
            roster: Vec::new(),
            queue: Vec::new(),
            spawn_timer_s: world.waves.first_spawn_s,
            spawned: 0,
            fullest: 0,
            grace_s: 0.0,
            road_cells: world.road.length_cells(),
            number,
            seed: game_seed.rotate_left(u32::BITS) ^ u64::from(number),
        };
        wave.fit(world);
        wave
    }

    /// How many have yet to spawn.
    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// How many have spawned.
    pub fn spawned(&self) -> usize {
        self.spawned as usize
    }

    /// The share of the road that `enemy` has walked.
    pub fn road_share(&self, enemy: &Enemy) -> f64 {
        enemy.distance_cells / self.road_cells
    }

    /// The share of its HP that `enemy` has left.
    pub fn hp_share(&self, enemy: &Enemy) -> f64 {
        enemy.hp / self.roster[usize::from(enemy.breed)].full_hp
    }

    /// The kind of `enemy` in the current values, or as it last was if the data has lost it.
    pub fn kind<'a>(&'a self, enemy: &Enemy, world: &'a World) -> &'a EnemyKind {
        let last_known = &self.roster[usize::from(enemy.breed)].kind;
        world.rules.enemy(&last_known.name).unwrap_or(last_known)
    }

    pub(super) fn is_over(&self) -> bool {
        self.queue.is_empty() && self.enemies.is_empty() && self.grace_s <= 0.0
    }

    /// Counts the spawn timer down, and spawns the next enemy if it has run out.
    pub(super) fn spawn(&mut self, tick_s: f64) {
        let Some(&next) = self.queue.last() else {
            if self.grace_s > 0.0 {
                // The timer runs on, so that a queue which comes back is still on time.
                self.spawn_timer_s -= tick_s;
                self.grace_s -= tick_s;
            }
            return;
        };
        self.spawn_timer_s -= tick_s;
        if self.spawn_timer_s > 0.0 {
            return;
        }
        self.queue.pop();
        let breed = &mut self.roster[usize::from(next)];
        self.enemies.push(Enemy {
            id: self.spawned,
            slow_s: 0.0,
            breed: next,
            distance_cells: 0.0,
            speed_cells_per_s: breed.kind.speed_cells_per_s,
            hp: breed.full_hp,
            hp_before: breed.full_hp,
            stretch: 0,
        });
        self.spawn_timer_s = breed.kind.gap_s;
        self.spawned += 1;
        breed.spawned += 1;
    }

    /// Takes on the figures, road and queue of `world`. With the same data it changes no bit.
    pub(super) fn fit(&mut self, world: &World) {
        let road_scale = world.road.length_cells() / self.road_cells;
        self.road_cells = world.road.length_cells();
        let refresh = |breed: &mut Breed| {
            let old_hp = breed.full_hp;
            if let Some(kind) = world.rules.enemy(&breed.kind.name) {
                let Breed { planned, spawned, .. } = *breed;
                *breed = Breed { planned, spawned, ..Breed::new(kind, world, self.number) };
            }
            breed.full_hp / old_hp
        };
        let hp_scales: Vec<f64> = self.roster.iter_mut().map(refresh).collect();
        for enemy in &mut self.enemies {
            let breed = usize::from(enemy.breed);
            enemy.distance_cells *= road_scale;
            enemy.hp *= hp_scales[breed];
            enemy.hp_before = enemy.hp;
            enemy.speed_cells_per_s = self.roster[breed].kind.speed_cells_per_s;
        }
        self.requeue(world);
    }

    /// Draws up the whole wave from its seed, less as many of each kind as have already spawned.
    fn requeue(&mut self, world: &World) {
        let mut rng = Rng::seed_from_u64(self.seed);
        let mut queue = Vec::new();
        for run in world.waves.spawns(self.number) {
            let Some(kind) = world.rules.enemy(&run.enemy) else { continue };
            let breed = self.enrol(kind, world);
            for _ in 0..run.count {
                let place = match run.order {
                    Order::Random if !queue.is_empty() => rng.random_range(0..queue.len()),
                    Order::Middle => queue.len() / 2,
                    Order::Last | Order::Random => queue.len(),
                };
                queue.insert(place, breed);
            }
        }
        self.replan(&queue);
        let mut to_skip: Vec<u32> = self.roster.iter().map(|breed| breed.spawned).collect();
        queue.retain(|&breed| {
            let left = &mut to_skip[usize::from(breed)];
            std::mem::replace(left, left.saturating_sub(1)) == 0
        });
        queue.reverse();
        // Room for all of them now keeps the ticks free of allocation.
        self.enemies.reserve(queue.len());
        self.queue = queue;
    }

    /// Takes `whole` as all that the wave holds.
    fn replan(&mut self, whole: &[u16]) {
        let mut planned = vec![0; self.roster.len()];
        whole.iter().for_each(|&breed| planned[usize::from(breed)] += 1);
        let size = whole.len() as u32;
        if size != self.roster.iter().map(|breed| breed.planned).sum::<u32>() {
            self.grace_s = if size < self.fullest { GRACE_S } else { 0.0 };
            self.fullest = self.fullest.max(size);
        }
        // Places that one kind loses and another gains in the same edit are the same places: the
        // kind was renamed or swapped. Those of them that have spawned do not come again.
        for giver in 0..planned.len() {
            for heir in 0..planned.len() {
                let Ok([from, to]) = self.roster.get_disjoint_mut([giver, heir]) else { continue };
                let lost = from.planned.saturating_sub(planned[giver]);
                let places = lost.min(planned[heir].saturating_sub(to.planned));
                let spawned = places.min(from.spawned.saturating_sub(planned[giver]));
                from.planned -= places;
                to.planned += places;
                from.spawned -= spawned;
                to.spawned += spawned;
            }
        }
        self.roster.iter_mut().zip(planned).for_each(|(breed, count)| breed.planned = count);
    }

    /// The place of `kind` in the roster, which gains it if need be.
    fn enrol(&mut self, kind: &EnemyKind, world: &World) -> u16 {
        let known = self.roster.iter().position(|breed| breed.kind.name == kind.name);
        known.unwrap_or_else(|| {
            self.roster.push(Breed::new(kind, world, self.number));
            self.roster.len() - 1
        }) as u16
    }
}

impl Breed {
    fn new(kind: &EnemyKind, world: &World, wave: u32) -> Self {
        Self {
            kind: Arc::new(kind.clone()),
            full_hp: world.waves.hp(kind, wave),
            planned: 0,
            spawned: 0,
        }
    }
}
