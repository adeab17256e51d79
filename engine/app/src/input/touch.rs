//! Sticks and buttons on a touch screen, which do a game's actions.

use egui::{Align2, Color32, Event, FontId, Painter, Pos2, Rect, TouchId, TouchPhase, Vec2, vec2};

use nightjar_core::Words;

use super::{Action, Controls, pad::ways_of_stick};
use crate::{theme, words::action_label};

/// All in points.
const STICK_RADIUS: f32 = 46.0;
/// How far the middle of a stick at rest, or of a side's first button, is from its corner.
const HOME: Vec2 = vec2(74.0, 78.0);
/// A button by itself, and one beside a stick.
const BUTTON_RADII: [f32; 2] = [42.0, 30.0];
/// How far those are from the stick.
const ORBIT: f32 = 96.0;
const MENU_RADIUS: f32 = 20.0;
/// A thumb that lands this near a button has hit it.
const SLACK: f32 = 8.0;
/// The share of a stick's travel in which a resting thumb wobbles.
const DEAD_ZONE: f32 = 0.1;

/// A side of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Under the left thumb.
    Left,
    /// Under the right thumb.
    Right,
}

/// A control that lies over the picture once the screen has been touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TouchControl {
    /// A stick for the actions left, right, up and down. It comes to a thumb anywhere on its side.
    Stick(Side, [Action; 4]),
    /// A button with its action's label. A side's buttons stand in a row from its bottom corner, or
    /// round its stick, which a thumb on one of them moves too.
    Button(Side, Action),
    /// A button in the top right corner that opens the pause menu.
    Menu,
}

impl TouchControl {
    fn side(self) -> Option<Side> {
        match self {
            Self::Stick(side, _) | Self::Button(side, _) => Some(side),
            Self::Menu => None,
        }
    }

    /// Whether it does an action.
    pub(crate) fn is_for_play(&self) -> bool {
        *self != Self::Menu
    }
}

/// A control in its place.
#[derive(Clone, Copy)]
struct Placed {
    control: TouchControl,
    center: Pos2,
    radius: f32,
}

fn lay_out(controls: &[TouchControl], room: Rect) -> Vec<Placed> {
    let place = |(index, &control): (usize, &TouchControl)| {
        let Some(side) = control.side() else {
            let center = room.right_top() + vec2(-1.0, 1.0) * (MENU_RADIUS + 12.0);
            return Placed { control, center, radius: MENU_RADIUS };
        };
        let (corner, inward) = match side {
            Side::Left => (room.left_bottom(), vec2(1.0, -1.0)),
            Side::Right => (room.right_bottom(), vec2(-1.0, -1.0)),
        };
        let is_button =
            |it: &&TouchControl| matches!(it, TouchControl::Button(own, _) if *own == side);
        let nth = controls[..index].iter().filter(is_button).count() as f32;
        let has_stick =
            controls.iter().any(|it| matches!(it, TouchControl::Stick(own, _) if *own == side));
        let radius = BUTTON_RADII[usize::from(has_stick)];
        let (offset, radius) = match control {
            TouchControl::Stick(..) => (HOME, STICK_RADIUS),
            _ if has_stick => (HOME + Vec2::angled(1.75 - 0.82 * nth) * ORBIT, radius),
            _ => {
                // On a phone's side the row rises, to leave the bottom of the picture clear.
                let way = Vec2::angled(if room.aspect_ratio() > 1.0 { 0.6 } else { 0.0 });
                (HOME - Vec2::splat(16.0) + way * nth * (2.0 * radius + 12.0), radius)
            }
        };
        Placed { control, center: corner + inward * offset, radius }
    };
    controls.iter().enumerate().map(place).collect()
}

struct Finger {
    id: TouchId,
    button: Option<TouchControl>,
    /// The stick that it holds, and where the middle of that now is.
    stick: Option<(TouchControl, Pos2)>,
    at: Pos2,
}

/// The fingers on a game's touch controls.
#[derive(Default)]
pub(crate) struct Fingers {
    down: Vec<Finger>,
    placed: Vec<Placed>,
}

