//! A player as the model that `looks.toml` names.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use nightjar_core::Color;
use nightjar_paintball_rules::{World, data::PlayerModel};
use nightjar_scene::{ModelInstance, Placement};

use super::figure;
use crate::actors::Actor;

/// Where the torch shines from, from the eye.
const LENS_M: Vec3 = Vec3::new(0.15, -0.3, -0.6);

/// The model, and where its torch shines from.
pub(super) fn pose(
    actor: &Actor,
    looks: &PlayerModel,
    world: &World,
    time_s: f32,
) -> (ModelInstance, Vec3) {
    let figure = &actor.figure;
    let fall = if looks.out.is_none() { figure::fall(actor) } else { Quat::IDENTITY };
    // A glTF model faces +Z.
    let rotation = Quat::from_rotation_y(figure.aim.yaw_rad()) * fall * Quat::from_rotation_y(PI);
    let standing_m = world.move_params.capsule.height_m();
    let squash = if looks.crouch.is_none() { actor.height_m(world) / standing_m } else { 1.0 };
    let scale = Vec3::new(1.0, squash, 1.0);
    let model = ModelInstance {
        height_m: Some(standing_m),
        pose: actor.animator.pose(),
        tint: Color::WHITE.mixed(actor.color, looks.tint_percent as f32 / 100.0),
        glow: figure::glow(actor, time_s),
        ..ModelInstance::new(
            looks.model.as_str(),
            Placement { foot: figure.feet, rotation, scale, ..Placement::ORIGIN },
        )
    };
    (model, actor.eye(world) + super::facing(figure.aim) * LENS_M)
}
