//! Fills the renderer's scene from a frame.

mod bases;
mod camera;
mod figure;
mod lamps;
mod lantern;
mod loose;
mod marker;
mod player_model;
mod scenery;

use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::{Aim, Ball, Event, LanternEvent, Struck, World, data::Burst};
use nightjar_render::{
    self as render, Camera3d, Emitter, Glow, Origin, Renderer, Scene, SpotLight,
};
use nightjar_scene::AssetPath;

pub(crate) use self::lantern::flame;
pub use self::scenery::Scenery;
use crate::{
    Frame,
    actors::{Actor, Actors},
};

/// A ball leaves the eye, so that the crosshair is true. It is drawn leaving the muzzle, and takes
/// this long to join its real path.
const MUZZLE_FADE_S: f32 = 0.3;
/// The length of a ball's streak, in seconds of its flight.
const STREAK_S: f32 = 0.035;
/// Where your own torch is, from your eye. Off the eye, it throws shadows that you can see.
const OWN_TORCH_M: Vec3 = Vec3::new(0.22, -0.24, 0.0);
/// The share of a torch's cone that is at full brightness.
const HOT_SPOT: f32 = 0.35;
/// In a match of teams, the share of its team's colour that another's torch takes.
const TEAM_TINT: f32 = 0.55;

pub(crate) struct Picture {
    pub(crate) scene: Scene,
    pub(crate) camera: Camera3d,
    scenery: Scenery,
}

impl Default for Picture {
    fn default() -> Self {
        let camera = Camera3d::perspective(Vec3::ZERO, 0.0, 0.0, 1.0);
        Self { scene: Scene::default(), camera, scenery: Scenery::default() }
    }
}

impl Picture {
    /// Places the camera, and starts and moves the sprays.
    pub(crate) fn react(&mut self, frame: &Frame<'_>, actors: &Actors, events: &[Event]) {
        self.camera = camera::place(frame, actors);
        self.scene.particles.update(frame.dt_s);
        let looks = &frame.world.looks;
        for event in events.iter().filter(|_| !frame.reduced_motion) {
            let (burst, at, toward, owner) = match *event {
                Event::Launched { ball, eye, aim } if ball.owner != frame.seat => (
                    &looks.muzzle,
                    eye + facing(aim) * marker::MUZZLE_M,
                    aim.direction(),
                    ball.owner,
                ),
                Event::Ended { ball, at, struck: Struck::Scenery(normal) } => {
                    (&looks.impact, at, normal.direction(), ball.owner)
                }
                Event::Ended { ball, at, struck: Struck::Loose { body, normal, .. } } => {
                    let pose =
                        frame.world.bodies.get(body).and_then(|body| frame.state.loose.pose(body));
                    (
                        &looks.impact,
                        at,
                        pose.unwrap_or_default().rotation * normal.direction(),
                        ball.owner,
                    )
                }
                // Paint in your own face is the HUD's to show.
                Event::Ended { ball, at, struck: Struck::Player(seat) } if seat != frame.seat => {
                    (&looks.impact, at, Vec3::Y, ball.owner)
                }
                Event::Hit { by, victim, knockout: true, .. } => {
                    let Some(victim) = actors.get(victim) else { continue };
                    (&looks.knockout, victim.figure.chest(frame.world), Vec3::Y, by)
                }
                Event::Lantern(LanternEvent::Captured(seat, team)) => {
                    let Some(carrier) = actors.get(seat) else { continue };
                    let base = frame.world.nearest_base(team, carrier.figure.feet);
                    (&looks.knockout, base + Vec3::Y * 3.0, Vec3::Y, seat)
                }
                _ => continue,
            };
            let color = frame.state.color_of(owner, frame.world);
            self.scene.particles.burst(&emitter(burst, color), Origin::spatial(at, toward));
        }
    }

    /// Fills the scene, with something to be seen in place of any model that `renderer` cannot draw.
    pub(crate) fn compose(&mut self, frame: &Frame<'_>, actors: &Actors, renderer: &mut Renderer) {
        self.fill(frame, actors);
        let absent = renderer.absent_models(&self.scene);
        if self.scenery.absent != absent {
            self.scenery.absent = absent;
            self.fill(frame, actors);
        }
    }

