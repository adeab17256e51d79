//! Who is on which team, and who has won.

use std::cmp::{Ordering, Reverse};

use nightjar_core::{Color, Seat};
use serde::{Deserialize, Serialize};

use super::{Player, State};
use crate::{
    World,
    data::{Mode, Team},
};

/// How a team has done in a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeamScore {
    /// Opponents whom it knocked out.
    pub knockouts: u32,
    /// Times that it carried the lantern home.
    pub captures: u32,
}

/// Who has won a match, or leads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// In a free-for-all.
    Player(Seat),
    /// In a match of teams.
    Team(Team),
}

impl Winner {
    /// Whether that is `player`, or their team.
    pub fn includes(self, player: &Player) -> bool {
        self == Self::Player(player.seat) || self == Self::Team(player.team)
    }
}

impl State {
    /// The team of the player in `seat`, in a match of teams.
    pub fn team_of(&self, seat: Seat, world: &World) -> Option<Team> {
        Some(self.player(seat).filter(|_| self.mode(world).has_teams())?.team)
    }

    /// The colour of a seat's suit and paint: its team's, or else its own.
    pub fn color_of(&self, seat: Seat, world: &World) -> Color {
        let team = self.team_of(seat, world);
        team.map_or(world.looks.seat(seat).color, |team| world.looks.teams[team].color)
    }

    /// What a team has of whatever decides this match: captures, or else knockouts.
    pub fn points(&self, team: Team, world: &World) -> u32 {
        let TeamScore { knockouts, captures } = self.teams[team];
        if self.mode(world) == Mode::Lantern { captures } else { knockouts }
    }

    /// Who is ahead. `None` in a draw.
    pub fn winner(&self, world: &World) -> Option<Winner> {
        if self.mode(world).has_teams() {
            return match self.points(Team::Red, world).cmp(&self.points(Team::Blue, world)) {
                Ordering::Greater => Some(Winner::Team(Team::Red)),
                Ordering::Less => Some(Winner::Team(Team::Blue)),
                Ordering::Equal => None,
            };
        }
        let best = self.players.iter().max_by_key(|player| player.score.knockouts)?;
        let level = self.players.iter().filter(|it| it.score.knockouts == best.score.knockouts);
        (level.count() == 1).then_some(Winner::Player(best.seat))
    }

    /// The team for a newcomer. People are spread evenly first, since bots can make way.
    pub(super) fn team_for(&self, is_bot: bool) -> Team {
        let people = |team| self.members(team).filter(|it| !(is_bot || it.is_bot())).count();
        let crowding = |&team: &Team| (people(team), self.members(team).count());
        Team::BOTH.into_iter().min_by_key(crowding).unwrap_or_default()
    }

    /// The bot that is first to go when there is one too many.
    pub(super) fn spare_bot(&self, world: &World) -> Option<&Player> {
        let has_teams = self.mode(world).has_teams();
        let bots = self.players.iter().filter(|player| player.is_bot());
        bots.max_by_key(|bot| has_teams.then(|| self.members(bot.team).count()))
    }

    /// Moves bots over until the teams differ by one at most.
    pub(super) fn even_out(&mut self, world: &World) {
        while self.mode(world).has_teams()
            && let Some(bot) = self.spare_bot(world)
            && self.members(bot.team).count() > self.members(bot.team.other()).count() + 1
        {
            self.set_team(world, bot.seat, bot.team.other());
        }
    }

    /// If everyone is on one team, moves the last of them over, so that there is a match to play.
    pub(super) fn find_an_opponent(&mut self) {
        if let [first, _, ..] = &self.players[..]
            && self.members(first.team.other()).next().is_none()
        {
            let (last, team) = (self.players.len() - 1, first.team.other());
            self.players[last].team = team;
        }
    }

    /// Puts a player on `team`. One who changes sides in play enters again, at that team's end.
    pub(super) fn set_team(&mut self, world: &World, seat: Seat, team: Team) {
        let is_moved = |player: &Player| player.seat == seat && player.team != team;
        let Some(index) = self.players.iter().position(is_moved) else { return };
        self.players[index].team = team;
        if self.players[index].avatar.in_play && self.mode(world).has_teams() {
            self.spawn(world, index);
        }
    }

    /// The players, best first: by captures, then by knockouts, then by fewest outs.
    pub fn ranked(&self) -> Vec<&Player> {
        let mut players: Vec<&Player> = self.players.iter().collect();
        players.sort_by_key(|it| (Reverse((it.score.captures, it.score.knockouts)), it.score.outs));
        players
    }

    fn members(&self, team: Team) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(move |player| player.team == team)
    }
}
