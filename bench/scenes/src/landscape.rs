//! The ground and the sky that both scenes have.

use glam::{Vec2, Vec3, vec3};
use nightjar_core::Color;
use nightjar_render::Scene;
use nightjar_scene::{Bloom, Environment, Fog, GroundLook, Sky, Stars, Sun};

const GRID_POINTS: usize = 129;

/// Rolling ground on a square, which is level at its rim.
#[derive(Clone, Copy)]
pub(crate) struct Landscape {
    pub(crate) side_m: f32,
}

impl Landscape {
    pub(crate) fn point_above(self, x: f32, above_m: f32, z: f32) -> Vec3 {
        let rim = 1.0 - (x.abs().max(z.abs()) / (self.side_m / 2.0)).powi(4);
        let waves = 1.2 * (x * 0.15).sin() * (z * 0.12).cos() + 0.6 * (x * 0.31 + z * 0.27).sin();
        vec3(x, rim.max(0.0) * waves + above_m, z)
    }

    /// This ground in the snow, under 2,000 stars and a moon that gives no light.
    pub(crate) fn at_night(self, fog: Fog) -> Scene {
        let mut scene = Scene { environment: night_sky(fog), ..Scene::default() };
        let along = |index: usize| (index as f32 / (GRID_POINTS - 1) as f32 - 0.5) * self.side_m;
        let height = |at| self.point_above(along(at % GRID_POINTS), 0.0, along(at / GRID_POINTS)).y;
        let heights = (0..GRID_POINTS.pow(2)).map(height).collect();
        scene.terrain.update(Vec2::splat(self.side_m), [GRID_POINTS; 2], &heights);
        scene
    }
}

fn night_sky(fog: Fog) -> Environment {
    let dark = Color::hex(0x03040a);
    Environment {
        sky: Sky {
            zenith_color: dark,
            horizon_color: dark,
            ambient_color: Color::hex(0x8fb0ff),
            ambient: 0.04,
        },
        // A sphere of radius 12 at (-120, 130, -280), as the night scene's camera sees it.
        sun: Sun {
            yaw_deg: 21.8,
            elevation_deg: 21.7,
            size_deg: 4.0,
            color: Color::hex(0xbfd4ff),
            brightness: 30.0,
            light: 0.0,
            mottled: true,
        },
        ground: GroundLook {
            color: Color::hex(0xe6edf7),
            slope_color: Color::hex(0x6b6c76),
            slope_deg: 38.0,
            glitters: true,
        },
        bloom: Bloom { strength: 0.5 },
        fog: Some(fog),
        stars: Some(Stars { count: 2000, brightness: 1.0 }),
        aurora: None,
        cover: None,
    }
}

/// Shares from 0 to 1 that are evenly spread over `index`, and differ for each `axis`.
pub(crate) fn spread(index: u32, axis: usize) -> f32 {
    (f64::from(index) * [2.0f64, 3.0, 5.0][axis].sqrt()).fract() as f32
}
