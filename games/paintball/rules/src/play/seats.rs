//! Who is in a match, and where they enter.

use nightjar_core::Seat;
use rand::RngExt;

use super::{Aim, MAX_SEATS, Player, State};
use crate::{Bot, World, data::Spawn};

/// Someone this near to a spawn is standing on it.
const ON_SPAWN_M: f32 = 2.0;

impl State {
    /// Takes a player out of the match. In the next tick a bot fills their place, if one is wanted.
    pub fn leave(&mut self, seat: Seat) {
        self.players.retain(|player| player.seat != seat);
        self.let_go_of_lantern(seat);
        // Their balls end unheeded, or whoever sits here next would get the credit.
        for ball in self.balls.iter_mut().filter(|ball| ball.id.owner == seat) {
            ball.age_ticks = u16::MAX;
        }
    }

    /// Seats a person, in place of any bot there. If that overfills the match, another bot leaves in
    /// the next tick.
    pub fn join(&mut self, world: &World, seat: Seat, nickname: String) {
        self.leave(seat);
        self.bench.retain(|bot| bot.seat != seat);
        self.add(world, seat, Some(nickname));
    }

    /// Adds or benches bots until the places are just filled, and the teams even.
    pub(super) fn fill(&mut self, world: &World) {
        while self.players.len() > self.places(world)
            && let Some(bot) = self.spare_bot(world).cloned()
        {
            self.leave(bot.seat);
            self.bench.push(bot);
        }
        self.recall_bots(world);
        while self.players.len() < self.places(world)
            && let Some(seat) = self.free_seat()
        {
            self.add(world, seat, None);
        }
        self.even_out(world);
    }

    /// Brings benched bots back, as they were, to any places that are free.
    pub(crate) fn recall_bots(&mut self, world: &World) {
        while self.players.len() < self.places(world)
            && let Some(mut bot) = self.bench.pop()
        {
            bot.avatar.set_in_play(bot.avatar.in_play && self.phase.is_played());
            bot.trail = Default::default();
            let index = self.players.partition_point(|player| player.seat < bot.seat);
            self.players.insert(index, bot);
        }
    }

    /// Puts the player at `index` on the spawn furthest from their opponents who are in play. In a
    /// team, that is one of its own, and one that no friend stands on if there is any.
    pub(super) fn spawn(&mut self, world: &World, index: usize) {
        let team = self.team_of(self.players[index].seat, world);
        let spawns =
            team.map_or_else(|| world.map.spawns.iter().collect(), |team| world.team_spawns(team));
        // With nobody to keep away from, all spawns tie, and where the search starts decides.
        let first = self.rng.random_range(0..spawns.len().max(1) as u32) as usize;
        let nearest_squared = |spawn: &Spawn, are_friends: bool| {
            let others = self.players.iter().enumerate().filter(|&(other, player)| {
                other != index
                    && player.avatar.in_play
                    && (Some(player.team) == team) == are_friends
            });
            let feet = world.spawn_point(spawn);
            let distances = others.map(|(_, other)| other.avatar.body.feet.distance_squared(feet));
            distances.fold(f32::MAX, f32::min)
        };
        // The bits of positive floats sort as the floats do.
        let room = |spawn: &&&Spawn| {
            let is_free = nearest_squared(spawn, true) > ON_SPAWN_M * ON_SPAWN_M;
            (is_free, nearest_squared(spawn, false).to_bits())
        };
        let in_turn = spawns.iter().cycle().skip(first).take(spawns.len());
        if let Some(spawn) = in_turn.max_by_key(room) {
            let aim = Aim::new(spawn.yaw_deg.to_radians() as f32, 0.0);
            self.players[index].enter(world, world.spawn_point(spawn), aim);
        }
    }

    fn add(&mut self, world: &World, seat: Seat, nickname: Option<String>) {
        let index = self.players.partition_point(|player| player.seat < seat);
        let mut player = Player::new(seat, nickname, Bot::new(self.rng.random()));
        // So that nobody takes the newcomer for the seat's last player, and blends the two.
        player.avatar.life = self.rng.random();
        player.team = self.team_for(player.is_bot());
        self.players.insert(index, player);
        self.spawn(world, index);
        self.players[index].avatar.in_play = self.phase.is_played();
    }

    fn places(&self, world: &World) -> usize {
        let usual = world.tuning.r#match.places(self.mode(world));
        self.setup.places.unwrap_or(usual).min(MAX_SEATS).into()
    }

    fn free_seat(&self) -> Option<Seat> {
        (0..MAX_SEATS).map(Seat).find(|&seat| self.player(seat).is_none())
    }
}
