//! What events leave on the board for a moment: beams, pulses, bursts and rising numbers.

use std::collections::{BTreeMap, VecDeque};

use glam::{DVec2, Vec2};
use nightjar_core::Color;
use nightjar_render::{Canvas, Origin, Particles, Style};

use super::{axes::Axes, badge::Badge};
use crate::{Attack, Cell, Event, LookFile, LookStyle, State, World};

/// Where a flier is drawn, from the point that it is over.
pub(super) const FLIGHT_HEIGHT: Vec2 = Vec2::new(0.0, -0.32);
/// Beyond this many, each new one replaces the oldest.
const MAX_TRACES: usize = 256;
const ALARM_S: f64 = 0.7;

#[derive(Debug)]
enum TraceKind {
    Beam {
        to: Vec2,
    },
    Lightning {
        to: Vec2,
    },
    Ripple {
        radius: f32,
    },
    /// Lines that fly apart.
    Shards,
    Shield,
    Number(String),
}

#[derive(Debug)]
struct Trace {
    kind: TraceKind,
    at: Vec2,
    color: Color,
    /// The share of its life that has passed.
    age: f32,
}

/// A tower's latest attack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub(super) heading: Vec2,
    pub(super) since_s: f64,
}

impl Shot {
    /// That of a tower which has yet to fire.
    pub(super) const NONE: Self = Self { heading: Vec2::NEG_Y, since_s: f64::INFINITY };
}

/// The effects that are showing.
#[derive(Debug, Default)]
pub(super) struct Effects {
    /// With reduced motion things only fade: nothing flies, spreads or rises.
    pub(super) is_still: bool,
    since_leak_s: Option<f64>,
    traces: VecDeque<Trace>,
    particles: Particles,
    shots: BTreeMap<Cell, Shot>,
}

impl Effects {
    pub(super) fn show(&mut self, events: &[Event], state: &State, world: &World, axes: Axes) {
        // Events say where an enemy is over the board, and not whether it is drawn above that.
        let fliers: Vec<_> = (state.wave.iter().filter(|_| !events.is_empty()))
            .flat_map(|wave| wave.enemies.iter().map(move |enemy| (wave, enemy)))
            .filter(|(wave, enemy)| wave.kind(enemy, world).flying)
            .map(|(wave, enemy)| {
                let route = wave.route(enemy, world);
                route.point(wave.road_share(enemy) * route.length_cells())
            })
            .collect();
        let on_enemy = |at: DVec2| match fliers.iter().any(|flier| flier.distance(at) < 0.15) {
            true => axes.point(at) + FLIGHT_HEIGHT,
            false => axes.point(at),
        };
        for event in events {
            self.show_one(event, world, axes, &on_enemy);
        }
    }

    fn show_one(
        &mut self,
        event: &Event,
        world: &World,
        axes: Axes,
        on_enemy: &impl Fn(DVec2) -> Vec2,
    ) {
        let (emitters, colors) = (&world.effects, &world.look.colors);
        let (emitter, at, color) = match *event {
            Event::Fired { cell, target, attack, range_cells, color } => {
                let (at, to) = (axes.centre(cell), on_enemy(target));
                let heading = (to - at).normalize_or(Vec2::NEG_Y);
                self.shots.insert(cell, Shot { heading, since_s: 0.0 });
                match attack {
                    Attack::Single => self.add(TraceKind::Beam { to }, at + heading * 0.28, color),
                    Attack::Pulse { .. } => return self.ripple(at, range_cells, color),
                    Attack::Shell { .. } | Attack::Aura { .. } => return,
                }
                (&emitters.hit, to, color)
            }
            Event::Chained { from, to, color } => {
                let to = on_enemy(to);
                self.add(TraceKind::Lightning { to }, on_enemy(from), color);
                (&emitters.hit, to, color)
            }
            Event::Deflected { at } => {
                return self.add(TraceKind::Shield, on_enemy(at), colors.armor);
            }
            Event::Split { at, color } => {
                return self.add(TraceKind::Shards, axes.point(at), color);
            }
            Event::Burst { at, blast_cells, color, .. } => {
                self.ripple(axes.point(at), blast_cells, color);
                (&emitters.burst, axes.point(at), color)
            }
            Event::Stopped { at, color, radius_cells, reward, kind } => {
                let kind = kind.and_then(|place| world.rules.enemies.get(usize::from(place)));
                let at =
                    axes.point(at) + FLIGHT_HEIGHT * f32::from(kind.is_some_and(|it| it.flying));
                self.ripple(at, radius_cells * 2.2, color);
                self.add(TraceKind::Number(format!("+{reward}")), at, colors.gold);
                (&emitters.stop, at, color)
            }
            Event::Built { cell, color } | Event::Upgraded { cell, color, .. } => {
                self.ripple(axes.centre(cell), 0.9, color);
                (&emitters.build, axes.centre(cell), color)
            }
            Event::Sold { cell, refund } => {
                self.shots.remove(&cell);
                self.add(TraceKind::Number(format!("+{refund}")), axes.centre(cell), colors.gold);
                (&emitters.build, axes.centre(cell), colors.gold)
            }
            Event::Leaked { damage, at, .. } => {
                let goal = axes.point(at);
                self.since_leak_s = Some(0.0);
                self.add(TraceKind::Number(format!("-{damage}")), goal - Vec2::Y * 0.5, colors.bad);
                (&emitters.leak, goal, Color::WHITE)
            }
            _ => return,
        };
        if !self.is_still {
            self.particles.burst(emitter, Origin::from(at).tinted(color));
        }
    }

