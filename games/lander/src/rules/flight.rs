//! One tick of a flight: the head moves, and meets what it meets.

use glam::DVec2;
use rand::RngExt;

use super::{Body, Crash, Event, Keys, Lamp, Outcome, Phase, Rival, Role, State, Tally, World};
use crate::data::FuelCan;

impl State {
    /// The cans that this try has not emptied.
    pub fn cans<'a>(&'a self, world: &'a World) -> impl Iterator<Item = &'a FuelCan> {
        self.stage(world).cans.iter().filter(|can| !self.emptied_cans.contains(&can.name))
    }

    /// What the lamps read now. Speeds count against the nearest body that may be the true one.
    pub fn read_lamps(&self, world: &World) -> [Lamp; 4] {
        let tuning = &world.tuning;
        let distance =
            |body: &Body| tuning.arena.between(self.head.position, body.position).length();
        let hopes = self.bodies(world).into_iter().filter(|body| body.role != Role::Revealed);
        let nearest = hopes.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.head.lamps(&tuning.limits, nearest.map_or(DVec2::ZERO, |body| body.velocity))
    }

    /// Moves the head and all else on by a tick, and tests no contact.
    pub(super) fn advance(&mut self, world: &World, keys: Keys, luck: f64) {
        let (tuning, terrain) = (&*world.tuning, self.terrain(world));
        let pull = DVec2::Y * world.gravity(terrain.stage) + terrain.wind(self.head.position);
        self.head.fly(keys, tuning, pull, luck);
        self.flight_ticks = self.flight_ticks.saturating_add(1);
        for rival in &mut self.rivals {
            if let Some(kind) = tuning.rival(&rival.kind) {
                rival.course.advance(kind.speed, &tuning.arena);
            }
        }
    }

    fn refuel(&mut self, world: &World, events: &mut Vec<Event>) {
        let tuning = &world.tuning;
        let is_touched = |can: &&FuelCan| {
            let apart = tuning.arena.between(self.head.position, can.at_px.into()).length();
            apart <= tuning.head_radius_px + can.radius_px
        };
        let touched: Vec<FuelCan> = self.cans(world).filter(is_touched).cloned().collect();
        for FuelCan { name, at_px, fuel, .. } in touched {
            self.head.fuel = self.head.fuel.saturating_add(fuel);
            self.emptied_cans.push(name);
            events.push(Event::Refuelled(tuning.arena.wrapped(at_px.into()), fuel));
        }
    }

    pub(super) fn fly(&mut self, world: &World, keys: Keys, events: &mut Vec<Event>) {
        let had_fuel = self.head.fuel > 0;
        let luck = self.rng.random_range(-1.0..=1.0);
        self.advance(world, keys, luck);
        self.refuel(world, events);
        if had_fuel && self.head.fuel == 0 {
            events.push(Event::OutOfFuel);
        }
        let Some(outcome) = self.contact(world, events) else {
            self.lamps = self.read_lamps(world);
            return;
        };
        match &outcome {
            Outcome::Docked(tally) if world.is_practice => {
                self.score = self.score.max(tally.total().into());
            }
            Outcome::Docked(tally) => self.score += i64::from(tally.total()),
            Outcome::Crashed(_) if self.has_unlimited_lives(world) => {}
            Outcome::Crashed(_) => self.lives = self.lives.saturating_sub(1),
        }
        self.head.firing = Keys::default();
        self.enter(Phase::Landed(outcome.clone()));
        events.push(Event::Landed(outcome));
    }

    fn contact(&mut self, world: &World, events: &mut Vec<Event>) -> Option<Outcome> {
        let (tuning, head) = (&*world.tuning, self.head);
        let touches = |position, radius: f64| {
            tuning.arena.between(head.position, position).length() <= tuning.head_radius_px + radius
        };
        for (number, Body { role, position, radius, .. }) in
            self.bodies(world).into_iter().enumerate()
        {
            match role {
                Role::True if touches(position, radius) => {
                    let red: Vec<Lamp> =
                        self.lamps.into_iter().filter(|lamp| !lamp.is_green()).collect();
                    let off_centre = tuning.arena.across(position.x, head.position.x);
                    return Some(match red.is_empty() {
                        true => Outcome::Docked(Tally::of(&head, off_centre, &tuning.scoring)),
                        false => Outcome::Crashed(Crash::Body(red)),
                    });
                }
                Role::Hidden if touches(position, tuning.bodies.reveal_radius_px) => {
                    self.lineup.revealed |= 1 << number;
                    events.push(Event::Revealed(position));
                }
                Role::Revealed if touches(position, radius) => {
                    return Some(Outcome::Crashed(Crash::Decoy));
                }
                Role::True | Role::Hidden | Role::Revealed => {}
            }
        }
        let hit = |rival: &Rival| {
            tuning.rival(&rival.kind).filter(|kind| touches(rival.course.position, kind.radius_px))
        };
        if let Some(kind) = self.rivals.iter().find_map(hit) {
            return Some(Outcome::Crashed(Crash::Rival(kind.title.clone())));
        }
        let surface =
            self.terrain(world).hit(head.position, tuning.head_radius_px, head.velocity)?;
        Some(Outcome::Crashed(surface.into()))
    }
}
