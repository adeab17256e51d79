//! From keys, mouse and sticks to a player's input.

use std::f32::consts::TAU;

use egui::{Key, PointerButton};
use glam::{Vec2, Vec3Swizzles};
use nightjar_app::{Action, Button, PadButton, Side, TouchControl};
use nightjar_paintball_rules::{Aim, Controls, Input, Keys, Player, World, online::Request};

use crate::{
    Frame,
    prompts::{self, BALANCE, MODE, READY, TEAM},
};

const fn key(name: &'static str, label: &'static str, key: Key) -> Action {
    Action::new(name, label, Button::Key(key))
}

pub(crate) const FORWARD: Action =
    key("forward", "Forward", Key::W).or(Button::Key(Key::ArrowUp)).on_pad(PadButton::LeftStickUp);
pub(crate) const LEFT: Action =
    key("left", "Left", Key::A).or(Button::Key(Key::ArrowLeft)).on_pad(PadButton::LeftStickLeft);
pub(crate) const BACK: Action =
    key("back", "Back", Key::S).or(Button::Key(Key::ArrowDown)).on_pad(PadButton::LeftStickDown);
pub(crate) const RIGHT: Action = key("right", "Right", Key::D)
    .or(Button::Key(Key::ArrowRight))
    .on_pad(PadButton::LeftStickRight);
pub(crate) const JUMP: Action = key("jump", "Jump", Key::Space).on_pad(PadButton::A);
pub(crate) const CROUCH: Action = key("crouch", "Crouch", Key::C).on_pad(PadButton::B);
pub(crate) const FIRE: Action = Action::new("fire", "Fire", Button::Mouse(PointerButton::Primary))
    .on_pad(PadButton::RightTrigger);
pub(crate) const TORCH: Action = key("torch", "Torch", Key::F).on_pad(PadButton::LeftTrigger);
pub(crate) const SCORES: Action = key("scores", "Scoreboard", Key::Tab).on_pad(PadButton::Back);
const LOOK: [Action; 4] = [
    key("look_left", "Look left", Key::J).on_pad(PadButton::RightStickLeft),
    key("look_right", "Look right", Key::L).on_pad(PadButton::RightStickRight),
    key("look_up", "Look up", Key::I).on_pad(PadButton::RightStickUp),
    key("look_down", "Look down", Key::K).on_pad(PadButton::RightStickDown),
];
pub(crate) const ACTIONS: &[Action] = &[
    FORWARD, LEFT, BACK, RIGHT, JUMP, CROUCH, FIRE, TORCH, SCORES, LOOK[0], LOOK[1], LOOK[2],
    LOOK[3], READY, TEAM, MODE, BALANCE,
];
pub(crate) const TOUCH: &[TouchControl] = &[
    TouchControl::Stick(Side::Left, [LEFT, RIGHT, FORWARD, BACK]),
    TouchControl::Stick(Side::Right, LOOK),
    TouchControl::Button(Side::Right, FIRE),
    TouchControl::Button(Side::Right, JUMP),
    TouchControl::Button(Side::Left, TORCH),
    TouchControl::Button(Side::Left, CROUCH),
    TouchControl::Menu,
];

/// The turn aside and up of a stick that is pushed all the way, at a speed of 100%.
const STICK_RAD_PER_S: Vec2 = Vec2::new(3.2, 1.8);
/// The turn for one count of the mouse, at a speed of 100%.
const RAD_PER_COUNT: f32 = 0.0022;
/// Someone this near a spawn at the start of a life has entered there.
const AT_SPAWN_M: f32 = 3.0;

#[derive(Default)]
pub(crate) struct InputMapper {
    /// Yaw and pitch, once the player has turned. Until then the view follows the state's aim, which
    /// is how it shows a bot's play or a replay.
    angles_rad: Option<Vec2>,
    life: Option<u8>,
    /// A prompt that has been tapped, until a tick takes it.
    pub(crate) request: Option<Request>,
}

