//! The map that a new one starts as.

use nightjar_core::Color;
use nightjar_editor::{Documents, MapChange};
use nightjar_paintball_rules::data::{
    GroundPaint, Land, Layer, Map, Night, Object, Props, Spawn, Walls,
};
use nightjar_scene::Material;

const SIZE_M: f64 = 60.0;
/// Each quarter of the arena gets these: a prop, and its x and z in the first quarter.
const FURNITURE: [(&str, [f64; 2]); 5] = [
    ("lamp", [9.0, 9.0]),
    ("crate", [4.0, 1.0]),
    ("wall", [2.0, 15.0]),
    ("rock", [17.0, 8.0]),
    ("tree", [25.0, 15.0]),
];
const SPAWN_AT_M: [f64; 2] = [22.0, 22.0];

/// Writes a new map, or gives a copy or a renamed one a title to match its name.
pub(super) fn change(documents: &mut Documents, change: MapChange<'_>) {
    match change {
        MapChange::Create { name } => {
            let map = template(name, documents.get::<Props>("").as_deref());
            documents.put(name, "Create map", map);
        }
        MapChange::Duplicate { .. } | MapChange::Rename { .. } | MapChange::Delete { .. } => {
            change.retitle(documents, |map: &mut Map| &mut map.title);
        }
    }
}

/// A small arena that is the same from each corner, with whichever of the usual props there are.
pub(crate) fn template(name: &str, props: Option<&Props>) -> Map {
    let quarters =
        |[x, z]: [f64; 2]| [([x, z], 0.0), ([z, -x], 90.0), ([-x, -z], 180.0), ([-z, x], -90.0)];
    let furniture =
        FURNITURE.iter().filter(|(prop, _)| props.is_some_and(|props| props.get(prop).is_some()));
    let objects = furniture.flat_map(|(prop, at_m)| {
        quarters(*at_m).map(|(at_m, yaw_deg)| Object { yaw_deg, ..Object::new(prop, at_m) })
    });
    let wave = |amplitude_m, wavelength_m, heading_deg| Layer {
        amplitude_m,
        wavelength_m,
        heading_deg,
        phase_deg: 0.0,
    };
    Map {
        title: MapChange::title(name),
        about: String::new(),
        size_m: SIZE_M,
        time_of_day_h: Map::MIDNIGHT_H,
        in_rotation: true,
        rules: Default::default(),
        terrain: Land {
            grid_points: 129,
            rim_m: 10.0,
            layers: vec![wave(0.6, 37.0, 30.0), wave(0.3, 19.0, 115.0)],
            materials: GroundPaint::usual_materials(),
        },
        walls: Walls {
            height_m: 3.5,
            thickness_m: 1.0,
            color: Color::hex(0x7d8494),
            finish: Material::Masonry,
        },
        night: Night::default(),
        spawns: quarters(SPAWN_AT_M).map(|(at_m, yaw_deg)| Spawn::new(at_m, yaw_deg + 45.0)).into(),
        bases: Vec::new(),
        objects: objects.collect(),
        blocks: Vec::new(),
        lights: Vec::new(),
    }
}
