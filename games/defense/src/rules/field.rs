//! The enemies during one tick: which of them a tower picks, and whom its attack hits.

use glam::DVec2;
use nightjar_core::Color;

use super::tower::Weapon;
use crate::{
    Aim, Attack, Chain, Enemy, Event, HitEffects, Shell, Tower, World, rules::world::Stretches,
};

/// The enemies on the board during one tick.
pub(super) struct Field<'a> {
    enemies: &'a mut [Enemy],
    world: &'a World,
    events: &'a mut Vec<Event>,
    occupied: Stretches,
    /// Whether any of them lost HP or reached the end. In most ticks none does.
    pub(super) unsettled: bool,
}

/// What an attack does to each enemy that it reaches.
#[derive(Clone, Copy)]
struct Hit {
    damage: f64,
    effects: HitEffects,
    /// The ground, the air or both.
    layers: Stretches,
    color: Color,
}

/// A disc of the board, with the stretches of road that it touches.
struct Area {
    centre: DVec2,
    radius_cells: f64,
    stretches: Stretches,
}

impl<'a> Field<'a> {
    pub(super) fn after_moving(
        enemies: &'a mut [Enemy],
        world: &'a World,
        events: &'a mut Vec<Event>,
    ) -> Self {
        let (mut occupied, mut unsettled) = (0, false);
        for enemy in enemies.iter_mut() {
            enemy.advance(world);
            let route = enemy.route(world);
            enemy.stretch = route.stretch(enemy.distance_cells);
            occupied |= enemy.stretch;
            unsettled |= enemy.distance_cells >= route.length_cells() || enemy.hp < enemy.hp_before;
        }
        Self { enemies, world, events, occupied, unsettled }
    }

    /// Fires a ready tower, if it is awake and has an enemy in range.
    pub(super) fn attack_from(&mut self, tower: &mut Tower, shells: &mut Vec<Shell>) {
        let Some(weapon) = tower.weapon.as_ref().filter(|it| it.reach & self.occupied != 0) else {
            return;
        };
        let &Weapon { figures, attack, aim, hits, color, reach } = weapon;
        let (cell, range_cells) = (tower.cell, figures.range_cells);
        let area = Area { centre: cell.centre(), radius_cells: range_cells, stretches: reach };
        let Some(picked) = self.pick(&area, aim) else { return };
        let target = self.place(picked);
        let (damage, effects) = (figures.damage, figures.effects);
        let hit = Hit { damage, effects, layers: hits.stretches(), color };
        self.events.push(Event::Fired { cell, target, attack, range_cells, color });
        match attack {
            Attack::Single => {
                self.strike(picked, hit);
                self.chain(picked, None, hit);
            }
            Attack::Pulse { slow_s } => {
                self.strike_all(&area, hit, Some(slow_s));
                self.chain(picked, Some(&area), hit);
            }
            Attack::Shell { speed_cells_per_s, blast_cells } => shells.push(Shell {
                at: area.centre,
                target,
                speed_cells_per_s,
                color,
                damage,
                blast_cells,
                from: Some(cell),
                hits,
                effects,
            }),
            Attack::Aura { .. } => {}
        }
        tower.cooldown_s = figures.cooldown_s;
    }

    /// Moves a shell or bursts it, and says whether it is still flying.
    pub(super) fn fly(&mut self, shell: &mut Shell) -> bool {
        let (left, stride) = (shell.target - shell.at, shell.speed_cells_per_s * self.world.tick_s);
        let distance = left.length();
        if distance > stride {
            shell.at += left / distance * stride;
            return true;
        }
        let Shell { target: at, blast_cells, color, damage, effects, from, .. } = *shell;
        let hit = Hit { damage, effects, layers: shell.hits.stretches(), color };
        let stretches = self.world.stretches_near(at, blast_cells) & hit.layers;
        let area = Area { centre: at, radius_cells: blast_cells, stretches };
        self.events.push(Event::Burst { at, blast_cells, color, from });
        self.strike_all(&area, hit, None);
        if let Some(first) = effects.chain.and_then(|_| self.pick(&area, Aim::Nearest)) {
            self.chain(first, Some(&area), hit);
        }
        false
    }

    fn place(&self, index: usize) -> DVec2 {
        let enemy = &self.enemies[index];
        enemy.route(self.world).point(enemy.distance_cells)
    }

    fn is_in(&self, area: &Area, index: usize) -> bool {
        self.enemies[index].stretch & area.stretches != 0
            && self.place(index).distance(area.centre) <= area.radius_cells
    }

    /// The enemy in `area` that `aim` picks. A tie goes to the first, and then to the earlier spawn.
    fn pick(&self, area: &Area, aim: Aim) -> Option<usize> {
        let mut best = None;
        for (index, enemy) in self.enemies.iter().enumerate() {
            if enemy.stretch & area.stretches == 0 {
                continue;
            }
            let left_cells = enemy.route(self.world).length_cells() - enemy.distance_cells;
            let merit = match aim {
                Aim::First => 0.0,
                Aim::Last => left_cells,
                Aim::Strongest => enemy.hp,
                Aim::Nearest => -self.place(index).distance(area.centre),
            };
            // Rounding can leave two enemies on one road the same distance to go.
            let rank = (merit, -left_cells, enemy.distance_cells);
            if best.is_none_or(|(_, best)| rank > best) && self.is_in(area, index) {
                best = Some((index, rank));
            }
        }
        best.map(|(index, _)| index)
    }

    fn strike(&mut self, index: usize, hit: Hit) {
        self.unsettled = true;
        if self.enemies[index].take(hit.damage, &hit.effects) {
            self.events.push(Event::Deflected { at: self.place(index) });
        }
    }

    fn strike_all(&mut self, area: &Area, hit: Hit, slow_s: Option<f64>) {
        for index in 0..self.enemies.len() {
            if self.is_in(area, index) {
                self.strike(index, hit);
                let enemy = &mut self.enemies[index];
                enemy.slow_s = slow_s.unwrap_or(enemy.slow_s);
            }
        }
    }

    /// Lets `hit` jump on from the enemy `first`, if it chains. It has already hit all in `covered`.
    fn chain(&mut self, first: usize, covered: Option<&Area>, mut hit: Hit) {
        let Some(Chain { jumps, range_cells, damage_factor }) = hit.effects.chain else { return };
        let (mut struck, mut from) = (vec![first], self.place(first));
        for _ in 0..jumps {
            let is_fresh = |&index: &usize| {
                let enemy = &self.enemies[index];
                enemy.stretch & hit.layers != 0
                    && enemy.hp > 0.0
                    && !struck.contains(&index)
                    && !covered.is_some_and(|area| self.is_in(area, index))
            };
            let fresh = (0..self.enemies.len()).filter(is_fresh);
            let nearest = fresh
                .map(|index| (index, self.place(index).distance(from)))
                .min_by(|(_, a), (_, b)| a.total_cmp(b));
            let Some((next, _)) = nearest.filter(|&(_, gap)| gap <= range_cells) else { return };
            let to = self.place(next);
            hit.damage *= damage_factor;
            self.events.push(Event::Chained { from, to, color: hit.color });
            self.strike(next, hit);
            struck.push(next);
            from = to;
        }
    }
}
