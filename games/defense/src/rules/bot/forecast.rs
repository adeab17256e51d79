//! An estimate of how the next few waves would fare against a set of towers.
//!
//! Playing them out for every possible purchase would be a thousand times slower. So enemies of one
//! kind on one route are taken as a steady stream, and each tower as doing a fixed amount to each of
//! them: by how much of the route it covers, and by how many others share its attention.

use crate::{Attack, Cell, EnemyKind, Figures, Route, TowerKind, World, rules::world::Stretches};

/// How much each of the coming waves counts.
const WAVE_WEIGHTS: [f64; 3] = [1.0, 0.45, 0.2];
/// How fast the danger of a stream falls as the damage done to each enemy nears its HP.
const DANGER_FALLOFF: f64 = 2.0;
/// The share of its route that is left, on the whole, to what an enemy splits into.
const OFFSPRING_SHARE: f64 = 0.6;

/// The enemies of one kind that take one route in one wave.
struct Stream<'a> {
    kind: &'a EnemyKind,
    route: &'a Route,
    route_share: f64,
    hp: f64,
    count: f64,
    /// The time between two of them.
    gap_s: f64,
    weight: f64,
}

/// What one tower does to each enemy of one stream.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Impact {
    /// The part of the route that it covers.
    stretches: Stretches,
    /// The damage that it does however fast they go, since it always has a target.
    steady: f64,
    /// The damage that grows with the time that they spend in range.
    timed: f64,
    poison: f64,
    /// For how long that poison would work, if no other overlapped it.
    poisoned_s: f64,
    slow: Delay,
    stun: Delay,
}

/// Where enemies are held up, and by how much.
#[derive(Clone, Copy, Debug, Default)]
struct Delay {
    stretches: Stretches,
    /// The extra time that they take there, as a share of the usual.
    extra: f64,
}

impl Delay {
    /// That of enemies which lose `lost_share` of their speed on `stretches`.
    fn new(stretches: Stretches, lost_share: f64) -> Self {
        let stretches = if lost_share > 0.0 { stretches } else { 0 };
        Self { stretches, extra: lost_share / (1.0 - lost_share) }
    }

    /// Two slows, or two stuns, do not stack.
    fn and(self, other: Self) -> Self {
        Self { stretches: self.stretches | other.stretches, extra: self.extra.max(other.extra) }
    }

    /// What it multiplies the time spent on `stretches` by.
    fn factor(self, stretches: Stretches) -> f64 {
        let share = |part: Stretches| f64::from(part.count_ones());
        1.0 + self.extra * share(self.stretches & stretches) / share(stretches).max(1.0)
    }
}

/// The waves that are about to come.
pub(super) struct Forecast<'a> {
    world: &'a World,
    streams: Vec<Stream<'a>>,
}

impl<'a> Forecast<'a> {
    pub(super) fn from_wave(first: u32, world: &'a World) -> Self {
        let mut forecast = Self { world, streams: Vec::new() };
        for (ahead, weight) in (0..).zip(WAVE_WEIGHTS) {
            forecast.add_wave(first.saturating_add(ahead), weight);
        }
        forecast
    }

    fn add_wave(&mut self, wave: u32, weight: f64) {
        let (world, first) = (self.world, self.streams.len());
        for run in world.waves.spawns(wave) {
            let Some(parent) = world.rules.enemy(&run.enemy) else { continue };
            let roads = match run.road.as_ref().and_then(|name| world.road_called(name)) {
                Some(road) => &world.roads[road..=road],
                None => &world.roads[..world.roads.len().min(run.count as usize)],
            };
            // All of a family are in range together, and share the time until the next comes.
            let family_s =
                parent.gap_s.max(world.tick_s) / world.rules.generations(parent).count() as f64;
            let mut route_share = 1.0;
            for (kind, each) in world.rules.generations(parent) {
                let per_road = f64::from(each) / roads.len() as f64;
                for route in roads.iter().map(|road| road.route(kind.flying)) {
                    let count = f64::from(run.count) * per_road;
                    let is_alike = |it: &&mut Stream| {
                        std::ptr::eq(it.kind, kind) && std::ptr::eq(it.route, route)
                    };
                    match self.streams[first..].iter_mut().find(is_alike) {
                        Some(stream) => stream.count += count,
                        None => self.streams.push(Stream {
                            kind,
                            route,
                            route_share,
                            hp: world.waves.hp(kind, wave),
                            count,
                            gap_s: family_s / per_road,
                            weight,
                        }),
                    }
                }
                route_share *= OFFSPRING_SHARE;
            }
        }
    }

    /// The routes that a tower of `kind` can hit something on, each once.
    pub(super) fn routes_for(&self, kind: &TowerKind) -> Vec<&'a Route> {
        let mut routes: Vec<&Route> = Vec::new();
        for stream in self.streams.iter().filter(|it| kind.hits.covers(it.kind.flying)) {
            if !routes.iter().any(|route| std::ptr::eq(*route, stream.route)) {
                routes.push(stream.route);
            }
        }
        routes
    }

    /// What one tower does to each stream.
    pub(super) fn impacts(&self, kind: &TowerKind, figures: &Figures, cell: Cell) -> Vec<Impact> {
        self.streams.iter().map(|it| it.impact(kind, figures, cell, self.world)).collect()
    }

    /// How much is likely to get past towers with these impacts. Only its changes mean anything.
    pub(super) fn danger(&self, towers: &[&[Impact]]) -> f64 {
        let danger = |(nth, stream): (usize, &Stream)| {
            stream.danger(
                towers.iter().map(move |impacts| &impacts[nth]).filter(|it| it.stretches != 0),
            )
        };
        self.streams.iter().enumerate().map(danger).sum()
    }
}

