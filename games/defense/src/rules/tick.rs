//! One tick: spawn, walk, fire, burst, settle, and see whether the wave or the game is over.
//!
//! Timers are seconds counted down by the tick's length, as in the original game. Counting whole
//! ticks would round differently, and move some shots by a tick.

use glam::DVec2;

use super::{
    state::Shell,
    tower::Tower,
    wave::{Enemy, Wave},
};
use crate::{Attack, Event, Road, State, World, rules::world::Stretches};

/// A crowded tick is slower, so it counts once more for this many pairs of enemy and tower.
const PAIRS_PER_TICK: usize = 1024;
/// Walking an enemy is about as much work as checking it against this many towers.
const PAIRS_PER_WALK: usize = 4;

impl State {
    /// How many ordinary ticks the next one counts as, in a budget of work.
    pub(crate) fn tick_cost(&self) -> u64 {
        let enemies = self.wave.as_ref().map_or(0, |wave| wave.enemies.len());
        1 + (enemies * (self.towers.len() + PAIRS_PER_WALK) / PAIRS_PER_TICK) as u64
    }

    /// Runs one tick. It allocates nothing while the data stays as it is.
    pub(crate) fn tick(&mut self, world: &World, events: &mut Vec<Event>) {
        if self.is_lost() {
            return;
        }
        if std::mem::take(&mut self.stale) {
            self.towers.iter_mut().for_each(|tower| tower.fit(world));
            self.wave.iter_mut().for_each(|wave| wave.fit(world));
        }
        let enemies = match &mut self.wave {
            Some(wave) => {
                wave.spawn(world.tick_s);
                wave.enemies.as_mut_slice()
            }
            None => &mut [],
        };
        let mut field = Field::after_walking(enemies, world);
        for tower in &mut self.towers {
            tower.cooldown_s -= world.tick_s;
            if tower.cooldown_s <= 0.0 {
                tower.cooldown_s = 0.0;
                field.attack_from(tower, &mut self.shells, events);
            }
        }
        self.shells.retain_mut(|shell| field.fly(shell, world.tick_s, events));
        if field.unsettled {
            self.settle(world, events);
        }
        if self.is_lost() {
            events.push(Event::Lost { wave: self.wave_number });
        } else if self.wave.as_ref().is_some_and(Wave::is_over) {
            self.clear_wave(world, events);
        }
    }

    /// Pays for the enemies that were stopped, and charges the node for those that got through.
    fn settle(&mut self, world: &World, events: &mut Vec<Event>) {
        let Some(Wave { enemies, roster, .. }) = &mut self.wave else { return };
        enemies.retain_mut(|enemy| {
            let kind = || &roster[usize::from(enemy.breed)].kind;
            if enemy.hp < enemy.hp_before {
                let at = world.road.point(enemy.distance_cells);
                events.push(Event::Hurt { at, hp: enemy.hp_before - enemy.hp.max(0.0) });
                enemy.hp_before = enemy.hp;
                if enemy.hp <= 0.0 {
                    let (color, radius_cells, reward) =
                        (kind().color, kind().radius_cells, kind().reward);
                    self.credits = self.credits.saturating_add(reward);
                    events.push(Event::Stopped { at, color, radius_cells, reward });
                    return false;
                }
            }
            let through = enemy.distance_cells >= world.road.length_cells();
            if through {
                let damage = kind().node_damage;
                let kind = world.rules.enemies.iter().position(|it| it.name == kind().name);
                self.node_hp = self.node_hp.saturating_sub(damage);
                events.push(Event::Leaked { damage, kind: kind.map(|place| place as u16) });
            }
            !through
        });
    }

    fn clear_wave(&mut self, world: &World, events: &mut Vec<Event>) {
        let (wave, bonus) = (self.wave_number, world.waves.clear_bonus(self.wave_number));
        self.wave = None;
        self.cleared = wave;
        self.earn(bonus);
        events.push(Event::WaveCleared { wave, bonus });
        if wave >= world.waves.waves_to_win && !self.won {
            self.won = true;
            events.push(Event::Won);
        }
    }
}