    pub(super) fn update(&mut self, dt_s: f32) {
        for since_s in
            self.shots.values_mut().map(|shot| &mut shot.since_s).chain(&mut self.since_leak_s)
        {
            *since_s += f64::from(dt_s);
        }
        self.particles.update(dt_s);
        self.traces.retain_mut(|trace| {
            let life_s = match trace.kind {
                TraceKind::Beam { .. } => 0.16,
                TraceKind::Lightning { .. } | TraceKind::Shield => 0.28,
                TraceKind::Ripple { .. } | TraceKind::Shards => 0.45,
                TraceKind::Number(_) => 0.9,
            };
            trace.age += dt_s / life_s;
            trace.age < 1.0
        });
    }

    pub(super) fn last_shot(&self, cell: Cell) -> Shot {
        self.shots.get(&cell).copied().unwrap_or(Shot::NONE)
    }

    pub(super) fn since_leak_s(&self) -> f64 {
        self.since_leak_s.unwrap_or(f64::INFINITY)
    }

    /// 1 when an enemy has just got through, and fading to 0.
    pub(super) fn alarm(&self) -> f32 {
        (1.0 - self.since_leak_s() / ALARM_S).max(0.0) as f32
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, look: &LookFile) {
        for &Trace { ref kind, at, color, age } in &self.traces {
            let light = |color: Color, strength: f32, glow: f32| {
                let style = Style::fill(color.faded(strength * (1.0 - age)));
                match look.style {
                    LookStyle::Monitor => style.additive().glow(glow),
                    LookStyle::Plain => style,
                }
            };
            let spread = 1.0 - 0.8 * self.still_to_go(age);
            match *kind {
                // A ray of light would not suit every theme, and a pellet does.
                TraceKind::Beam { to } if look.style == LookStyle::Plain && !self.is_still => {
                    let [tail, head] =
                        [age - 0.3, age + 0.25].map(|share| at.lerp(to, share.clamp(0.0, 1.0)));
                    canvas.line(tail, head, 0.07, color.faded(0.6));
                    canvas.circle(head, 0.11, look.colors.shadow);
                    canvas.circle(head, 0.085, color);
                }
                TraceKind::Beam { to } => {
                    canvas.line(at, to, 0.06, light(color, 1.0, 0.22));
                    canvas.line(at, to, 0.022, light(Color::WHITE, 1.0, 0.0));
                    canvas.circle(to, 0.08, light(Color::WHITE, 1.0, 0.25));
                }
                TraceKind::Lightning { to } => {
                    let aside = (to - at).normalize_or_zero().perp() * 0.11;
                    let zigzag = [(0.0, 0.0), (0.25, 1.0), (0.5, -1.0), (0.75, 1.0), (1.0, 0.0)]
                        .map(|(along, side)| at.lerp(to, along) + aside * side);
                    canvas.polyline(zigzag, 0.055, light(color, 1.0, 0.18));
                    canvas.polyline(zigzag, 0.02, light(Color::WHITE, 1.0, 0.0));
                }
                TraceKind::Ripple { radius } => {
                    canvas.circle(at, radius * spread, light(color, 0.14, 0.0));
                    canvas.ring(at, radius * spread, 0.045, light(color, 0.9, 0.22));
                }
                TraceKind::Shards => {
                    for way in [0.5, 2.6, 4.7].map(Vec2::from_angle) {
                        let [from, to] = [0.4, 0.75].map(|reach| at + way * reach * spread);
                        canvas.line(from, to, 0.07, light(color, 1.0, 0.15));
                    }
                }
                TraceKind::Shield => {
                    for stroke in Badge::Armor.strokes(at, 0.24) {
                        canvas.polyline(stroke, 0.045, light(color, 0.8, 0.0));
                    }
                }
                TraceKind::Number(_) => {}
            }
        }
        self.particles.draw(canvas);
    }

    /// The numbers for the HUD to write, each with its place in the picture.
    pub(super) fn numbers(&self) -> impl Iterator<Item = (&str, Vec2, Color)> {
        self.traces.iter().filter_map(|trace| {
            let TraceKind::Number(text) = &trace.kind else { return None };
            let at = trace.at - Vec2::Y * (0.75 - 0.55 * self.still_to_go(trace.age));
            Some((text.as_str(), at, trace.color.faded(1.0 - trace.age.powi(3))))
        })
    }

    /// The share of a movement that is left at `age`. It starts fast and eases out.
    fn still_to_go(&self, age: f32) -> f32 {
        if self.is_still { 0.0 } else { (1.0 - age).powi(3) }
    }

    fn ripple(&mut self, at: Vec2, radius_cells: f64, color: Color) {
        self.add(TraceKind::Ripple { radius: radius_cells as f32 }, at, color);
    }

    fn add(&mut self, kind: TraceKind, at: Vec2, color: Color) {
        if self.traces.len() == MAX_TRACES {
            self.traces.pop_front();
        }
        self.traces.push_back(Trace { kind, at, color, age: 0.0 });
    }
}
