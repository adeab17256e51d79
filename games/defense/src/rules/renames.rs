//! Keeping what is in play as it is when a kind or a road is renamed.

use std::sync::Arc;

use nightjar_core::renames;

use crate::{EnemyKind, NamedRoad, State, TowerKind, World};

impl State {
    pub(super) fn apply_renames(&mut self, old: &World, new: &World) {
        let tower = |kind: &TowerKind, name| TowerKind { name, ..kind.clone() };
        for (from, to) in renames(&old.rules.towers, &new.rules.towers, |it| &it.name, tower) {
            self.rename_tower(from, to);
        }
        let enemy = |kind: &EnemyKind, name| EnemyKind { name, ..kind.clone() };
        for (from, to) in renames(&old.rules.enemies, &new.rules.enemies, |it| &it.name, enemy) {
            self.rename_enemy(from, to);
        }
        let road = |road: &NamedRoad, name| NamedRoad { name, ..road.clone() };
        for (from, to) in renames(&old.map.roads, &new.map.roads, |it| &it.name, road) {
            let taken = self.wave.iter_mut().flat_map(|wave| &mut wave.roads);
            for name in taken.filter(|name| *name == from) {
                to.clone_into(name);
            }
        }
    }

    fn rename_tower(&mut self, from: &str, to: &str) {
        let earlier = self.before_wave.iter_mut().flat_map(|it| &mut Arc::make_mut(it).towers);
        for tower in self.towers.iter_mut().chain(earlier).filter(|it| *it.kind == *from) {
            tower.kind = to.into();
        }
        if let Some(plan) = self.pilot.as_mut().map(Arc::make_mut) {
            let listed = plan.towers.iter_mut().map(|placement| &mut placement.tower);
            for name in listed.chain(&mut plan.denied).filter(|name| *name == from) {
                to.clone_into(name);
            }
        }
    }

    fn rename_enemy(&mut self, from: &str, to: &str) {
        let roster = self.wave.iter_mut().flat_map(|wave| &mut wave.roster);
        for breed in roster.filter(|breed| breed.kind.name == from) {
            to.clone_into(&mut Arc::make_mut(&mut breed.kind).name);
        }
        let earlier = self.before_wave.iter_mut().flat_map(|it| &mut Arc::make_mut(it).leaks);
        for leak in self.leaks.iter_mut().chain(earlier).filter(|it| *it.enemy == *from) {
            leak.enemy = to.into();
        }
    }
}