/// The enemies on the road during one tick.
struct Field<'a> {
    enemies: &'a mut [Enemy],
    road: &'a Road,
    occupied: Stretches,
    /// Whether any of them was hit or reached the end. In most ticks none is.
    unsettled: bool,
}

impl<'a> Field<'a> {
    fn after_walking(enemies: &'a mut [Enemy], world: &'a World) -> Self {
        let (road, tick_s, slow_factor) = (&world.road, world.tick_s, world.rules.slow_factor);
        let (mut occupied, mut unsettled) = (0, false);
        for enemy in enemies.iter_mut() {
            let mut speed = enemy.speed_cells_per_s;
            if enemy.slow_s > 0.0 {
                speed *= slow_factor;
                enemy.slow_s -= tick_s;
            }
            enemy.distance_cells += speed * tick_s;
            enemy.stretch = road.stretch(enemy.distance_cells);
            occupied |= enemy.stretch;
            unsettled |= enemy.distance_cells >= road.length_cells();
        }
        Self { enemies, road, occupied, unsettled }
    }

    /// Fires a ready tower, if it is awake and has an enemy in range.
    fn attack_from(&mut self, tower: &mut Tower, shells: &mut Vec<Shell>, events: &mut Vec<Event>) {
        let Some(weapon) = tower.weapon.as_ref().filter(|weapon| weapon.reach & self.occupied != 0)
        else {
            return;
        };
        let (damage, range_cells) = (weapon.figures.damage, weapon.figures.range_cells);
        let (road, color) = (self.road, weapon.color);
        let area = Area {
            centre: tower.cell.centre(),
            radius_cells: range_cells,
            stretches: weapon.reach,
        };
        let mut furthest: Option<&mut Enemy> = None;
        for enemy in self.enemies.iter_mut() {
            let leads =
                furthest.as_ref().is_none_or(|best| enemy.distance_cells > best.distance_cells);
            if leads && area.holds(enemy, road) {
                furthest = Some(enemy);
            }
        }
        let Some(enemy) = furthest else { return };
        let target = road.point(enemy.distance_cells);
        match weapon.attack {
            Attack::Single => {
                enemy.hp -= damage;
                self.unsettled = true;
            }
            Attack::Pulse { slow_s } => self.hit_all(&area, damage, Some(slow_s)),
            Attack::Shell { speed_cells_per_s, blast_cells } => {
                shells.push(Shell {
                    at: area.centre,
                    target,
                    speed_cells_per_s,
                    color,
                    damage,
                    blast_cells,
                });
            }
        }
        tower.cooldown_s = weapon.figures.cooldown_s;
        events.push(Event::Fired {
            cell: tower.cell,
            target,
            attack: weapon.attack,
            range_cells,
            color,
        });
    }

    /// Moves a shell or bursts it, and says whether it is still flying.
    fn fly(&mut self, shell: &mut Shell, tick_s: f64, events: &mut Vec<Event>) -> bool {
        let (left, stride) = (shell.target - shell.at, shell.speed_cells_per_s * tick_s);
        let distance = left.length();
        if distance > stride {
            shell.at += left / distance * stride;
            return true;
        }
        let Shell { target: at, blast_cells, color, .. } = *shell;
        let stretches = self.road.stretches_near(at, blast_cells);
        self.hit_all(
            &Area { centre: at, radius_cells: blast_cells, stretches },
            shell.damage,
            None,
        );
        events.push(Event::Burst { at, blast_cells, color });
        false
    }

    fn hit_all(&mut self, area: &Area, damage: f64, slow_s: Option<f64>) {
        for enemy in self.enemies.iter_mut().filter(|enemy| area.holds(enemy, self.road)) {
            enemy.hp -= damage;
            enemy.slow_s = slow_s.unwrap_or(enemy.slow_s);
            self.unsettled = true;
        }
    }
}

/// A disc of the board, with the stretches of road that it touches.
struct Area {
    centre: DVec2,
    radius_cells: f64,
    stretches: Stretches,
}

impl Area {
    fn holds(&self, enemy: &Enemy, road: &Road) -> bool {
        enemy.stretch & self.stretches != 0
            && road.point(enemy.distance_cells).distance(self.centre) <= self.radius_cells
    }
}
