//! The running wave: its queue, and its enemies on the road.
//!
//! A wave carries the figures of its own enemies and the length of the road that they were measured
//! on. So a reload leaves it alone, and only the next tick [fits](Wave::fit) it to the data of that
//! moment. Whatever versions came and went in between leave no trace.

use std::sync::Arc;

use nightjar_core::Rng;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Enemy, EnemyKind, Order, Route, World, data::MAX_WAVE_SIZE};

/// Splitting adds no enemy to a board that holds this many.
const MAX_ON_BOARD: usize = 2 * MAX_WAVE_SIZE as usize;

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
    /// The place among the world's roads of each in `queue`.
    #[serde(skip)]
    queued_roads: Vec<u8>,
    /// The names of the roads that its enemies have taken, but for the main one. It only grows.
    #[serde(default)]
    pub(super) roads: Vec<String>,
    spawn_timer_s: f64,
    spawned: u32,
    /// How many have come of splitting.
    #[serde(default)]
    offspring: u32,
    /// The most enemies that any version of the data has given it.
    fullest: u32,
    /// What is left of [`GRACE_S`]. It stays 0 in a game that nobody edits.
    grace_s: f64,
    /// The length of the main road.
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

/// An enemy that has yet to spawn.
#[derive(Clone, Copy)]
struct Queued {
    breed: u16,
    /// The place of its run among the wave's spawns.
    run: usize,
}

impl Wave {
    pub(super) fn new(world: &World, number: u32, game_seed: u64) -> Self {
        let mut wave = Self {
            enemies: Vec::new(),
            roster: Vec::new(),
            queue: Vec::new(),
            queued_roads: Vec::new(),
            roads: Vec::new(),
            offspring: 0,
            spawn_timer_s: world.waves.first_spawn_s,
            spawned: 0,
            fullest: 0,
            grace_s: 0.0,
            road_cells: world.roads[0].walk.length_cells(),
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

    /// The share of its route that `enemy` has behind it.
    pub fn road_share(&self, enemy: &Enemy) -> f64 {
        enemy.distance_cells / enemy.route_cells.unwrap_or(self.road_cells)
    }

    /// The line that `enemy` follows in the current values.
    pub fn route<'a>(&self, enemy: &Enemy, world: &'a World) -> &'a Route {
        world.roads[road_of(enemy, &self.roads, world)].route(self.kind(enemy, world).flying)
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
    pub(super) fn spawn(&mut self, world: &World) {
        let Some(&next) = self.queue.last() else {
            if self.grace_s > 0.0 {
                // The timer runs on, so that a queue which comes back is still on time.
                self.spawn_timer_s -= world.tick_s;
                self.grace_s -= world.tick_s;
            }
            return;
        };
        self.spawn_timer_s -= world.tick_s;
        if self.spawn_timer_s > 0.0 {
            return;
        }
        self.queue.pop();
        let road = self.queued_roads.pop().map_or(0, usize::from);
        let name = (road > 0).then(|| self.enrol_road(&world.roads[road].name));
        let (id, breed) = (self.next_id(), &mut self.roster[usize::from(next)]);
        let mut enemy = Enemy::new(id, next, breed.full_hp, name);
        enemy.fit(&breed.kind, road, world);
        self.enemies.push(enemy);
        self.spawn_timer_s = breed.kind.gap_s;
        self.spawned += 1;
        breed.spawned += 1;
    }

    /// Adds what `parent` splits into where it was stopped, as far as there is room.
    pub(super) fn split(&mut self, parent: &Enemy, world: &World) {
        let parents_kind = self.roster[usize::from(parent.breed)].kind.clone();
        let Some(splits) = &parents_kind.splits else { return };
        let Some(kind) = world.rules.enemy(&splits.into) else { return };
        let breed = self.enrol(kind, world);
        let route = world.roads[parent.traits.road].route(kind.flying);
        let distance_cells = match kind.flying == parent.traits.flying {
            true => parent.distance_cells,
            false => route.distance_nearest(parent.route(world).point(parent.distance_cells)),
        };
        for _ in 0..(splits.count as usize).min(MAX_ON_BOARD.saturating_sub(self.enemies.len())) {
            let hp = self.roster[usize::from(breed)].full_hp;
            let mut child = Enemy::new(self.next_id(), breed, hp, parent.road);
            child.fit(kind, parent.traits.road, world);
            child.distance_cells = distance_cells;
            self.enemies.push(child);
            self.offspring += 1;
        }
    }

    fn next_id(&self) -> u32 {
        self.spawned.saturating_add(self.offspring)
    }

    /// Takes on the figures, roads and queue of `world`. With the same data it changes no bit.
    pub(super) fn fit(&mut self, world: &World) {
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
            let old_cells = enemy.route_cells.unwrap_or(self.road_cells);
            enemy.fit(&self.roster[breed].kind, road_of(enemy, &self.roads, world), world);
            enemy.distance_cells *= enemy.route(world).length_cells() / old_cells;
            enemy.hp *= hp_scales[breed];
            enemy.hp_before = enemy.hp;
        }
        self.road_cells = world.roads[0].walk.length_cells();
        self.requeue(world);
    }

    /// Draws up the whole wave from its seed, less as many of each kind as have already spawned.
    fn requeue(&mut self, world: &World) {
        let (spawns, mut rng) = (world.waves.spawns(self.number), Rng::seed_from_u64(self.seed));
        let mut whole = Vec::new();
        for (index, run) in spawns.iter().enumerate() {
            let Some(kind) = world.rules.enemy(&run.enemy) else { continue };
            let breed = self.enrol(kind, world);
            for _ in 0..run.count {
                let place = match run.order {
                    Order::Random if !whole.is_empty() => rng.random_range(0..whole.len()),
                    Order::Middle => whole.len() / 2,
                    Order::Last | Order::Random => whole.len(),
                };
                whole.insert(place, Queued { breed, run: index });
            }
        }
        self.replan(&whole);
        let mut to_skip: Vec<u32> = self.roster.iter().map(|breed| breed.spawned).collect();
        let mut turns = vec![0; spawns.len()];
        self.queue.clear();
        self.queued_roads.clear();
        for Queued { breed, run } in whole {
            let named = spawns[run].road.as_ref().and_then(|name| world.road_called(name));
            let road = named.unwrap_or(turns[run] % world.roads.len());
            turns[run] += 1;
            let left = &mut to_skip[usize::from(breed)];
            if std::mem::replace(left, left.saturating_sub(1)) == 0 {
                self.queue.push(breed);
                self.queued_roads.push(road as u8);
            }
        }
        self.queue.reverse();
        self.queued_roads.reverse();
        // Room for all of them now keeps the ticks free of allocation, but for splitting.
        self.enemies.reserve(self.queue.len());
    }

    /// Takes `whole` as all that the wave holds.
    fn replan(&mut self, whole: &[Queued]) {
        let mut planned = vec![0; self.roster.len()];
        whole.iter().for_each(|queued| planned[usize::from(queued.breed)] += 1);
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

    /// The place of `name` among the roads, which gain it if need be.
    fn enrol_road(&mut self, name: &str) -> u16 {
        self.roads.iter().position(|known| known == name).unwrap_or_else(|| {
            self.roads.push(name.to_owned());
            self.roads.len() - 1
        }) as u16
    }
}

/// The place among the world's roads of the one that `enemy` is on. While that is gone, the main one.
fn road_of(enemy: &Enemy, names: &[String], world: &World) -> usize {
    let name = enemy.road.and_then(|place| names.get(usize::from(place)));
    name.and_then(|name| world.road_called(name)).unwrap_or(0)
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
