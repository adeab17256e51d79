//! An estimate of how the next few waves would fare against a set of towers.
//!
//! Playing them out for every possible purchase would be a thousand times slower. So enemies of one
//! kind on one route are taken as a steady stream, and each tower as doing a fixed amount to each of
//! them: by how much of the route it covers, and by how many others share its attention.

use crate::{Attack, Cell, EnemyKind, Figures, Route, TowerKind, World};

/// How much each of the coming waves counts.
const WAVE_WEIGHTS: [f64; 3] = [1.0, 0.45, 0.2];
/// How fast the danger of a stream falls as the damage done to each enemy nears its HP.
const DANGER_FALLOFF: f64 = 2.0;
/// The share of an enemy's lost time in which other towers have it in range and nothing else to shoot.
const DELAY_USE: f64 = 0.6;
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

/// What towers do to each enemy of one stream.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toll {
    damage: f64,
    poison: f64,
    delay_s: f64,
}

impl Toll {
    /// Adds `other` to it `times` over.
    pub(super) fn add(&mut self, other: Self, times: f64) {
        self.damage += other.damage * times;
        self.poison += other.poison * times;
        self.delay_s += other.delay_s * times;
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
                            gap_s: parent.gap_s.max(world.tick_s) / per_road,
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

    /// A toll of nothing for each stream.
    pub(super) fn no_tolls(&self) -> Vec<Toll> {
        vec![Toll::default(); self.streams.len()]
    }

    /// What one tower does to each stream.
    pub(super) fn tolls(&self, kind: &TowerKind, figures: &Figures, cell: Cell) -> Vec<Toll> {
        self.streams.iter().map(|it| it.toll(kind, figures, cell, self.world)).collect()
    }

    /// How much is likely to get through these tolls. Only its changes mean anything.
    pub(super) fn danger(&self, tolls: &[Toll]) -> f64 {
        self.streams.iter().zip(tolls).map(|(stream, toll)| stream.danger(*toll)).sum()
    }
}

impl Stream<'_> {
    fn trip_s(&self) -> f64 {
        self.route.length_cells() * self.route_share / self.kind.speed_cells_per_s
    }

    fn toll(&self, tower: &TowerKind, figures: &Figures, cell: Cell, world: &World) -> Toll {
        let covered_cells = self.route.cells_near(cell.centre(), figures.range_cells);
        if !tower.hits.covers(self.kind.flying) || covered_cells <= 0.0 {
            return Toll::default();
        }
        let speed = self.kind.speed_cells_per_s;
        let in_range_s = covered_cells * self.route_share / speed;
        let spacing_cells = speed * self.gap_s;
        // A tower is busy from the first one's arrival until the last one leaves.
        let attention_s = in_range_s.min(self.gap_s + (in_range_s - self.gap_s) / self.count);
        let (under_fire_s, slow_s) = match tower.attack {
            Attack::Single => (attention_s, 0.0),
            Attack::Pulse { slow_s } => (in_range_s, slow_s),
            Attack::Shell { speed_cells_per_s, blast_cells } => {
                let drift_cells = speed * figures.range_cells / speed_cells_per_s;
                let caught = 1.0 + blast_cells / spacing_cells;
                (in_range_s.min(attention_s * caught) * (blast_cells / drift_cells).min(1.0), 0.0)
            }
            Attack::Aura { .. } => return Toll::default(),
        };
        let hits_each = under_fire_s / figures.cooldown_s;
        let (mut hits, mut hit) = (hits_each, figures.damage);
        let mut damage = hits_each * self.kind.damage_through(hit).min(self.hp);
        if let Some(chain) = figures.effects.chain.filter(|it| spacing_cells <= it.range_cells) {
            for _ in (1..=chain.jumps).take_while(|&jump| f64::from(jump) < self.count) {
                hit *= chain.damage_factor;
                damage += hits_each * self.kind.damage_through(hit).min(self.hp);
                hits += hits_each;
            }
        }
        let lasting = |duration_s: f64| (hits * duration_s).min(in_range_s + duration_s);
        let poison =
            figures.effects.poison.map_or(0.0, |it| it.damage_per_s * lasting(it.duration_s));
        let slowed_s = lasting(slow_s) * (1.0 - world.rules.slow_factor);
        Toll { damage, poison, delay_s: slowed_s + figures.effects.stun_s.map_or(0.0, lasting) }
    }

    fn danger(&self, toll: Toll) -> f64 {
        // Slows and stuns do not stack, so each further one delays less.
        let delay = toll.delay_s / (toll.delay_s + self.trip_s());
        let damage = toll.damage * (1.0 + 2.0 * DELAY_USE * delay) + toll.poison;
        let harm = (self.count * f64::from(self.kind.node_damage)).sqrt();
        self.weight * harm * libm::exp(-DANGER_FALLOFF * damage / self.hp)
    }
}
