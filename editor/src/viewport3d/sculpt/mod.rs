//! The Sculpt tool, and the Paint tool that shares its brush.

mod blur;
mod brush;
mod effect;
mod footprint;
mod options;
mod paint;
mod paint_stroke;
mod ramp;

use std::ops::Deref;

use effect::Effect;
use egui::{Key, Modifiers, Pos2};
use glam::{Vec2, Vec3Swizzles};
use nightjar_core::DataFile;
use nightjar_physics::Terrain;
use nightjar_scene::Heightmap;
use ramp::Ramp;

use super::{Guides, LineStyle, ToolInput, radius};
use crate::{EditContext, Tool, widgets};

pub use brush::{Brush, Stroke};
pub use paint::GroundPainter;
pub use paint_stroke::{PaintBrush, PaintStroke};

const EFFECT_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
/// A stroke starts as if the button had been down this long, so that a click leaves a mark.
const FIRST_DAB_S: f32 = 0.1;
/// A frame that took longer than this does no more.
const LONGEST_DAB_S: f32 = 0.25;

/// The brush, and the stroke under way.
#[derive(Default)]
pub struct Sculptor {
    brush: Brush,
    entry: FirstContact,
    stroke: Option<Stroke>,
    strokes: u32,
    dabbed_at_s: f64,
    /// Whether the next click picks the height for Flatten.
    is_picking: bool,
    /// The ramp that is being dragged out, or else the last one.
    ramp: Option<Ramp>,
}

impl Sculptor {
    /// The tool that it is.
    pub const TOOL: Tool = Tool {
        name: "Sculpt",
        icon: "🗻",
        key: Key::B,
        help: "Hold the button to shape the ground. 1 to 6 pick a brush, [ and ] size it, Shift reverses it.",
    };

    /// Sculpts the open map's file of type `F` for a frame. `in_terrain` is the version of that file
    /// which the map's terrain includes.
    pub fn work<F: DataFile + Deref<Target = Heightmap> + From<Heightmap>>(
        &mut self,
        input: &ToolInput<'_>,
        cx: &mut EditContext<'_>,
        in_terrain: Option<&Heightmap>,
        guides: &mut Guides,
    ) {
        if cx.tool != Self::TOOL {
            self.stroke = None;
            return;
        }
        let layer = cx.documents.get::<F>(cx.map);
        let pressed_at = self.entry.place(input);
        let may_begin = pressed_at.is_some() && !is_unreadable(cx, &F::path(cx.map));
        if let Some((step, layer)) = self.dab(
            input,
            pressed_at,
            may_begin,
            [layer.as_deref().map(Deref::deref), in_terrain],
            guides,
        ) {
            cx.documents.put(cx.map, &step, F::from(layer));
        }
    }

    /// Returns the name of the undo step and the new layer, if the brush has changed it.
    fn dab(
        &mut self,
        input: &ToolInput<'_>,
        pressed_at: Option<Vec2>,
        may_begin: bool,
        [layer, in_terrain]: [Option<&Heightmap>; 2],
        guides: &mut Guides,
    ) -> Option<(String, Heightmap)> {
        if input.has_keys {
            let pressed = |key| input.ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let picked = Effect::ALL.into_iter().zip(EFFECT_KEYS).find(|(_, key)| pressed(*key));
            self.brush.effect = picked.map_or(self.brush.effect, |(effect, _)| effect);
            radius::resize_by_keys(input.ui, &mut self.brush.radius_m);
        }
        let effect = if input.shift { self.brush.effect.reversed() } else { self.brush.effect };
        let now_s = input.ui.input(|input| input.time);

        let is_picking = effect == Effect::Flatten && (self.is_picking || input.shift);
        if let Some(at) = pressed_at.filter(|_| is_picking) {
            self.brush.level_m = Some(to_centimetres(input.map.terrain.height_m(at)));
            self.is_picking = false;
            input.ui.request_repaint();
        } else if let Some(at) = pressed_at {
            let (brush, terrain) = (Brush { effect, ..self.brush }, input.map.terrain.clone());
            self.stroke = may_begin
                .then(|| Stroke::begin(brush, terrain, in_terrain.cloned(), at, self.strokes));
            self.strokes += 1;
            self.dabbed_at_s = now_s - f64::from(FIRST_DAB_S);
        }
        let ground = self.stroke.as_ref().map_or(&*input.map.terrain, Stroke::first_ground);
        let at = input.pointer.and_then(|at| under(input, ground, at));
        let time_s = (now_s - self.dabbed_at_s) as f32;
        if let Some(ramp) = self.stroke.as_ref().zip(at).and_then(|(stroke, at)| stroke.ramp(at)) {
            ramp.outline()
                .into_iter()
                .for_each(|it| guides.line(it, LineStyle::bold(effect.color())));
            self.ramp = Some(ramp);
        }
        let moving = self.stroke.as_mut().zip(at).filter(|(stroke, at)| !stroke.rests_at(*at));
        let dabbed = moving.map(|(stroke, at)| {
            self.dabbed_at_s = now_s;
            (stroke.name(), stroke.extend(layer, at, time_s.min(LONGEST_DAB_S)))
        });
        if !input.is_down {
            self.stroke = None;
        } else if self.stroke.is_some() {
            input.ui.request_repaint();
        }
        if let Some(at) = at {
            guides.contours(input.map, at, self.brush.radius_m);
            guides.brush(input.map, at, self.brush.radius_m, effect.color());
        }
        dabbed
    }
}

/// The x and z of `ground` under a point of the viewport.
fn under(input: &ToolInput<'_>, ground: &Terrain, at: Pos2) -> Option<Vec2> {
    Some(ground.cast(input.view.ray(at))?.point.xz())
}

fn to_centimetres(height_m: f32) -> f32 {
    (height_m * 100.0).round() / 100.0 + 0.0
}

fn is_broken(cx: &EditContext<'_>, path: &str) -> bool {
    let parsed = cx.documents.parsed();
    parsed.paths().any(|other| other == path) && !parsed.parses(path)
}

/// Whether there are heights at `path` that cannot be read, which the designer is then told. Taking
/// them for level ground would write over what another program may yet fix.
pub fn is_unreadable(cx: &mut EditContext<'_>, path: &str) -> bool {
    let is_broken = is_broken(cx, path);
    if is_broken {
        let name = widgets::file_name(path);
        cx.notify(format!("{name} cannot be read. Fix it, or import other heights."));
    }
    is_broken
}

/// Where a press first meets the ground. A stroke from edge to edge may begin just outside it.
#[derive(Debug, Default)]
struct FirstContact {
    is_awaited: bool,
}

impl FirstContact {
    /// That x and z, in the frame in which it is reached.
    fn place(&mut self, input: &ToolInput<'_>) -> Option<Vec2> {
        let at = input.pressed_at.or(input.pointer.filter(|_| self.is_awaited && input.is_down));
        let place = at.and_then(|at| under(input, &input.map.terrain, at));
        self.is_awaited = at.is_some() && place.is_none();
        place
    }
}
