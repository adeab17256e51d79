//! What events leave on the board for a moment: beams, pulses, bursts and rising numbers.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::{Canvas, Origin, Particles, Style};

use super::{
    axes::Axes,
    board::ends,
    glyph::facing,
    palette::{BAD, GOLD},
};
use crate::{Attack, Cell, Event, World};

/// Beyond this many, each new one replaces the oldest.
const MAX_TRACES: usize = 256;
const ALARM_S: f32 = 0.7;

#[derive(Debug)]
enum Look {
    Beam { to: Vec2 },
    Ripple { radius: f32 },
    Number(String),
}

#[derive(Debug)]
struct Trace {
    look: Look,
    at: Vec2,
    color: Color,
    /// The share of its life that has passed.
    age: f32,
}

/// The effects that are showing.
#[derive(Debug, Default)]
pub(super) struct Effects {
    /// With reduced motion things only fade: nothing flies, spreads or rises.
    pub(super) is_still: bool,
    /// 1 when the node has just been hit, and fading to 0.
    pub(super) alarm: f32,
    traces: VecDeque<Trace>,
    particles: Particles,
    facings_rad: BTreeMap<Cell, f32>,
}

impl Effects {
    pub(super) fn show(&mut self, event: &Event, world: &World, axes: Axes) {
        let emitters = &world.effects;
        let (emitter, at, color) = match *event {
            Event::Fired { cell, target, attack, range_cells, color } => {
                let (at, to) = (axes.centre(cell), axes.point(target));
                self.facings_rad.insert(cell, facing(to - at));
                match attack {
                    Attack::Single => {
                        self.add(Look::Beam { to }, at + (to - at).clamp_length_max(0.28), color)
                    }
                    Attack::Pulse { .. } => return self.ripple(at, range_cells, color),
                    Attack::Shell { .. } | Attack::Aura { .. } => return,
                }
                (&emitters.hit, to, color)
            }
            Event::Burst { at, blast_cells, color, .. } => {
                self.ripple(axes.point(at), blast_cells, color);
                (&emitters.burst, axes.point(at), color)
            }
            Event::Stopped { at, color, radius_cells, reward, .. } => {
                self.ripple(axes.point(at), radius_cells * 2.2, color);
                self.add(Look::Number(format!("+{reward}")), axes.point(at), GOLD);
                (&emitters.stop, axes.point(at), color)
            }
            Event::Built { cell, color } | Event::Upgraded { cell, color, .. } => {
                self.ripple(axes.centre(cell), 0.9, color);
                (&emitters.build, axes.centre(cell), color)
            }
            Event::Sold { cell, refund } => {
                self.facings_rad.remove(&cell);
                self.add(Look::Number(format!("+{refund}")), axes.centre(cell), GOLD);
                (&emitters.build, axes.centre(cell), GOLD)
            }
            Event::Leaked { damage, .. } => {
                let [_, node] = ends(world, axes);
                self.alarm = 1.0;
                self.add(Look::Number(format!("-{damage}")), node - Vec2::Y * 0.5, BAD);
                (&emitters.leak, node, Color::WHITE)
            }
            _ => return,
        };
        if !self.is_still {
            self.particles.burst(emitter, Origin::from(at).tinted(color));
        }
    }

    pub(super) fn update(&mut self, dt_s: f32) {
        self.alarm = (self.alarm - dt_s / ALARM_S).max(0.0);
        self.particles.update(dt_s);
        self.traces.retain_mut(|trace| {
            let life_s = match trace.look {
                Look::Beam { .. } => 0.16,
                Look::Ripple { .. } => 0.45,
                Look::Number(_) => 0.9,
            };
            trace.age += dt_s / life_s;
            trace.age < 1.0
        });
    }

    /// The way that the tower on `cell` last fired.
    pub(super) fn facing_rad(&self, cell: Cell) -> f32 {
        self.facings_rad.get(&cell).copied().unwrap_or_default()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for &Trace { ref look, at, color, age } in &self.traces {
            let light = |color: Color, strength: f32| {
                Style::fill(color.faded(strength * (1.0 - age))).additive()
            };
            match *look {
                Look::Beam { to } => {
                    canvas.line(at, to, 0.06, light(color, 1.0).glow(0.22));
                    canvas.line(at, to, 0.022, light(Color::WHITE, 1.0));
                    canvas.circle(to, 0.08, light(Color::WHITE, 1.0).glow(0.25));
                }
                Look::Ripple { radius } => {
                    let radius = radius * (1.0 - 0.8 * self.still_to_go(age));
                    canvas.circle(at, radius, light(color, 0.14));
                    canvas.ring(at, radius, 0.045, light(color, 0.9).glow(0.22));
                }
                Look::Number(_) => {}
            }
        }
        self.particles.draw(canvas);
    }

    /// The numbers for the HUD to write, each with its place in the picture.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (&str, Vec2, Color)> {
        self.traces.iter().filter_map(|trace| {
            let Look::Number(text) = &trace.look else { return None };
            let at = trace.at - Vec2::Y * (0.75 - 0.55 * self.still_to_go(trace.age));
            Some((text.as_str(), at, trace.color.faded(1.0 - trace.age.powi(3))))
        })
    }

    /// The share of a movement that is left at `age`. It starts fast and eases out.
    fn still_to_go(&self, age: f32) -> f32 {
        if self.is_still { 0.0 } else { (1.0 - age).powi(3) }
    }

    fn ripple(&mut self, at: Vec2, radius_cells: f64, color: Color) {
        self.add(Look::Ripple { radius: radius_cells as f32 }, at, color);
    }

    fn add(&mut self, look: Look, at: Vec2, color: Color) {
        if self.traces.len() == MAX_TRACES {
            self.traces.pop_front();
        }
        self.traces.push_back(Trace { look, at, color, age: 0.0 });
    }
}
