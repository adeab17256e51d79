//! Towers, their auras and their shells.

use glam::Vec2;
use nightjar_core::Color;
use nightjar_render::{Animation, Style};

use super::{BoardPainter, oriented};
use crate::{
    Aim, Attack, Shape, State, Tower, TowerKind,
    rules::Aura,
    view::{
        badge::Badge,
        effects::{Effects, Shot},
        glyph::facing,
    },
};

const TOWER_RADIUS: f32 = 0.245;
/// Where the first badge of each side is, and how far down the next.
const BADGE_CORNER: Vec2 = Vec2::new(0.33, -0.33);
const BADGE_PITCH: Vec2 = Vec2::new(0.0, 0.25);
const SHELL_SPRITE_SIDE: f32 = 0.4;

impl BoardPainter<'_> {
    pub(super) fn towers(&mut self, state: &State, effects: &Effects) {
        let world = self.world;
        let awake = || state.towers.iter().filter_map(|tower| Some((tower, tower.awake(world)?)));
        let auras = Aura::all(&state.towers, world);
        let booster = |(tower, kind): (&Tower, &TowerKind)| {
            let aura = Aura::counting(&auras, tower.cell)
                .filter(|_| !matches!(kind.attack, Attack::Aura { .. }))?;
            awake().find(|(other, _)| other.cell == aura.cell)
        };
        let boosters: Vec<_> = awake().map(booster).collect();
        for (tower, kind) in awake() {
            self.aura(tower, kind);
        }
        for ((tower, _), booster) in awake().zip(&boosters) {
            if let Some((source, kind)) = booster {
                self.link(source, kind.color, tower);
            }
        }
        for tower in state.towers.iter().filter(|tower| tower.awake(world).is_none()) {
            self.sleeping(tower);
        }
        // Sprites and shapes each in one go, since every change between them is a draw call.
        for (tower, kind) in awake() {
            self.base(tower, kind);
        }
        for (tower, kind) in awake() {
            let cooldown_s = world.figures(kind, tower.level).cooldown_s;
            let flash = (tower.cooldown_s / cooldown_s).clamp(0.0, 1.0).powi(4) as f32;
            let at = self.axes.centre(tower.cell) - Vec2::Y * 0.045;
            self.turret(kind, at, effects.last_shot(tower.cell), flash, 1.0);
        }
        for ((tower, kind), booster) in awake().zip(boosters) {
            self.level(tower, kind);
            self.tower_badges(tower, kind, booster.is_some());
        }
    }

    /// Draws how far a tower's aura reaches, if it has one.
    fn aura(&mut self, tower: &Tower, kind: &TowerKind) {
        let figures = self.world.figures(kind, tower.level);
        if figures.aura_factor.is_some() {
            let color = kind.color.faded(if self.is_monitor() { 0.35 } else { 0.9 });
            let edge = Style::fill(color).dashed(0.05, 0.15, self.time_s * 0.1);
            self.canvas.ring(self.axes.centre(tower.cell), figures.range_cells as f32, 0.035, edge);
        }
    }

    /// Draws a line to a tower from the one whose aura counts for it.
    fn link(&mut self, from: &Tower, color: Color, to: &Tower) {
        let [from, to] = [from, to].map(|tower| self.axes.centre(tower.cell));
        let flow = Style::fill(color.faded(0.7)).dashed(0.12, 0.08, self.time_s * 0.4);
        if !self.is_monitor() {
            self.canvas.line(from, to, 0.07, self.colors.shadow.faded(0.3));
        }
        self.canvas.line(from, to, 0.04, flow);
    }

    fn sleeping(&mut self, tower: &Tower) {
        let (at, muted) = (self.axes.centre(tower.cell), self.colors.muted);
        let shape = self.world.rules.tower(&tower.kind).map_or(Shape::Circle, |kind| kind.shape);
        self.canvas.circle(at, 0.4, self.colors.shadow.faded(0.6));
        self.canvas.ring(at, 0.4, 0.03, Style::fill(muted).dashed(0.12, 0.09, 0.0));
        shape.draw(self.canvas, at, TOWER_RADIUS * 0.8, 0.0, Style::outline(muted, 0.035));
    }

    fn base(&mut self, tower: &Tower, kind: &TowerKind) {
        let (at, colors) = (self.axes.centre(tower.cell), self.colors);
        if kind.sprite.is_some() {
            return self.shadow(at + Vec2::Y * 0.3, 0.36);
        }
        let fill = colors.panel.mixed(kind.color, 0.04 * f32::from(tower.level.min(3)));
        let edge = Style::outline(colors.border.mixed(kind.color, 0.25), 0.02);
        for style in [fill.into(), edge] {
            self.canvas.rounded_rect(at - 0.44, at + 0.44, 0.12, style);
        }
    }

    /// The part of a tower that shows its kind. `flash` is 1 as it fires.
    pub(super) fn turret(
        &mut self,
        kind: &TowerKind,
        at: Vec2,
        shot: Shot,
        flash: f32,
        opacity: f32,
    ) {
        if let Some(name) = &kind.sprite {
            let sprite = oriented(at, 1.0, shot.heading, kind.sprite_turns);
            let animation = self.idle(at).interrupted_by("fire", shot.since_s);
            return self.sprite(name, sprite.tinted(Color::WHITE.faded(opacity)), animation);
        }
        let bright = kind.color.mixed(Color::WHITE, 0.6).faded(opacity);
        // Only the shape of a tower that aims by itself turns, so that the others keep their outline.
        let turn_rad = if kind.attack == Attack::Single { facing(shot.heading) } else { 0.0 };
        let body = self.colors.panel.mixed(kind.color, 0.22 + 0.4 * flash).faded(opacity);
        let edge = Style::outline(kind.color.faded(opacity), 0.045).glow(self.glow(0.3));
        for style in [body.into(), edge] {
            kind.shape.draw(self.canvas, at, TOWER_RADIUS, turn_rad, style);
        }
        match kind.attack {
            Attack::Single => self.canvas.circle(at, 0.055, bright),
            Attack::Pulse { .. } => self.canvas.ring(at, 0.09 + 0.06 * flash, 0.04, bright),
            Attack::Shell { .. } => {
                self.canvas.line(at, at + shot.heading * (0.32 - 0.12 * flash), 0.09, bright);
                self.canvas.circle(at, 0.1, bright);
            }
            Attack::Aura { .. } => {
                let spread = (self.time_s * 0.5).fract();
                self.canvas.circle(at, 0.05, bright);
                self.canvas.ring(at, 0.06 + 0.16 * spread, 0.03, bright.faded(1.0 - spread));
            }
        }
    }

    /// A pip for each level that this kind has. Those that have been reached are lit, and thicker.
    fn level(&mut self, tower: &Tower, kind: &TowerKind) {
        let (colors, highest) = (self.colors, self.world.rules.upgrades_of(kind).max_level);
        let pitch = (0.72 / f32::from(highest)).min(0.17);
        let middle = self.axes.centre(tower.cell) + Vec2::Y * 0.355;
        let reach = Vec2::X * pitch * f32::from(highest - 1) / 2.0;
        let half = Vec2::X * pitch * 0.2;
        if kind.sprite.is_some() {
            self.canvas.line(
                middle - reach - half,
                middle + reach + half,
                0.12,
                colors.shadow.faded(0.85),
            );
        }
        for pip in 0..highest {
            let at = middle - reach + Vec2::X * pitch * f32::from(pip);
            let (width, color) =
                if pip < tower.level { (0.055, colors.gold) } else { (0.04, colors.border) };
            self.canvas.line(at - half, at + half, width, color);
        }
    }

    /// What its kind does goes down its left side, and what is true of this one down its right.
    fn tower_badges(&mut self, tower: &Tower, kind: &TowerKind, is_boosted: bool) {
        let at = self.axes.centre(tower.cell);
        for (nth, badge) in Badge::of_tower(kind).enumerate() {
            self.badge(badge, at + BADGE_CORNER * Vec2::new(-1.0, 1.0) + BADGE_PITCH * nth as f32);
        }
        let aim = Some(tower.aim(kind)).filter(|&aim| kind.aims() && aim != Aim::First);
        let own = aim.map(Badge::Aim).into_iter().chain(is_boosted.then_some(Badge::Boost));
        for (nth, badge) in own.enumerate() {
            self.badge(badge, at + BADGE_CORNER + BADGE_PITCH * nth as f32);
        }
    }

    /// Draws each shell where it was `behind_s` ago.
    pub(super) fn shells(&mut self, state: &State, behind_s: f32) {
        let (axes, world) = (self.axes, self.world);
        for shell in &state.shells {
            let heading = axes.point((shell.target - shell.at).normalize_or_zero());
            let at = axes.point(shell.at) - heading * shell.speed_cells_per_s as f32 * behind_s;
            let mark = Style::fill(shell.color.faded(0.6)).dashed(0.14, 0.11, 0.0);
            self.canvas.ring(axes.point(shell.target), 0.16, 0.02, mark);
            let kind = shell.from.and_then(|cell| state.tower_on(cell)?.awake(world));
            let own = kind.and_then(|kind| kind.shell_sprite.as_ref());
            if let Some(name) = own.or(self.look.sprites.shell.as_ref()) {
                let animation = Animation::looping("idle", self.time_s.into());
                self.sprite(name, oriented(at, SHELL_SPRITE_SIDE, heading, true), animation);
                continue;
            }
            let head = Style::fill(shell.color.mixed(Color::WHITE, 0.6)).glow(self.glow(0.3));
            self.canvas.line(
                at - heading * 0.4,
                at,
                0.06,
                Style::fill(shell.color.faded(0.4)).additive(),
            );
            self.canvas.circle(at, 0.085, head);
        }
    }
}

impl TowerKind {
    /// Whether it picks one enemy, so that its aim matters.
    pub(in crate::view) fn aims(&self) -> bool {
        matches!(self.attack, Attack::Single | Attack::Shell { .. })
    }
}
