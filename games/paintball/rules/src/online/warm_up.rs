//! A room between its matches: the next map, the teams, and waiting for people to be ready.

use std::sync::Arc;

use nightjar_core::Seat;
use nightjar_net::server::Post;

use super::{Request, map_cache::BuiltMap, room::Arena, wire::Down};
use crate::{Control, Phase};

impl Arena {
    /// Runs before each tick of a room that warms up.
    pub(super) fn run_warm_up(&mut self, post: &mut Post) {
        let state = self.session.state();
        if state.phase == Phase::Scoreboard && state.ticks_left(self.session.world()) <= 1 {
            self.move_on(post);
        }
        let requests = self
            .members
            .iter_mut()
            .filter_map(|(&seat, it)| Some((seat, it.requests.pop_front()?)));
        for (seat, request) in requests.collect::<Vec<_>>() {
            self.meet(seat, request);
        }
        self.evening.waits_s = None;
        if self.session.state().phase == Phase::WarmUp {
            self.wait_until_ready();
        }
    }

    /// Tells everyone where the next match will be.
    pub(super) fn announce_next_map(&mut self) {
        self.evening.next_map = self.next_map().map(|(_, map)| map.world.map.title.clone());
    }

    fn next_map(&self) -> Option<(String, Arc<BuiltMap>)> {
        self.plan.settings.rotates.then(|| self.map_cache.map_after(self.session.map()))?
    }

    /// Starts the next match's warm-up. People keep their teams and their torches.
    fn move_on(&mut self, post: &mut Post) {
        let same = || (self.session.map().to_owned(), self.built_map.clone());
        let (name, map) = self.next_map().unwrap_or_else(same);
        let (state, seed) = (self.session.state(), self.session.hash());
        let mut session = self.plan.begin(&name, &map, seed, state.tick);
        session.control(&Control::WarmUp);
        for player in &state.players {
            let Some(nickname) = &player.nickname else { continue };
            session.control(&Control::Join(player.seat, nickname.clone()));
            session.control(&Control::SetTeam(player.seat, player.team));
            session.control(&Control::SetTorch(player.seat, player.avatar.torch));
        }
        for (&seat, member) in &mut self.members {
            member.move_to(&map);
            post.send(seat, &Down::NewMatch(member.moves));
        }
        self.is_relisted |= name != self.session.map();
        self.session = session;
        self.built_map = map;
        self.evening.next_map = None;
        self.waited_ticks = 0;
        self.news.clear();
    }

    fn meet(&mut self, seat: Seat, request: Request) {
        let phase = self.session.state().phase;
        let is_leading = phase == Phase::WarmUp && self.evening.leader() == Some(seat);
        match request {
            Request::Ready(is_ready) if phase != Phase::Fight => {
                if let Some(person) = self.evening.person_mut(seat) {
                    person.is_ready = is_ready;
                }
            }
            Request::Team(team) if phase == Phase::WarmUp => {
                self.session.control(&Control::SetTeam(seat, team));
            }
            Request::Mode(mode) if is_leading => {
                self.plan.settings.mode = Some(mode);
                self.is_relisted = true;
                self.session.control(&Control::SetUp(self.plan.setup(self.session.world())));
            }
            Request::Balance if is_leading => {
                for (seat, team) in self.evening.fair_teams() {
                    self.session.control(&Control::SetTeam(seat, team));
                }
            }
            Request::Ready(_) | Request::Team(_) | Request::Mode(_) | Request::Balance => {}
        }
    }

    /// Holds the countdown until all are ready, or half of them have waited long enough.
    fn wait_until_ready(&mut self) {
        let is_ready = |seat| self.evening.person(seat).is_some_and(|person| person.is_ready);
        let ready = self.members.iter().filter(|&(&seat, it)| it.has_map && is_ready(seat)).count();
        let (world, everyone) = (self.session.world(), self.members.len());
        let is_half = ready > 0 && 2 * ready >= everyone;
        self.waited_ticks = if is_half { self.waited_ticks + 1 } else { 0 };
        let left = world.ticks(world.tuning.r#match.ready_wait_s).saturating_sub(self.waited_ticks);
        let is_held = !is_half || (ready < everyone && left > 0);
        self.evening.waits_s =
            (is_half && is_held).then(|| left.div_ceil(world.tuning.tick_rate_hz));
        if is_held != self.session.state().is_held {
            self.session.control(&Control::Hold(is_held));
        }
    }
}
