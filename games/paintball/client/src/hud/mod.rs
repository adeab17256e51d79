//! The HUD.

mod crosshair;
mod join_feed;
mod panels;
mod scoreboard;
mod text;

use std::collections::VecDeque;

use egui::{Color32, Ui};
use nightjar_app::{InputDevice, theme};
use nightjar_core::Seat;
use nightjar_paintball_rules::{Event, Phase, Player, World};
use nightjar_render::Camera3d;

use self::{join_feed::JoinFeed, text::Ink};
use crate::{Frame, actors::Actors, input_mapper};

/// How long a hit is remembered, and so how long a knockout stays in the feed.
const MEMORY_S: f32 = 6.0;

#[derive(Default)]
pub(crate) struct Hud {
    /// The latest last.
    hits: VecDeque<Hit>,
    /// Who last knocked this player out.
    beaten_by: Option<Named>,
    join_feed: JoinFeed,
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
            "" => "You",
            name => name,
        };
        let color = theme::color(frame.world.looks.seat(player.seat).color);
        Self { seat: player.seat, name: name.to_owned(), color }
    }
}

impl Hud {
    pub(crate) fn react(&mut self, frame: &Frame<'_>, events: &[Event]) {
        self.join_feed.update(frame);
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

    pub(crate) fn show(&self, ui: &mut Ui, frame: &Frame<'_>, actors: &Actors, camera: &Camera3d) {
        let text = Ink::new(ui, frame);
        let is_fight = frame.state.phase == Phase::Fight;
        let finger = ui.input(|input| input.pointer.press_origin());
        let holds_clock = frame.controls.device() == InputDevice::Touch
            && finger.is_some_and(|at| panels::clock_plate(&text).expand(12.0).contains(at));
        let shows_scores = !is_fight || holds_clock || frame.controls.down(input_mapper::SCORES);
        // Through the editor's camera, only what concerns the whole match makes sense.
        let me = frame.state.player(frame.seat).filter(|_| is_fight && frame.camera.is_none());
        if let Some(me) = me {
            crosshair::paint(&text, frame, &self.hits, camera);
            panels::health(&text, frame, me);
            panels::torch(&text, frame, me);
        }
        if let Some(me) = me.filter(|_| !shows_scores) {
            crosshair::name_tags(&text, frame, actors, camera);
            if let Some(ticks) = me.ticks_to_return(frame.world) {
                panels::knocked_out(&text, self.beaten_by.as_ref(), seconds(ticks, frame.world));
            } else {
                crosshair::crosshair(&text, frame, &self.hits, camera);
                panels::notice(&text, frame, me, &self.hits);
                if !frame.is_replay {
                    panels::keys(&text, frame, self.join_feed.played_s(frame));
                }
            }
        }
        if is_fight {
            panels::clock(&text, frame);
            panels::feed(&text, &self.hits);
            self.join_feed.paint(&text);
        }
        if shows_scores {
            scoreboard::show(ui, frame);
        }
    }
}

/// Ticks as a countdown shows them: in whole seconds, rounded up.
pub(crate) fn seconds(ticks: u32, world: &World) -> u32 {
    ticks.div_ceil(world.tuning.tick_rate_hz)
}

/// The players, best first.
fn ranked<'a>(frame: &Frame<'a>) -> Vec<&'a Player> {
    let mut players: Vec<&Player> = frame.state.players.iter().collect();
    players.sort_by_key(|player| (std::cmp::Reverse(player.score.knockouts), player.score.outs));
    players
}
