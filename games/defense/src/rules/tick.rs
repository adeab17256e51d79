//! One tick: spawn, walk, fire, burst, settle, and see whether the wave or the game is over.
//!
//! Timers are seconds counted down by the tick's length, as in the original game. Counting whole
//! ticks would round differently, and move some shots by a tick.

use super::{field::Field, tower};
use crate::{EnemyKind, Event, Leak, State, Wave, World};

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

    /// Runs one tick. While the data stays as it is, only chains, splits and leaks allocate.
    pub(crate) fn tick(&mut self, world: &World, events: &mut Vec<Event>) {
        if self.is_lost() {
            return;
        }
        if std::mem::take(&mut self.stale) {
            tower::fit_all(&mut self.towers, world);
            self.wave.iter_mut().for_each(|wave| wave.fit(world));
        }
        let enemies = match &mut self.wave {
            Some(wave) => {
                wave.spawn(world);
                wave.enemies.as_mut_slice()
            }
            None => &mut [],
        };
        let mut field = Field::after_moving(enemies, world, events);
        for tower in &mut self.towers {
            tower.cooldown_s -= world.tick_s;
            if tower.cooldown_s <= 0.0 {
                tower.cooldown_s = 0.0;
                field.attack_from(tower, &mut self.shells);
            }
        }
        self.shells.retain_mut(|shell| field.fly(shell));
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
        let Some(wave) = &mut self.wave else { return };
        let mut splitting = Vec::new();
        wave.enemies.retain_mut(|enemy| {
            let (route, kind) = (enemy.route(world), &wave.roster[usize::from(enemy.breed)].kind);
            let is_through = enemy.distance_cells >= route.length_cells();
            if !is_through && enemy.hp >= enemy.hp_before {
                return true;
            }
            let at = route.point(enemy.distance_cells);
            let place = || {
                world.rules.enemies.iter().position(|it| it.name == kind.name).map(|it| it as u16)
            };
            if enemy.hp < enemy.hp_before {
                events.push(Event::Hurt { at, hp: enemy.hp_before - enemy.hp.max(0.0) });
                enemy.hp_before = enemy.hp;
                if enemy.hp <= 0.0 {
                    let EnemyKind { color, radius_cells, reward, .. } = **kind;
                    self.credits = self.credits.saturating_add(reward);
                    events.push(Event::Stopped { at, color, radius_cells, reward, kind: place() });
                    if kind.splits.is_some() {
                        events.push(Event::Split { at, color });
                        splitting.push(*enemy);
                    }
                    return false;
                }
            }
            if is_through {
                self.node_hp = self.node_hp.saturating_sub(kind.node_damage);
                Leak::add(&mut self.leaks, kind);
                events.push(Event::Leaked { damage: kind.node_damage, kind: place(), at });
            }
            !is_through
        });
        for parent in &splitting {
            wave.split(parent, world);
        }
    }

    fn clear_wave(&mut self, world: &World, events: &mut Vec<Event>) {
        let (wave, bonus) = (self.wave_number, world.waves.clear_bonus(self.wave_number));
        self.wave = None;
        self.cleared = wave;
        self.earn(bonus);
        events.push(Event::WaveCleared { wave, bonus });
        if wave >= world.waves.waves_to_win && !self.won {
            self.won = true;
            self.won_with_hp = Some(self.node_hp);
            events.push(Event::Won);
        }
    }
}
