//! The world as a draw list. It is drawn three times side by side, so nothing is cut at the seam.

use glam::{DVec2, Vec2, dvec2, vec2};
use nightjar_app::HudLayout;
use nightjar_core::Color;
use nightjar_render::{Camera, Camera2d, Canvas, Particles, Sprite, Style};

use super::{
    Face, Frame,
    actors::{Pose, STEP_PX, lateness},
};
use crate::{
    data::media,
    rules::{Ghost, Keys, Outcome, Phase, Role},
};

/// A character's sprite is this many of its radii wide, which leaves room for arms and aerials.
const SPRITE_RADII: f64 = 3.0;
pub(super) const INK: Color = Color::hex(0x1a1430);
const SHAKE_TICKS: f64 = 24.0;
/// The points that an upright phone keeps for the lamps and the thumbs, and in a replay for the lamps.
const UNDER_GROUND: [f32; 2] = [218.0, 112.0];

/// The editor's camera, or else the whole world, shaken by a crash.
pub(super) fn camera(frame: &Frame<'_>) -> Camera2d {
    if let Some(Camera::Flat(camera)) = frame.camera {
        return camera;
    }
    let (mut camera, state) = (steady_camera(frame), frame.state);
    if matches!(state.outcome(), Some(Outcome::Crashed(_))) && !frame.reduced_motion {
        let ticks = f64::from(state.phase_ticks);
        let reach = frame.world.look.shake_px * (1.0 - ticks / SHAKE_TICKS).max(0.0);
        camera.center += (DVec2::from_angle(ticks * 2.4) * reach).as_vec2();
    }
    camera
}

/// Where a point of the world is on the HUD.
pub(super) fn on_hud(frame: &Frame<'_>, at: DVec2) -> egui::Pos2 {
    let pixel = camera(frame).pixel_from_world(at.as_vec2(), frame.size_px);
    (pixel / frame.pixels_per_point).to_array().into()
}

/// The whole world, with no shake.
pub(super) fn steady_camera(frame: &Frame<'_>) -> Camera2d {
    let arena = &frame.world.tuning.arena;
    let size = dvec2(arena.width_px, arena.height_px).as_vec2();
    let mut camera = Camera2d::fit(Vec2::ZERO, size, frame.size_px);
    if frame.has_hud && frame.layout == HudLayout::Upright {
        let below = UNDER_GROUND[usize::from(frame.is_replay)] * frame.pixels_per_point;
        let lack_px = camera.pixel_from_world(size, frame.size_px).y + below - frame.size_px.y;
        camera.center.y += lack_px.max(0.0) / camera.pixels_per_unit;
    }
    camera
}

#[derive(Default)]
pub(super) struct Scene {
    pub(super) canvas: Canvas,
    /// The least and greatest corners of what is in view.
    pub(super) seen: [Vec2; 2],
    /// The x at which each copy of the world begins.
    pub(super) laps: [f32; 3],
}

impl Scene {
    pub(super) fn paint(
        &mut self,
        frame: &Frame<'_>,
        camera: &Camera2d,
        particles: &Particles,
        ghost: Option<&Ghost>,
    ) {
        let width = frame.world.tuning.arena.width_px as f32;
        self.seen =
            [Vec2::ZERO, frame.size_px].map(|at| camera.world_from_pixel(at, frame.size_px));
        self.laps = [-width, 0.0, width];
        self.canvas.clear(frame.world.look.sky_color);
        self.backdrop(frame);
        self.terrain(frame);
        if let Some(ghost) = ghost {
            self.ghost(frame, ghost);
        }
        let head = Pose::of_head(frame.previous, frame.state, frame.world, frame.blend.into());
        // Smoke hides a decoy's change of costume, but rays shine from behind a finished robot.
        if Face::of(frame.state, frame.world) == Face::Docked {
            particles.draw(&mut self.canvas);
            self.bodies(frame, head);
        } else {
            self.bodies(frame, head);
            particles.draw(&mut self.canvas);
        }
        self.rivals(frame);
        let radius = frame.world.tuning.head_radius_px;
        self.character(Face::of(frame.state, frame.world).sprite(), head, radius);
        self.margins(frame);
    }

    fn sprite(&mut self, name: &str, center: Vec2, size: Vec2, angle: f32) {
        let path = media::sprite(name);
        for lap in self.laps {
            let center = center + vec2(lap, 0.0);
            if center.x + size.x > self.seen[0].x && center.x - size.x < self.seen[1].x {
                self.canvas.sprite(&path, Sprite::new(center, size).rotated(angle));
            }
        }
    }

    pub(super) fn character(&mut self, name: &str, pose: Pose, radius: f64) {
        let size = Vec2::splat((radius * SPRITE_RADII) as f32);
        self.sprite(name, pose.position.as_vec2(), size, pose.angle as f32);
    }

