//! `nightjar bench night`: the scene of bench/peers/bevy-night, through the games' own renderer.
//!
//! The figures here describe that scene, so they change only together with the peer's.

use std::{path::PathBuf, time::Instant};

use anyhow::Context;
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use glam::{UVec2, Vec2, Vec3, vec3};
use nightjar_core::{Color, Files};
use nightjar_editor::cli::Report;
use nightjar_paintball_rules::data;
use nightjar_render::{Ball, Camera3d, Gpu, Preset, Quality, Renderer, Scene, SpotLight, Target};
use nightjar_scene::{Fog, Primitive, Solid};

use super::window::{Frames, time_frames};

const SIZE_PX: UVec2 = UVec2::new(1280, 720);
const ARENA_M: f32 = 87.0;
const GRID_POINTS: usize = 129;

#[derive(Args)]
pub(super) struct Night {
    /// How many paintballs are in the air
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(..=1_000_000))]
    balls: u32,
    /// How many crates stand in the arena
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u32).range(..=100_000))]
    crates: u32,
    /// Samples for each pixel
    #[arg(long, value_name = "N", default_value = "1", action = clap::ArgAction::Set,
        value_parser = PossibleValuesParser::new(["1", "4"]).map(|samples| samples == "4"))]
    msaa: bool,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Save the last frame
    #[arg(long, value_name = "F.png")]
    out: Option<PathBuf>,
    /// Open no window, and so leave out the cost of presenting
    #[arg(long)]
    no_window: bool,
}

impl Night {
    pub(super) fn run(self) -> anyhow::Result<Report> {
        let mut show = Show::new(&self);
        let frames = if self.no_window {
            self.time_unseen(&mut show)?
        } else {
            self.time_in_window(&mut show)?
        };
        if let (Some(path), Some((gpu, target))) = (&self.out, &show.target) {
            let saved = target.capture(gpu).save_with_format(path, image::ImageFormat::Png);
            saved.with_context(|| format!("{} could not be written", path.display()))?;
        }
        let presented = if self.no_window { ", not presented" } else { "" };
        frames.report(&format!("{} balls{presented}", self.balls))
    }

    fn time_in_window(&self, show: &mut Show) -> anyhow::Result<Frames> {
        let frames = time_frames(self.frames, |_| {
            |ui, host| {
                let target = host.renderer.as_mut().map(|renderer| show.draw(renderer));
                if let Some(texture) = target.and_then(|target| host.show(target)) {
                    let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
                    ui.painter().image(texture, ui.max_rect(), whole, egui::Color32::WHITE);
                }
            }
        });
        frames.context("run this under xvfb-run, or add --no-window")
    }

    fn time_unseen(&self, show: &mut Show) -> anyhow::Result<Frames> {
        let gpu = Gpu::headless()?;
        let mut renderer = Renderer::new(&gpu, &Files::default());
        let mut frames = Frames { starts: Vec::new(), adapter: gpu.name() };
        while !frames.are_enough(self.frames) {
            frames.starts.push(Instant::now());
            show.draw(&mut renderer);
            gpu.wait();
        }
        Ok(frames)
    }
}

struct Show {
    scene: Scene,
    quality: Quality,
    ball_rests: Vec<Vec3>,
    began: Instant,
    target: Option<(Gpu, Target)>,
}

impl Show {
    fn new(options: &Night) -> Self {
        let rest = |i| {
            above_ground(
                spread(i, 0) * 40.0 - 20.0,
                1.0 + spread(i, 1) * 6.0,
                spread(i, 2) * 40.0 - 25.0,
            )
        };
        Self {
            scene: arena(options.crates),
            quality: Quality {
                msaa: options.msaa,
                // The peers' picture has no highlights, and no shadows but the torches'.
                per_pixel: false,
                shadow_px: 1024,
                render_scale: 1.0,
                ..Preset::Medium.into()
            },
            ball_rests: (0..options.balls).map(rest).collect(),
            began: Instant::now(),
            target: None,
        }
    }

    fn draw(&mut self, renderer: &mut Renderer) -> &Target {
        let time_s = self.began.elapsed().as_secs_f32();
        self.scene.balls.clear();
        self.scene.balls.extend(self.ball_rests.iter().map(|&rest| Ball {
            position: rest + Vec3::Y * 0.5 * (time_s + rest.x).sin(),
            radius_m: 0.08,
            color: Color::hex(0xff3399),
            trail_m: Vec3::ZERO,
        }));
        let camera =
            Camera3d::perspective(above_ground(0.0, 1.6, 20.0), 0.0, 0.0, 70f32.to_radians());
        let (_, target) = self
            .target
            .get_or_insert_with(|| (renderer.gpu().clone(), Target::new(renderer.gpu(), SIZE_PX)));
        renderer.draw_scene(target, &self.scene, &camera, self.quality);
        target
    }
}

fn arena(crates: u32) -> Scene {
    let mut scene = Scene::default();
    let along = |index: usize| (index as f32 / (GRID_POINTS - 1) as f32 - 0.5) * ARENA_M;
    let heights =
        (0..GRID_POINTS.pow(2)).map(|at| height(along(at % GRID_POINTS), along(at / GRID_POINTS)));
    scene.terrain.update(Vec2::splat(ARENA_M), [GRID_POINTS; 2], &heights.collect());
    scene.props.extend((1..=crates).map(|i| {
        let center = above_ground(spread(i, 0) * 60.0 - 30.0, 1.0, spread(i, 1) * 45.0 - 30.0);
        Solid::new(Primitive::Box, center, Vec3::splat(2.0), Color::hex(0x805933))
    }));
    let torches = [(0.3, 20.0, Vec3::NEG_Z), (-12.0, 6.0, Vec3::X), (10.0, -6.0, Vec3::NEG_X)];
    scene.spot_lights.extend(torches.map(|(x, z, toward)| SpotLight {
        position: above_ground(x, 1.4, z),
        direction: toward - Vec3::Y * 0.2,
        color: Color::WHITE,
        intensity: 120.0,
        range_m: 40.0,
        inner_rad: 0.3,
        outer_rad: 0.5,
        beam: 0.0,
    }));
    let mut night = data::Night { fog: Fog { start_m: 10.0, end_m: 65.0 }, ..Default::default() };
    night.sky.zenith_color = Color::hex(0x03040a);
    night.sky.horizon_color = night.sky.zenith_color;
    night.stars.count = 2000;
    night.aurora.brightness = 0.0;
    // A sphere of radius 12 at (-120, 130, -280), seen from the camera.
    night.moon = data::Moon {
        yaw_deg: 21.8,
        elevation_deg: 21.7,
        size_deg: 4.0,
        brightness: 30.0,
        light: 0.0,
        ..night.moon
    };
    scene.environment = night.environment();
    scene
}

fn height(x: f32, z: f32) -> f32 {
    let rim = 1.0 - (x.abs().max(z.abs()) / (ARENA_M / 2.0)).powi(4);
    rim.max(0.0) * (1.2 * (x * 0.15).sin() * (z * 0.12).cos() + 0.6 * (x * 0.31 + z * 0.27).sin())
}

fn above_ground(x: f32, y: f32, z: f32) -> Vec3 {
    vec3(x, height(x, z) + y, z)
}

/// Shares from 0 to 1 that are evenly spread over `index`, and differ for each `axis`.
fn spread(index: u32, axis: usize) -> f32 {
    (f64::from(index) * [2.0f64, 3.0, 5.0][axis].sqrt()).fract() as f32
}
