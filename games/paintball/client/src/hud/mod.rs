//! The HUD.

mod crosshair;
mod join_feed;
mod lantern;
mod panels;
mod scoreboard;
mod table;
mod text;
mod warm_up;

use std::collections::VecDeque;

use egui::{Color32, Ui};
use nightjar_app::{InputDevice, theme};
use nightjar_core::Seat;
use nightjar_paintball_rules::{Event, Phase, Player, World, data::Team, online::Request};
use nightjar_render::Camera3d;

use self::{join_feed::JoinFeed, lantern::LanternNews, text::Ink};
use crate::{Frame, actors::Actors, input_mapper, words};

/// How long a hit is remembered, and so how long a knockout stays in the feed.
const MEMORY_S: f32 = 6.0;

#[derive(Default)]
pub(crate) struct Hud {
    /// The latest last.
    hits: VecDeque<Hit>,
    /// Who last knocked this player out.
    beaten_by: Option<Named>,
    join_feed: JoinFeed,
    lantern_news: LanternNews,
}

/// A player's name and colour as they were, since they may leave.
#[derive(Clone)]
struct Named {
    seat: Seat,
    name: String,
    color: Color32,
}

struct Hit {
    by: Named,
    victim: Named,
    from_yaw: u16,
    knockout: bool,
    age_s: f32,
}

/// The same person, whatever a reload has done to their colour.
impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        (self.seat, &self.name) == (other.seat, &other.name)
    }
}

impl Named {
    fn of(player: &Player, frame: &Frame<'_>) -> Self {
        let name = match player.name(frame.world) {
            "" => frame.words.get(words::YOU),
            name => name,
        };
        let color = theme::color(frame.state.color_of(player.seat, frame.world));
        Self { seat: player.seat, name: name.to_owned(), color }
    }

    /// Their name and colour, as the value of the placeholder `key`.
    fn value<'a>(&'a self, key: &'a str) -> (&'a str, &'a str, Color32) {
        (key, &self.name, self.color)
    }
}

impl Hud {
    pub(crate) fn react(&mut self, frame: &Frame<'_>, events: &[Event]) {
        self.join_feed.update(frame);
        self.lantern_news.update(frame, events);
        self.hits.retain_mut(|hit| {
            hit.age_s += frame.dt_s;
            hit.age_s < MEMORY_S
        });
        let named = |seat| frame.state.player(seat).map(|player| Named::of(player, frame));
        for event in events {
            if let Event::Hit { by, victim, from_yaw, knockout } = *event
                && let Some((by, victim)) = named(by).zip(named(victim))
            {
                if knockout && victim.seat == frame.seat {
                    self.beaten_by = Some(by.clone());
                }
                self.hits.push_back(Hit { by, victim, from_yaw, knockout, age_s: 0.0 });
            }
        }
    }

    /// Returns what a tap has asked of the room.
    pub(crate) fn show(
        &self,
        ui: &mut Ui,
        frame: &Frame<'_>,
        actors: &Actors,
        camera: &Camera3d,
    ) -> Option<Request> {
        let text = Ink::new(ui, frame);
        let (phase, is_played) = (frame.state.phase, frame.state.phase.is_played());
        let finger = ui.input(|input| input.pointer.press_origin());
        let holds_clock = frame.controls.device() == InputDevice::Touch
            && finger.is_some_and(|at| panels::clock_plate(&text).expand(12.0).contains(at));
        let shows_scores = !is_played || holds_clock || frame.controls.down(input_mapper::SCORES);
        // Through the editor's camera, only what concerns the whole match makes sense.
        let me = frame.state.player(frame.seat).filter(|_| is_played && frame.camera.is_none());
        if let Some(me) = me {
            crosshair::paint(&text, frame, &self.hits, camera);
            panels::health(&text, frame, me);
            panels::torch(&text, frame, me);
        }
        if let Some(me) = me.filter(|_| !shows_scores) {
            crosshair::name_tags(&text, frame, actors, camera);
            lantern::marks(&text, frame, actors, camera);
            self.lantern_news.paint(&text);
            if let Some(ticks) = me.ticks_to_return(frame.world) {
                panels::knocked_out(
                    &text,
                    frame,
                    self.beaten_by.as_ref(),
                    seconds(ticks, frame.world),
                );
            } else {
                crosshair::crosshair(&text, frame, &self.hits, camera);
                panels::notice(&text, frame, me, &self.hits);
                if !frame.is_replay && phase == Phase::Fight {
                    panels::keys(&text, frame, self.join_feed.played_s(frame));
                }
            }
        }
        match phase {
            Phase::WarmUp => {
                warm_up::heading(&text, frame);
                warm_up::roster(&text, frame);
            }
            Phase::Fight => {
                panels::clock(&text, frame);
                lantern::status(&text, frame);
            }
            Phase::Scoreboard => {}
        }
        if is_played {
            panels::feed(&text, frame, &self.hits);
            self.join_feed.paint(&text, frame);
        }
        if shows_scores {
            scoreboard::show(ui, frame);
        }
        // In a warm-up, the table lies where the prompts are.
        (!(shows_scores && is_played)).then(|| warm_up::prompts(ui, &text, frame))?
    }
}

/// Ticks as a countdown shows them: in whole seconds, rounded up.
pub(crate) fn seconds(ticks: u32, world: &World) -> u32 {
    ticks.div_ceil(world.tuning.tick_rate_hz)
}

/// A team's name and colour, as the value of the placeholder `key`.
fn team_value<'a>(key: &'a str, team: Team, frame: &Frame<'a>) -> (&'a str, &'a str, Color32) {
    let looks = &frame.world.looks.teams[team];
    (key, &looks.name, theme::color(looks.color))
}
