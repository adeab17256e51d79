//! Small levels with more than one floor, built from boxes and wedges.

use std::sync::Arc;

use glam::{Quat, Vec3};
use nightjar_core::Files;
use nightjar_paintball_rules::{
    Data, World,
    data::{Object, Sculpt, Spawn},
};
use nightjar_scene::Heightmap;
use nightjar_testkit::Gltf;
use serde_json::{Value, from_value, json};

use crate::{
    level_data,
    modelled::{THING, project, with_file},
};

pub(crate) const GORGE_DEPTH_M: f32 = 5.0;
/// The height of the house's upper floor.
pub(crate) const STOREY_M: f32 = 3.0;
pub(crate) const TOWER_M: f32 = 6.0;
const WALL_M: f32 = 0.25;

pub(crate) fn spawn(at_m: [f32; 2], above_m: f32, yaw_deg: f32) -> Spawn {
    from_value(json!({ "at_m": at_m, "above_m": above_m, "yaw_deg": yaw_deg })).expect("a spawn")
}

/// Shapes about one foot.
#[derive(Default)]
pub(crate) struct Building(Vec<Value>);

impl Building {
    /// Adds a box between two corners.
    pub(crate) fn solid(self, min: [f32; 3], max: [f32; 3]) -> Self {
        self.part("box", min, max)
    }

    /// Adds a wedge that rises toward -Z.
    pub(crate) fn wedge(self, min: [f32; 3], max: [f32; 3]) -> Self {
        self.part("wedge", min, max)
    }

    /// Adds four walls inside a rectangle. `door` is the width of one at x 0, in the +Z wall.
    pub(crate) fn walls(self, min: [f32; 3], max: [f32; 3], door: Option<f32>) -> Self {
        let ([x0, y0, z0], [x1, y1, z1]) = (min, max);
        let three = self
            .solid(min, [x0 + WALL_M, y1, z1])
            .solid([x1 - WALL_M, y0, z0], max)
            .solid(min, [x1, y1, z0 + WALL_M]);
        let inner = z1 - WALL_M;
        match door.map(|width_m| width_m / 2.0) {
            None => three.solid([x0, y0, inner], max),
            Some(half_m) => three
                .solid([x0, y0, inner], [-half_m, y1, z1])
                .solid([half_m, y0, inner], max)
                .solid([-half_m, y0 + 2.25, inner], [half_m, y1, z1]),
        }
    }

    /// It as a glTF model. Its shapes must all be boxes.
    pub(crate) fn model(&self) -> Gltf {
        let corners = |part: &Value| {
            assert_eq!(part["shape"], "box");
            let [at_m, size_m]: [Vec3; 2] =
                ["at_m", "size_m"].map(|key| from_value(part[key].clone()).expect("a vector"));
            ((at_m - size_m / 2.0).to_array(), (at_m + size_m / 2.0).to_array())
        };
        Gltf::of_boxes(&Vec::from_iter(self.0.iter().map(corners)))
    }

    fn part(mut self, shape: &str, min: [f32; 3], max: [f32; 3]) -> Self {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let (size_m, at_m) = (max - min, min.midpoint(max));
        self.0.push(json!({ "shape": shape, "size_m": size_m, "at_m": at_m, "color": "#808080" }));
        self
    }
}

/// Where a building stands. The grid of floors is fixed, so each site meets it differently.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    pub at_m: [f32; 2],
    pub yaw_deg: f32,
}

impl Site {
    /// One of a series that is on and off the grid's axes.
    pub(crate) fn numbered(number: u64) -> Self {
        let yaw_deg = [0.0, 90.0, 45.0, 180.0, 15.0, 270.0, 120.0, 0.0][number as usize % 8];
        Self { at_m: [0.23, -0.37].map(|step_m| (step_m * number as f32) % 2.0), yaw_deg }
    }

    /// Where a point of the building is in the world.
    pub(crate) fn place(self, point: [f32; 3]) -> Vec3 {
        Quat::from_rotation_y(self.yaw_deg.to_radians()) * Vec3::from(point)
            + Vec3::new(self.at_m[0], 0.0, self.at_m[1])
    }
}

