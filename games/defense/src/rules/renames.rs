//! Keeping towers and enemies of their kind when the kind is renamed.

use std::sync::Arc;

use nightjar_core::renames;

use crate::{EnemyKind, RulesFile, State, TowerKind};

impl State {
    pub(super) fn apply_renames(&mut self, old: &RulesFile, new: &RulesFile) {
        let tower = |kind: &TowerKind, name| TowerKind { name, ..kind.clone() };
        for (from, to) in renames(&old.towers, &new.towers, |kind| &kind.name, tower) {
            let earlier = self.before_wave.iter_mut().flat_map(|it| &mut Arc::make_mut(it).towers);
            for tower in self.towers.iter_mut().chain(earlier).filter(|it| *it.kind == *from) {
                tower.kind = to.into();
            }
            let planned = self.pilot.iter_mut().flat_map(|plan| &mut Arc::make_mut(plan).towers);
            for placement in planned.filter(|placement| placement.tower == from) {
                to.clone_into(&mut placement.tower);
            }
        }
        let enemy = |kind: &EnemyKind, name| EnemyKind { name, ..kind.clone() };
        for (from, to) in renames(&old.enemies, &new.enemies, |kind| &kind.name, enemy) {
            let roster = self.wave.iter_mut().flat_map(|wave| &mut wave.roster);
            for breed in roster.filter(|breed| breed.kind.name == from) {
                to.clone_into(&mut Arc::make_mut(&mut breed.kind).name);
            }
        }
    }
}