impl InputMapper {
    /// Turns the view, at the display's rate.
    pub(crate) fn look(&mut self, frame: &Frame<'_>) {
        let Some(me @ Player { avatar, .. }) = frame.state.player(frame.seat) else { return };
        self.face_new_life(me, frame.world);
        let Frame { controls, options, dt_s, .. } = *frame;
        let lean = Vec2::new(controls.axis(LOOK[0], LOOK[1]), controls.axis(LOOK[2], LOOK[3]));
        // Squared, so that half of the travel is left for fine aim.
        let stick_rad = lean * lean.length().min(1.0) * STICK_RAD_PER_S * dt_s;
        let speed = options.mouse_speed_percent as f32 / 100.0;
        let turn_rad = (controls.mouse_motion() * RAD_PER_COUNT + stick_rad) * speed;
        if frame.state.aids.autopilot || frame.is_replay {
            self.angles_rad = None;
        } else if turn_rad != Vec2::ZERO {
            let up = if frame.options.inverted_look { 1.0 } else { -1.0 };
            let turned =
                self.angles_rad.unwrap_or(angles(avatar.aim)) + turn_rad * Vec2::new(-1.0, up);
            let pitch_rad = turned.y.clamp(-Aim::MAX_PITCH_RAD, Aim::MAX_PITCH_RAD);
            self.angles_rad = Some(Vec2::new(turned.x.rem_euclid(TAU), pitch_rad));
        }
    }

    /// Where the mouse has the player look, if it is in charge.
    pub(crate) fn aim(&mut self, frame: &Frame<'_>) -> Option<Aim> {
        self.face_new_life(frame.state.player(frame.seat)?, frame.world);
        self.angles_rad.filter(|_| !frame.is_replay).map(|angles| Aim::new(angles.x, angles.y))
    }

    pub(crate) fn input(&mut self, frame: &Frame<'_>) -> Input {
        let Some(me) = frame.state.player(frame.seat) else { return Input::Idle };
        // Online, the room's creator has chosen the bots. In the editor, the project has.
        let is_offline = me.nickname.as_deref() == Some("");
        if is_offline && !frame.is_in_editor && frame.state.setup != frame.options.setup() {
            return Input::Setup(frame.options.setup());
        }
        let pressed =
            prompts::offered(frame).into_iter().find(|it| frame.controls.pressed(it.action));
        if let Some(request) = self.request.take().or(pressed.map(|prompt| prompt.request)) {
            return Input::Request(request);
        }
        let held = [
            (FORWARD, Keys::FORWARD),
            (BACK, Keys::BACK),
            (LEFT, Keys::LEFT),
            (RIGHT, Keys::RIGHT),
            (JUMP, Keys::JUMP),
            (CROUCH, Keys::CROUCH),
            (FIRE, Keys::FIRE),
        ];
        let torch = Keys::TORCH.when(frame.controls.pressed(TORCH));
        let keys = held
            .into_iter()
            .fold(torch, |all, (action, key)| all | key.when(frame.controls.down(action)));
        Input::Play(Controls { keys, aim: self.aim(frame).unwrap_or(me.avatar.aim), viewed: None })
    }

    fn face_new_life(&mut self, me: &Player, world: &World) {
        let avatar = &me.avatar;
        let is_new = self.life.replace(avatar.life).is_some_and(|life| life != avatar.life);
        if !(is_new && avatar.in_play) {
            return;
        }
        // Online, inputs sent before the news came have already turned the avatar from its spawn's way.
        let is_here =
            |spawn: &&_| world.spawn_point(spawn).xz().distance(avatar.body.feet.xz()) < AT_SPAWN_M;
        let spawn = world.map.spawns.iter().find(is_here);
        let aim =
            spawn.map_or(avatar.aim, |spawn| Aim::new(spawn.yaw_deg.to_radians() as f32, 0.0));
        if self.angles_rad.is_some() || me.nickname.as_ref().is_some_and(|name| !name.is_empty()) {
            self.angles_rad = Some(angles(aim));
        }
    }
}

fn angles(aim: Aim) -> Vec2 {
    Vec2::new(aim.yaw_rad(), aim.pitch_rad())
}