impl Fingers {
    /// Lays `shown` out in `room`, and gives `controls` what `events` do to them. Returns whether
    /// the menu was tapped.
    pub(crate) fn update(
        &mut self,
        shown: &[TouchControl],
        room: Rect,
        events: &[Event],
        controls: &mut Controls,
    ) -> bool {
        self.placed = lay_out(shown, room);
        self.down.retain(|finger| {
            let mut held = finger.button.into_iter().chain(finger.stick.map(|(stick, _)| stick));
            held.all(|control| shown.contains(&control))
        });
        controls.feed_touches(self.actions());
        let mut opens_menu = false;
        for event in events {
            let Event::Touch { id, phase, pos, .. } = *event else { continue };
            let known = self.down.iter().position(|finger| finger.id == id);
            match (phase, known) {
                (TouchPhase::Start, None) if room.contains(pos) => {
                    self.down.push(self.land(id, pos, room));
                }
                (TouchPhase::Move, Some(index)) => self.slide(index, pos),
                (TouchPhase::End | TouchPhase::Cancel, Some(index)) => {
                    let was_on_menu =
                        self.down.swap_remove(index).button == Some(TouchControl::Menu);
                    opens_menu |= was_on_menu && phase == TouchPhase::End;
                }
                _ => {}
            }
            // After each event, so that a tap which is over within the frame counts.
            controls.feed_touches(self.actions());
        }
        opens_menu
    }

    fn button_at(&self, at: Pos2) -> Option<TouchControl> {
        let buttons =
            self.placed.iter().filter(|it| !matches!(it.control, TouchControl::Stick(..)));
        let near = buttons.filter(|button| button.center.distance(at) <= button.radius + SLACK);
        near.min_by_key(|button| button.center.distance(at) as u32).map(|button| button.control)
    }

    fn land(&self, id: TouchId, at: Pos2, room: Rect) -> Finger {
        let button = self.button_at(at);
        let half = if at.x < room.center().x { Side::Left } else { Side::Right };
        let side = button.map_or(Some(half), TouchControl::side);
        let is_free = |stick: &TouchControl| {
            matches!(stick, TouchControl::Stick(..))
                && stick.side() == side
                && self
                    .down
                    .iter()
                    .all(|finger| finger.stick.is_none_or(|(held, _)| held != *stick))
        };
        let stick = self.placed.iter().map(|placed| placed.control).find(is_free);
        Finger { id, button, stick: stick.map(|stick| (stick, at)), at }
    }

    fn slide(&mut self, index: usize, to: Pos2) {
        let other = self.button_at(to).filter(TouchControl::is_for_play);
        let finger = &mut self.down[index];
        finger.at = to;
        match &mut finger.stick {
            // The stick follows a thumb that goes too far, so that the way back is never long.
            Some((_, middle)) => {
                *middle = to - (to - *middle).normalized() * to.distance(*middle).min(STICK_RADIUS);
            }
            None => finger.button = other.or(finger.button),
        }
    }

    fn actions(&self) -> Vec<(Action, f32)> {
        let mut actions = Vec::new();
        for finger in &self.down {
            if let Some(TouchControl::Button(_, action)) = finger.button {
                actions.push((action, 1.0));
            }
            if let Some((TouchControl::Stick(_, ways), middle)) = finger.stick {
                let lean = <[f32; 2]>::from((finger.at - middle) / STICK_RADIUS);
                actions.extend(ways.into_iter().zip(ways_of_stick(lean.into(), DEAD_ZONE)));
            }
        }
        actions
    }

    pub(crate) fn paint(&self, painter: &Painter, accent: Color32, words: &Words) {
        for &Placed { control, center, radius } in &self.placed {
            let on_stick = self.down.iter().find_map(|finger| {
                let (stick, middle) = finger.stick?;
                (stick == control && finger.button.is_none()).then_some((middle, finger.at))
            });
            let is_held =
                on_stick.is_some() || self.down.iter().any(|it| it.button == Some(control));
            let ink = if is_held { accent } else { theme::TEXT.gamma_multiply(0.8) };
            let fill = theme::NIGHT.lerp_to_gamma(accent, f32::from(is_held) * 0.3);
            let (center, thumb) = on_stick.unwrap_or((center, center));
            painter.circle(
                center,
                radius,
                fill.gamma_multiply(0.55),
                (1.5, ink.gamma_multiply(0.6)),
            );
            match control {
                TouchControl::Stick(..) => {
                    painter.circle_filled(thumb, radius * 0.45, ink.gamma_multiply(0.5));
                }
                TouchControl::Button(_, action) => {
                    let font = FontId::proportional(radius / 6.0 + 9.0);
                    painter.text(
                        center,
                        Align2::CENTER_CENTER,
                        action_label(words, action),
                        font,
                        ink,
                    );
                }
                TouchControl::Menu => {
                    for y in [-6.0, 0.0, 6.0] {
                        painter.hline(center.x - 9.0..=center.x + 9.0, center.y + y, (2.0, ink));
                    }
                }
            }
        }
    }
}