impl Stream<'_> {
    fn trip_s(&self) -> f64 {
        self.route.length_cells() * self.route_share / self.kind.speed_cells_per_s
    }

    /// What is left of a hit after armour, and after the waste of the last hit on each enemy.
    fn useful(&self, hit: f64) -> f64 {
        let through = self.kind.damage_through(hit);
        (through * self.hp / (self.hp + through / 2.0)).min(self.hp)
    }

    /// The damage of one attack that picks one of them, and how many it hits, with its chain.
    fn attack(&self, figures: &Figures) -> (f64, f64) {
        let spacing_cells = self.kind.speed_cells_per_s * self.gap_s;
        let chain = figures.effects.chain.filter(|it| spacing_cells <= it.range_cells);
        let (jumps, factor) = chain.map_or((0, 1.0), |it| (it.jumps, it.damage_factor));
        let struck = (usize::from(jumps) + 1).min(self.count.ceil() as usize);
        let hits = std::iter::successors(Some(figures.damage), |hit| Some(hit * factor));
        (hits.take(struck).map(|hit| self.useful(hit)).sum(), struck as f64)
    }

    fn impact(&self, tower: &TowerKind, figures: &Figures, cell: Cell, world: &World) -> Impact {
        let (centre, speed) = (cell.centre(), self.kind.speed_cells_per_s);
        let in_range_s =
            self.route.cells_near(centre, figures.range_cells) * self.route_share / speed;
        if !tower.hits.covers(self.kind.flying) || in_range_s <= 0.0 {
            return Impact::default();
        }
        let (caught, accuracy, slow_s) = match tower.attack {
            Attack::Single => (1.0, 1.0, 0.0),
            Attack::Pulse { slow_s } => (f64::INFINITY, 1.0, slow_s),
            Attack::Shell { speed_cells_per_s, blast_cells } => {
                let drift_cells = speed * figures.range_cells / speed_cells_per_s;
                let caught = 1.0 + blast_cells / (speed * self.gap_s);
                (caught, (blast_cells / drift_cells).min(1.0), 0.0)
            }
            Attack::Aura { .. } => return Impact::default(),
        };
        // A tower is busy from the first one's arrival until the last one leaves.
        let shared = (self.gap_s * (1.0 - 1.0 / self.count).max(0.0), in_range_s / self.count);
        let (steady_s, timed_s) = match (shared.0 + shared.1) * caught < in_range_s {
            true => (shared.0 * caught, shared.1 * caught),
            false => (0.0, in_range_s),
        };
        let (damage, struck) = self.attack(figures);
        let attacks_per_s = accuracy / figures.cooldown_s;
        let hits = (steady_s + timed_s) * attacks_per_s * struck;
        let lasting = |duration_s: f64| (hits * duration_s).min(in_range_s + duration_s);
        let poisoned_s = figures.effects.poison.map_or(0.0, |it| lasting(it.duration_s));
        let stunned = figures.effects.stun_s.map_or(0.0, |stun_s| {
            (lasting(stun_s) / in_range_s).min(stun_s / (stun_s + world.rules.stun_rest_s))
        });
        let slowed = (lasting(slow_s) / in_range_s).min(1.0) * (1.0 - world.rules.slow_factor);
        let stretches = self.route.stretches_near(centre, figures.range_cells);
        Impact {
            stretches,
            steady: steady_s * attacks_per_s * damage,
            timed: timed_s * attacks_per_s * damage,
            poison: figures.effects.poison.map_or(0.0, |it| it.damage_per_s * poisoned_s),
            poisoned_s,
            slow: Delay::new(stretches, slowed),
            stun: Delay::new(stretches, stunned),
        }
    }

    fn danger<'t>(&self, impacts: impl Iterator<Item = &'t Impact> + Clone) -> f64 {
        let mut all = Impact::default();
        for impact in impacts.clone() {
            all.steady += impact.steady;
            all.poison += impact.poison;
            all.poisoned_s += impact.poisoned_s;
            all.slow = all.slow.and(impact.slow);
            all.stun = all.stun.and(impact.stun);
        }
        let held =
            |it: &Impact| it.timed * all.slow.factor(it.stretches) * all.stun.factor(it.stretches);
        // Poisons do not stack, so each further one does less.
        let poison = all.poison / (1.0 + all.poisoned_s / self.trip_s());
        let damage = all.steady + impacts.map(held).sum::<f64>() + poison;
        let harm = self.count.sqrt() * f64::from(self.kind.node_damage);
        self.weight * harm * libm::exp(-DANGER_FALLOFF * damage / self.hp)
    }
}
