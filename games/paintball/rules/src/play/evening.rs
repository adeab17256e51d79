//! The people who have been in a room, and their tally over all of its matches.

use nightjar_core::Seat;
use serde::{Deserialize, Serialize};

use crate::{
    Player, State, Winner, World,
    data::{PerTeam, Team},
};

/// What a room remembers from match to match. Its clients have a copy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evening {
    /// In the order in which they first came.
    pub people: Vec<Attendee>,
    /// Matches played to their end.
    pub matches: u32,
    /// Those that each team won.
    pub team_wins: PerTeam<u32>,
    /// Whether each match waits in a warm-up for people to be ready.
    pub warms_up: bool,
    /// Seconds until a warm-up stops waiting for those who are not ready, once that time runs.
    pub waits_s: Option<u32>,
    /// After a match, the title of the next map, if that is another.
    pub next_map: Option<String>,
}

/// Someone who is in a room, or has been.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attendee {
    /// Their nickname.
    pub name: String,
    /// Their seat, unless they have left.
    pub seat: Option<Seat>,
    /// Whether they are ready for the next match.
    pub is_ready: bool,
    /// Matches that they or their team won.
    pub wins: u32,
    /// Their knockouts in all matches.
    pub knockouts: u32,
    /// Their captures in all matches.
    pub captures: u32,
    /// The team that they were on when they left.
    last_team: Option<Team>,
}

impl Evening {
    /// Past this, whoever came first of those who have left is forgotten.
    pub(crate) const MAX_PEOPLE: usize = 32;

    /// The person in `seat`.
    pub fn person(&self, seat: Seat) -> Option<&Attendee> {
        self.people.iter().find(|person| person.seat == Some(seat))
    }

    /// Those who are here.
    pub fn present(&self) -> impl Iterator<Item = &Attendee> + Clone {
        self.people.iter().filter(|person| person.seat.is_some())
    }

    /// Who chooses the mode and balances the teams: of those who are here, the first to have come.
    pub fn leader(&self) -> Option<Seat> {
        self.present().next()?.seat
    }

    /// Seats someone. One who comes back under the same name has their tally again, and their team is returned.
    pub(crate) fn arrive(&mut self, seat: Seat, name: &str) -> Option<Team> {
        let is_away = |person: &Attendee| person.seat.is_none();
        if let Some(person) = self.people.iter_mut().find(|it| is_away(it) && it.name == name) {
            person.seat = Some(seat);
            return person.last_team;
        }
        if self.people.len() >= Self::MAX_PEOPLE
            && let Some(first) = self.people.iter().position(is_away)
        {
            self.people.remove(first);
        }
        self.people.push(Attendee { name: name.into(), seat: Some(seat), ..Attendee::default() });
        None
    }

    /// Notes that `player` leaves. Their score is kept if it is that of a match `under_way`.
    pub(crate) fn depart(&mut self, player: &Player, under_way: bool) {
        let Some(person) = self.person_mut(player.seat) else { return };
        if under_way {
            person.add(player);
        }
        person.seat = None;
        person.is_ready = false;
        person.last_team = Some(player.team);
    }

    /// Adds a match that has just ended.
    pub(crate) fn add_match(&mut self, state: &State, world: &World) {
        let winner = state.winner(world);
        self.matches += 1;
        if let Some(Winner::Team(team)) = winner {
            self.team_wins[team] += 1;
        }
        for player in &state.players {
            if let Some(person) = self.person_mut(player.seat) {
                person.add(player);
                person.wins += u32::from(winner.is_some_and(|winner| winner.includes(player)));
            }
        }
    }

    /// Fair teams for those who are here. They are picked by their tally, in the order A B B A.
    pub(crate) fn fair_teams(&self) -> Vec<(Seat, Team)> {
        let mut people: Vec<_> = self.present().collect();
        people.sort_by_key(|person| std::cmp::Reverse(person.knockouts + person.captures));
        let picks = [Team::Red, Team::Blue, Team::Blue, Team::Red].into_iter().cycle();
        people.into_iter().filter_map(|person| person.seat).zip(picks).collect()
    }

    pub(crate) fn person_mut(&mut self, seat: Seat) -> Option<&mut Attendee> {
        self.people.iter_mut().find(|person| person.seat == Some(seat))
    }
}

impl Attendee {
    fn add(&mut self, player: &Player) {
        self.knockouts += player.score.knockouts;
        self.captures += player.score.captures;
    }
}
