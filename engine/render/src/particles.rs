//! Sparks, smoke and bursts. They are only for the eye: no game's state holds them.

use std::{collections::VecDeque, f32::consts::TAU};

use glam::{Quat, Vec2, Vec3};
use nightjar_core::Color;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Style};

/// Beyond this many, each new particle replaces the oldest.
const MAX_PARTICLES: usize = 4096;
/// A streak is as long as the way that its particle travels in this time.
const STREAK_S: f32 = 0.06;

/// One effect. Its lengths are in the units of the game that uses it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Emitter {
    /// What each particle looks like.
    pub shape: ParticleShape,
    /// The way particles leave, clockwise from the way that their source points.
    #[schemars(range(min = -360, max = 360))]
    pub angle_deg: f64,
    /// The width of the fan that they leave in. 360 is all round.
    #[schemars(range(min = 0, max = 360))]
    pub spread_deg: f64,
    /// Colour at birth.
    pub color: Color,
    /// Colour at the end of life. Make it transparent to fade out.
    pub end_color: Color,
    /// Whether particles add light, as fire does, instead of covering what is behind.
    pub additive: bool,
    /// Distance covered in a second, at birth.
    #[schemars(range(min = 0, max = 10_000))]
    pub speed: f64,
    /// Downward speed gained in a second. Below 0, particles rise.
    #[schemars(range(min = -10_000, max = 10_000))]
    pub gravity: f64,
    /// How quickly particles slow down.
    #[schemars(range(min = 0, max = 50))]
    pub drag_per_s: f64,
    /// Radius at birth.
    #[schemars(range(min = 0, max = 500))]
    pub radius: f64,
    /// Radius at the end of life.
    #[schemars(range(min = 0, max = 500))]
    pub end_radius: f64,
    /// How long a particle lasts.
    #[schemars(range(min = 0.01, max = 30))]
    pub life_s: f64,
    /// How far a particle's speed, size and life may fall short of these values, as a share of them.
    #[schemars(range(min = 0, max = 1))]
    pub variation: f64,
    /// Particles in one burst.
    #[schemars(range(min = 0, max = 1000))]
    pub count: u32,
    /// Time between particles in a steady stream.
    #[schemars(range(min = 0.001, max = 10))]
    pub interval_s: f64,
}

impl Default for Emitter {
    /// White dots that fly all round and fade, sized for a game whose units are metres or cells.
    fn default() -> Self {
        Self {
            shape: ParticleShape::Dot,
            angle_deg: 0.0,
            spread_deg: 360.0,
            color: Color::WHITE,
            end_color: Color::WHITE.faded(0.0),
            additive: false,
            speed: 1.0,
            gravity: 0.0,
            drag_per_s: 0.0,
            radius: 0.1,
            end_radius: 0.1,
            life_s: 1.0,
            variation: 0.0,
            count: 10,
            interval_s: 0.1,
        }
    }
}

/// What a particle looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParticleShape {
    /// A disc with a sharp edge.
    Dot,
    /// A disc that fades toward its edge, like smoke.
    Puff,
    /// A line along its travel, like a spark or a ray.
    Streak,
}

/// Where particles come from. A `Vec2` will do for a still source that points up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin {
    position: Vec3,
    direction: Vec3,
    velocity: Vec3,
    tint: Option<Color>,
    is_flat: bool,
}

impl Origin {
    /// A source on a canvas, pointing `angle_rad` clockwise from up.
    pub fn flat(position: Vec2, angle_rad: f32) -> Self {
        let direction = Vec2::from_angle(angle_rad).rotate(Vec2::NEG_Y).extend(0.0);
        Self { is_flat: true, ..Self::spatial(position.extend(0.0), direction) }
    }

    /// A source in a 3D scene. Particles leave in a cone about `direction`.
    pub fn spatial(position: Vec3, direction: Vec3) -> Self {
        Self {
            position,
            direction: direction.normalize_or(Vec3::Y),
            velocity: Vec3::ZERO,
            tint: None,
            is_flat: false,
        }
    }

    /// Gives particles the velocity of their source on a canvas, on top of their own.
    pub fn moving(self, velocity: Vec2) -> Self {
        Self { velocity: velocity.extend(0.0), ..self }
    }

    /// Multiplies the emitter's colours by `tint`.
    pub fn tinted(self, tint: Color) -> Self {
        Self { tint: Some(tint), ..self }
    }
}

