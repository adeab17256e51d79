//! The test controls, which reach the moment that is being tuned.

use egui::{Button, Ui};
use glam::{Quat, Vec3};
use nightjar_core::Seat;
use nightjar_editor::{
    Tool,
    viewport3d::{SELECT, Viewport3d},
    widgets,
};
use nightjar_paintball_rules::{Aids, Aim, Control};
use nightjar_scene::Bounds;
use serde::{Deserialize, Serialize};

use crate::tools::Cx;

const ME: Seat = Seat(0);

/// The aids that the designer wants, which outlast a restart.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct TestControls {
    aids: Aids,
}

impl TestControls {
    /// Gives a game under way the aids that are ticked. The past stays as it was recorded.
    pub(crate) fn apply(&self, cx: &mut Cx<'_>) {
        let aids = self.aids;
        let lacks = cx
            .play
            .session()
            .is_some_and(|session| session.state().aids != aids && !session.is_rewound());
        if lacks && cx.play.has_started() {
            cx.play.control(&Control::SetAids(aids));
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, cx: &mut Cx<'_>, viewport: &mut Viewport3d) {
        if cx.play.is_online() {
            return;
        }
        widgets::section(ui, "Test");
        type Act = fn(&mut Cx<'_>, &mut Viewport3d);
        let actions: [(_, _, Act); 2] = [
            (
                "Play from here",
                "Play from under the camera, facing the way that it looks",
                play_from_camera,
            ),
            ("Find me", "Look over your player's shoulder", find_me),
        ];
        widgets::tiles(ui, 2, 22.0, actions, |ui, size, (name, help, act)| {
            let button = ui.add_enabled_ui(cx.play.session().is_some(), |ui| {
                ui.add_sized(size, Button::new(name).truncate())
            });
            if button.inner.on_hover_text(help).on_disabled_hover_text(help).clicked() {
                act(cx, viewport);
            }
        });
        let Aids { frozen_bots, invulnerable, autopilot } = &mut self.aids;
        ui.checkbox(frozen_bots, "Freeze the bots")
            .on_hover_text("Bots stand still and hold their fire");
        ui.checkbox(invulnerable, "Be invulnerable").on_hover_text("Hits do you no harm");
        ui.checkbox(autopilot, "Let a bot play me")
            .on_hover_text("Watch a match, or edit in the middle of one");
    }
}

fn play_from_camera(cx: &mut Cx<'_>, viewport: &mut Viewport3d) {
    let Some((session, map)) = cx.play.session().zip(viewport.map()) else { return };
    let camera = viewport.view().camera;
    let world = session.current_world();
    let feet =
        map.support(world.collision.fenced(world.move_params.capsule, camera.position), |_| true);
    // A camera high up looks down at the map, which from the ground would be at one's own boots.
    let is_at_eye = camera.position.distance(feet) < 2.0 * world.move_params.capsule.height_m();
    let aim = Aim::new(camera.yaw, if is_at_eye { camera.pitch } else { 0.0 });
    cx.play.control(&Control::Enter { feet, aim });
    cx.play.start();
    cx.pick_tool(Tool::PLAY);
}

fn find_me(cx: &mut Cx<'_>, viewport: &mut Viewport3d) {
    /// Enough of the surroundings to build something in them.
    const ROOM_M: Vec3 = Vec3::new(9.0, 1.0, 9.0);
    if let Some(me) = cx.play.session().and_then(|session| session.state().player(ME)) {
        let yaw = me.avatar.aim.yaw_rad();
        let ahead =
            me.avatar.body.feet + Quat::from_rotation_y(yaw) * Vec3::NEG_Z * ROOM_M.z * 2.0 / 3.0;
        viewport.frame_from(yaw, Bounds::around(ahead, ROOM_M));
    }
    if cx.is_playing_tool() {
        cx.pick_tool(SELECT);
    }
}
