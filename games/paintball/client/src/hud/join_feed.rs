//! Who comes into an online match, and who leaves it.

use egui::{Align2, vec2};
use nightjar_app::theme::MUTED;
use nightjar_core::Word;
use nightjar_paintball_rules::Player;

use super::{Ink, MEMORY_S, Named, panels::MARGIN, text::sentence};
use crate::{Frame, words};

#[derive(Default)]
pub(super) struct JoinFeed {
    /// The people in the match, this player among them. Offline there are none.
    people: Vec<Named>,
    /// The latest last.
    news: Vec<News>,
    /// How long this player has been in the match.
    present_s: f32,
}

struct News {
    who: Named,
    did: Word,
    until_s: f32,
}

impl JoinFeed {
    pub(super) fn update(&mut self, frame: &Frame<'_>) {
        self.present_s += frame.dt_s;
        self.news.retain(|news| news.until_s > self.present_s);
        let is_online =
            |player: &&Player| player.nickname.as_ref().is_some_and(|name| !name.is_empty());
        let people = frame.state.players.iter().filter(is_online);
        let known = self.people.iter().map(|person| (person.seat, person.name.as_str()));
        if people.clone().map(|player| (player.seat, player.name(frame.world))).eq(known) {
            return;
        }
        let now = people.map(|player| Named::of(player, frame)).collect();
        let before = std::mem::replace(&mut self.people, now);
        // Those who were there first are no news.
        if before.is_empty() {
            return;
        }
        let (now, until_s) = (&self.people, self.present_s + MEMORY_S);
        for (among, not_among, did) in [(&before, now, words::LEFT), (now, &before, words::JOINED)]
        {
            let changed = among.iter().filter(|person| !not_among.contains(person));
            self.news.extend(changed.map(|who| News { who: who.clone(), did, until_s }));
        }
    }

    /// How long this player has played. Online, the match may be much older.
    pub(super) fn played_s(&self, frame: &Frame<'_>) -> f32 {
        match self.people.is_empty() {
            true => frame.state.phase_ticks as f32 * frame.world.move_params.tick_s,
            false => self.present_s,
        }
    }

    pub(super) fn paint(&self, text: &Ink, frame: &Frame<'_>) {
        for (line, News { who, did, until_s }) in self.news.iter().rev().take(3).enumerate() {
            let at = text.room.left_top() + vec2(MARGIN, text.feed_y(line));
            let runs = sentence(frame, *did, MUTED, &[who.value("name")]);
            text.faded(until_s - self.present_s).label(at, Align2::LEFT_TOP, 15.0, &runs);
        }
    }
}
