//! A small night scene to take pictures of.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use glam::{UVec2, Vec2, Vec3, vec3};
use image::RgbaImage;
use nightjar_core::Color;
use nightjar_render::{Camera3d, Preset, Quality, Renderer, Scene, SpotLight, Target};
use nightjar_scene::{Bloom, Environment, Fog, GroundLook, Primitive, Sky, Solid, Stars, Sun};

use crate::picture::{GPU, renderer};

const SIZE: UVec2 = UVec2::new(320, 180);

/// Shared, so that pipelines are compiled once. It also shows that no scene leaks into the next.
static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Mutex::new(renderer()));

/// Level snow, 200 m by 160 m, with no moonlight, aurora or stars.
pub(crate) fn field() -> Scene {
    let snow = Color::hex(0xe6edf7);
    let environment = Environment {
        sky: Sky {
            zenith_color: Color::hex(0x060a1c),
            horizon_color: Color::hex(0x16233f),
            ambient_color: Color::hex(0x8fb0ff),
            ambient: 0.04,
        },
        sun: Sun {
            yaw_deg: 180.0,
            elevation_deg: 24.0,
            size_deg: 4.5,
            color: Color::hex(0xbfd4ff),
            brightness: 9.0,
            light: 0.0,
            mottled: true,
        },
        ground: GroundLook {
            color: snow,
            slope_color: Color::hex(0x6b6c76),
            slope_deg: 38.0,
            glitters: true,
        },
        bloom: Bloom { strength: 0.5 },
        fog: Some(Fog { start_m: 8.0, end_m: 65.0 }),
        stars: Some(Stars { count: 0, brightness: 1.0 }),
        aurora: None,
        cover: Some(snow),
    };
    let mut scene = Scene { environment, ..Scene::default() };
    shape_ground(&mut scene, |_, _| 0.0);
    scene
}

/// The same under the work light.
pub(crate) fn lit_field() -> Scene {
    let night = field();
    Scene { environment: night.environment.under_work_light(), ..night }
}

pub(crate) fn shape_ground(scene: &mut Scene, height: impl Fn(f32, f32) -> f32) {
    let at = |index: usize| {
        height((index % 101) as f32 * 2.0 - 100.0, (index / 101) as f32 * 2.0 - 80.0)
    };
    let heights: Arc<[f32]> = (0..101 * 81).map(at).collect();
    scene.terrain.update(Vec2::new(200.0, 160.0), [101, 81], &heights);
}

/// From a standing player's eye at the origin, along -z.
pub(crate) fn standing() -> Camera3d {
    Camera3d::perspective(vec3(0.0, 1.6, 0.0), 0.0, 0.0, 1.2)
}

/// Looks down on the origin from the south.
pub(crate) fn overhead() -> Camera3d {
    Camera3d::perspective(vec3(0.0, 14.0, 8.0), 0.0, -1.05, 1.2)
}

pub(crate) fn spot_light(position: Vec3, direction: Vec3) -> SpotLight {
    let (color, intensity, range_m) = (Color::WHITE, 60.0, 40.0);
    SpotLight {
        position,
        direction,
        color,
        intensity,
        range_m,
        inner_rad: 0.2,
        outer_rad: 0.4,
        beam: 0.0,
    }
}

pub(crate) fn block(center: Vec3, size_m: Vec3) -> Solid {
    Solid::new(Primitive::Box, center, size_m, Color::hex(0xb0b0b0))
}

pub(crate) struct Photo {
    pub(crate) image: RgbaImage,
    pub(crate) draw_calls: u32,
    camera: Camera3d,
}

impl Photo {
    pub(crate) fn of(scene: &Scene, camera: Camera3d) -> Self {
        Self::in_quality(scene, camera, Preset::Medium.into())
    }

    pub(crate) fn in_quality(scene: &Scene, camera: Camera3d, quality: Quality) -> Self {
        let mut renderer = RENDERER.lock().unwrap_or_else(PoisonError::into_inner);
        Self::by(&mut renderer, scene, camera, quality)
    }

    pub(crate) fn by(
        renderer: &mut Renderer,
        scene: &Scene,
        camera: Camera3d,
        quality: Quality,
    ) -> Self {
        let target = Target::new(&GPU, SIZE);
        renderer.draw_scene(&target, scene, &camera, quality);
        Self { image: target.capture(&GPU), draw_calls: renderer.take_draw_calls(), camera }
    }

    /// Red, green and blue from 0 to 255 where `point` is drawn, averaged over three pixels by three.
    pub(crate) fn color(&self, point: Vec3) -> Vec3 {
        let pixel =
            self.camera.pixel_from_world(point, SIZE.as_vec2()).expect("a point ahead").as_uvec2();
        let near = (0..9)
            .map(|index| self.image.get_pixel(pixel.x + index % 3 - 1, pixel.y + index / 3 - 1));
        near.map(|pixel| vec3(pixel[0].into(), pixel[1].into(), pixel[2].into())).sum::<Vec3>()
            / 9.0
    }

    pub(crate) fn brightness(&self, point: Vec3) -> f32 {
        self.color(point).element_sum() / 3.0
    }

    /// Whether `point` is drawn in a strong red.
    pub(crate) fn is_red(&self, point: Vec3) -> bool {
        let color = self.color(point);
        color.x > color.y.max(color.z) + 40.0
    }

    /// Whether `point` is drawn in a strong blue.
    pub(crate) fn is_blue(&self, point: Vec3) -> bool {
        let color = self.color(point);
        color.z > color.x.max(color.y) + 80.0
    }

    /// How many pixels differ by more than `levels` in some channel.
    pub(crate) fn differences(&self, other: &Self, levels: u8) -> usize {
        let pairs = self.image.pixels().zip(other.image.pixels());
        pairs.filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > levels)).count()
    }
}