    fn fill(&mut self, frame: &Frame<'_>, actors: &Actors) {
        let (scene, world) = (&mut self.scene, frame.world);
        scene.clear_moving();
        scene.pixels_per_point = frame.pixels_per_point;
        scene.exposure = frame.options.brightness_percent as f32 / 100.0;
        scene.time_s = if frame.reduced_motion { 0.0 } else { frame.time_s as f32 };
        let shown = frame.preview.unwrap_or(world);
        self.scenery.update(scene, shown, frame.overlay);
        loose::add(scene, frame, shown, &self.scenery.absent);
        lamps::light(scene, frame, shown, self.camera.position);
        bases::add(scene, frame, shown);
        lantern::add(scene, frame, actors, &self.camera);
        frame.overlay.add_to(scene);
        scene.decals.clear();
        if frame.overlay.hides_players {
            return;
        }

        loose::add_paint(scene, frame, shown, &self.scenery.absent);
        scene.balls.extend(frame.state.balls.iter().map(|ball| in_flight(ball, frame)));
        for actor in actors.actors() {
            let is_viewer = actor.figure.seat == frame.seat;
            if is_viewer && camera::is_first_person(frame, actor) {
                marker::in_own_hands(&mut scene.view_model, actor, frame.reduced_motion);
                let held = self.camera.position + self.camera.rotation() * OWN_TORCH_M;
                scene.spot_lights.extend(torch(actor, held, world));
            } else if !(is_viewer && self.camera.position.distance(actor.eye(world)) < 1.0) {
                let lens = add_player(scene, actor, world, &self.scenery.absent);
                if let Some(torch) = torch(actor, lens, world) {
                    let tint = if actor.figure.team.is_some() { TEAM_TINT } else { 0.0 };
                    let torch = SpotLight { color: torch.color.mixed(actor.color, tint), ..torch };
                    add_seen_torch(scene, torch, self.camera.position, world);
                }
            }
        }
    }
}

/// Returns where their torch shines from.
fn add_player(scene: &mut Scene, actor: &Actor, world: &World, absent: &[AssetPath]) -> Vec3 {
    if let Some(looks) = &world.looks.player {
        let (model, lens) = player_model::pose(actor, looks, world, scene.time_s);
        scene.model_figures.push(model);
        if !absent.contains(&looks.model) {
            return lens;
        }
    }
    figure::pose(&mut scene.figures, actor, world, scene.time_s)
}

/// The turn from -Z to an aim.
fn facing(aim: Aim) -> Quat {
    Quat::from_rotation_y(aim.yaw_rad()) * Quat::from_rotation_x(aim.pitch_rad())
}

fn torch(actor: &Actor, position: Vec3, world: &World) -> Option<SpotLight> {
    let tuning = &world.tuning.torch;
    let outer_rad = tuning.cone_deg.to_radians() as f32 / 2.0;
    (actor.figure.torch && !actor.figure.out).then(|| SpotLight {
        position,
        direction: actor.figure.aim.turned(0.0, -tuning.dip_deg.to_radians() as f32).direction(),
        color: tuning.color,
        intensity: tuning.intensity as f32,
        range_m: tuning.range_m as f32,
        inner_rad: outer_rad * HOT_SPOT,
        outer_rad,
        beam: 0.0,
    })
}

/// Adds another's torch. As it turns toward the viewer its lens dazzles and its beam thins: from
/// inside, a full beam would veil the very player who is about to fire.
fn add_seen_torch(scene: &mut Scene, torch: SpotLight, viewer: Vec3, world: &World) {
    let off_axis_rad =
        torch.direction.angle_between((viewer - torch.position).normalize_or(Vec3::Y));
    let head_on = (2.0 - off_axis_rad / torch.outer_rad).clamp(0.0, 1.0);
    let darkness = 1.0 - world.map.time_of_day().daylight() as f32;
    let beam = world.tuning.torch.beam_percent as f32 / 100.0 * (1.0 - 0.85 * head_on) * darkness;
    scene.spot_lights.push(SpotLight { beam, ..torch });
    scene.glows.push(Glow {
        position: torch.position,
        radius_m: 0.12 + 0.16 * head_on,
        color: torch.color,
        brightness: 0.6 + 2.0 * head_on,
    });
}

fn in_flight(ball: &Ball, frame: &Frame<'_>) -> render::Ball {
    let world = frame.world;
    let early_s = (frame.blend - 1.0) * world.move_params.tick_s;
    let age_s = (f32::from(ball.age_ticks) * world.move_params.tick_s + early_s).max(0.0);
    let from_muzzle = crate::actors::fading(age_s, MUZZLE_FADE_S);
    let offset_m = facing(Aim::along(ball.velocity)) * marker::MUZZLE_M * from_muzzle;
    render::Ball {
        position: ball.position_in(early_s, world) + offset_m,
        // Next to the eye, a ball of full size would fill the view.
        radius_m: world.tuning.marker.ball_radius_m as f32 * (1.0 - 0.7 * from_muzzle.powi(3)),
        color: frame.state.color_of(ball.id.owner, world),
        trail_m: -ball.velocity * STREAK_S.min(age_s / 2.0),
    }
}

fn emitter(burst: &Burst, color: Color) -> Emitter {
    let mut emitter = Emitter::default();
    emitter.color = color;
    emitter.end_color = color.faded(0.0);
    emitter.radius = burst.radius_m;
    emitter.end_radius = burst.radius_m / 2.0;
    emitter.spread_deg = burst.spread_deg;
    emitter.speed = burst.speed_m_per_s;
    emitter.gravity = burst.gravity_m_per_s2;
    emitter.drag_per_s = burst.drag_per_s;
    emitter.life_s = burst.life_s;
    emitter.variation = burst.variation_percent / 100.0;
    emitter.count = burst.count;
    emitter
}
