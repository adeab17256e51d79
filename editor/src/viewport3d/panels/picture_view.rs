//! How the palette's pictures see a model, and light it.

use glam::{EulerRot, Quat, Vec3};

/// The yaw and pitch from which each model is seen, and where the light comes from in that view.
const VIEW_RAD: (f32, f32) = (0.65, -0.45);
pub(super) const LIGHT: Vec3 = Vec3::new(-0.45, 0.75, 0.48);

/// The turn from a model's axes to those of its picture.
pub(super) fn to_view() -> Quat {
    Quat::from_euler(EulerRot::YXZ, VIEW_RAD.0, VIEW_RAD.1, 0.0).inverse()
}
