//! A game with round figures, for working results out by hand.
//!
//! The road runs straight from [0, 2] to [15, 2]. A tick is 1/64 s. Every enemy has 100 HP, walks one
//! cell a second and is followed a second later. A `falco` hits for 10 anywhere, once a minute.

use glam::DVec2;
use nightjar_defense::{Command, Data, ExplicitWave, Order, Spawns};

use crate::game::{Game, Homelab, cells, edited};

/// The ticks in a second.
pub(crate) const SECOND: usize = 64;

pub(crate) fn run(enemy: &str, count: u32) -> Spawns {
    Spawns { enemy: enemy.into(), count, order: Order::Last, road: None }
}

/// The data, with `spawns` as its first wave and then whatever `edit` does.
pub(crate) fn data(spawns: Vec<Spawns>, edit: impl FnOnce(Homelab)) -> Data {
    edited(|files| {
        files.rules.tick_rate = SECOND as u32;
        for kind in &mut files.rules.enemies {
            kind.hp_factor = 1.0;
            kind.speed_cells_per_s = 1.0;
            kind.gap_s = 1.0;
        }
        let falco = &mut files.rules.towers[0];
        falco.damage = 10.0;
        falco.range_cells = 20.0;
        falco.cooldown_s = 60.0;
        files.map.waypoints = cells([[0, 2], [15, 2]]);
        files.map.start_credits = Some(10_000);
        files.waves.base_hp = 100.0;
        files.waves.first_spawn_s = 0.0;
        files.waves.explicit = vec![ExplicitWave { wave: 1, spawns }];
        edit(files);
    })
}

impl Game {
    /// The first wave of `data`, after this many seconds of it.
    pub(crate) fn after(seconds: usize, data: &Data) -> Self {
        let mut game = Self::on(data);
        game.send(Command::StartWave);
        game.wait(seconds * SECOND - 1);
        game
    }

    /// Each enemy's HP, in the order that they came.
    pub(crate) fn hps(&self) -> Vec<f64> {
        self.wave().enemies.iter().map(|enemy| enemy.hp()).collect()
    }

    /// The cell of each enemy, with fractions, to a millionth.
    pub(crate) fn places(&self) -> Vec<[f64; 2]> {
        let place = |enemy| {
            let route = self.wave().route(enemy, &self.world);
            let at: DVec2 = route.point(self.wave().road_share(enemy) * route.length_cells()) - 0.5;
            ((at * 1e6).round() / 1e6).to_array()
        };
        self.wave().enemies.iter().map(place).collect()
    }
}