    fn backdrop(&mut self, frame: &Frame<'_>) {
        let size = vec2(self.laps[2], frame.world.tuning.arena.height_px as f32);
        // The copies overlap a little, since a sprite's smoothed edge would show as a line.
        let overlap = vec2(size.x / 256.0, 0.0);
        self.sprite(&frame.state.stage(frame.world).backdrop, size / 2.0, size + overlap, 0.0);
    }

    fn ghost(&mut self, frame: &Frame<'_>, ghost: &Ghost) {
        const TINT: Color = Color::hex(0x9df5ea);
        let (pose, ticks) = (Pose::of_ghost(ghost, frame), frame.state.flight_ticks);
        let radius = frame.world.tuning.head_radius_px;
        let face = match ghost.head(ticks).firing {
            _ if ticks >= ghost.ticks() => Face::Docked,
            Keys { up: true, .. } => Face::Straining,
            Keys { .. } => Face::Calm,
        };
        let size = Vec2::splat((radius * SPRITE_RADII) as f32);
        let sprite = Sprite::new(pose.position.as_vec2(), size).rotated(pose.angle as f32);
        self.canvas.sprite(&media::sprite(face.sprite()), sprite.tinted(TINT.faded(0.55)));
    }

    fn bodies(&mut self, frame: &Frame<'_>, head: Pose) {
        let (tuning, time_s) = (&frame.world.tuning, animation_s(frame));
        let is_whole = Face::of(frame.state, frame.world) == Face::Docked;
        for body in frame.state.bodies_after(frame.world, -lateness(frame)) {
            // Its beat comes from its place alone, so that a decoy moves exactly like the real one.
            let sway = match body.walks {
                true => 0.14 * (std::f64::consts::PI * body.position.x / STEP_PX).sin(),
                false => 0.06 * (time_s * 4.0 + body.position.x / STEP_PX).sin(),
            };
            let (name, angle) = match body.role {
                Role::True if is_whole => {
                    // However far off the head came down, a spring makes up the difference.
                    let collar = body.position - DVec2::Y * body.radius * 0.8;
                    let neck = head.toward(0.0, -tuning.head_radius_px);
                    self.spring(collar.as_vec2(), tuning.arena.between(collar, neck).as_vec2());
                    (if (time_s * 3.0).fract() < 0.5 { "body_cheering" } else { "body" }, 0.0)
                }
                Role::True | Role::Hidden => ("body", sway),
                Role::Revealed => ("decoy", 2.0 * sway),
            };
            self.character(name, Pose { position: body.position, angle }, body.radius);
        }
    }

    fn spring(&mut self, from: Vec2, along: Vec2) {
        const COILS: u8 = 8;
        let aside = along.normalize_or(Vec2::NEG_Y).perp() * 11.0;
        for (width, color) in [(10.0, INK), (4.5, Color::hex(0xc4cde0))] {
            for lap in self.laps {
                let coil = |coil: u8| {
                    let side = if coil.is_multiple_of(2) { aside } else { -aside };
                    from + vec2(lap, 0.0) + along * f32::from(coil) / f32::from(COILS) + side
                };
                self.canvas.polyline((0..=COILS).map(coil), width, color);
            }
        }
    }

    fn rivals(&mut self, frame: &Frame<'_>) {
        let (tuning, state) = (&frame.world.tuning, frame.state);
        for rival in &state.rivals {
            let Some(kind) = tuning.rival(&rival.kind) else { continue };
            let (course, step) = (rival.course, rival.course.heading * kind.speed);
            let position = course.position - step * lateness(frame);
            if state.phase == Phase::Ready {
                // A fair warning: where it will go, and by its length how fast.
                let from = position + course.heading * kind.radius_px * 1.4;
                let style = Style::fill(Color::WHITE.faded(0.5)).dashed(8.0, 16.0, 0.0);
                self.canvas.line(from.as_vec2(), (from + step * 30.0).as_vec2(), 8.0, style);
            }
            let wag = 0.1 * (animation_s(frame) * (2.0 + kind.speed)).sin();
            let angle = (step.x * 0.03).clamp(-0.4, 0.4) + wag;
            self.character(&kind.sprite, Pose { position, angle }, kind.radius_px);
        }
    }

    /// Dims what lies beyond the seam, which is only an echo of the world.
    fn margins(&mut self, frame: &Frame<'_>) {
        let ([min, max], width, color) = (self.seen, self.laps[2], frame.world.look.margin_color);
        if frame.has_hud || frame.camera.is_some() {
            self.canvas.gradient(min.with_x(min.x.min(0.0)), max.with_x(0.0), color, color);
            self.canvas.gradient(min.with_x(width), max.with_x(max.x.max(width)), color, color);
        }
    }
}

/// The time that idle movement follows. It stands still for a player who wants less of that.
pub(super) fn animation_s(frame: &Frame<'_>) -> f64 {
    if frame.reduced_motion { 0.0 } else { frame.time_s }
}
