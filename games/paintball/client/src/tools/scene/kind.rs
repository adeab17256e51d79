//! What a object looks like about its own foot. A spawn is given a look too, so that it can be
//! drawn, picked and framed as any prop is.

use glam::{Quat, Vec3};
use nightjar_core::{Color, night::Material};
use nightjar_paintball_rules::{
    data::{Part, Shape},
    physics::{Bounds, Primitive, Solid},
};

const SPAWN_COLOR: Color = Color::hex(0x2fd88a);
const UNKNOWN_COLOR: Color = Color::hex(0xff7b7b);

/// The parts of a prop.
#[derive(Debug)]
pub struct Kind {
    pub parts: Vec<(Solid, Part)>,
    /// The box round them all.
    pub hull: Solid,
}

impl Kind {
    pub fn new(parts: &[Part]) -> Self {
        let parts: Vec<_> = parts.iter().map(|part| (part.solid(), *part)).collect();
        let bounds = parts.iter().map(|(solid, _)| solid.bounds()).reduce(Bounds::union);
        let Bounds { min, max } = bounds.unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ONE });
        let (center, size_m) = (min.midpoint(max), max - min);
        Self {
            parts,
            hull: Solid {
                primitive: Primitive::Box,
                center,
                rotation: Quat::IDENTITY,
                size_m,
                tag: 0,
            },
        }
    }

    /// A pawn on a disc, with an arrow for the way that it faces.
    pub fn spawn() -> Self {
        let part = |shape, size_m, at_m| marker(shape, size_m, at_m, SPAWN_COLOR);
        Self::new(&[
            part(Shape::Cylinder, [1.3, 0.12, 1.3], [0.0, 0.06, 0.0]),
            part(Shape::Cone, [0.8, 1.6, 0.8], [0.0, 0.85, 0.0]),
            part(Shape::Cylinder, [0.42, 0.4, 0.42], [0.0, 1.6, 0.0]),
            Part {
                turn_deg: [-90.0, 0.0, 0.0],
                ..part(Shape::Cone, [0.6, 0.7, 0.16], [0.0, 0.16, -1.05])
            },
        ])
    }

    /// What stands for an object whose prop does not exist.
    pub fn unknown() -> Self {
        Self::new(&[marker(Shape::Box, [1.0; 3], [0.0, 0.5, 0.0], UNKNOWN_COLOR)])
    }
}

fn marker(shape: Shape, size_m: [f64; 3], at_m: [f64; 3], color: Color) -> Part {
    Part {
        shape,
        size_m,
        at_m,
        turn_deg: [0.0; 3],
        color,
        finish: Material::Plain,
        glow: 0.25,
        trim: true,
    }
}
