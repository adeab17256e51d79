//! What an object looks like about its own foot. A marker is given a look too, so that it can be
//! drawn, picked and framed as any model is.

use glam::Vec3;
use nightjar_core::Color;
use nightjar_scene::{Bounds, Model, ModelInstance, Part, Primitive, Solid};

/// One for each list of markers, in turn.
pub(super) const MARKER_COLORS: [Color; 4] =
    [Color::hex(0x2fd88a), Color::hex(0xffb040), Color::hex(0xb080ff), Color::hex(0x50b8ff)];
const BULB_COLOR: Color = Color::hex(0xffe9a8);
const UNKNOWN_COLOR: Color = Color::hex(0xff7b7b);

/// A model, ready to be drawn and picked.
#[derive(Debug)]
pub(crate) struct ModelShape {
    pub name: String,
    /// Each part, and whether it is only trim.
    pub parts: Vec<(Solid, bool)>,
    /// Its glTF model, if it has one.
    pub file: Option<ModelInstance>,
    /// The box round them all.
    pub hull: Solid,
}

impl ModelShape {
    fn new(model: Model) -> Self {
        Self::with_file(model, None)
    }

    pub(crate) fn with_file(Model { name, parts }: Model, file: Option<ModelInstance>) -> Self {
        let parts: Vec<_> = parts.iter().map(|part| (part.solid(), part.trim)).collect();
        let of_file = file
            .as_ref()
            .and_then(|it| Some(it.placement.bounds_in_world(&it.shape.as_ref()?.bounds())));
        let bounds =
            parts.iter().map(|(solid, _)| solid.bounds()).chain(of_file).reduce(Bounds::union);
        let Bounds { min, max } = bounds.unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ONE });
        Self {
            name,
            parts,
            file,
            hull: Solid::new(
                Primitive::Box,
                min.midpoint(max),
                (max - min).max(Vec3::splat(1e-3)),
                Color::WHITE,
            ),
        }
    }

    /// A pawn on a disc, with an arrow for the way that it faces.
    pub(crate) fn marker(name: String, color: Color) -> Self {
        let part = |shape, size_m, at_m| part(shape, size_m, at_m, color);
        let parts = vec![
            part(Primitive::Cylinder, [1.3, 0.12, 1.3], [0.0, 0.06, 0.0]),
            part(Primitive::Cone, [0.8, 1.6, 0.8], [0.0, 0.85, 0.0]),
            part(Primitive::Cylinder, [0.42, 0.4, 0.42], [0.0, 1.6, 0.0]),
            Part {
                turn_deg: [-90.0, 0.0, 0.0],
                ..part(Primitive::Cone, [0.6, 0.7, 0.16], [0.0, 0.16, -1.05])
            },
        ];
        Self::new(Model { name, parts })
    }

    /// A bulb, for a marker in the air.
    pub(crate) fn bulb(name: String) -> Self {
        Self::new(Model {
            name,
            parts: vec![part(Primitive::Sphere, [0.4; 3], [0.0; 3], BULB_COLOR)],
        })
    }

    /// A block at the size of 1 m, about its foot. Its placement gives it its own.
    pub(crate) fn block(block: &Part) -> Self {
        let name = match block.shape {
            Primitive::Box => "box",
            Primitive::Cylinder => "cylinder",
            Primitive::Wedge => "wedge",
            Primitive::Cone => "cone",
            Primitive::Sphere => "sphere",
            Primitive::Stair => "stair",
        };
        let unit = Solid::new(block.shape, Vec3::Y / 2.0, Vec3::ONE, block.color);
        let solid = Solid {
            material: block.finish,
            texture: block.tiling(),
            glow: block.glow as f32,
            ..unit
        };
        Self {
            name: name.into(),
            parts: vec![(solid, block.trim)],
            file: None,
            hull: Solid { primitive: Primitive::Box, ..unit },
        }
    }

    /// What stands for an object whose model does not exist.
    pub(crate) fn unknown(name: String) -> Self {
        Self::new(Model {
            name,
            parts: vec![part(Primitive::Box, [1.0; 3], [0.0, 0.5, 0.0], UNKNOWN_COLOR)],
        })
    }
}

fn part(shape: Primitive, size_m: [f64; 3], at_m: [f64; 3], color: Color) -> Part {
    Part { glow: 0.25, trim: true, ..Part::new(shape, size_m, at_m, color) }
}
