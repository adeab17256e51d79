//! One tick: players move, balls fly, props tumble, the lantern changes hands, clocks run.

use glam::Vec3;
use nightjar_core::Seat;

use nightjar_scene::Ray;

use super::{Aim, Ball, Controls, Event, Input, State, Struck, player::max_lag};
use crate::World;

impl State {
    /// Runs one tick. A person takes one step for each of their inputs, and none without.
    pub fn step(&mut self, world: &World, inputs: &[(Seat, Input)], events: &mut Vec<Event>) {
        let earlier_events = events.len();
        self.tick = self.tick.wrapping_add(1);
        self.players.iter_mut().for_each(|player| player.trail.begin_tick());
        for &(seat, input) in inputs {
            let is_theirs = |player: &super::Player| player.seat == seat && !player.is_bot();
            if let Some(index) = self.players.iter().position(is_theirs) {
                self.obey(world, index, input, events);
            }
        }
        for index in 0..self.players.len() {
            if self.players[index].is_bot() {
                let input = if self.aids.frozen_bots { Input::Idle } else { Input::Autopilot };
                self.obey(world, index, input, events);
            }
        }

        let mut balls = std::mem::take(&mut self.balls);
        balls.retain_mut(|ball| self.fly(world, ball, events));
        self.balls = balls;
        self.step_loose(world, events);

        self.fill(world);
        self.step_lantern(world, events);
        self.run_clocks(world, events);
        events[earlier_events..].iter().for_each(|event| self.paint.note(event, world));
    }

    fn obey(&mut self, world: &World, index: usize, input: Input, events: &mut Vec<Event>) {
        let is_relieved = self.aids.autopilot && !self.players[index].is_bot();
        let controls = match input {
            Input::Setup(setup) => return self.choose(world, setup),
            Input::Request(_) => return,
            Input::Idle if !is_relieved => self.players[index].avatar.idle(),
            Input::Play(controls) if !is_relieved => controls,
            Input::Idle | Input::Play(_) | Input::Autopilot => self.think(world, index),
        };
        let player = &mut self.players[index];
        let from = player.avatar.body.feet;
        let fired = player.avatar.step(player.seat, controls, world);
        player.trail.step(player.avatar.body.feet, player.avatar.crouched, max_lag(world));
        if let Some(ball) = fired {
            player.score.shots += 1;
            player.fresh_ticks = None;
            events.push(Event::Launched { ball: ball.id, eye: ball.position, aim: controls.aim });
            let lag = controls.viewed.map_or(0, |viewed| viewed.parts_before(self.tick));
            self.balls.push(Ball { lag: lag.min(max_lag(world)), ..ball });
        }
        let avatar = self.players[index].avatar;
        if avatar.in_play {
            self.shove(world, from, &avatar);
        }
    }

    fn think(&mut self, world: &World, index: usize) -> Controls {
        if !self.players[index].avatar.in_play {
            return self.players[index].avatar.idle();
        }
        let (figures, lantern) = (self.figures(world), self.lantern_at(world));
        let level = self.setup.skill.unwrap_or(world.tuning.r#match.skill);
        self.players[index].bot.think(world, &self.loose, level, &figures[index], &figures, lantern)
    }

    /// Sweeps a ball along one tick of its flight, and returns where and on what that ended it.
    pub(crate) fn sweep(&self, world: &World, ball: &mut Ball) -> Option<(Vec3, Struck)> {
        if ball.is_spent(world) {
            return Some((ball.position, Struck::Nothing));
        }
        let way = ball.advance(world);
        let scenery = world.collision.cast(way);
        let way = Ray { length_m: scenery.map_or(way.length_m, |hit| hit.distance_m), ..way };
        let loose = self.first_loose(world, way);
        let way = Ray { length_m: loose.map_or(way.length_m, |(distance_m, _)| distance_m), ..way };
        let player = self
            .first_target(world, ball, way)
            .map(|(distance_m, seat)| (distance_m, Struck::Player(seat)));
        match player.or(loose) {
            Some((distance_m, struck)) => Some((way.at(distance_m), struck)),
            None => scenery.map(|hit| (hit.point, Struck::Scenery(Aim::along(hit.normal)))),
        }
    }

    /// Flies a ball for a tick. False if that ended it.
    fn fly(&mut self, world: &World, ball: &mut Ball, events: &mut Vec<Event>) -> bool {
        let Some((at, struck)) = self.sweep(world, ball) else { return true };
        events.push(Event::Ended { ball: ball.id, at, struck });
        match struck {
            Struck::Player(victim) => events.extend(self.hurt(world, victim, ball)),
            Struck::Loose { body, .. } => self.knock(world, body, ball, at),
            Struck::Scenery(_) | Struck::Nothing => {}
        }
        false
    }

    /// A ball passes through its shooter and their team.
    fn first_target(&self, world: &World, ball: &Ball, way: Ray) -> Option<(f32, Seat)> {
        let own_team = self.team_of(ball.id.owner, world);
        let targets = self.players.iter().filter(|player| {
            player.avatar.in_play && player.seat != ball.id.owner && Some(player.team) != own_team
        });
        let hits =
            targets.filter_map(|player| Some((player.cast(world, way, ball.lag)?, player.seat)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn hurt(&mut self, world: &World, victim: Seat, ball: &Ball) -> Option<Event> {
        let spares_people = self.aids.invulnerable;
        let player = self.player_mut(victim)?;
        if player.is_safe(world) || (spares_people && !player.is_bot()) {
            return None;
        }
        player.damage += world.tuning.marker.damage;
        let knockout = player.damage >= world.tuning.r#match.hp;
        if knockout {
            player.out_ticks = Some(0);
            player.score.outs += 1;
            player.avatar.set_in_play(false);
        }
        if let Some(shooter) = self.player_mut(ball.id.owner) {
            shooter.score.hits += 1;
            shooter.score.knockouts += u32::from(knockout);
        }
        if let Some(team) = self.team_of(ball.id.owner, world) {
            self.teams[team].knockouts += u32::from(knockout);
        }
        Some(Event::Hit {
            by: ball.id.owner,
            victim,
            from_yaw: Aim::along(-ball.velocity).yaw,
            knockout,
        })
    }
}