/// A level arena with one building and these spawns.
pub(crate) fn arena(size_m: f64, building: Building, site: Site, spawns: Vec<Spawn>) -> Data {
    let mut data = level_data(|map, _| {
        map.size_m = size_m;
        map.spawns = spawns;
        let object = Object::new("building", site.at_m.map(f64::from));
        map.objects.push(Object { yaw_deg: site.yaw_deg.into(), ..object });
    });
    let prop = from_value(json!({ "name": "building", "parts": building.0 })).expect("a prop");
    Arc::make_mut(&mut data.props).props.push(prop);
    data
}

/// The files of such an arena, whose building is a model.
pub(crate) fn modelled_arena(
    size_m: f64,
    building: &Building,
    site: Site,
    spawns: Vec<Spawn>,
) -> Files {
    let files = project(|map| {
        map.size_m = size_m;
        map.spawns = spawns;
        let object = Object::new("thing", site.at_m.map(f64::from));
        map.objects.push(Object { yaw_deg: site.yaw_deg.into(), ..object });
    });
    with_file(&files, THING, building.model().glb())
}

pub(crate) fn built(data: &Data) -> World {
    World::new(data, "clearing", None).expect("a shipped map")
}

/// Two banks with four spawns each, and a gorge along z between them that cannot be climbed out of.
/// `bridges` are the z and the width of each deck.
pub(crate) fn gorge(size_m: f64, bridges: &[(f32, f32)]) -> Data {
    // The building's foot is on the gorge's floor.
    let top_m = GORGE_DEPTH_M;
    let deck = |building: Building, &(z, width_m): &(f32, f32)| {
        building
            .solid([-6.0, top_m - 0.4, z - width_m / 2.0], [6.0, top_m + 0.05, z + width_m / 2.0])
    };
    let places = [-20.0, 20.0].map(|x| [-20.0, -7.0, 7.0, 20.0].map(|z| spawn([x, z], 0.0, 0.0)));
    let decks = bridges.iter().fold(Building::default(), deck);
    let mut data = arena(size_m, decks, Site::default(), places.concat());
    let height = |x: usize, _| {
        let is_inside = (x as f64 / 128.0 - 0.5).abs() * size_m < 4.0;
        Heightmap::value_of(if is_inside { -GORGE_DEPTH_M } else { 0.0 })
    };
    data.sculpts.insert("clearing".into(), Sculpt(Heightmap::from_fn([129, 129], height)).into());
    data
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stair {
    /// One wedge of 45 degrees.
    Wedge,
    /// Boxes that rise 0.2 m for each 0.25 m.
    Steps,
}

/// Two storeys and a roof, 8 m square, with one door and no window. The stair runs up the -X wall
/// through a hole in the upper floor.
pub(crate) fn house(door_m: f32, stair: Stair, stair_m: f32) -> Building {
    let (side, top) = (-3.75 + stair_m, -2.25);
    let under = STOREY_M - WALL_M;
    let shell = Building::default()
        .walls([-4.0, 0.0, -4.0], [4.0, 6.0, 4.0], Some(door_m))
        .solid([-4.0, 6.0, -4.0], [4.0, 6.25, 4.0])
        .solid([side, under, -4.0], [4.0, STOREY_M, 4.0])
        .solid([-4.0, under, -4.0], [side, STOREY_M, top])
        .solid([-4.0, under, 1.75], [side, STOREY_M, 4.0]);
    match stair {
        Stair::Wedge => shell.wedge([-3.75, 0.0, top], [side, STOREY_M, top + STOREY_M]),
        Stair::Steps => (0..15).fold(shell, |house, step| {
            let (z, height_m) = (top + 0.25 * step as f32, STOREY_M - 0.2 * step as f32);
            house.solid([-3.75, 0.0, z], [side, height_m, z + 0.25])
        }),
    }
}

/// A tower with a walled top, and a stair 1.25 m wide with no rail that turns at a landing.
pub(crate) fn tower() -> Building {
    let half = TOWER_M / 2.0;
    Building::default()
        .solid([-2.0, 0.0, -2.0], [2.0, TOWER_M, 2.0])
        .walls([-2.0, TOWER_M, -2.0], [2.0, TOWER_M + 2.5, 2.0], Some(1.25))
        .wedge([-0.625, half, 2.0], [0.625, TOWER_M, 6.0])
        .solid([-0.625, half - WALL_M, 6.0], [4.0, half, 7.5])
        .wedge([2.75, 0.0, 7.5], [4.0, half, 11.5])
}
