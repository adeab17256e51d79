//! Getting about in the 3D viewport: orbit, pan, zoom and fly.

mod rig;

use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Rect, Response, Ui};
use glam::{Vec2, Vec3, Vec3Swizzles};
use nightjar_scene::Bounds;

use super::EditableMap;
use crate::{ViewportCamera, wheel::Wheel};

pub(crate) use rig::{CameraRig, FlatView};

const TURN_RAD_PER_POINT: f32 = 0.005;
/// How many points of wheel travel change the distance by a factor of e.
const WHEEL_POINTS: f32 = 340.0;
/// Flying goes at this speed, and faster by the camera's height above the ground.
const FLIGHT_M_PER_S: f32 = 8.0;
const SHIFT_BOOST: f32 = 3.0;
/// A frame that took longer than this moves the camera no further.
const LONGEST_FRAME_S: f32 = 0.2;
/// By their place on the keyboard, and in the camera's own axes.
const FLIGHT_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::NEG_Z),
    (Key::S, Vec3::Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];

/// The editor's camera, and the drag that is moving it.
#[derive(Debug)]
pub(crate) struct Navigator {
    pub rig: CameraRig,
    has_flown: bool,
    rect: Rect,
    drag: Option<Drag>,
    pivot: Vec3,
    held: Vec<Key>,
}

#[derive(Clone, Copy, Debug)]
enum Drag {
    Orbit,
    Pan { grabbed: Vec3 },
    Fly,
}

impl Default for Navigator {
    fn default() -> Self {
        Self {
            rig: CameraRig::default(),
            has_flown: false,
            rect: Rect::ZERO,
            drag: None,
            pivot: Vec3::ZERO,
            held: Vec::new(),
        }
    }
}

impl Navigator {
    pub(crate) fn view(&self) -> ViewportCamera {
        ViewportCamera { camera: self.rig.camera(), rect: self.rect }
    }

    /// Whether the keys have flown the camera since a button last went down, which makes that no click.
    pub(crate) fn has_flown(&self) -> bool {
        self.has_flown
    }

    pub(crate) fn fit_to(&mut self, viewport: Rect) {
        self.rect = viewport;
    }

    pub(crate) fn frame(&mut self, bounds: Bounds) {
        self.rig.frame(bounds, self.rect.aspect_ratio());
    }

    /// What is in the middle of the picture.
    pub(crate) fn focus(&self, map: &EditableMap) -> Vec3 {
        self.under(map, self.rect.center())
    }

    /// Orbits what was in the middle of the picture when the drag began.
    pub(crate) fn orbit_focus(&mut self, map: &EditableMap, begins: bool, drag: egui::Vec2) {
        if begins {
            self.pivot = self.focus(map);
        }
        self.orbit(drag);
    }

    fn orbit(&mut self, drag: egui::Vec2) {
        if drag != egui::Vec2::ZERO {
            self.rig.orbit(self.pivot, Vec2::new(drag.x, drag.y) * -TURN_RAD_PER_POINT);
        }
    }

    /// Follows the pointer and keys. Returns whether the pointer is busy with the camera.
    pub(crate) fn steer(&mut self, ui: &Ui, response: &Response, map: &EditableMap) -> bool {
        self.note_keys(ui);
        let was_dragging = self.drag.is_some();
        if !response.is_pointer_button_down_on() {
            self.drag = None;
        } else if !was_dragging {
            self.has_flown = false;
            self.drag = self.begin(ui, map);
        }
        let moved =
            if was_dragging { ui.input(|input| input.pointer.delta()) } else { egui::Vec2::ZERO };
        match self.drag {
            Some(Drag::Orbit) => self.orbit(moved),
            Some(Drag::Pan { grabbed }) => self.pan(grabbed, moved),
            Some(Drag::Fly) => {
                self.rig.look(Vec2::new(moved.x, moved.y) * -TURN_RAD_PER_POINT);
                self.fly(ui, map);
            }
            None => {}
        }
        if self.drag.is_some() {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        let Wheel { pan, zoom: wheel, pinch } = Wheel::read(ui);
        if let Some(at) = response.hover_pos().filter(|_| pan != egui::Vec2::ZERO) {
            self.pan(self.under(map, at), pan);
        }
        if let Some(at) = response.hover_pos().filter(|_| wheel != 0.0 || pinch != 1.0) {
            self.rig.zoom(self.under(map, at), (-wheel / WHEEL_POINTS).exp() / pinch);
        }
        was_dragging || self.drag.is_some()
    }

    /// Moves the camera so that `grabbed` goes by `points` across the picture.
    fn pan(&mut self, grabbed: Vec3, points: egui::Vec2) {
        let view = self.view();
        let across = Vec3::new(-points.x, points.y, 0.0) * view.meters_per_point(grabbed);
        self.rig.shift(view.camera.rotation() * across);
    }

    fn begin(&mut self, ui: &Ui, map: &EditableMap) -> Option<Drag> {
        let (pointer, keys) = ui.input(|input| (input.pointer.clone(), input.modifiers));
        let pressed = |button| pointer.button_pressed(button);
        let (middle, right) = (pressed(PointerButton::Middle), pressed(PointerButton::Secondary));
        let alt = pressed(PointerButton::Primary) && keys.alt;
        if (middle && keys.shift) || (alt && !keys.shift) {
            self.pivot = self.focus(map);
            Some(Drag::Orbit)
        } else if middle || alt || (right && self.rig.flat().is_some()) {
            Some(Drag::Pan { grabbed: self.under(map, pointer.press_origin()?) })
        } else {
            right.then_some(Drag::Fly)
        }
    }

    fn fly(&mut self, ui: &Ui, map: &EditableMap) {
        let held = FLIGHT_KEYS.iter().filter(|(key, _)| self.held.contains(key));
        let way: Vec3 = held.map(|(_, way)| *way).sum();
        let Some(way) = way.try_normalize() else { return };
        self.has_flown = true;
        let camera = self.rig.camera();
        let (dt_s, hurries) = ui.input(|input| (input.stable_dt, input.modifiers.shift));
        let height_m = (camera.position.y - map.terrain.height_m(camera.position.xz())).abs();
        let speed = (FLIGHT_M_PER_S + height_m) * if hurries { SHIFT_BOOST } else { 1.0 };
        let way = camera.rotation() * way.with_y(0.0) + Vec3::Y * way.y;
        self.rig.shift(way * speed * dt_s.min(LONGEST_FRAME_S));
        ui.request_repaint();
    }

    /// egui knows which keys are down only by their letters, which move with the layout.
    fn note_keys(&mut self, ui: &Ui) {
        ui.input(|input| {
            for event in &input.events {
                if let Event::Key { key, physical_key, pressed, .. } = event {
                    let key = physical_key.unwrap_or(*key);
                    self.held.retain(|held| *held != key);
                    self.held.extend(pressed.then_some(key));
                }
            }
            if input.keys_down.is_empty() || !input.focused {
                self.held.clear();
            }
        });
    }

    /// What is drawn at `at` or, in the sky, a place as far off as the map's middle.
    fn under(&self, map: &EditableMap, at: Pos2) -> Vec3 {
        let ray = self.view().ray(at);
        let on_flat =
            self.rig.flat().and_then(|flat| self.view().on_plane(at, flat.center, ray.direction));
        let far_m = ray.origin.length().max(map.terrain.size_m().max_element() / 4.0);
        let in_the_open = || on_flat.unwrap_or(ray.at(far_m));
        if self.view().is_elevation() {
            return in_the_open();
        }
        map.cast(ray, |_| true).map_or_else(in_the_open, |(hit, _)| hit.point)
    }
}
