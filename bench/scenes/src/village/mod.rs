//! The village: models on both sides of a lamplit street, from a camera that flies along it.

mod models;
mod textures;

use glam::Vec3;
use nightjar_core::{Color, Files};
use nightjar_render::{Camera3d, PointLight, Scene, StaticProps};
use nightjar_scene::{Fog, ModelInstance, Placement};
use serde_json::json;

use crate::landscape::{Landscape, spread};

const GAME: &str = "village";
const LAND: Landscape = Landscape { side_m: 210.0 };
/// The models stand on a grid, one to a plot.
const COLUMNS: u32 = 40;
const ROWS: u32 = 50;
const PLOT_M: f32 = 4.0;
const STREET_M: f32 = 8.0;
const LAMPS: u32 = 16;

/// One model's place.
struct Plot {
    kind: usize,
    foot: Vec3,
    yaw_deg: f32,
}

fn plots() -> impl Iterator<Item = Plot> {
    (0..COLUMNS * ROWS).map(|index| {
        let across = (index % COLUMNS) as f32 - (COLUMNS - 1) as f32 / 2.0;
        let along = (index / COLUMNS) as f32 - (ROWS - 1) as f32 / 2.0;
        let x = across * PLOT_M + across.signum() * STREET_M / 2.0;
        let z = along * PLOT_M + spread(index, 2) - 0.5;
        Plot {
            kind: (spread(index, 0) * models::KINDS as f32) as usize,
            foot: LAND.point_above(x, 0.0, z),
            yaw_deg: (index % 4) as f32 * 90.0 + spread(index, 1) * 24.0 - 12.0,
        }
    })
}

fn lamps() -> impl Iterator<Item = Vec3> {
    (0..LAMPS).map(|index| {
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let x = side * (2.5 + (index / 2 % 2) as f32 * (8.0 + index as f32));
        LAND.point_above(x, 5.0, 30.0 - 4.0 * index as f32)
    })
}

fn model_path(kind: usize) -> String {
    format!("models/{kind}.glb")
}

pub(crate) fn files() -> Files {
    let file = |kind| (format!("assets/{GAME}/{}", model_path(kind)), models::glb(kind));
    (0..models::KINDS).map(file).collect()
}

pub(crate) fn scene() -> Scene {
    let mut scene = LAND.at_night(Fog { start_m: 20.0, end_m: 90.0 });
    scene.game = GAME;
    scene.environment.sun.light = 0.25;
    let model = |Plot { kind, foot, yaw_deg }| {
        ModelInstance::new(&model_path(kind), Placement::new(None, foot, yaw_deg.into(), Vec3::ONE))
    };
    scene.static_props = StaticProps::new(Vec::new(), plots().map(model).collect());
    scene.point_lights.extend(lamps().map(|position| PointLight {
        position,
        color: Color::hex(0xffb060),
        intensity: 30.0,
        range_m: 14.0,
    }));
    scene
}

pub(crate) fn camera(time_s: f32) -> Camera3d {
    let eye = Vec3::new(0.0, 6.0, 42.0 - 2.0 * (time_s % 10.0));
    Camera3d::perspective(eye, 0.1 * time_s.sin(), -0.15, 70f32.to_radians())
}

/// Where the village's models and lamps are, for a peer.
pub fn layout_json() -> String {
    let model = |it: Plot| json!({ "kind": it.kind, "foot": it.foot, "yawDeg": it.yaw_deg });
    let models: Vec<_> = plots().map(model).collect();
    json!({ "kinds": models::KINDS, "models": models, "lamps": Vec::from_iter(lamps()) })
        .to_string()
}