impl From<Vec2> for Origin {
    fn from(position: Vec2) -> Self {
        Self::flat(position, 0.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Particle {
    pub(crate) position: Vec3,
    velocity: Vec3,
    gravity: Vec3,
    drag_per_s: f32,
    /// The share of its life that has passed.
    age: f32,
    life_s: f32,
    radii: [f32; 2],
    colors: [Color; 2],
    pub(crate) shape: ParticleShape,
    pub(crate) additive: bool,
}

impl Particle {
    pub(crate) fn radius(&self) -> f32 {
        self.radii[0] + (self.radii[1] - self.radii[0]) * self.age
    }

    pub(crate) fn color(&self) -> Color {
        self.colors[0].mixed(self.colors[1], self.age)
    }

    pub(crate) fn tail(&self) -> Vec3 {
        self.position - self.velocity * STREAK_S.min(self.age * self.life_s)
    }

    fn advance(&mut self, dt_s: f32) {
        self.velocity = (self.velocity + self.gravity * dt_s) * (-self.drag_per_s * dt_s).exp();
        self.position += self.velocity * dt_s;
        self.age += dt_s / self.life_s;
    }
}

/// The particles that are alive: at most 4,096.
#[derive(Clone, Debug)]
pub struct Particles {
    pub(crate) alive: VecDeque<Particle>,
    rng: Xoshiro256PlusPlus,
}

impl Default for Particles {
    fn default() -> Self {
        Self { alive: VecDeque::new(), rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }
}

impl Particles {
    /// Lets out the emitter's `count` particles at once.
    pub fn burst(&mut self, emitter: &Emitter, origin: impl Into<Origin>) {
        self.emit(emitter, origin.into(), emitter.count as usize, 0.0);
    }

    /// Lets out what a steady stream gives in `dt_s`. Call it for as long as the stream is on.
    pub fn stream(&mut self, emitter: &Emitter, origin: impl Into<Origin>, dt_s: f32) {
        // Rounding at random keeps the rate right at any frame rate, with nothing to remember.
        let count = dt_s / emitter.interval_s as f32 + self.rng.random::<f32>();
        self.emit(emitter, origin.into(), count as usize, dt_s);
    }

    /// Moves and ages them.
    pub fn update(&mut self, dt_s: f32) {
        self.alive.retain_mut(|particle| {
            particle.advance(dt_s);
            particle.age < 1.0
        });
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.alive.clear();
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.alive.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// Paints them on `canvas`, oldest first.
    pub fn draw(&self, canvas: &mut Canvas) {
        for particle in &self.alive {
            let (at, radius, style) =
                (particle.position.truncate(), particle.radius(), Style::fill(particle.color()));
            let style = if particle.additive { style.additive() } else { style };
            match particle.shape {
                ParticleShape::Dot => canvas.circle(at, radius, style),
                ParticleShape::Puff => canvas.circle(at, radius, style.soft(radius)),
                ParticleShape::Streak => {
                    canvas.line(particle.tail().truncate(), at, 2.0 * radius, style)
                }
            }
        }
    }

    /// Births are spread over the last `during_s`, or a slow frame would let out clumps.
    fn emit(&mut self, emitter: &Emitter, origin: Origin, count: usize, during_s: f32) {
        let Color(tint) = origin.tint.unwrap_or(Color::WHITE);
        let tinted = |Color(own): Color| {
            Color(std::array::from_fn(|channel| {
                (u16::from(own[channel]) * u16::from(tint[channel]) / 255) as u8
            }))
        };
        for _ in 0..count.min(MAX_PARTICLES) {
            let direction = self.direction(emitter, &origin);
            let [speed, size, life] =
                [(); 3].map(|()| 1.0 - emitter.variation as f32 * self.rng.random::<f32>());
            let mut particle = Particle {
                position: origin.position,
                velocity: origin.velocity + direction * emitter.speed as f32 * speed,
                gravity: if origin.is_flat { Vec3::Y } else { Vec3::NEG_Y }
                    * emitter.gravity as f32,
                drag_per_s: emitter.drag_per_s as f32,
                age: 0.0,
                life_s: (emitter.life_s as f32 * life).max(f32::EPSILON),
                radii: [emitter.radius, emitter.end_radius].map(|radius| radius as f32 * size),
                colors: [emitter.color, emitter.end_color].map(tinted),
                shape: emitter.shape,
                additive: emitter.additive,
            };
            let head_start_s = during_s.min(particle.life_s) * self.rng.random::<f32>();
            particle.position -= origin.velocity * head_start_s;
            particle.advance(head_start_s);
            if self.alive.len() == MAX_PARTICLES {
                self.alive.pop_front();
            }
            self.alive.push_back(particle);
        }
    }

    fn direction(&mut self, emitter: &Emitter, origin: &Origin) -> Vec3 {
        let (angle, spread) =
            (emitter.angle_deg.to_radians() as f32, emitter.spread_deg.to_radians() as f32);
        let share = self.rng.random::<f32>();
        if origin.is_flat {
            return Quat::from_rotation_z(angle + spread * (share - 0.5)) * origin.direction;
        }
        // Even in the cosine is even over the cone's cap.
        let tilt = angle + (1.0 - share * (1.0 - (spread / 2.0).cos())).acos();
        let axis = Quat::from_axis_angle(origin.direction, TAU * self.rng.random::<f32>());
        Quat::from_axis_angle(axis * origin.direction.any_orthonormal_vector(), tilt)
            * origin.direction
    }
}
