//! Filling a Night Paintball map with objects or blocks.

use nightjar_core::Color;
use nightjar_editor::tidy;
use nightjar_paintball_rules::{
    World,
    data::{Map, Object, Prop},
};
use nightjar_scene::{Material, Part, Primitive};

/// The names of the props that are not loose and launch nobody. A map may have only so many of the others.
pub(super) fn fixed_props(world: &World) -> Vec<&str> {
    let is_fixed = |prop: &&Prop| prop.mass_kg.is_none() && prop.launch_m_per_s.is_none();
    world.props.props.iter().filter(is_fixed).map(|prop| prop.name.as_str()).collect()
}

/// The x and z of `count` places that cover the arena.
fn places(map: &Map, count: usize) -> impl Iterator<Item = [f64; 2]> {
    let side = count.isqrt() + 1;
    let along_m = move |place: usize| tidy(((place as f64 + 0.5) / side as f64 - 0.5) * map.size_m);
    (0..count).map(move |index| [along_m(index % side), along_m(index / side)])
}

/// Objects of every prop in turn.
pub(super) fn many_objects(map: &Map, props: &[&str], count: usize) -> Vec<Object> {
    let object = |(index, (at_m, prop)): (usize, (_, &&str))| Object {
        yaw_deg: (index % 360) as f64,
        ..Object::new(prop, at_m)
    };
    places(map, count).zip(props.iter().cycle()).enumerate().map(object).collect()
}

pub(super) fn many_blocks(map: &Map, count: usize) -> Vec<Part> {
    let wall = |[x, z]: [f64; 2]| Part {
        finish: Material::Masonry,
        ..Part::new(Primitive::Box, [2.0, 3.0, 0.25], [x, 1.5, z], Color::WHITE)
    };
    places(map, count).map(wall).collect()
}
